#include "compiler/pack/built_in.h"

#include <mutex>

#include "compiler/base/embedded.h"
#include "compiler/pack/buffer.h"
#include "compiler/schema/schema_reader.h"

namespace rulepack::compiler {
namespace {

std::string release_file(std::string_view game, int release, std::string_view name) {
  return formatted("{}/baselines/{}/{}", game, release, name);
}

}  // namespace

std::shared_ptr<const Schema> built_in_schema(std::string_view game) {
  // A process loads each schema once, so that what is parsed against its types can be kept too.
  static std::mutex lock;
  static auto& loaded = *new std::map<std::string, std::shared_ptr<Schema>, std::less<>>();
  const std::lock_guard guard(lock);
  std::shared_ptr<Schema>& schema = loaded[std::string(game)];
  if (schema) return schema;
  // Help text comes from the schema with comments. Packs hold the schema without them.
  schema = load_schema(embedded(formatted("{}.commented.bfbs", game)), game);
  schema->binary = embedded(formatted("{}.bfbs", game));
  return schema;
}

int built_in_releases(std::string_view game) {
  int count = 0;
  while (!embedded(release_file(game, count + 1, "rules.bin")).empty()) ++count;
  return count;
}

Ruleset built_in_baseline(std::string_view game, int release,
                          std::shared_ptr<const Schema> later_schema) {
  auto schema = later_schema
                    ? std::move(later_schema)
                    : load_schema(embedded(release_file(game, release, "schema.bfbs")), game);
  const auto arena = arena_on({schema, {}, {}});
  const Value rules =
      decode_rules(*schema, embedded(release_file(game, release, "rules.bin")), game, *arena);
  return {std::move(schema), rules, arena};
}

}  // namespace rulepack::compiler
