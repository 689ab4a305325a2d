// The syntax of a unique: "Gain [50] [Gold] <when at war>". Its meaning belongs to the game.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/model/value.h"

namespace rulepack::compiler::unciv {

// Its parts are views of the text, which must outlive it.
struct Unique {
  explicit Unique(std::string_view whole);

  std::string_view text;
  std::string form;  // Without modifiers and parameters: "Gain [] []".
  std::vector<std::string_view> parameters;
  std::vector<std::string_view> modifiers;
  // The game finds the parameters after it has taken the modifiers out, but cuts them from the
  // whole text. So a modifier that stands before one shifts it, here as there.
  bool is_garbled = false;
};

// "Gain [] []" with those parameters in its slots.
std::string filled(std::string_view form, std::span<const std::string_view> parameters);

// What Java reads as an int.
std::optional<std::int32_t> java_int(std::string_view text);
// Java's syntax for a float allows blanks around it and a letter after it. This gives the rest.
std::string_view java_float(std::string_view text);

// The entry's uniques of that form.
std::vector<const Value*> uniques_of(const Value& entry, std::string_view form);
inline bool has_unique(const Value& entry, std::string_view form) {
  return !uniques_of(entry, form).empty();
}

// A name, and the text that it is or stands in.
struct Mention {
  const Value* text;
  std::string_view name;
};

// The first parameter of each of the entry's uniques of that form.
std::vector<Mention> first_parameters(const Value& entry, std::string_view form);

// Its requiredTech, and those that it is only available after.
std::vector<Mention> required_techs(const Value& entry);

}  // namespace rulepack::compiler::unciv
