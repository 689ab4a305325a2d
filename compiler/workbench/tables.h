// Rules as tables, for a page that shows them. tools/workbench/src/model.ts has the shapes.
#pragma once

#include "compiler/export/digest.h"
#include "compiler/export/json.h"
#include "compiler/workspace/baseline.h"

namespace rulepack::compiler {

// A table for each collection of the root, and one of a single row for all else.
Json tables_json(const Baseline& baseline, const Value& rules);

// The rows that differ, as they are in `after`.
Json changed_rows_json(const Baseline& baseline, const Value& before, const Value& after);

Json digest_json(const Comparison& comparison);

}  // namespace rulepack::compiler
