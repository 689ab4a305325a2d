// Prints the ruleset hash that the compiler library reproduces from a save on standard input.
#include <rulepack/compiler.h>

#include <iostream>
#include <sstream>

int main() {
  std::ostringstream save;
  save << std::cin.rdbuf();
  const rulepack::compiler::Outcome outcome = rulepack::compiler::reproduce(save.str());
  for (const auto& diagnostic : outcome.diagnostics) std::cerr << to_text(diagnostic);
  if (!outcome.pack) return 1;
  std::cout << outcome.pack->ruleset_hash().hex() << '\n';
}
