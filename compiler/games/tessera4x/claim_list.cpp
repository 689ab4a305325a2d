// What Tessera4X's blurbs claim, as far as fields can test it. The claims are model-labelled: they
// are one reading of each blurb. A blurb's claims must be adjacent.
#include "compiler/games/tessera4x/claims.h"

namespace rulepack::compiler::tessera4x {
namespace {

constexpr std::string_view land_soldiers =
    "archer spearman horseman swordsman catapult pikeman crossbowman knight longswordsman "
    "trebuchet musketman lancer cannon rifleman cavalry artillery infantry antiTankGun tank "
    "rocketArtillery";
constexpr std::string_view early_foot = "warrior scout archer spearman swordsman";
constexpr std::string_view foot_before_gunpowder =
    "warrior scout archer spearman swordsman pikeman crossbowman longswordsman";
constexpr std::string_view land_before_rifles =
    "warrior scout archer spearman horseman swordsman catapult pikeman crossbowman knight "
    "longswordsman trebuchet musketman lancer cannon";
constexpr std::string_view siege = "catapult trebuchet cannon artillery rocketArtillery";
constexpr std::string_view ships_before_steam = "trireme galleass caravel frigate";
constexpr std::string_view ships = "trireme galleass caravel frigate ironclad destroyer battleship";

// clang-format off
constexpr auto claim_list = std::to_array<Claim>({
    {"units", "warrior", "no soldier who can hold ground is cheaper",
     "cost <= other.cost", land_soldiers},
    {"units", "archer", "it shoots from a distance", "range > 1"},
    {"units", "archer", "it is weak up close", "strength < rangedStrength"},
    {"units", "spearman", "it stops riders", "bonusVsMounted > 0"},
    {"units", "spearman", "it stops riders",
     "strength * (100 + bonusVsMounted) > other.strength * 100", "horseman"},
    {"units", "horseman", "it is fast enough to pick its battles",
     "moves > other.moves", "warrior archer spearman swordsman"},
    {"units", "horseman", "spears beat it",
     "strength * 100 < other.strength * (100 + other.bonusVsMounted)", "spearman pikeman"},
    {"units", "swordsman", "it is the heaviest foot soldier of its era",
     "strength > other.strength", early_foot},
    {"units", "catapult", "it is made for breaking cities", "bonusVsCities > 0"},
    {"units", "catapult", "it is helpless up close",
     "strength < other.strength", "warrior spearman horseman swordsman"},
    {"units", "pikeman", "it outgrows the spear", "strength > other.strength", "spearman"},
    {"units", "pikeman", "it beats knights",
     "strength * (100 + bonusVsMounted) > other.strength * 100", "knight"},
    {"units", "crossbowman", "it shoots from a distance", "range > 1"},
    {"units", "crossbowman", "it survives close combat better than bows before it",
     "strength > other.strength", "archer"},
    {"units", "knight", "it is heavy", "strength > other.strength", "horseman"},
    {"units", "knight", "it is fast",
     "moves > other.moves", "swordsman pikeman crossbowman longswordsman"},
    {"units", "longswordsman", "it is the strongest on foot before gunpowder",
     "strength > other.strength", foot_before_gunpowder},
    {"units", "galleass", "it shoots like a siege engine", "range > 1"},
    {"units", "lancer", "it is the best horse of the old order",
     "strength > other.strength", "horseman knight"},
    {"units", "lancer", "nothing of its time is faster",
     "moves >= other.moves", land_before_rifles},
    {"units", "lancer", "pikes beat it", "bonusVsMounted > 0", "", "units", "pikeman"},
    {"units", "cannon", "it is a siege weapon", "bonusVsCities > 0"},
    {"units", "cannon", "it breaks walls that trebuchets cannot",
     "rangedStrength * (100 + bonusVsCities) > other.rangedStrength * (100 + other.bonusVsCities)", "trebuchet"},
    {"units", "frigate", "it commands the ocean", "rangedStrength > other.strength", "caravel"},
    {"units", "rifleman", "it outclasses muskets", "strength > other.strength", "musketman"},
    {"units", "cavalry", "it is the greatest charge",
     "strength > other.strength", "horseman knight lancer"},
    {"units", "cavalry", "it gallops", "moves > other.moves", "rifleman"},
    {"units", "artillery", "it shoots farther than it sees", "range > sight"},
    {"units", "artillery", "no earlier gun shoots farther than it sees",
     "other.range <= other.sight", "catapult trebuchet cannon"},
    {"units", "ironclad", "it rules the coast", "strength > other.strength", ships_before_steam},
    {"units", "infantry", "it improves on the rifleman", "strength > other.strength", "rifleman"},
    {"units", "antiTankGun", "it is ordinary against all but tanks",
     "strength <= other.strength", "infantry"},
    {"units", "tank", "it is fast enough to pick its battles",
     "moves > other.moves", "infantry antiTankGun rocketArtillery cavalry"},
    {"units", "rocketArtillery", "it shoots farther than it sees", "range > sight"},
    {"units", "rocketArtillery", "it is the mightiest gun",
     "rangedStrength > other.rangedStrength", siege},
    {"units", "destroyer", "it is a fast ship", "moves >= other.moves", ships},
    {"units", "battleship", "it shoots over the horizon", "range > 2"},
    {"units", "battleship", "no ship can match it", "strength > other.strength", ships},
    {"units", "bomber", "walls are no defence against it", "bonusVsCities > 0"},
    {"units", "trebuchet", "it is a siege weapon", "bonusVsCities > 0"},
    {"units", "trebuchet", "nothing fells a wall sooner",
     "rangedStrength * (100 + bonusVsCities) > other.rangedStrength * (100 + other.bonusVsCities)", "*"},
    {"buildings", "monument", "it makes borders grow sooner", "culture > 0"},
    {"buildings", "granary", "it helps a city grow", "yields.food > 0"},
    {"buildings", "colosseum", "it is dear to keep", "maintenance > 1"},
    {"buildings", "colosseum", "it gives a wide empire room", "happiness > 0"},
    {"buildings", "market", "it pays for itself", "yields.gold > maintenance"},
    {"buildings", "market", "no other building pays for itself",
     "other.yields.gold <= other.maintenance", "*"},
    {"buildings", "hospital", "it helps a city grow", "yields.food > 0"},
    {"buildings", "nilometer", "its upkeep is half that of the mill it replaces",
     "maintenance * 2 == other.maintenance", "waterMill"},
    {"buildings", "palaestra", "it is cheaper to keep than the arena it replaces",
     "maintenance < other.maintenance", "colosseum"},
    {"buildings", "ishtarGate", "it is more than a wall", "culture > other.culture", "walls"},
    {"buildings", "teahouse", "it is a place of business", "yields.gold > 0"},
    {"buildings", "broadcastTower", "it spreads the city's culture", "culture > 0"},
    {"wonders", "stonehenge", "it makes borders grow", "culture > 0"},
    {"wonders", "templeOfArtemis", "it makes its city grow", "yields.food > 0"},
    {"wonders", "colossus", "it earns tolls", "yields.gold > 0"},
    {"wonders", "hangingGardens", "it grows food", "yields.food > 0"},
    {"wonders", "notreDame", "the whole empire is happier for it", "happiness > 0"},
    {"wonders", "eiffelTower", "the whole empire is happier for it", "happiness > 0"},
    {"techs", "pottery", "stored grain lets a city grow",
     "yields.food > 0", "", "buildings", "granary"},
    {"techs", "archery", "archers strike from a distance", "range > 1", "", "units", "archer"},
    {"techs", "bronzeWorking", "spears stop horses", "bonusVsMounted > 0", "", "units", "spearman"},
    {"techs", "bronzeWorking", "spears stop horses",
     "strength * (100 + bonusVsMounted) > other.strength * 100", "horseman", "units", "spearman"},
    {"techs", "philosophy", "temples foster culture", "culture > 0", "", "buildings", "temple"},
    {"techs", "horsebackRiding", "riders win by speed",
     "moves > other.moves", "archer spearman swordsman", "units", "horseman"},
    {"techs", "mathematics", "its engine breaks walls",
     "bonusVsCities > 0", "", "units", "catapult"},
    {"techs", "ironWorking", "iron beats bronze",
     "strength > other.strength", "spearman", "units", "swordsman"},
    {"techs", "theology", "it brings happiness to the empire",
     "happiness > 0", "", "wonders", "notreDame"},
    {"techs", "currency", "a market pays for itself",
     "yields.gold > maintenance", "", "buildings", "market"},
    {"techs", "currency", "only a market pays for itself",
     "other.yields.gold <= other.maintenance", "*", "buildings", "market"},
    {"techs", "steel", "its blades are the best before gunpowder",
     "strength > other.strength", foot_before_gunpowder, "units", "longswordsman"},
    {"techs", "banking", "banks make money", "yields.gold > maintenance", "", "buildings", "bank"},
    {"techs", "gunpowder", "muskets outmatch blades",
     "strength > other.strength", "swordsman longswordsman", "units", "musketman"},
    {"techs", "chemistry", "the cannon is a siege weapon",
     "bonusVsCities > 0", "", "units", "cannon"},
    {"techs", "metallurgy", "it gives the best horse of the old order",
     "strength > other.strength", "horseman knight", "units", "lancer"},
    {"techs", "militaryScience", "it gives the finest mounted charge",
     "strength > other.strength", "horseman knight lancer", "units", "cavalry"},
    {"techs", "archaeology", "relics on display pay", "culture > 0", "", "buildings", "museum"},
    {"techs", "rocketry", "rockets give artillery a vast reach",
     "range >= other.range", siege, "units", "rocketArtillery"},
});
// clang-format on

}  // namespace

std::span<const Claim> all_claims() {
  return claim_list;
}

}  // namespace rulepack::compiler::tessera4x
