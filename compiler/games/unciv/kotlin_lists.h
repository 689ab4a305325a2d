// Reads the uniques that the game has retired from the enums in its Kotlin source:
//
//   @Deprecated("As of 4.16.18", ReplaceWith("[+100]% [resource] production"),
//   DeprecationLevel.ERROR) DoubleResource("Double quantity of [resource] produced",
//   UniqueTarget.Global),
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace rulepack::compiler::unciv {

struct Retirement {
  std::string text;
  std::string replacement;  // It may be empty, or hold several uniques.
  std::string message;
  bool still_works;
};

struct KotlinList {
  std::vector<Retirement> retirements;
  std::size_t passed_over = 0;  // The annotations that were not understood.
};

KotlinList read_kotlin_list(std::string_view source);

}  // namespace rulepack::compiler::unciv
