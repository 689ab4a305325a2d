// An outline as a .fbs file, laid out as a person would write it.
#pragma once

#include "compiler/infer/outline.h"

namespace rulepack::compiler::infer {

// `tables` are in the order in which to write them, with the root last.
std::string schema_text(std::span<const TableOutline* const> tables, const std::string& game);

// The first text among samples that are nearly all numbers, which may be a slip. Otherwise null.
const Node* text_among_numbers(const FieldOutline& field);

// Whether a field of text repeats a few values, as an enum would.
bool has_few_values(const FieldOutline& field);

}  // namespace rulepack::compiler::infer
