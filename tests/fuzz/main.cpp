// libFuzzer's entry point. RULEPACK_FUZZ_TARGET names the parser; tools/fuzz sets it.
#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <stdexcept>

#include "tests/fuzz/targets.h"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using rulepack::testing::FuzzTarget;
  static const FuzzTarget target = [] {
    const char* name = std::getenv("RULEPACK_FUZZ_TARGET");
    const auto all = rulepack::testing::fuzz_targets();
    const auto found = std::ranges::find(all, name ? name : "", &FuzzTarget::name);
    if (found == all.end()) throw std::invalid_argument("RULEPACK_FUZZ_TARGET names no target");
    return *found;
  }();
  target.run({reinterpret_cast<const char*>(data), size});
  return 0;
}
