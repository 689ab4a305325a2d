// How the mod language differs from one syntax to the next. Code asks for one of these properties,
// and never for the syntax itself, so a new syntax gets only the properties that it states.
#pragma once

#include "compiler/model/source.h"
#include "compiler/plugin/game.h"

namespace rulepack::compiler {

struct Dialect {
  bool has_groups = false;        // The keys `all` and `scout, archer` name several entries.
  bool lifts_fields = false;      // `food: 3` may stand for `yields: {food: 3}`.
  bool has_switch_words = false;  // yes, no, on and off are booleans.
  bool has_yaml_traps = false;    // Indentation and bare text may mislead, so messages give hints.
  // An entry that may not do what its author meant, such as `Scout` for `scout`, gets a warning.
  bool doubts_entries = false;
  // A blank cannot be told from a value that is to go, so a row never replaces an entry by default.
  bool prefers_edits = false;
  // A field with the attribute `json` takes a text as that JSON itself, as a dump shows it.
  bool holds_json_as_text = false;
  // Other programs read the file too. It must name its format, and a loose spelling gets a warning.
  bool is_for_programs = false;
  // The text at a value's place is that value as YAML or JSON writes it. In a sheet it is a whole
  // cell, so it says nothing of comments, escapes or indentation.
  bool has_exact_places = true;
};

constexpr Dialect dialect_of(Syntax syntax) {
  switch (syntax) {
    case Syntax::json: return {.is_for_programs = true};
    case Syntax::yaml: break;
    case Syntax::sheet:  // A cell may hold a list or an object in YAML.
      return {.has_groups = true,
              .lifts_fields = true,
              .has_switch_words = true,
              .has_yaml_traps = true,
              .doubts_entries = true,
              .prefers_edits = true,
              .holds_json_as_text = true,
              .has_exact_places = false};
  }
  return {.has_groups = true,
          .lifts_fields = true,
          .has_switch_words = true,
          .has_yaml_traps = true,
          .doubts_entries = true};
}

inline Dialect dialect_of(const Node& node) {
  return dialect_of(node.syntax());
}

// Whether the game will load such a file itself, so that the file must keep to what the game knows.
inline bool is_read_by_game(const Game& game, Syntax syntax) {
  return game.reads_json && dialect_of(syntax).is_for_programs;
}

}  // namespace rulepack::compiler
