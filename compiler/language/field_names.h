// The names by which a key, a header or a file reaches a field.
#pragma once

#include "compiler/model/schema.h"
#include "compiler/model/source.h"

namespace rulepack::compiler {

// The field of that name or `also` name, or null. An exact spelling wins. Otherwise just one field
// must have the name in another letter case.
const Field* field_named(const Type& table, std::string_view name);

// Whether the text is exactly the field's name, or one of its `also` names.
bool is_exact_name(const Field& field, std::string_view text);

// Whether a key inside an entry of the collection stands for the entry's id.
bool names_key(const Type& collection, std::string_view text);

// Whether the text is one of the field's `also` names, in any letter case.
bool is_other_name(const Field& field, std::string_view text);
// The same for just its `was` names.
bool is_former_name(const Field& field, std::string_view text);

}  // namespace rulepack::compiler
