// The types of a unique's parameters. They are built in, because the game defines them in code and
// does not document them in a machine-readable form.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace rulepack::compiler::unciv {

// How serious it is when a parameter does not fit its type, mildest first.
enum class Strictness {
  filter,  // Only the game's mod checker reports it, since it may be a tag of another mod.
  name,    // The game warns.
  form,    // It is invalid in any ruleset, and the game refuses the mod.
};

// `words`, `sources` and `includes` are lists, with "|" between their items.
struct ParameterType {
  std::string_view name;
  Strictness strictness;
  std::string_view wanted;  // For a message: "a whole number".
  std::string_view words = {};
  // The values that come from the ruleset. "units" is the units' names, "units.forms" the forms of
  // their uniques, and "units.texts" those uniques in full. "units:X" is the names of the units of
  // type X, or with a unique of form X.
  std::string_view sources = {};
  std::string_view includes = {};  // Other types whose values this type also accepts.
  bool is_compound = false;        // Whether it accepts "{a} {b}" and "non-[a]".
  bool (*test)(std::string_view) = nullptr;
};

// The types that a parameter may have. An empty slot accepts anything.
using Slot = std::vector<const ParameterType*>;

// Parses a name such as "tileFilter/buildingFilter". A type that is not built in accepts anything.
Slot slot_named(std::string_view name);

// The text corrected to fit the type, such as "+1 Gold" for "1 gold", or "" if that fails.
std::string corrected(const ParameterType& type, std::string_view text);

}  // namespace rulepack::compiler::unciv
