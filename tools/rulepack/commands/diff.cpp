#include "compiler/driver/operand.h"
#include "compiler/driver/reproduce.h"
#include "compiler/driver/stack.h"
#include "compiler/pack/unpacked.h"
#include "compiler/read/reader.h"
#include "compiler/write/comparison.h"
#include "tools/rulepack/command.h"

namespace rulepack::cli {
namespace {

// A stamp gives a verdict even if its rules cannot be found.
struct Side {
  std::string name;
  Stamp stamp;
  std::optional<Unpacked> pack;
};

Side side_of(const Pack& pack, const std::string& name) {
  return {name, stamp_in(pack.stamp(), name), Unpacked(pack, name)};
}

Side resolve_stamp(Invocation& call, const Stamp& stamp, const std::string& name) {
  try {
    return side_of(reproduce_stamp(stamp, call.reproduce_options(), call.report), name);
  } catch (const Failure& failure) {
    if (failure.code().name != codes::not_reproducible.name || call.arguments.operands.size() == 1)
      throw;
    call.report.add(Failure(codes::not_compared, name,
                            compose("its fields cannot be listed: {}", failure.what())));
    return {name, stamp, std::nullopt};
  }
}

std::optional<Side> resolve(Invocation& call, const std::string& argument) {
  Operand operand = read_operand(argument, true);
  const std::string name = is_link(argument) ? "<link>" : display_name(argument);
  if (const auto* pack = std::get_if<Pack>(&operand)) return side_of(*pack, name);
  if (const auto* stamp = std::get_if<Stamp>(&operand)) {
    return resolve_stamp(call, *stamp,
                         argument == "-" || path_exists(argument)
                             ? name
                             : "stamp " + stamp->ruleset.hex().substr(0, 8));
  }
  if (std::holds_alternative<HashPrefix>(operand))
    return side_of(reproduce_hash(argument, call.reproduce_options(), call.report), name);

  auto& bytes = std::get<ModText>(operand).bytes;
  const ModInput mod =
      bytes ? ModInput{argument, false, read_source(name, std::move(*bytes), 0, call.report)}
            : open_mod(argument, 0, call.report);
  const auto stack = compile(call.baseline_choice(), {&mod, 1}, call.report);
  return stack ? std::optional(side_of(stack->pack(), name)) : std::nullopt;
}

Comparison with_baseline(const std::string& name, const Unpacked& pack) {
  Comparison comparison{Match::exact, "the baseline", name, diff(pack.baseline(), pack.rules())};
  if (comparison.changes.empty()) return comparison;
  comparison.match = std::ranges::all_of(comparison.changes, &Change::cosmetic)
                         ? Match::same_gameplay
                         : Match::different_rules;
  return comparison;
}

Comparison with_each_other(const Side& before, const Side& after) {
  Comparison comparison{before.stamp.match(after.stamp), before.name, after.name, {}};
  if (before.pack && after.pack && comparison.match != Match::different_game)
    comparison.changes = diff(before.pack->rules(), after.pack->rules());
  return comparison;
}

Json changes_json(const Comparison& comparison) {
  Json changes = Json::array();
  for (const Change& change : comparison.changes) {
    Json& row = changes.emplace_back(Json{{"path", to_text(change.path)}});
    if (change.before) append_member(row, "before", to_json(change.before));
    if (change.after) append_member(row, "after", to_json(change.after));
    append_member(row, "cosmetic", change.cosmetic);
  }
  return changes;
}

void compare(Invocation& call) {
  std::vector<Side> sides;
  for (const std::string& argument : call.arguments.operands) {
    if (auto side = resolve(call, argument)) sides.push_back(std::move(*side));
  }
  if (call.report.failed() || sides.empty()) return;
  const Side& first = sides.front();
  const Comparison comparison = sides.size() == 1 && first.pack
                                    ? with_baseline(first.name, *first.pack)
                                    : with_each_other(first, sides.back());
  const std::string& format = call.arguments.format;
  if (format == "json") {
    call.json["match"] = to_string(comparison.match);
    call.json["changes"] = changes_json(comparison);
  } else {
    call.text = format == "html"       ? comparison_html(comparison)
                : format == "markdown" ? comparison_markdown(comparison)
                                       : comparison_text(comparison);
  }
  call.exit_code = call.arguments.exit_code && comparison.match != Match::exact;
}

}  // namespace

const Command diff_command{
    "diff",
    "Say whether two rulesets match, and field by field how they differ",
    {"INPUT", 1, 2,
     "One or two packs, mods, stamps or saves; one alone is compared with its baseline"},
    "--store --game --baseline --allow --exit-code",
    "rulepack diff turn-212.sav today.rulepack\n  rulepack diff my-mod.yaml --format markdown",
    compare,
    "|markdown|html"};

}  // namespace rulepack::cli
