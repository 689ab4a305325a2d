// A studio's own game: lists the creatures in the order that they act, with their pictures.
//
//   example-dungeon PACK [LANGUAGE]
#include <rulepack/rulepack.h>

#include <algorithm>
#include <iostream>

#include "dungeon_generated.h"

namespace {

// A real game would hand these bytes to its image loader, or else load the file from its own
// folder.
std::string picture_of(const dungeon::Creature& creature, const rulepack::Pack& pack) {
  if (!creature.sprite()) return "";
  const std::string path = creature.sprite()->str();
  const std::optional<std::string_view> bytes = pack.file(path);
  return ", " + path +
         (bytes ? " from the pack (" + std::to_string(bytes->size()) + " bytes)"
                : " from the game");
}

}  // namespace

int main(int count, char** arguments) {
  if (count != 2 && count != 3) {
    std::cerr << "usage: example-dungeon PACK [LANGUAGE]\n";
    return 2;
  }
  auto pack = rulepack::Pack::open(arguments[1]);
  if (pack && count == 3) pack = pack->in_language(arguments[2]);
  const auto rules = pack ? pack->rules<dungeon::Ruleset>() : pack.error();
  if (!rules) {
    std::cerr << rules.error().message << '\n';
    return 1;
  }

  std::vector<const dungeon::Creature*> creatures(rules->creatures()->begin(),
                                                  rules->creatures()->end());
  std::sort(creatures.begin(), creatures.end(),
            [](const auto* a, const auto* b) { return a->turn() < b->turn(); });
  for (const dungeon::Creature* creature : creatures) {
    unsigned worth = 0;
    for (const flatbuffers::String* id : *creature->loot()) {
      if (const auto* treasure = rules->treasures()->LookupByKey(id->c_str()))
        worth += treasure->price();
    }
    std::cout << creature->name()->str() << ": " << creature->health() << " health, loot worth "
              << worth << picture_of(*creature, *pack) << '\n';
  }
}
