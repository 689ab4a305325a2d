#include "compiler/lsp/lines.h"

#include "compiler/base/text.h"

namespace rulepack::compiler {
namespace {

// The code units of the character that begins with this byte, or 0 if none does.
std::size_t utf16_units(char byte) {
  return is_continuation(byte) ? 0 : static_cast<unsigned char>(byte) >= 0xF0 ? 2 : 1;
}

}  // namespace

Lines::Lines(std::string text) : text_(std::move(text)) {
  if (text_.starts_with("\uFEFF")) starts_[0] = 3;
  for (std::size_t at = 0; at < text_.size(); ++at) {
    if (text_[at] == '\n' || (text_[at] == '\r' && text_[at + 1] != '\n'))
      starts_.push_back(at + 1);
  }
}

std::string_view Lines::line_at(std::size_t index) const {
  const std::string_view rest =
      text().substr(index < starts_.size() ? starts_[index] : text_.size());
  return rest.substr(0, rest.find_first_of("\r\n"));
}

std::size_t Lines::offset_of(const Json& position) const {
  const std::string_view line = line_at(position.at("line").get<std::size_t>());
  const auto column = position.at("character").get<std::size_t>();
  std::size_t at = 0;
  for (std::size_t units = 0; at < line.size() && (units < column || is_continuation(line[at]));
       ++at)
    units += utf16_units(line[at]);
  return static_cast<std::size_t>(line.data() - text_.data()) + at;
}

std::size_t Lines::offset_of(int line, int column) const {
  const std::string_view start =
      first_code_points(line_at(static_cast<std::size_t>(std::max(line, 1) - 1)),
                        static_cast<std::size_t>(std::max(column, 1) - 1));
  return static_cast<std::size_t>(start.data() - text_.data()) + start.size();
}

Json Lines::position_of(std::size_t offset) const {
  offset = std::max(offset, starts_.front());
  const auto start = std::ranges::upper_bound(starts_, offset) - 1;
  std::size_t column = 0;
  for (const char byte : text().substr(*start, offset - *start)) column += utf16_units(byte);
  return {{"line", start - starts_.begin()}, {"character", column}};
}

Json Lines::range_of(std::size_t start, std::size_t end) const {
  return {{"start", position_of(start)}, {"end", position_of(std::max(start, end))}};
}

}  // namespace rulepack::compiler
