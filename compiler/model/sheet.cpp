#include "compiler/model/sheet.h"

#include "compiler/base/format.h"
#include "compiler/base/text.h"

namespace rulepack::compiler {
namespace {

bool is_in_quotes(std::string_view text) {
  return text.size() >= 2 && text.starts_with('"') && text.ends_with('"');
}

// Text that looks like a quoted cell, such as "null" with its quotes, needs another pair.
bool needs_quotes_in_cell(std::string_view text) {
  while (is_in_quotes(text)) text = text.substr(1, text.size() - 2);
  return text.empty() || trimmed(text) != text || text.starts_with('#') ||
         is_one_of(text, {"null", "~"});
}

}  // namespace

std::string cell_for_text(std::string_view text) {
  return needs_quotes_in_cell(text) ? formatted("\"{}\"", text) : std::string(text);
}

std::string_view text_of_cell(std::string_view cell) {
  return is_in_quotes(cell) && needs_quotes_in_cell(cell) ? cell.substr(1, cell.size() - 2) : cell;
}

}  // namespace rulepack::compiler
