#include "compiler/workspace/stack.h"

#include "compiler/bind/bind.h"
#include "compiler/merge/apply.h"
#include "compiler/merge/conflicts.h"
#include "compiler/pack/writer.h"
#include "compiler/rules/schema_rules.h"

namespace rulepack::compiler {
namespace {

struct PendingMod {
  const ModInput* input;
  Header header;
};

std::vector<PendingMod> read_headers(const Baseline& baseline, std::span<const ModInput> inputs,
                                     Report& report) {
  std::vector<PendingMod> mods;
  for (const ModInput& input : inputs) {
    mods.push_back(
        {&input, input.source ? read_header(*input.source, baseline.game, baseline.schema(), report)
                              : Header()});
  }
  return mods;
}

// The next mod of the stack, as edits.
Mod bind_next(const Stack& stack, const PendingMod& pending, Names& names, StackOptions options,
              Report& report) {
  const Game& game = stack.baseline->game;
  const ModInput& input = *pending.input;
  const auto origin = static_cast<Origin>(stack.mods.size());
  const Earlier earlier{stack.merged.back(), stack.removals, names};
  Mod mod{.title = {}, .edits = {}, .files = {}, .is_complete = false};
  const auto bind = [&] {
    if (input.source) {
      std::vector<Resolution> resolutions;
      mod = bind_mod({game, report, input.source->syntax, origin, &earlier,
                      options.records_resolutions ? &resolutions : nullptr},
                     *input.source, pending.header);
      mod.resolutions = std::move(resolutions);
    } else if (input.native_game) {
      mod = game.format->read_mod(input.input, origin, earlier.rules, report);
    }
  };
  report.attempt(bind, input.input.name);
  return mod;
}

void check_rules(const Stack& stack, Report& report) {
  // With a file unread, every reference into it would seem a fault of its own.
  if (!std::ranges::all_of(stack.mods, &Mod::is_complete)) return;
  const Baseline& baseline = *stack.baseline;
  check_schema_rules(stack.rules(), stack.removals, report);
  Report found;
  baseline.game.rules->check(baseline.rules, stack.rules(), found);
  // Whoever checks a mod can do nothing about a warning that the baseline has without it.
  report.absorb(std::move(found), [&](const Diagnostic& diagnostic) {
    return stack.mods.empty() || diagnostic.severity == Severity::error ||
           !baseline.has_finding(diagnostic);
  });
}

}  // namespace

Stack compile(const SharedBaseline& baseline, std::span<const ModInput> inputs, Report& report,
              StackOptions options) {
  Stack stack{baseline};
  Names names;
  for (const PendingMod& pending : read_headers(*baseline, inputs, report)) {
    Mod mod = bind_next(stack, pending, names, options, report);
    warn_of_conflicts(mod, stack.mods, stack.merged.back(), stack.removals, report);
    stack.merged.push_back(apply_edits(stack.merged.back(), mod.edits));
    stack.finished.push_back(baseline->game.rules->finish(stack.merged));
    trace_removals(mod, stack.removals);
    stack.mods.push_back(std::move(mod));
  }
  check_rules(stack, report);
  return stack;
}

std::vector<Title> Stack::titles() const {
  std::vector<Title> all;
  for (const Mod& mod : mods) all.push_back(mod.title);
  return all;
}

Pack Stack::pack() const {
  return write_pack({baseline->schema(), baseline->hash, finished, titles()});
}

Pack pack_of(const Baseline& baseline) {
  return write_pack({baseline.schema(), baseline.hash, {&baseline.rules, 1}});
}

}  // namespace rulepack::compiler
