// The syntax of a unique: "Gain [50] [Gold] <when at war>". Its meaning belongs to the game.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "compiler/model/value.h"

namespace rulepack::compiler::unciv {

struct Unique {
  explicit Unique(std::string_view text);

  std::string form;  // Without modifiers and parameters: "Gain [] []".
  std::vector<std::string> parameters;
  std::vector<std::string> modifiers;
};

// The entry's uniques of that form.
std::vector<const Value*> uniques_of(const Value& entry, std::string_view form);
inline bool has_unique(const Value& entry, std::string_view form) {
  return !uniques_of(entry, form).empty();
}

// Its requiredTech, and those that it is only available after.
std::vector<std::string> required_techs(const Value& entry);

}  // namespace rulepack::compiler::unciv
