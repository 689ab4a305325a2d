#include "compiler/base/source_file.h"

#include <atomic>

#include "compiler/base/format.h"
#include "compiler/base/text.h"

namespace rulepack::compiler {
namespace {

constexpr std::size_t checkpoint_interval = 256;
constexpr std::size_t context = 60;  // The most code points in each part of an excerpt.

std::string_view first_line(std::string_view text) {
  return text.substr(0, text.find_first_of("\r\n"));
}

std::string blank_grid(const std::vector<std::size_t>& row_widths) {
  std::string text;
  for (const std::size_t width : row_widths) text.append(width, ' ') += '\n';
  return text;
}

}  // namespace

SourceFile::SourceFile(std::string name, std::string text, bool is_editable)
    : name_(std::move(name)), text_(std::move(text)), is_editable_(is_editable) {
  if (text_.size() > offset_mask) throw std::bad_alloc();
  static std::atomic<std::uint64_t> files_made = 0;
  serial_ = ++files_made;
}

SourceFile::SourceFile(std::string workbook, std::string sheet,
                       const std::vector<std::size_t>& row_widths)
    : SourceFile(std::move(workbook), blank_grid(row_widths), false) {
  sheet_ = std::move(sheet);
}

std::string column_letters(std::size_t column) {
  return (column < 26 ? "" : column_letters(column / 26 - 1)) +
         static_cast<char>('A' + column % 26);
}

std::string SourceFile::cell_label(const Location& at) const {
  if (sheet_.empty()) return "";
  return formatted("{}!{}{}: ", sheet_, column_letters(static_cast<std::size_t>(at.column - 1)),
                   at.line);
}

void SourceFile::Cursor::advance(std::string_view text) {
  if (const std::size_t last = text.rfind('\n'); last != npos) {
    *this = {line + static_cast<int>(std::ranges::count(text, '\n')), 1};
    text.remove_prefix(last + 1);
  }
  column += static_cast<int>(count_code_points(text));
}

SourceFile::Cursor SourceFile::cursor_at(std::size_t offset) const {
  std::call_once(indexed_, [&] {
    Cursor cursor;
    for (std::size_t at = 0; at <= text_.size(); at += checkpoint_interval) {
      checkpoints_.push_back(cursor);
      cursor.advance(text().substr(at, checkpoint_interval));
    }
  });
  Cursor cursor = checkpoints_[offset / checkpoint_interval];
  const std::size_t since = offset % checkpoint_interval;
  cursor.advance(text().substr(offset - since, since));
  return cursor;
}

Location SourceFile::locate(std::size_t offset, std::size_t length) const {
  const std::string_view text = text_;
  const Cursor start = cursor_at(offset);
  const Cursor end = cursor_at(offset + length);
  if (!sheet_.empty())
    return {name_, start.line, start.column, "", "", "", start.line, start.column + 1};
  const auto indent = static_cast<std::size_t>(start.column - 1);
  const std::string_view before =
      last_code_points(text.substr(0, offset), std::min(indent, context));
  const std::string_view marked =
      first_line(first_code_points(text.substr(offset, length), context));
  const std::string_view rest =
      first_line(first_code_points(text.substr(offset + marked.size()), context + 1));
  const std::string_view after = first_code_points(rest, context);
  return {name_,
          start.line,
          start.column,
          (indent > context ? "..." : "") + std::string(before),
          std::string(marked),
          std::string(after) + (after.size() < rest.size() ? "..." : ""),
          end.line,
          end.column};
}

}  // namespace rulepack::compiler
