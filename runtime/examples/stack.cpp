// A game that stacks the player's mods at start-up, on the baseline pack that it ships.
//
//   example-stack BASELINE_PACK MOD...
#include <rulepack/compiler.h>

#include <iostream>

#include "dungeon_generated.h"

int main(int count, char** arguments) {
  if (count < 2) {
    std::cerr << "usage: example-stack BASELINE_PACK MOD...\n";
    return 2;
  }
  const auto [pack, diagnostics] = rulepack::compiler::build(
      {.mods = {arguments + 2, arguments + count}, .baseline = arguments[1]});
  for (const auto& diagnostic : diagnostics) std::cerr << to_text(diagnostic);
  if (!pack) return 1;

  const auto rules = pack->rules<dungeon::Ruleset>();
  if (!rules) {
    std::cerr << rules.error().message << '\n';
    return 1;
  }
  const auto titles = pack->mods();
  const auto versions = pack->mod_versions();
  for (std::size_t i = 0; i < titles.size(); ++i) {
    std::cout << i + 1 << ". " << titles[i].name;
    if (!versions[i].version.empty()) std::cout << ' ' << versions[i].version;
    std::cout << '\n';
  }
  std::cout << "The dungeon has " << rules->creatures()->size() << " creatures.\n";
}
