// Where the translatable texts stand in an encoded ruleset.
#pragma once

#include <functional>

#include "compiler/base/path.h"
#include "compiler/model/schema.h"

namespace rulepack::compiler {

// `offset_at` is the position in the buffer of the offset that leads to the text.
using OffsetVisitor = std::function<void(const Field& field, std::string_view text, const Trail& at,
                                         std::uint32_t offset_at)>;

// The buffer must come from encode_rules, or have passed decode_rules. Empty texts are passed over.
void for_each_translatable_offset(const Schema& schema, std::string_view buffer,
                                  const OffsetVisitor& visit);

}  // namespace rulepack::compiler
