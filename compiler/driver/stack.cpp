#include "compiler/driver/stack.h"

#include "compiler/check/lower.h"
#include "compiler/check/whole.h"
#include "compiler/merge/apply.h"
#include "compiler/merge/overlaps.h"
#include "compiler/pack/writer.h"

namespace rulepack::compiler {
namespace {

// Nothing if the mod could not be read at all.
std::optional<Mod> lower(const Baseline& baseline, const ModInput& input, int index,
                         const Value& before, Report& report) {
  if (input.source)
    return lower_mod(*input.source, *baseline.game, baseline.schema(), before, report);
  if (!input.is_own_form) return std::nullopt;
  std::optional<Mod> mod;
  report.attempt([&] {
    if (!baseline.game->is_own_mod(input.argument)) {
      throw Failure(codes::cannot_read, input.argument,
                    "this folder has no mod.json or mod.yaml; for a folder of mods, use --each");
    }
    mod = baseline.game->read_mod(input.argument, index, before, report);
  });
  return mod;
}

}  // namespace

Pack Stack::pack() const {
  std::vector<Title> titles;
  for (const Mod& mod : mods) titles.push_back(mod.title);
  return write_pack({baseline.schema(), baseline.hash, states, titles});
}

Stack merge_stack(const Baseline& baseline, std::span<const ModInput> inputs, Report& report) {
  Stack stack{baseline, {}, {baseline.rules}};
  std::vector<Value> unfinished{baseline.unfinished.rules};
  bool all_read = true;
  for (const ModInput& input : inputs) {
    auto lowered =
        lower(baseline, input, static_cast<int>(stack.mods.size()), unfinished.back(), report);
    all_read = all_read && lowered && lowered->is_whole;
    Mod mod = lowered ? std::move(*lowered) : Mod();
    warn_of_conflicts(mod, stack.mods, unfinished.back(), report);
    unfinished.push_back(apply_edits(unfinished.back(), mod.edits));
    stack.mods.push_back(std::move(mod));
    stack.states.push_back(baseline.game->finish(unfinished));
  }
  // With a file unread, every reference into it would seem a fault of its own.
  if (all_read) {
    check_whole(stack.rules(), stack.mods, report);
    baseline.game->check(baseline.rules, stack.rules(), report);
  }
  if (!inputs.empty() && baseline.game->has_foreign_baseline()) report.drop_baseline_warnings();
  return stack;
}

std::optional<Stack> compile(const BaselineChoice& choice, std::span<const ModInput> inputs,
                             Report& report) {
  const auto baseline = load_baseline(choice, inputs, report);
  if (!baseline) return std::nullopt;
  Stack stack = merge_stack(*baseline, inputs, report);
  return report.error_count() == 0 ? std::optional(std::move(stack)) : std::nullopt;
}

Pack pack_of(const Baseline& baseline) {
  return write_pack({baseline.schema(), baseline.hash, {&baseline.rules, 1}});
}

}  // namespace rulepack::compiler
