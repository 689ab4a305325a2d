// How two rulesets differ, for people. Every format escapes names and values, so none is markup.
#pragma once

#include <rulepack/rulepack.h>

#include "compiler/content/differences.h"
#include "compiler/model/diff.h"
#include "compiler/model/edit.h"

namespace rulepack::compiler {

struct Comparison {
  Match match;
  std::string before;  // What the two sides are called.
  std::string after;
  std::vector<Change> changes;
  std::vector<std::shared_ptr<const Arena>> arenas = {};  // Those of the values.
  // Each side's mods in load order, if both lists are known.
  std::optional<std::pair<std::vector<Title>, std::vector<Title>>> mods = {};
  std::pair<Value, Value> rules = {};  // Absent where the changes are not known.
  std::pair<std::vector<Title>, std::vector<Title>> titles = {};  // As far as they are known.
  ContentChanges content = {};
};

Match match_of(std::span<const Change> changes);

std::string comparison_text(const Comparison& comparison);
std::string comparison_markdown(const Comparison& comparison);
// One page that loads nothing and runs no script.
std::string comparison_html(const Comparison& comparison);

// The parts that the three forms share.

struct Verdict {
  std::string_view title;
  std::string_view meaning;
};

Verdict verdict_of(Match match);

// A mod's name, with its version and id if it has them: "Deep Frost 1.2.0 (deep-frost)".
std::string label_of(const Title& mod);

// Sentences on how the two sides' mods differ. Empty if the mods are the same or unknown.
std::vector<std::string> differences_in_mods(const Comparison& comparison);

// A sentence for each file and each language that differs.
std::vector<std::string> differences_in_content(const Comparison& comparison);

struct ChangeGroup {
  std::string_view title;
  std::vector<const Change*> changes = {};
  // A sentence for each rename, and one for the changes to the positions in each collection.
  std::vector<std::string> notes = {};
};

// Returns the gameplay changes and then the wording changes. An empty group is left out.
std::vector<ChangeGroup> groups_of(const Comparison& comparison);

// Shows text as it is, any other value as JSON, and an absent value as "(none)".
std::string cell_of(const Value& value);
// "+18%", "+3" from zero, or "" for what is not a number.
std::string trend_of(const Change& change);

}  // namespace rulepack::compiler
