// One entry as a form, made from the schema. tools/workbench/src/model.ts has the shapes.
#pragma once

#include "compiler/workbench/draft.h"

namespace rulepack::compiler {

// The kind of control that edits a value of that type.
std::string_view control_for(const Field& field, const Type& type);
// The texts to choose from for a boolean, an enum or a union. There are none for other types.
Json choices_of(const Type& type);

// With an empty path, it is the form of the root's fields that are no collections.
Json form_json(const Draft& draft, const Path& path);

// The other entries that name this entry of one of the root's collections.
Json mentions_json(const Draft& draft, const Path& entry);

}  // namespace rulepack::compiler
