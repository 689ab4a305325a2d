// A walk over the texts whose fields have the attribute `file`, or `translate`.
#pragma once

#include <functional>

#include "compiler/base/path.h"
#include "compiler/model/schema.h"

namespace rulepack::compiler {

// The value and the trail last only for the call.
using TextVisitor = std::function<void(const Field& field, const Value& text, const Trail& at)>;

// It passes over empty texts, and does not enter a value whose type holds no such text.
void for_each_marked_text(const Value& rules, Mark mark, const TextVisitor& visit);

}  // namespace rulepack::compiler
