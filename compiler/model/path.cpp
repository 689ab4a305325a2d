#include "compiler/model/path.h"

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

// Takes ["..."] off the front.
std::optional<std::string> take_quoted_step(std::string_view& text) {
  std::string key;
  std::size_t at = 2;
  for (; at < text.size() && text[at] != '"'; ++at) {
    if (text[at] == '\\' && at + 1 < text.size()) ++at;
    key += text[at];
  }
  if (text.substr(at, 2) != "\"]") return std::nullopt;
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
    path.emplace_back(text.substr(0, text.find_first_of(".[")));
    if (path.back().empty()) return std::nullopt;
    text.remove_prefix(path.back().size());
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
