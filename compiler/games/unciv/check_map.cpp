#include "compiler/games/unciv/checks.h"

namespace rulepack::compiler::unciv {
namespace {

bool is_base_terrain(const Value& terrain) {
  return is_one_of(terrain["type"].text(), {"Land", "Water"});
}

void check_terrain(const Subject& terrain) {
  const Value& terrains = terrain.checker.rules()["terrains"];
  terrain.refuse_if(!terrain["type"], "type",
                    "is missing; it must be Land, Water, TerrainFeature or NaturalWonder");
  terrain.warn_if(is_base_terrain(terrain.entry) && terrain["occursOn"], "occursOn",
                  "means nothing on a base terrain");
  for (const Value& base : terrain["occursOn"].items()) {
    if (terrains[base.text()]["type"].text() == "NaturalWonder")
      terrain.report(game_warns, "occursOn", "is a natural wonder, on which nothing can lie",
                     &base);
  }
  if (terrain["type"].text() == "NaturalWonder" && terrain["turnsInto"]) {
    const Value& left = terrains[terrain["turnsInto"].text()];
    terrain.expect_names(codes::unknown_reference, "turnsInto", "terrains");
    terrain.warn_if(left && !is_base_terrain(left), "turnsInto",
                    "should be a base terrain, of type Land or Water");
  }
  for (const auto& [unique, damage] :
       first_parameters(terrain.entry, "Units ending their turn on this terrain take [] damage")) {
    if (!java_int(damage))
      terrain.report(game_refuses, "uniques", "needs a whole number for its damage", unique);
  }
}

// A uniqueTo may be any filter, so warn only if it looks like a typo for a nation.
void check_owner(const Subject& improvement) {
  const std::string_view owner = improvement["uniqueTo"].text();
  const Checker& checker = improvement.checker;
  const Value& nations = checker.rules()["nations"];
  if (owner.empty() || nations[owner] ||
      checker.any("nations", [&](const Value& nation) { return has_unique(nation, owner); }))
    return;
  const std::string nearest =
      checker.report().speller().nearest(owner, nations.entries(), &Entry::id);
  if (nearest.empty() || contains(owner, nearest)) return;
  improvement.report(
      game_warns, "uniqueTo",
      formatted("is {}, which is no nation{}", in_quotes(owner), did_you_mean(nearest)), nullptr,
      {nearest});
}

void check_improvement(const Subject& improvement) {
  const Value& terrains = improvement["terrainsCanBeBuiltOn"];
  improvement.refuse_if(improvement["replaces"] && !improvement["uniqueTo"], "replaces",
                        "needs a uniqueTo, to say whose it replaces");
  const bool needs_terrain =
      !has_unique(improvement.entry, "Unbuildable") &&
      !has_unique(improvement.entry, "Can only be built to improve a resource") &&
      !improvement.name.starts_with("Remove ") && improvement.name != "Cancel improvement order";
  improvement.warn_if(!terrains && needs_terrain, "terrainsCanBeBuiltOn",
                      "is empty, so it can be built nowhere");
  for (const Value& terrain : terrains.items()) {
    // The game never sees a list under the 2022 key, so an unknown terrain there is only a warning.
    // A pack does not record which key was used. But an unknown terrain in a pack must have come
    // from the 2022 key, unless a mod has since removed that terrain.
    const bool game_sees_it =
        terrains.is_written() || (terrains.origin() == from_baseline &&
                                  improvement.checker.baseline()["terrains"][terrain.text()]);
    if (!is_one_of(terrain.text(), {"Land", "Water"})) {
      improvement.expect_name(game_sees_it ? codes::unknown_reference : game_warns,
                              "terrainsCanBeBuiltOn", terrain, terrain.text(), "terrains");
    }
  }
  check_owner(improvement);
  improvement.refuse_if(improvement["shortcutKey"] && improvement["shortcutKey"].text().empty(),
                        "shortcutKey", "is empty; give it a letter, or leave it out");

  for (const std::string_view form : {"Pillaging this improvement yields []",
                                      "Pillaging this improvement yields approximately []"}) {
    for (const auto& [unique, stats] : first_parameters(improvement.entry, form)) {
      if (stats.starts_with('-') || contains(stats, ", -"))
        improvement.report(game_refuses, "uniques", "cannot yield a negative amount", unique);
      if (has_unique(improvement.entry, "Unpillagable"))
        improvement.report(game_warns, "uniques", "never applies, since it is also Unpillagable",
                           unique);
    }
  }
}

}  // namespace

void check_map(const Checker& checker) {
  checker.for_each("terrains", check_terrain);
  const bool has_land = checker.any("terrains", [](const Value& terrain) {
    return terrain["type"].text() == "Land" && !terrain["impassable"].is_true() &&
           !has_unique(terrain, "Doesn't generate naturally");
  });
  if (!has_land)
    checker.report_section(
        game_refuses, "terrains",
        "no terrain of type Land is passable and generates naturally, so there can be no map");
  checker.for_each("tileImprovements", check_improvement);
  // The game's own tilesets lie outside its ruleset folders.
  checker.for_each("tileSets", [](const Subject& tile_set) {
    tile_set.expect_names(game_warns, "fallbackTileSet", "tileSets",
                          {"FantasyHex", "HexaRealm", "Minimal"});
  });
}

}  // namespace rulepack::compiler::unciv
