// One entry point for each parser that rulepack has. libFuzzer drives them, and the tests replay
// what it found. A broken promise throws std::logic_error.
#pragma once

#include <span>
#include <string_view>

namespace rulepack::testing {

struct FuzzTarget {
  std::string_view name;
  void (*run)(std::string_view input);
};

std::span<const FuzzTarget> fuzz_targets();

}  // namespace rulepack::testing
