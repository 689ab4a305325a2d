#include "compiler/language/field_names.h"

#include <algorithm>

#include "compiler/base/text.h"

namespace rulepack::compiler {
namespace {

const Field* by_other_name(const Type& table, std::string_view name) {
  const auto found = table.other_names.find(name);
  return found == table.other_names.end() ? nullptr : found->second;
}

bool is_among(std::span<const std::string> names, std::string_view text) {
  return std::ranges::any_of(names, [&](const std::string& name) {
    return name == text || loose_form(name) == loose_form(text);
  });
}

}  // namespace

const Field* field_named(const Type& table, std::string_view name) {
  if (const Field* exact = table.field(name)) return exact;
  const Field* other = by_other_name(table, name);
  if (other && is_exact_name(*other, name)) return other;
  const std::string word = folded(trimmed(name));
  const auto matches = [&](const Field& field) {
    return field.name.size() == word.size() && folded(field.name) == word;
  };
  if (std::ranges::count_if(table.fields, matches) == 1)
    return &*std::ranges::find_if(table.fields, matches);
  return table.other_names.empty() ? nullptr : by_other_name(table, loose_form(name));
}

bool is_exact_name(const Field& field, std::string_view text) {
  return field.name == text || std::ranges::count(field.also, text) > 0;
}

bool names_key(const Type& collection, std::string_view text) {
  return collection.key.name == text ||
         (is_other_name(collection.key, text) && !field_named(*collection.row, text));
}

bool is_other_name(const Field& field, std::string_view text) {
  return is_among(field.also, text);
}

bool is_former_name(const Field& field, std::string_view text) {
  return !field.was.empty() && text != field.name && is_among(field.was, text);
}

}  // namespace rulepack::compiler
