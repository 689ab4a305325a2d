#include "compiler/pack/built_in.h"

#include "compiler/base/embedded.h"
#include "compiler/pack/exact.h"
#include "compiler/schema/schema_reader.h"
#include "compiler/syntax/reader.h"

namespace rulepack::compiler {
namespace {

std::string release_file(std::string_view game, int release, std::string_view name) {
  return formatted("{}/baselines/{}/{}", game, release, name);
}

}  // namespace

std::shared_ptr<const Schema> built_in_schema(std::string_view game) {
  // Help text comes from the schema with comments. Packs hold the schema without them.
  const auto schema = load_schema(embedded(formatted("{}.commented.bfbs", game)), game);
  schema->binary = embedded(formatted("{}.bfbs", game));
  return schema;
}

int built_in_releases(std::string_view game) {
  int count = 0;
  while (!embedded(release_file(game, count + 1, "rules.json")).empty()) ++count;
  return count;
}

Ruleset built_in_baseline(std::string_view game, int release,
                          std::shared_ptr<const Schema> later_schema) {
  auto schema = later_schema
                    ? std::move(later_schema)
                    : load_schema(embedded(release_file(game, release, "schema.bfbs")), game);
  const Source document = read_built_in(release_file(game, release, "rules.json"));
  Value rules = read_exact(*schema->root, document.root.member("rules")->value);
  return {std::move(schema), std::move(rules)};
}

}  // namespace rulepack::compiler
