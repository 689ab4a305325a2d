// Checks the atlases of a mod, into which the game packs the mod's images.
#pragma once

#include "compiler/base/report.h"
#include "compiler/model/input.h"

namespace rulepack::compiler::unciv {

void check_atlases(const Input& mod, Report& report);

}  // namespace rulepack::compiler::unciv
