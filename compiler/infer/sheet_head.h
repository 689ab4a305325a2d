// Finds the header of a sheet, and the rows about it that describe its columns, with no schema to
// go by.
#pragma once

#include <optional>

#include "compiler/model/sheet.h"

namespace rulepack::compiler::infer {

// What a row of types says of a column.
enum class Declared : std::uint8_t { nothing, text, real, boolean, numbers };

struct SheetHead {
  // Its rows, with blank_header in an empty first cell above labels.
  std::vector<Row> header;
  std::span<const Row> body;  // What follows the header and its captions.
  const Row* types = nullptr;

  Declared declared(std::size_t column) const;
};

// Gives nothing if no row could be the header.
std::optional<SheetHead> head_of(std::span<const Row> rows);

}  // namespace rulepack::compiler::infer
