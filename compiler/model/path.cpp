#include "compiler/model/path.h"

#include <charconv>

#include "compiler/base/compose.h"
#include "compiler/base/text.h"

namespace rulepack::compiler {
namespace {

void append_step(std::string& text, std::string_view key) {
  const auto is_plain = [](char c) {
    return is_letter(c) || is_digit(c) || c == '_' || c == '-' || !is_ascii(c);
  };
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

// A step's key. A path that was copied from a terminal also has the escapes of `printable`.
std::string unescaped_step(std::string_view step) {
  std::string key;
  for (std::size_t at = 0; at < step.size(); ++at) {
    const bool is_escape = step[at] == '\\' && at + 1 < step.size();
    if (is_escape) ++at;
    std::uint16_t code = 0;
    const char* digits = step.data() + at + 1;
    if (is_escape && step[at] == 'u' && at + 4 < step.size() &&
        std::from_chars(digits, digits + 4, code, 16).ptr == digits + 4) {
      append_utf8(key, code);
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
  for (const std::string& key : path) append_step(text, key);
  return text;
}

std::optional<Path> parse_path(std::string_view text) {
  Path path;
  while (!text.empty()) {
    if (text.starts_with("[\"")) {
      auto key = take_quoted_step(text);
      if (!key) return std::nullopt;
      path.push_back(std::move(*key));
      continue;
    }
    if (!path.empty()) {
      if (text.front() != '.') return std::nullopt;
      text.remove_prefix(1);
    }
    const std::string_view step = text.substr(0, text.find_first_of(".["));
    if (step.empty()) return std::nullopt;
    path.push_back(unescaped_step(step));
    text.remove_prefix(step.size());
  }
  return path;
}

const Value& value_at(const Value& root, std::span<const std::string> path) {
  const Value* value = &root;
  for (const std::string& key : path) value = &value->find(key);
  return *value;
}

std::optional<Slot> slot_at(const Type& root, std::span<const std::string> path) {
  Slot slot{nullptr, &root};
  for (const std::string& key : path) {
    if (slot.type->kind == Kind::collection) {
      slot = {&entry_field(*slot.field), slot.type->element};
    } else if (const Field* field = slot.type->field(key)) {
      slot = {field, field->type};
    } else {
      return std::nullopt;
    }
  }
  return slot;
}

std::string Trail::text() const {
  if (!parent_) return "";
  std::string text = parent_->text();
  if (index_ != no_index) return compose("{}[{}]", text, index_);
  append_step(text, key_);
  return text;
}

std::string Trail::name() const {
  if (!parent_) return "the top level";
  const std::string whole = text();
  const std::string_view shown = first_code_points(whole, 160);
  return compose("{}{}", shown, shown.size() < whole.size() ? "..." : "");
}

Path Trail::path() const {
  if (!parent_) return {};
  Path path = parent_->path();
  path.push_back(index_ == no_index ? std::string(key_) : std::to_string(index_));
  return path;
}

}  // namespace rulepack::compiler
