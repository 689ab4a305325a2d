// How two rulesets differ, for people. In every form, names and values stay text.
#pragma once

#include <rulepack/rulepack.h>

#include "compiler/model/diff.h"

namespace rulepack::compiler {

struct Comparison {
  Match match;
  std::string before;  // What the two sides are called.
  std::string after;
  std::vector<Change> changes;
  std::vector<std::shared_ptr<const Schema>> schemas = {};  // Which the changes point into.
};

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

struct ChangeGroup {
  std::string_view title;
  std::vector<const Change*> changes;
};

// Gameplay and then wording, leaving out an empty group.
std::vector<ChangeGroup> groups_of(const Comparison& comparison);

// Text as it is, anything else as JSON, and "(none)" for a missing side.
std::string cell_of(const Value& value);
// "+18%", "+3" from zero, or "" for what is not a number.
std::string trend_of(const Change& change);

}  // namespace rulepack::compiler
