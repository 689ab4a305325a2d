// The filters in a mod's lists such as unitsToRemove.
#pragma once

#include <string_view>

#include "compiler/model/value.h"

namespace rulepack::compiler::unciv {

// What a unit's filter may look up.
struct FilterContext {
  const Value& techs;
  const Value& unit_types;
};

bool matches_filter(std::string_view collection, const Entry& entry, std::string_view filter,
                    const FilterContext& context);

}  // namespace rulepack::compiler::unciv
