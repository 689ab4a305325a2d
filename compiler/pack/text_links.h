// Where the translatable texts stand in an encoded ruleset.
#pragma once

#include <functional>

#include "compiler/base/path.h"
#include "compiler/model/schema.h"

namespace rulepack::compiler {

// `link` is the position in the buffer of the offset that leads to the text.
using LinkVisitor = std::function<void(const Field& field, std::string_view text, const Trail& at,
                                       std::uint32_t link)>;

// The buffer must come from encode_rules, or have passed decode_rules. Empty texts are passed over.
void for_each_translatable_link(const Schema& schema, std::string_view buffer,
                                const LinkVisitor& visit);

}  // namespace rulepack::compiler
