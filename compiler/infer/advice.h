// What `init` tells of an outline: what each field of the root holds, and what to do by hand.
#pragma once

#include "compiler/infer/outline.h"

namespace rulepack::compiler::infer {

// "53 entries by slug", or "a list of 12 items".
std::string contents_of(const FieldOutline& root_field);

// Whole sentences. The root is the last of `tables`.
std::vector<std::string> advice_on(std::span<const TableOutline* const> tables);

}  // namespace rulepack::compiler::infer
