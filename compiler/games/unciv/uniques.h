// The syntax of a unique: "Gain [50] [Gold] <when at war>". Its meaning belongs to the game.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/model/schema.h"

namespace rulepack::compiler::unciv {

// A parsed unique. Its parts are views of the text, which must outlive it.
struct Unique {
  explicit Unique(std::string_view whole);

  // The text before the first modifier.
  std::string_view head() const;

  std::string_view text;
  std::string form;  // Without modifiers and parameters: "Gain [] []".
  std::vector<std::string_view> parameters;
  std::vector<std::string_view> modifiers;
  // The game finds the parameters' offsets with the modifiers removed, but applies those offsets to
  // the whole text. A modifier before a parameter therefore garbles it, here as in the game.
  bool is_garbled = false;
};

// Puts the parameters into the form: "Gain [] []" becomes "Gain [50] [Gold]".
std::string filled(std::string_view form, std::span<const std::string_view> parameters);

// Parses an int as Java does.
std::optional<std::int32_t> java_int(std::string_view text);
// Strips what Java allows around a float: blanks, and a suffix such as the "f" of "1.5f".
std::string_view java_float(std::string_view text);

// The entry's uniques of that form.
std::vector<const Value*> uniques_of(const Value& entry, std::string_view form);
inline bool has_unique(const Value& entry, std::string_view form) {
  return !uniques_of(entry, form).empty();
}

// A name, and the text value that contains it.
struct Mention {
  const Value* text;
  std::string_view name;
};

// The first parameter of each of the entry's uniques of that form.
std::vector<Mention> first_parameters(const Value& entry, std::string_view form);

// The entry's requiredTech, and each tech in "Only available <after discovering [tech]>" or "Can
// only be built <after discovering [tech]>".
std::vector<Mention> required_techs(const Value& entry);

}  // namespace rulepack::compiler::unciv
