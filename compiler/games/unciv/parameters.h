// The types of a unique's parameters. They are the game's code, which its documents do not give in
// a form that a program can read, so they are built in.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace rulepack::compiler::unciv {

// What it costs when a parameter does not fit, from the mildest.
enum class Strictness {
  filter,  // Only the game's mod checker mentions it, since it may be a tag of another mod.
  name,    // The game warns.
  form,    // No ruleset could make it right, and the game refuses the mod.
};

// The lists have "|" between their items.
struct ParameterType {
  std::string_view name;
  Strictness strictness;
  std::string_view wanted;  // For a message: "a whole number".
  std::string_view words = {};
  // What it takes of a ruleset. "units" is their names, "units.forms" the forms of their uniques
  // and "units.texts" the whole texts. "units:X" is those of type X, or with a unique of form X.
  std::string_view sources = {};
  std::string_view includes = {};  // Other types, all of whose values it takes too.
  bool is_compound = false;        // It takes "{a} {b}" and "non-[a]".
  bool (*test)(std::string_view) = nullptr;
};

// A parameter must fit one of these. With none, it may be anything.
using Slot = std::vector<const ParameterType*>;

// From a name such as "tileFilter/buildingFilter". A type that is not built in accepts anything.
Slot slot_named(std::string_view name);

// Text in the form that the type wants, such as "+1 Gold" for "1 gold", or else "".
std::string corrected(const ParameterType& type, std::string_view text);

}  // namespace rulepack::compiler::unciv
