// A game of one collection of items, for tests that vary its fields and its baseline.
#pragma once

#include "compiler/export/json.h"
#include "tests/support/support.h"

namespace rulepack::testing {

inline Words shop_with(const std::string& fields, const std::string& baseline,
                       const std::string& more_tables = "",
                       const std::string& more_root_fields = "") {
  write("shop.fbs", "include \"attributes.fbs\";\n" + more_tables +
                        "\ntable Item { id: string (key); " + fields +
                        " }\ntable Shop { items: [Item] (mods: \"extend\"); " + more_root_fields +
                        " }\nroot_type Shop;\n");
  return {"--game", "shop.fbs", "--baseline", write("base.yaml", baseline)};
}

// What the command prints with --format json, whether or not it succeeds.
inline compiler::Json answer_to(const Words& words) {
  return compiler::Json::parse(run(words + Words{"--format", "json"}).out);
}

// A shop after an update, which renamed sword and damage.
inline Words updated_shop() {
  return shop_with(
      R"(name: string (cosmetic); power: int (was: "damage"); parts: [string] (ref: "items");)",
      "$version: 1.4.0\nitems: {longsword: {$was: [sword], power: 7}, kit: {parts: [longsword]}}");
}

}  // namespace rulepack::testing
