// Parameters that stand for a number: "[Melee] Units", or "max([Cities] - 1, 2)".
#pragma once

#include <array>

#include "compiler/games/unciv/vocabulary.h"

namespace rulepack::compiler::unciv {

// Returns nothing if the text is a countable, or an expression made of countables.
std::optional<Misfit> countable_misfit(Vocabulary& vocabulary, std::string_view text);

// The countables that have parameters, with each parameter's type.
inline constexpr std::array<std::string_view, 17> countable_patterns{
    "[stat/resource] Per Turn",
    "[cityFilter] Cities",
    "[mapUnitFilter] Units",
    "Carried [mapUnitFilter] units",
    "[buildingFilter] Buildings",
    "[buildingFilter] Buildings by [civFilter] Civilizations",
    "[cityFilter] Cities of [civFilter] Civilizations",
    "Adopted [policyFilter] Policies",
    "Adopted [policyFilter] Policies by [civFilter] Civilizations",
    "Researched [techFilter] Technologies",
    "Remaining [civFilter] Civilizations",
    "Worked [tileFilter] Tiles in this city",
    "Worked [tileFilter] Tiles",
    "Owned [tileFilter] Tiles",
    "[tileFilter] Tiles",
    "[resourceFilter] resource of [civFilter] Civilizations",
    "Speed modifier for [stat]",
};

}  // namespace rulepack::compiler::unciv
