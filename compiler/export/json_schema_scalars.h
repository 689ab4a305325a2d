// The small parts of an editor's schema: scalars, help texts and directives.
#pragma once

#include "compiler/export/json.h"
#include "compiler/language/dialect.h"
#include "compiler/language/directives.h"
#include "compiler/model/schema.h"

namespace rulepack::compiler {

Json either(Json first, Json second);
Json or_null(Json schema);

struct ScalarSchemas {
  const Value& baseline;
  Dialect dialect;
  bool allows_relative;

  // `has_old` is whether there is a value for a relative one to start from.
  Json of(const Field& field, const Type& type, Bounds bounds, bool has_old = false) const;
};

// With the field's help. There is no `default`, since editors paste those in, and a mod that
// repeats an old value keeps it from following the game.
Json described(const Field& field, Json schema, Bounds bounds, const Value& old = absent_value);

// A pattern for the object's keys in any letter case.
std::string in_any_case(const Json& properties);

// The value of a directive that is no part of the title or the rules.
Json directive_schema(const Directive& directive, bool may_add);

}  // namespace rulepack::compiler
