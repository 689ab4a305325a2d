// Parameters that stand for a number: "[Melee] Units", or "max([Cities] - 1, 2)".
#pragma once

#include "compiler/games/unciv/vocabulary.h"

namespace rulepack::compiler::unciv {

// Nothing if the text is a countable, or an expression of them.
std::optional<Misfit> countable_misfit(Vocabulary& vocabulary, std::string_view text);

// The countables that have parameters, with the names of those: "[cityFilter] Cities".
std::span<const std::string_view> countable_patterns();

}  // namespace rulepack::compiler::unciv
