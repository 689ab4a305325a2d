#include "compiler/model/value.h"

#include <algorithm>
#include <cmath>

#include "compiler/model/schema.h"

namespace rulepack::compiler {
namespace {

// Whether `b` has every field of `a`, with the same value.
bool has_fields_of(const Value& a, const Value& b) {
  return std::ranges::all_of(a.type().fields, [&](const Field& field) {
    return a.fields()[field.index] == b.find(field.name);
  });
}

// Named flags in the order of their bits, and then all others as one number.
std::vector<Value> flags_in(const Type& flag, std::uint64_t bits, Provenance by) {
  std::vector<Value> items;
  for (const Enumerator& each : flag.enumerators) {
    if ((bits & each.bits) != 0) items.push_back(Value::of_bits(flag, each.bits, by));
    bits &= ~each.bits;
  }
  if (bits != 0) items.push_back(Value::of_bits(flag, bits, by));
  return items;
}

std::uint64_t bits_of_flags(std::span<const Value> flags) {
  std::uint64_t bits = 0;
  for (const Value& flag : flags) bits |= flag.bits();
  return bits;
}

}  // namespace

const Value absent_value;

Value::Value(const Type& type, std::shared_ptr<const void> contents, std::size_t size,
             Provenance by)
    : type_(&type),
      contents_(std::move(contents)),
      size_(static_cast<std::uint32_t>(size)),
      kind_(type.kind) {
  set(by);
}

void Value::set(Provenance by) {
  place_ = by.place;
  origin_ = by.origin == from_baseline ? from_baseline : by.origin & 0x3FFFFF;
  is_written_ = by.is_written ? 1 : 0;
}

Value Value::of_number(const Type& type, double number, Provenance by) {
  Value value(type, nullptr, 0, by);
  value.number_ = number == 0 ? 0 : number;  // Never -0.
  if (const Enumerator* named = type.enumerator(number)) {
    value.contents_ = {value.contents_, named->name.data()};  // The schema owns the name.
    value.size_ = static_cast<std::uint32_t>(named->name.size());
  }
  return value;
}

Value Value::of_bits(const Type& type, std::uint64_t bits, Provenance by) {
  if (type.is_flags) return of_items(type, flags_in(*type.element, bits, by), by);
  const double number = type.is_signed() ? static_cast<double>(static_cast<std::int64_t>(bits))
                                         : static_cast<double>(bits);
  const Enumerator* named = type.enumerator(number);
  if (std::abs(number) <= largest_number || (named && named->bits == bits))
    return of_number(type, number, by);
  Value value(type, std::make_shared<const std::uint64_t>(bits), 0, by);
  value.number_ = number;
  return value;
}

std::uint64_t Value::bits() const {
  if (kind_ == Kind::list) return bits_of_flags(items());
  if (kind_ != Kind::integer && kind_ != Kind::enumeration && kind_ != Kind::boolean) return 0;
  if (size_ > 0) return type_->enumerator(number_)->bits;
  return contents_ ? *static_cast<const std::uint64_t*>(contents_.get())
                   : static_cast<std::uint64_t>(static_cast<std::int64_t>(number_));
}

Value Value::of_text(const Type& type, std::string_view text, Provenance by) {
  auto copy = std::make_shared<char[]>(text.size() + 1);
  text.copy(copy.get(), text.size());
  return {type, std::move(copy), text.size(), by};
}

Value Value::of_items(const Type& type, std::vector<Value> items, Provenance by) {
  if (type.is_flags) items = flags_in(*type.element, bits_of_flags(items), by);
  if (type.kind == Kind::list && !type.key.name.empty()) {
    std::ranges::stable_sort(items, {}, [&](const Value& item) {
      const double key = item.find(type.key.name).number();
      return std::pair(std::isnan(key), std::isnan(key) ? 0 : key);
    });
  }
  // Moving a short list into one block saves an allocation. A long list keeps its vector.
  if (items.size() <= 64) {
    auto block = std::make_shared<Value[]>(items.size());
    std::ranges::move(items, block.get());
    return {type, std::move(block), items.size(), by};
  }
  auto owner = std::make_shared<const std::vector<Value>>(std::move(items));
  const std::span<const Value> all = *owner;
  return {type, {std::move(owner), all.data()}, all.size(), by};
}

Value Value::of_fields(const Type& type, std::vector<Value> fields, Provenance by) {
  for (Value& field : fields) {
    if (field.is_empty_container()) field = absent_value.by(field.provenance());
  }
  return of_items(type, std::move(fields), by);
}

Value Value::of_entries(const Type& type, std::vector<Entry> changes, Provenance by, Entries old) {
  Entries::Tree tree = old.with(std::move(changes));
  const std::size_t size = Entries(tree.get()).size();
  return {type, std::move(tree), size, by};
}

Value Value::by(Provenance provenance) const {
  Value copy = *this;
  copy.set(provenance);
  return copy;
}

const Value& Value::find(std::string_view field_or_id) const {
  if (kind() == Kind::table) {
    const Field* field = type_->field(field_or_id);
    return field ? fields()[field->index] : absent_value;
  }
  const Entry* entry = entries().find(field_or_id);
  return entry ? entry->value : absent_value;
}

const Value& Value::operator[](std::string_view field_or_id) const {
  return kind() == Kind::table ? fields()[type_->known_field(field_or_id).index]
                               : find(field_or_id);
}

Value Value::with(std::string_view field, Value value) const {
  std::vector<Value> copy(fields().begin(), fields().end());
  copy[type_->known_field(field).index] = std::move(value);
  return of_fields(*type_, std::move(copy), provenance());
}

bool Value::is_empty_container() const {
  if (kind_ == Kind::table)
    return type_->is_union && std::ranges::none_of(fields(), &Value::operator bool);
  return size_ == 0 && ((kind_ == Kind::list && !type_->is_flags) || kind_ == Kind::collection);
}

bool Value::operator==(const Value& other) const {
  if (shares(other)) return true;
  if (kind() != other.kind()) return false;
  switch (kind()) {
    case Kind::integer: return number_ == other.number_ && bits() == other.bits();
    case Kind::enumeration: return text() == other.text() && (size_ > 0 || bits() == other.bits());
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
    default: return number_ == other.number_ || (std::isnan(number_) && std::isnan(other.number_));
  }
}

}  // namespace rulepack::compiler
