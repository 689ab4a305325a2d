// Formats a diagnostic as text, with its source line and a mark under the problem.
#include <rulepack/compiler.h>

#include "compiler/base/format.h"
#include "compiler/base/text.h"

namespace rulepack::compiler {
namespace {

struct Palette {
  std::string_view strong;
  std::string_view accent;
  std::string_view plain;
};

// Estimates the width in a terminal: East Asian scripts and emoji take two cells, accents none.
std::size_t cells(std::string_view text) {
  std::size_t total = 0;
  for (std::size_t at = 0; at < text.size();) {
    const CodePoint next = code_point_at(text, at);
    const auto within = [&](char32_t low, char32_t high) {
      return next.value >= low && next.value <= high;
    };
    const bool wide = within(0x2E80, 0xD7A3) || within(0xFF00, 0xFF60) || within(0x1F300, 0x3FFFF);
    total += wide ? 2 : within(0x300, 0x36F) ? 0 : 1;
    at += next.size;
  }
  return total;
}

std::string shown(std::string source) {
  std::ranges::replace(source, '\t', ' ');
  return printable(source);
}

std::string heading(const Location& at, std::string_view label, const Palette& palette) {
  std::string place = at.file.empty() ? "rulepack" : printable(at.file);
  if (at.line > 0) place += formatted(":{}:{}", at.line, at.column);
  return formatted("{}{}: {}{}:{} ", palette.strong, place, palette.accent, label, palette.plain);
}

std::string excerpt(const Location& at, const Palette& palette) {
  if (at.before.empty() && at.marked.empty() && at.after.empty()) return "";
  const std::string before = shown(at.before);
  const std::string marked = shown(at.marked);
  const std::string gutter = formatted("{:>5}", at.line);
  return formatted("{} | {}{}{}\n{} | {}{}^{}{}\n", gutter, before, marked, shown(at.after),
                   std::string(gutter.size(), ' '), std::string(cells(before), ' '), palette.accent,
                   std::string(std::max<std::size_t>(cells(marked), 1) - 1, '~'), palette.plain);
}

}  // namespace

std::string to_text(const Diagnostic& diagnostic, bool colour) {
  const bool is_error = diagnostic.severity == Severity::error;
  const auto palette = [colour](std::string_view accent) {
    return colour ? Palette{"\x1b[1m", accent, "\x1b[0m"} : Palette{};
  };
  const Palette main = palette(is_error ? "\x1b[31m" : "\x1b[33m");
  const Palette note = palette("\x1b[36m");

  std::string text = heading(diagnostic.location, is_error ? "error" : "warning", main);
  text += formatted("{} [{}]\n", printable(diagnostic.message), diagnostic.code);
  text += excerpt(diagnostic.location, main);
  for (const Location& other : diagnostic.related) {
    text += heading(other, "note", note) + printable(other.message) + '\n' + excerpt(other, note);
  }
  return text;
}

}  // namespace rulepack::compiler
