#include "compiler/base/path.h"

#include <charconv>

#include "compiler/base/format.h"
#include "compiler/base/text.h"

namespace rulepack::compiler {
namespace {

void append_step(std::string& text, std::string_view key) {
  const auto is_plain = [](char c) { return is_name_character(c) || c == '-' || !is_ascii(c); };
  if (!key.empty() && std::ranges::all_of(key, is_plain)) {
    text.append(text.empty() ? "" : ".").append(key);
    return;
  }
  text += "[\"";
  for (const char c : key) {
    if (c == '"' || c == '\\') text += '\\';
    text += c;
  }
  text += "\"]";
}

// Decodes a step's key, including the escapes of `printable` in a path copied from a terminal.
std::string unescaped_step(std::string_view step) {
  std::string key;
  for (std::size_t at = 0; at < step.size(); ++at) {
    const bool is_escape = step[at] == '\\' && at + 1 < step.size();
    if (is_escape) ++at;
    const auto code =
        is_escape && step[at] == 'u' ? hex_digits(step.substr(at + 1), 4) : std::nullopt;
    if (code) {
      append_utf8(key, *code);
      at += 4;
    } else {
      key += is_escape && step[at] == 'n' ? '\n' : step[at];
    }
  }
  return key;
}

// Takes ["..."] off the front.
std::optional<std::string> take_quoted_step(std::string_view& text) {
  std::size_t at = 2;
  while (at < text.size() && text[at] != '"') at += text[at] == '\\' ? 2U : 1U;
  if (at >= text.size() || text.substr(at, 2) != "\"]") return std::nullopt;
  std::string key = unescaped_step(text.substr(2, at - 2));
  text.remove_prefix(at + 2);
  return key;
}

}  // namespace

std::string to_text(const Path& path) {
  std::string text;
  for (const auto& [key, index] : path) {
    if (index) {
      text += formatted("[{}]", *index);
    } else {
      append_step(text, key);
    }
  }
  return text;
}

std::optional<Path> parse_path(std::string_view text) {
  Path path;
  while (!text.empty()) {
    if (text.starts_with("[\"")) {
      auto key = take_quoted_step(text);
      if (!key) return std::nullopt;
      path.emplace_back(std::move(*key));
      continue;
    }
    if (text.starts_with('[')) {
      std::size_t index = 0;
      const auto [end, error] = std::from_chars(text.data() + 1, text.data() + text.size(), index);
      text.remove_prefix(static_cast<std::size_t>(end - text.data()));
      if (error != std::errc() || !text.starts_with(']')) return std::nullopt;
      path.emplace_back(index);
      text.remove_prefix(1);
      continue;
    }
    if (!path.empty()) {
      if (text.front() != '.') return std::nullopt;
      text.remove_prefix(1);
    }
    const std::string_view step = take_prefix(text, text.find_first_of(".["));
    if (step.empty()) return std::nullopt;
    path.emplace_back(unescaped_step(step));
  }
  return path;
}

bool is_within(PathView path, PathView outer) {
  return path.size() >= outer.size() && std::ranges::equal(path.first(outer.size()), outer);
}

std::string Trail::name() const {
  return parent_ ? shortened(to_text(path()), 160) : "the top level";
}

Path Trail::path() const {
  if (!parent_) return {};
  Path path = parent_->path();
  path.push_back(index_ ? PathStep(*index_) : PathStep(key_));
  return path;
}

}  // namespace rulepack::compiler
