#include "compiler/model/value.h"

#include <algorithm>

#include "compiler/model/schema.h"

namespace rulepack::compiler {
namespace {

const Value nothing;

// Whether `b` has every field of `a`, with the same value.
bool has_fields_of(const Value& a, const Value& b) {
  return std::ranges::all_of(a.type().fields,
                             [&](const Field& field) { return a[field.name] == b[field.name]; });
}

}  // namespace

Value Value::of_number(const Type& type, double number, Place place) {
  return {type, number == 0 ? 0 : number, nullptr, place};  // Never -0.
}

Value Value::of_text(const Type& type, std::string text, Place place) {
  return {type, 0, std::make_shared<const std::string>(std::move(text)), place};
}

Value Value::of_items(const Type& type, std::vector<Value> items, Place place) {
  return {type, 0, std::make_shared<const std::vector<Value>>(std::move(items)), place};
}

Value Value::of_fields(const Type& type, std::vector<Value> fields, Place place) {
  for (Value& field : fields) {
    if (field.contents_ && field.is_empty_container()) field = nothing.placed(field.place_);
  }
  return of_items(type, std::move(fields), place);
}

Value Value::of_entries(const Type& type, std::vector<Entry> entries, Place place) {
  return {type, 0, std::make_shared<const std::vector<Entry>>(std::move(entries)), place};
}

Kind Value::kind() const {
  return type_ ? type_->kind : Kind::absent;
}

Value Value::placed(Place place) const {
  Value copy = *this;
  copy.place_ = place;
  return copy;
}

std::string_view Value::text() const {
  if (kind() == Kind::enumeration) return type_->enumerator(number_)->name;
  return kind() == Kind::text ? std::string_view(contents<std::string>()) : "";
}

std::span<const Value> Value::items() const {
  return kind() == Kind::list ? contents<std::vector<Value>>() : std::span<const Value>();
}

std::span<const Value> Value::fields() const {
  return kind() == Kind::table ? contents<std::vector<Value>>() : std::span<const Value>();
}

std::span<const Entry> Value::entries() const {
  return kind() == Kind::collection ? contents<std::vector<Entry>>() : std::span<const Entry>();
}

const Value& Value::operator[](std::string_view field_or_id) const {
  if (kind() == Kind::table) {
    const Field* field = type_->field(field_or_id);
    return field ? fields()[field->index] : nothing;
  }
  const std::span<const Entry> all = entries();
  const auto found = std::partition_point(
      all.begin(), all.end(), [&](const Entry& entry) { return entry.id < field_or_id; });
  return found != all.end() && found->id == field_or_id ? found->value : nothing;
}

Value Value::with(std::string_view field, Value value) const {
  std::vector<Value> copy = contents<std::vector<Value>>();
  copy[type_->field(field)->index] = std::move(value);
  return of_fields(*type_, std::move(copy), place_);
}

bool Value::is_empty_container() const {
  return (kind() == Kind::list && items().empty()) ||
         (kind() == Kind::collection && entries().empty());
}

bool Value::operator==(const Value& other) const {
  if (shares(other)) return true;
  if (kind() != other.kind()) return false;
  switch (kind()) {
    case Kind::enumeration:
    case Kind::text: return text() == other.text();
    case Kind::list: return std::ranges::equal(items(), other.items());
    case Kind::table:
      if (type_ == other.type_) return std::ranges::equal(fields(), other.fields());
      return has_fields_of(*this, other) &&
             std::ranges::all_of(other.type_->fields, [&](const Field& field) {
               return type_->field(field.name) || !other.fields()[field.index];
             });
    case Kind::collection:
      return std::ranges::equal(entries(), other.entries(), [](const Entry& a, const Entry& b) {
        return a.id == b.id && a.value == b.value;
      });
    default: return number_ == other.number_;
  }
}

}  // namespace rulepack::compiler
