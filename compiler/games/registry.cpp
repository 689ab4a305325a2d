#include "compiler/games/registry.h"

#include "compiler/games/resources/resources.h"
#include "compiler/games/tessera4x/tessera4x.h"
#include "compiler/games/unciv/unciv.h"

namespace rulepack::compiler {

std::span<const Game* const> built_in_games() {
  static const std::array games{&tessera4x::game(), &resources::game(), &unciv::game()};
  return games;
}

const Game* find_built_in(std::string_view id) {
  const auto games = built_in_games();
  const auto found = std::ranges::find(games, id, &Game::id);
  return found == games.end() ? nullptr : *found;
}

std::vector<Code> all_codes() {
  std::vector<Code> all(codes::all.begin(), codes::all.end());
  for (const Game* game : built_in_games())
    all.insert(all.end(), game->codes.begin(), game->codes.end());
  return all;
}

std::vector<Code> warning_codes() {
  std::vector<Code> all = all_codes();
  std::erase_if(all, [](const Code& code) { return code.severity != Severity::warning; });
  return all;
}

}  // namespace rulepack::compiler
