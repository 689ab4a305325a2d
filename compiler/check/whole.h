// The attributes that only the whole ruleset can answer for, after the last mod: references, the
// sizes of collections, and positions.
#pragma once

#include <span>

#include "compiler/base/report.h"
#include "compiler/model/edit.h"

namespace rulepack::compiler {

void check_whole(const Value& rules, std::span<const Mod> mods, Report& report);

}  // namespace rulepack::compiler
