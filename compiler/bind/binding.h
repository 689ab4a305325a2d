// Binding gives a Source its meaning under a schema. A baseline becomes a Value, and a mod a list
// of edits. It walks the schema's types from the root, and at each object does two things:
//
//   1. It works out which fields or entries the keys mean (keys.h). One key may mean many entries,
//      as `all` does, so each field and entry gets a list of the settings that reach it.
//   2. For what exists already, it makes edits of those settings (edits.h). For what is new or
//      replaced, it makes a complete value (values.h), down to the scalars (scalars.h). Which of
//      the two an entry gets is for collections.h to say, and lists.h works out a list from its
//      operations.
//
// This header has what those parts share.
#pragma once

#include "compiler/base/report.h"
#include "compiler/bind/names.h"
#include "compiler/game/game.h"
#include "compiler/model/path.h"
#include "compiler/syntax/mod_limits.h"

namespace rulepack::compiler {

// What the baseline and the earlier mods have left for a mod to change.
struct Earlier {
  const Value& rules;
  const Removals& removals;
  Names& names;
};

// What is kept count of over all the parts of a mod.
struct Tally {
  Weight weight = {};
  // For each item that is to be removed from lists, by its file and offset: a warning, for as long
  // as none of those lists has had it.
  std::map<std::pair<std::uint64_t, std::uint32_t>, std::optional<Diagnostic>> misses = {};
  // For each field, the unusual values that the rules had there. They are gathered on first need.
  std::optional<std::map<const Field*, std::vector<Value>>> unusual = {};
  // What binding made up in place of what was written, which nodes and ids point into.
  std::deque<std::string> texts = {};
  std::deque<Member> members = {};
  std::deque<std::vector<Node>> lists = {};
};

struct Binding {
  const Game& game;
  Report& report;
  Origin origin = from_baseline;
  const Earlier* earlier = nullptr;                // Null for a baseline and for a header.
  std::vector<Resolution>* resolutions = nullptr;  // Null unless they are wanted.
  bool in_template = false;                        // Which need not be complete.
  std::shared_ptr<Tally> tally = std::make_shared<Tally>();

  bool is_mod() const { return earlier != nullptr; }
  // A studio's data may be written for flatc, which takes more spellings of a number.
  bool reads_flatc_forms() const { return &game == &studio_game; }
  std::string_view keep(std::string text) const {
    return tally->texts.emplace_back(std::move(text));
  }
  // Whether the game will load this very text, so that it must keep to what the game knows.
  bool game_reads(const Node& node) const {
    return game.reads_json && node.syntax() == Syntax::json;
  }
  // The end of a message about a slip that rulepack forgives.
  std::string_view unless_game_refuses(const Node& node) const {
    return game_reads(node) ? ", but the game may refuse it" : "";
  }
  // For a $ key or a list operation, which such a game does not know.
  void warn_unless_plain(const Node& key, const Trail& at) const;
  // For text that stands for more than itself. Throws Failure if that takes a mod past its limits.
  void expand(Weight weight, const Node& cause) const {
    if (is_mod()) (tally->weight += weight).enforce(cause.place());
  }

  Provenance written_at(const Node& node) const { return {node.place(), origin, true}; }

  void resolve(const Node& key, const Node& value, const Trail& meaning) const {
    if (resolutions) resolutions->push_back({key.place(), value.place(), meaning.path()});
  }

  // A fault in the text itself, which `all` or an alias may bring here many times.
  void fault(const Code& code, const Node& node, const Trail& at, std::string message,
             Hints hints = {}) const {
    report.add_once(code, node.place(), at.text(), std::move(message), std::move(hints));
  }
};

// A node for a message: "a list", or its text.
std::string describe(const Node& node);

// How to write a number such as 0,5 or 1,000, or "" if the text is no such number.
std::string comma_advice(std::string_view text);

// Suggests another text for a scalar or key, with a fix.
Hints respelling(const Node& node, std::string suggestion);

// Reports that the node is not `wanted`, such as "a whole number", with the likely cause.
void refuse_form(const Binding& binding, const Node& node, const Trail& at,
                 std::string_view wanted);

}  // namespace rulepack::compiler
