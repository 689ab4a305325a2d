#include "tools/rulepack/command.h"

namespace rulepack::cli {
namespace {

void run_info(Invocation& call) {
  const auto result = call.perform();
  if (!result) return;
  const Summary& summary = std::get<Summary>(result->data);
  if (summary.input == InputKind::save) {
    return call.describe(summary,
                         formatted("A {} stamp{}", summary.stamp.baseline ? "portable" : "short",
                                   summary.size ? ", whose pack is in the store" : ""));
  }
  const bool is_packed = summary.input == InputKind::pack || summary.input == InputKind::hash;
  call.describe(summary, formatted("{} of {}", is_packed ? "A pack" : "It builds a pack",
                                   counted(summary.size.value_or(0), "byte")));
  const Inventory inventory = summary.inventory.value_or(Inventory());
  for (const auto& [path, size, mod] : inventory.files)
    call.text += formatted("  file      {} ({}){}{}\n", printable(path), counted(size, "byte"),
                           mod.empty() ? "" : ", from ", printable(mod));
  for (const Rename& rename : summary.lineage.renames.all())
    call.text +=
        formatted("  renamed   {} to {}\n", printable(to_text({rename.collection, rename.from})),
                  printable(to_text({rename.to})));
  for (const Title& mod : summary.mods) {
    if (!mod.description.empty())
      call.text += formatted("\n{}: {}\n", printable(mod.name), printable(mod.description));
  }
}

}  // namespace

const Command info_command{"info",
                           "Show the game, hashes and mods of a ruleset",
                           any_input,
                           "--store --game --baseline --allow",
                           "rulepack info my-mod.rulepack",
                           run_info};

}  // namespace rulepack::cli
