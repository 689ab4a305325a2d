// The table of attributes, against the two other places that must list them.
#include "compiler/schema/attributes.h"

#include "compiler/base/format.h"
#include "compiler/base/text.h"
#include "tests/support/support.h"

namespace rulepack::testing {

using namespace compiler;

TEST_CASE("attributes.fbs declares just the attributes of the table, and the manual has each") {
  const std::string declarations = read(in_source("schema/attributes.fbs"));
  const std::string manual = read(in_source("docs/games/schema.md"));
  CHECK(split(declarations, "\nattribute ").size() - 1 == all_attributes().size());
  for (const Attribute& attribute : all_attributes()) {
    INFO(attribute.name);
    CHECK(contains(declarations, formatted("\nattribute \"{}\";", attribute.name)));
    CHECK(contains(manual, formatted("`{}`", attribute.name)));
  }
}

}  // namespace rulepack::testing
