// An Unciv ruleset: a tile's yields and images, and the odds of each ruin reward.
//
//   example-unciv PACK DIFFICULTY TILESET TERRAIN [FEATURE...]
#include <rulepack/rulepack.h>

#include <algorithm>
#include <cmath>
#include <iostream>

#include "unciv_generated.h"

namespace {

using Names = std::vector<std::string>;

int fail(const std::string& message) {
  std::cerr << message << '\n';
  return 1;
}

// Each layer adds to those beneath it, unless it overrides them.
bool print_yields(const unciv::Ruleset& rules, const Names& layers) {
  float food = 0;
  float production = 0;
  float gold = 0;
  for (const std::string& name : layers) {
    const unciv::Terrain* terrain = rules.terrains()->LookupByKey(name.c_str());
    if (!terrain) return false;
    if (terrain->overrideStats()) food = production = gold = 0;
    food += terrain->food();
    production += terrain->production();
    gold += terrain->gold();
  }
  std::cout << "yields: " << food << " food, " << production << " production, " << gold
            << " gold\n";
  return true;
}

// Without a variant for the whole tile, each layer has the image of its own name.
void print_images(const unciv::TileSet& tile_set, const Names& layers) {
  std::string tile;
  for (const std::string& name : layers) tile += (tile.empty() ? "" : "+") + name;
  Names images = layers;
  if (const unciv::Texts* variant = tile_set.ruleVariants()->LookupByKey(tile.c_str())) {
    images.clear();
    for (const flatbuffers::String* image : *variant->value()) images.push_back(image->str());
  }
  std::cout << "images:";
  for (const std::string& image : images) std::cout << ' ' << image;
  std::cout << '\n';
}

// By weight alone. In play, a reward's conditions and the last two rewards also count.
void print_ruin_odds(const unciv::Ruleset& rules, const std::string& difficulty) {
  const auto weight_of = [&](const unciv::Ruin* ruin) {
    const auto& excluded = *ruin->excludedDifficulties();
    const bool is_out = std::any_of(excluded.begin(), excluded.end(),
                                    [&](const auto* name) { return name->str() == difficulty; });
    return is_out ? 0.0 : ruin->weight();
  };
  double total = 0;
  for (const unciv::Ruin* ruin : *rules.ruins()) total += weight_of(ruin);
  for (const unciv::Ruin* ruin : *rules.ruins()) {
    if (weight_of(ruin) > 0)
      std::cout << ruin->name()->str() << ": " << std::lround(100 * weight_of(ruin) / total)
                << "%\n";
  }
}

}  // namespace

int main(int count, char** argv) {
  const char* const* arguments = argv;  // LookupByKey needs its text const.
  if (count < 5) return fail("usage: example-unciv PACK DIFFICULTY TILESET TERRAIN [FEATURE...]");
  const auto pack = rulepack::Pack::open(arguments[1]);
  const auto rules = pack ? pack->rules<unciv::Ruleset>() : pack.error();
  if (!rules) return fail(rules.error().message);

  const Names layers(arguments + 4, arguments + count);
  const unciv::TileSet* tile_set = rules->tileSets()->LookupByKey(arguments[3]);
  if (!rules->difficulties()->LookupByKey(arguments[2])) return fail("there is no such difficulty");
  if (!tile_set) return fail("there is no such tileset");
  if (!print_yields(*rules, layers)) return fail("there is no such terrain");
  print_images(*tile_set, layers);
  print_ruin_odds(*rules, arguments[2]);
}
