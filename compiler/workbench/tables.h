// Rules as tables, for a page that shows them. tools/workbench/src/model.ts has the shapes.
#pragma once

#include "compiler/export/digest.h"
#include "compiler/workbench/draft.h"

namespace rulepack::compiler {

// A table for each collection of the root, as it is before the draft.
Json tables_json(const Draft& draft);

// The rows that the draft changes, as they are after it.
Json changed_rows_json(const Draft& draft);

Json digest_json(const Comparison& comparison);

}  // namespace rulepack::compiler
