// A studio's own game: lists the creatures in the order that they act.
//
//   example-dungeon PACK
#include <rulepack/rulepack.h>

#include <algorithm>
#include <iostream>

#include "dungeon_generated.h"

int main(int count, char** arguments) {
  if (count != 2) {
    std::cerr << "usage: example-dungeon PACK\n";
    return 2;
  }
  const auto pack = rulepack::Pack::open(arguments[1]);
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
              << worth << '\n';
  }
}
