#include "compiler/model/schema.h"

#include <algorithm>
#include <stdexcept>

#include "compiler/base/text.h"

namespace rulepack::compiler {

const Field* Type::field(std::string_view field_name) const {
  if (!index.empty()) {
    const auto found = index.find(field_name);
    return found == index.end() ? nullptr : found->second;
  }
  // Few names in a small table have the same length, so a scan mostly compares lengths.
  for (const Field& candidate : fields) {
    if (candidate.name.size() == field_name.size() &&
        candidate.name.front() == field_name.front() && candidate.name == field_name)
      return &candidate;
  }
  return nullptr;
}

const Field* Type::successor_of(std::string_view old_name) const {
  if (const Field* same = field(old_name)) return same;
  const auto found = other_names.find(old_name);
  // A deprecated field stays in its slot, although a new field may take its name in mods.
  const bool is_renamed = found != other_names.end() &&
                          std::ranges::count(found->second->was, old_name) > 0 &&
                          std::ranges::count(deprecated, old_name) == 0;
  return is_renamed ? found->second : nullptr;
}

const Field* Type::predecessor_of(const Field& later) const {
  if (const Field* same = field(later.name)) return same;
  for (const std::string& former : later.was) {
    if (const Field* old = field(former); old && old->slot == later.slot) return old;
  }
  return nullptr;
}

const Field& Type::known_field(std::string_view field_name) const {
  if (const Field* found = field(field_name)) return *found;
  throw std::logic_error(name + " has no field " + std::string(field_name));
}

const Enumerator* Type::enumerator(double number) const {
  const auto found = std::ranges::lower_bound(enumerators, number, {}, &Enumerator::number);
  return found != enumerators.end() && found->number == number ? &*found : nullptr;
}

std::string loose_form(std::string_view name) {
  std::string loose;
  for (const char c : folded(trimmed(name))) {
    if (!is_blank(c) && c != ',') {
      loose += c;
    } else if (!loose.empty() && loose.back() != ' ') {
      loose += ' ';
    }
  }
  return std::string(trimmed(loose));
}

std::vector<Value> Type::blank_fields() const {
  std::vector<Value> values;
  values.reserve(fields.size());
  for (const Field& each : fields) values.push_back(each.default_value);
  return values;
}

}  // namespace rulepack::compiler
