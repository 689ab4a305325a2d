// Reads the JSON of each kind of file into a folder's sections.
#pragma once

#include "compiler/games/unciv/binder.h"
#include "compiler/games/unciv/folder.h"

namespace rulepack::compiler::unciv {

// Whether a tech's field is written on its column in Techs.json, rather than on the tech.
bool is_of_column(const Field& field);

// `field` is the root's field that the file is named after.
void read_rule_file(const Type& root, const Field& field, const Node& json, Binder& binder,
                    Folder& folder);

// The result is absent after an error.
Value read_tile_set(const Type& root, std::string_view name, const Node& json, Binder& binder);

}  // namespace rulepack::compiler::unciv
