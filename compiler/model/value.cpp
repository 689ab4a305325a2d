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

Value::Value(const Type& type, std::shared_ptr<const void> contents, std::size_t size, Place place)
    : type_(&type),
      contents_(std::move(contents)),
      size_(static_cast<std::uint32_t>(size)),
      kind_(type.kind),
      place_(place) {}

template <typename Element>
Value Value::of_vector(const Type& type, std::vector<Element> elements, Place place) {
  auto owner = std::make_shared<const std::vector<Element>>(std::move(elements));
  const std::span<const Element> all = *owner;
  return {type, {std::move(owner), all.data()}, all.size(), place};
}

Value Value::of_number(const Type& type, double number, Place place) {
  Value value(type, nullptr, 0, place);
  value.number_ = number == 0 ? 0 : number;  // Never -0.
  if (type.kind == Kind::enumeration) {
    const std::string& name = type.enumerator(number)->name;
    value.contents_ = {value.contents_, name.data()};  // The schema owns it.
    value.size_ = static_cast<std::uint32_t>(name.size());
  }
  return value;
}

Value Value::of_text(const Type& type, std::string_view text, Place place) {
  auto copy = std::make_shared<char[]>(text.size() + 1);
  text.copy(copy.get(), text.size());
  return {type, std::move(copy), text.size(), place};
}

Value Value::of_items(const Type& type, std::vector<Value> items, Place place) {
  return of_vector(type, std::move(items), place);
}

Value Value::of_fields(const Type& type, std::vector<Value> fields, Place place) {
  for (Value& field : fields) {
    if (field.is_empty_container()) field = nothing.placed(field.place_);
  }
  return of_vector(type, std::move(fields), place);
}

Value Value::of_entries(const Type& type, std::vector<Entry> entries, Place place) {
  return of_vector(type, std::move(entries), place);
}

Value Value::placed(Place place) const {
  Value copy = *this;
  copy.place_ = place;
  return copy;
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
  std::vector<Value> copy(fields().begin(), fields().end());
  copy[type_->field(field)->index] = std::move(value);
  return of_fields(*type_, std::move(copy), place_);
}

bool Value::is_empty_container() const {
  return size_ == 0 && (kind_ == Kind::list || kind_ == Kind::collection);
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
