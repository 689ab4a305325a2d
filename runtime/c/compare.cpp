#include "../src/file.h"
#include "by_schema.h"
#include "schema_comparison.h"

namespace rulepack::detail {

std::optional<Error> check_by_schema(const Pack& pack, std::string_view game_schema) {
  const FileBytes aligned = aligned_copy(game_schema);
  const reflection::Schema* game =
      game_schema.size() < 8 ? nullptr : verified_schema(aligned.bytes);
  if (!game)
    return Error{ErrorCode::schema_mismatch,
                 "the schema given is not one from flatc -b --schema, with a root type"};
  const reflection::Schema* packed = verified_schema(view_of(envelope_of(pack).schema()));
  if (!packed) return damaged("its schema is unsound");
  if (BinarySchemaComparison comparison(*game, *packed);
      !comparison.extends(game->root_table(), packed->root_table()))
    return other_schema(pack.game(), comparison.culprit());
  const std::string_view buffer = rules_of(pack);
  if (is_sound_buffer(*game, buffer)) return std::nullopt;
  return is_sound_buffer(*packed, buffer) ? older_schema(pack.game())
                                          : damaged("its rules are unsound");
}

}  // namespace rulepack::detail
