// Reads a catalogue's folder: resources.json, and a file for each deposit under deposits/.
#pragma once

#include "compiler/base/report.h"
#include "compiler/model/input.h"
#include "compiler/model/ruleset.h"

namespace rulepack::compiler::resources {

inline constexpr Code wrong_category{"wrong-category", Severity::error};
inline constexpr std::string_view catalogue_file = "resources.json";

// Fills in the rules and files of a ruleset that has its schema.
void read_catalogue(const Input& folder, Ruleset& ruleset, Arena& arena, Report& report);

}  // namespace rulepack::compiler::resources
