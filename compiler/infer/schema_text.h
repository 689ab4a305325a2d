// An outline as a .fbs file, laid out as a person would write it.
#pragma once

#include "compiler/infer/outline.h"

namespace rulepack::compiler::infer {

// `tables` are in the order in which to write them, with the root last.
std::string schema_text(std::span<const TableOutline* const> tables, const std::string& game);

// "items.csv:12", or "Book.xlsx, items!C4".
std::string place_in_words(Place place);

}  // namespace rulepack::compiler::infer
