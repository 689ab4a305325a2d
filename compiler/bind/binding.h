// Binding gives a Source its meaning under a schema. A baseline becomes a Value, and a mod a list
// of edits. The binder walks the schema's types from the root, and at each object does two things:
//
//   1. It asks language/resolve.h what each key means, and reports the keys that mean nothing
//      (keys.h). One key may mean many entries, as `all` does, so each field and entry gets a list
//      of the settings that reach it.
//   2. For what exists already, it makes edits of those settings (edits.h). For what is new or
//      replaced, it makes a complete value (values.h), down to the scalars (scalars.h).
//
// This header has what those parts share.
#pragma once

#include <deque>
#include <map>
#include <set>

#include "compiler/base/report.h"
#include "compiler/language/permissions.h"
#include "compiler/language/resolve.h"
#include "compiler/model/edit.h"
#include "compiler/syntax/mod_limits.h"
#include "compiler/syntax/tree_builder.h"

namespace rulepack::compiler {

// What the baseline and the earlier mods have left for a mod to change.
struct Earlier {
  const Value& rules;
  const Removals& removals;
  Names& names;
  const Mod* mod = nullptr;  // The mod that is being bound, which says which earlier ones it needs.
  const Value& finished = rules;  // As Position::finished.
};

// What the binder remembers across all the parts of a mod.
struct BindState {
  Weight weight = {};
  // A pending no-effect warning for each item under `remove:` and each $where, by its file and
  // offset. The warning is cleared when any list has the item, or any entry meets the condition.
  std::map<std::pair<std::uint64_t, std::uint32_t>, std::optional<Diagnostic>> misses = {};
  // For each field, the values there that bind/risky_values.cpp watches for. They are gathered on
  // first need.
  std::optional<std::map<const Field*, std::vector<Value>>> risky = {};
  std::map<Path, Place> templates = {};  // As in Mod.
  std::vector<Rename> renames = {};      // As the entries' $was state them.
  // Each $where, parsed once for each collection type that it reaches. Nothing if it has an error.
  std::map<std::pair<const Node*, const Type*>, std::optional<Expression>> conditions = {};
  PartPaths part_paths = {};
  std::set<const SourceFile*> documents =
      {};  // The parts of a baseline that are ruleset documents.
  // Storage for the ids and nodes that the binder makes in place of those that were written.
  std::deque<std::string> texts = {};
  std::deque<std::vector<Member>> objects = {};
  std::deque<std::vector<Node>> lists = {};
};

struct Binding {
  const Game& game;
  Arena& arena;  // For the values that are made.
  Report& report;
  Origin origin = from_baseline;
  const Earlier* earlier = nullptr;  // Null for a baseline and for a header.
  bool in_template = false;          // A template need not be complete.
  std::shared_ptr<BindState> state = std::make_shared<BindState>();

  bool is_mod() const { return earlier != nullptr; }
  // Whether a null in place of an entry is a gap in a studio's data, and not a failed removal.
  bool takes_gaps() const { return !is_mod() && game.takes_short_forms; }
  // The position of a value that is bound by itself, and replaces nothing.
  Position position_of(const Type& type, const Field& field = no_field) const {
    return {&game, earlier ? &earlier->names : nullptr, &type, &absent_value, &field};
  }
  std::string_view keep(std::string text) const {
    return state->texts.emplace_back(std::move(text));
  }
  // A copy of the object with other members.
  Node with_members(const Node& object, std::vector<Member> members) const {
    return object.with(state->objects.emplace_back(std::move(members)));
  }
  bool game_reads(const Node& node) const { return is_read_by_game(game, node.syntax()); }
  // The end of a message about a mistake that rulepack forgives.
  std::string_view unless_game_refuses(const Node& node) const {
    return game_reads(node) ? ", but the game may refuse it" : "";
  }
  // For a directive or for rows, which a game that reads the text itself does not know.
  void warn_unless_plain(const Node& key, const Trail& at) const;
  // For text that stands for more than itself. Throws Failure if that takes a mod past its limits.
  void expand(Weight weight, const Node& cause) const {
    if (is_mod()) (state->weight += weight).enforce(cause.place());
  }
  // A short form stands for one level more than it shows. Throws Failure if a dump could not have
  // that level.
  static void deepen(const Node& short_form, const Trail& at) {
    if (at.depth() + 2 >= max_depth) throw nested_too_deep(short_form.place());
  }

  // Notes whether the node has had an effect this time. `warning` is called only if the node has
  // none the first time.
  void note_effect(const Node& node, bool has_effect,
                   const std::function<Diagnostic()>& warning) const;

  Provenance written_at(const Node& node) const { return {node.place(), origin, true}; }
  // Reports the node once, although `all` or an alias may bring the binder to it many times.
  void report_at(const Code& code, const Node& node, const Trail& at, std::string message,
                 Hints hints = {}) const {
    report.add_once(code, node.place(), at.path(), std::move(message), std::move(hints));
  }
};

// A node for a message: "a list", or its text.
std::string describe(const Node& node);

// Whether an empty value is a key and its colon, as opposed to a stray word inside { } or a value
// that # has made a comment of.
bool is_left_blank(const Node& empty);

// How to write a number such as 0,5 or 1,000, or "" if the text is no such number.
std::string comma_advice(std::string_view text);

// Suggests another text for a scalar or key, with a fix.
Hints respelling(const Node& node, std::string suggestion);

// Reports that the node is not `wanted`, such as "a whole number", with the likely cause.
void refuse_form(const Binding& binding, const Node& node, const Trail& at,
                 std::string_view wanted);

}  // namespace rulepack::compiler
