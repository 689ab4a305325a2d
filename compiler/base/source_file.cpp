#include "compiler/base/source_file.h"

#include "compiler/base/text.h"

namespace rulepack::compiler {
namespace {

constexpr std::size_t checkpoint_interval = 256;
constexpr std::size_t context = 60;  // The most code points in each part of an excerpt.

std::string_view first_line(std::string_view text) {
  return text.substr(0, text.find_first_of("\r\n"));
}

}  // namespace

void SourceFile::Position::advance(std::string_view text) {
  for (const char byte : text) {
    if (byte == '\n') {
      *this = {line + 1, 1};
    } else if (!is_continuation(byte)) {
      ++column;
    }
  }
}

Location SourceFile::locate(std::size_t offset, std::size_t length) const {
  const std::string_view text = text_;
  std::call_once(indexed_, [&] {
    Position position;
    for (std::size_t at = 0; at <= text.size(); at += checkpoint_interval) {
      checkpoints_.push_back(position);
      position.advance(text.substr(at, checkpoint_interval));
    }
  });
  Position position = checkpoints_[offset / checkpoint_interval];
  const std::size_t since = offset % checkpoint_interval;
  position.advance(text.substr(offset - since, since));

  const auto indent = static_cast<std::size_t>(position.column - 1);
  const std::string_view before =
      last_code_points(text.substr(0, offset), std::min(indent, context));
  const std::string_view marked =
      first_line(first_code_points(text.substr(offset, length), context));
  const std::string_view rest =
      first_line(first_code_points(text.substr(offset + marked.size()), context + 1));
  const std::string_view after = first_code_points(rest, context);
  return {name_,
          position.line,
          position.column,
          (indent > context ? "..." : "") + std::string(before),
          std::string(marked),
          std::string(after) + (after.size() < rest.size() ? "..." : "")};
}

}  // namespace rulepack::compiler
