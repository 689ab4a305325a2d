// How an entry is written, and what that does to the collection.
#pragma once

#include <functional>
#include <optional>

#include "compiler/language/dialect.h"
#include "compiler/language/position.h"

namespace rulepack::compiler {

// The directives inside an entry. Those with an invalid value count as not written.
struct EntryDirectives {
  const Node* from = nullptr;
  Mode mode = Mode::unstated;
  bool is_template = false;
};

EntryDirectives directives_of(const Type& collection, const Node& entry);

// What the entry is declared to be, by its own directives or else by the top of its file.
Mode declared_mode(const Position& collection, const EntryDirectives& own);

// A bare value has no room for a directive, so it is then wrapped: {$mode: new, value: 3}. This
// gives the value without that wrapping, and any other entry as it is.
const Node& unwrapped(const Type& collection, const Node& entry);

// The $where of a choice, or null.
const Member* condition_of(const Type& collection, const Node& choice);
// The value of `all` is one choice or a list of them. A choice is the changes to make, and perhaps
// a condition for the entries to make them to.
std::span<const Node> choices_in(const Type& collection, const Node& all);
bool has_condition(const Type& collection, const Node& all);  // In any of its choices.

enum class Effect : std::uint8_t {
  edit,
  create,
  replace,
  skip,
  // The rest are errors.
  unknown_entry,
  exists_already,
  cannot_replace,
  contradiction,  // It claims to be an edit, and also a copy or a template.
};

Effect effect_of(const Position& collection, const EntryDirectives& own, Mode mode, bool exists);

// The inverse, for code that writes mods: the mode that an entry must state in order to edit,
// create or replace the entry of that id without a warning. Often it need state none.
Mode mode_needed(const Position& collection, std::string_view id, Effect wanted, Syntax syntax);

// A new entry is doubted if its id is like `r*`, or if it sets only cosmetic fields although its
// table has others.
inline bool looks_like_pattern(std::string_view id) {
  return id.find('*') != std::string_view::npos;
}
bool sets_only_cosmetic(const Type& entry, const std::function<bool(const Field&)>& is_set);

}  // namespace rulepack::compiler
