// Finds the loops among the references of an `acyclic` field.
#pragma once

#include <map>

#include "compiler/base/report.h"
#include "compiler/model/value.h"

namespace rulepack::compiler {

struct Reference {
  Value id;  // Of the entry that it leads to.
  Path path;
};

// By the id of the entry that has them.
using References = std::map<std::string_view, std::vector<Reference>>;

// Each loop is reported at the reference that was set last.
void report_loops(const References& references, Report& report);

}  // namespace rulepack::compiler
