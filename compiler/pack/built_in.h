// The schemas and baselines that are compiled into rulepack, by their game's id.
#pragma once

#include "compiler/model/ruleset.h"

namespace rulepack::compiler {

// The game's current schema.
std::shared_ptr<const Schema> built_in_schema(std::string_view game);

// Baselines are numbered from 1 in the order of their release. A game may have none.
int built_in_releases(std::string_view game);
// Each release keeps its own schema, but may be read with a later one.
Ruleset built_in_baseline(std::string_view game, int release,
                          std::shared_ptr<const Schema> later_schema = nullptr);

}  // namespace rulepack::compiler
