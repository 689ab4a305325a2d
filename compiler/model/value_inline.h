// The members of Value that every walk calls. They need to see a Type, whose fields in turn have
// default values, so model/schema.h includes this file at its end.
#pragma once

#include <algorithm>

#include "compiler/model/schema.h"

namespace rulepack::compiler {

inline Value::Value(Kind kind, std::uint32_t type, std::uint64_t payload, Provenance by)
    : payload_(payload),
      kind_(static_cast<unsigned>(kind) & 0xF),
      is_written_(by.is_written ? 1 : 0),
      offset_(by.place.offset & SourceFile::offset_mask),
      length_(by.place.length & SourceFile::offset_mask),
      type_(type & id_mask),
      file_(by.place.file.number & id_mask),
      origin_(static_cast<std::uint32_t>(by.origin - from_baseline) & id_mask) {}

inline Value::Value(const Type& type, std::uint64_t payload, Provenance by)
    : Value(type.kind, type.id().number, payload, by) {}

inline Value Value::of_number(const Type& type, double number, Provenance by) {
  if (type.kind != Kind::real)
    return of_bits(type, static_cast<std::uint64_t>(static_cast<std::int64_t>(number)), by);
  return {type, std::bit_cast<std::uint64_t>(number == 0 ? 0 : number), by};  // Never -0.
}

inline Value Value::of_bits(const Type& type, std::uint64_t bits, Provenance by) {
  return {type, bits, by};
}

inline Value Value::by(Provenance provenance) const {
  return {kind(), static_cast<std::uint32_t>(type_), payload_, provenance};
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
  if (has_bits()) return payload_;
  std::uint64_t bits = 0;
  for (const Value& flag : items()) bits |= flag.has_bits() ? flag.payload_ : 0;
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
