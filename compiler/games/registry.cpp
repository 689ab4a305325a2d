#include "compiler/games/registry.h"

#include "compiler/base/embedded.h"
#include "compiler/check/exact.h"
#include "compiler/games/resources/resources.h"
#include "compiler/games/tessera4x/tessera4x.h"
#include "compiler/games/unciv/unciv.h"
#include "compiler/read/reader.h"
#include "compiler/schema/schema_reader.h"

namespace rulepack::compiler {
namespace {

std::string release_file(std::string_view game, int release, std::string_view name) {
  return compose("{}/baselines/{}/{}", game, release, name);
}

}  // namespace

std::shared_ptr<const Schema> BuiltInGame::schema() const {
  // Help text comes from the form with comments, and packs hold the one without.
  const auto schema = load_schema(embedded(compose("{}.commented.bfbs", id)), id);
  schema->binary = embedded(compose("{}.bfbs", id));
  return schema;
}

int BuiltInGame::releases() const {
  int count = 0;
  while (!embedded(release_file(id, count + 1, "rules.json")).empty()) ++count;
  return count;
}

Ruleset BuiltInGame::baseline(int release, std::shared_ptr<const Schema> later_schema) const {
  auto schema = later_schema ? std::move(later_schema)
                             : load_schema(embedded(release_file(id, release, "schema.bfbs")), id);
  const Source document = read_built_in(release_file(id, release, "rules.json"));
  Value rules = read_exact(*schema->root, document.root.member("rules")->value);
  return {std::move(schema), std::move(rules)};
}

std::span<const BuiltInGame> built_in_games() {
  static const std::array games{
      BuiltInGame{"tessera4x", tessera4x::game()},
      BuiltInGame{"resources", resources::game()},
      BuiltInGame{"unciv", unciv::game()},
  };
  return games;
}

const BuiltInGame* find_built_in(std::string_view id) {
  const auto games = built_in_games();
  const auto found = std::ranges::find(games, id, &BuiltInGame::id);
  return found == games.end() ? nullptr : &*found;
}

const Game& plain_game() {
  static const Game game;
  return game;
}

std::vector<Code> all_codes() {
  std::vector<Code> all(codes::all.begin(), codes::all.end());
  for (const BuiltInGame& each : built_in_games()) {
    all.insert(all.end(), each.game.codes().begin(), each.game.codes().end());
  }
  return all;
}

}  // namespace rulepack::compiler
