// The members of Value that every walk calls. They need to see a Type, whose fields in turn have
// default values, so model/schema.h includes this file at its end.
#pragma once

#include <algorithm>

#include "compiler/model/schema.h"

namespace rulepack::compiler {

inline Value::Value(const Type& type, std::uint64_t payload, Provenance by)
    : payload_(payload),
      kind_(static_cast<unsigned>(type.kind) & 0xF),
      type_(type.id().number & id_mask) {
  set(by);
}

inline void Value::set(Provenance by) {
  constexpr std::uint32_t offset_mask = (1U << SourceFile::offset_bits) - 1;
  is_written_ = by.is_written ? 1 : 0;
  offset_ = by.place.offset & offset_mask;
  length_ = by.place.length & offset_mask;
  file_ = by.place.file.number & id_mask;
  origin_ = static_cast<std::uint32_t>(by.origin - from_baseline) & id_mask;
}

inline Value Value::of_bits(const Type& type, std::uint64_t bits, Provenance by) {
  return {type, bits, by};
}

inline Value Value::by(Provenance provenance) const {
  Value copy = *this;
  copy.set(provenance);
  return copy;
}

inline const Type& Value::type() const {
  return *Id<Type>{static_cast<std::uint32_t>(type_)};
}

inline double Value::number() const {
  if (!has_bits()) return kind() == Kind::real ? std::bit_cast<double>(payload_) : 0;
  const auto as_signed = static_cast<std::int64_t>(payload_);
  return as_signed >= 0 || type().storage != Storage::u64 ? static_cast<double>(as_signed)
                                                          : static_cast<double>(payload_);
}

inline std::uint64_t Value::bits() const {
  std::uint64_t bits = has_bits() ? payload_ : 0;
  for (const Value& flag : items()) bits |= flag.bits();
  return bits;
}

inline std::string_view Value::text() const {
  if (kind() == Kind::text) return {contents<char>(), count()};
  return kind() == Kind::enumeration ? enumerator_name() : "";
}

inline std::span<const Value> Value::items() const {
  return kind() == Kind::list ? std::span(contents<Value>(), count()) : std::span<const Value>();
}

inline std::span<const Value> Value::fields() const {
  return kind() == Kind::table ? std::span(contents<Value>(), type().fields.size())
                               : std::span<const Value>();
}

inline Entries Value::entries() const {
  return Entries(kind() == Kind::collection ? contents<EntryNode>() : nullptr);
}

inline bool Value::is_empty_container() const {
  switch (kind()) {
    case Kind::table:
      return type().is_union && std::ranges::none_of(fields(), &Value::operator bool);
    case Kind::list: return count() == 0 && !type().is_flags;
    case Kind::collection: return entries().empty();
    default: return false;
  }
}

}  // namespace rulepack::compiler
