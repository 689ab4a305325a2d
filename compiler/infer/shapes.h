// Gives each field the type that its samples need.
#pragma once

#include "compiler/infer/layout.h"
#include "compiler/infer/outline.h"

namespace rulepack::compiler::infer {

// Fills the outline. Its root has the fields in the order given. The outline points into the
// data, and into `arena`.
void outline_shapes(std::span<const RootField> fields, Outline& outline, Arena& arena);

}  // namespace rulepack::compiler::infer
