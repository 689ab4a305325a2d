// The two functions of the public header.
#include <rulepack/compiler.h>

#include "compiler/driver/reproduce.h"
#include "compiler/driver/stack.h"

namespace rulepack::compiler {
namespace {

template <typename Work>
Outcome outcome_of(Work work) {
  Report report;
  std::optional<Pack> pack;
  report.attempt([&] { pack = work(report); });
  return {report.failed() ? std::nullopt : pack, report.sorted()};
}

}  // namespace

Outcome build(const BuildOptions& options) {
  return outcome_of([&](Report& report) {
    const auto stack =
        compile({options.game, options.baseline}, open_mods(options.mods, report), report);
    return stack ? std::optional(stack->pack()) : std::nullopt;
  });
}

Outcome reproduce(std::string_view save, const ReproduceOptions& options) {
  return outcome_of(
      [&](Report& report) { return reproduce_stamp(stamp_in(save, ""), options, report); });
}

}  // namespace rulepack::compiler
