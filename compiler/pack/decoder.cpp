// FlatBuffers' reflection verifier follows offsets before it checks them. This walk checks each one
// with flatbuffers::Verifier first.
#include <flatbuffers/flatbuffers.h>

#include "compiler/base/report.h"
#include "compiler/pack/buffer.h"
#include "runtime/src/envelope.h"

namespace rulepack::compiler {
namespace {

using flatbuffers::Table;
using Byte = std::uint8_t;

class Decoder {
 public:
  Decoder(std::string_view buffer, std::string_view file)
      : start_(reinterpret_cast<const Byte*>(buffer.data())),
        file_(file),
        verifier_(start_, buffer.size(), 64,
                  static_cast<flatbuffers::uoffset_t>(buffer.size() / 4)),
        text_left_(buffer.size()),
        values_left_(buffer.size() * steps_per_byte + free_steps) {}

  Value decode(const Schema& schema, std::size_t size) {
    const Trail top;
    require(size >= 8 && (schema.identifier.empty() ||
                          flatbuffers::BufferHasIdentifier(start_, schema.identifier.c_str())),
            top);
    return read(*schema.root, start_, top);
  }

 private:
  void require(bool is_valid, const Trail& at, std::string_view problem = "is unsound") const {
    if (!is_valid)
      throw Failure(codes::bad_pack, file_,
                    formatted("the pack is damaged: {} {}", at.name(), problem));
  }

  // Offsets may share their targets, so without a budget a small buffer could expand without end.
  void spend(std::uint64_t& budget, std::size_t amount, const Trail& at) const {
    require(amount <= budget, at, "repeats other data");
    budget -= amount;
  }

  std::size_t offset_of(const Byte* at) const { return static_cast<std::size_t>(at - start_); }

  const Byte* follow(const Byte* slot, const Trail& at) const {
    const std::size_t offset = verifier_.VerifyOffset(offset_of(slot));
    require(offset != 0, at);
    return slot + offset;
  }

  // `slot` holds the value itself, or the offset to it.
  Value read(const Type& type, const Byte* slot, const Trail& at) {
    require(verifier_.Verify(offset_of(slot), type.size) &&
                offset_of(slot) % std::min(type.alignment, sizeof(flatbuffers::uoffset_t)) == 0,
            at);
    if (type.is_flags) spend(values_left_, type.element->enumerators.size(), at);
    if (type.is_scalar() || type.is_flags) return scalar(type, slot, at);
    if (type.length > 0) return items(type, slot, type.length, at);
    if (type.kind == Kind::text) return Value::of_text(type, text(slot, at));
    if (type.is_container()) return container(type, follow(slot, at), at);
    if (!type.is_struct) return Value::of_fields(type, fields(type, follow(slot, at), at));
    spend(values_left_, type.fields.size(), at);
    std::vector<Value> values;
    for (const Field& field : type.fields)
      values.push_back(read(*field.type, slot + field.slot, at / field.name));
    return Value::of_fields(type, std::move(values));
  }

  Value scalar(const Type& type, const Byte* slot, const Trail& at) const {
    return with_stored_type(type.storage, [&]<typename Stored>(Stored stored) {
      std::memcpy(&stored, slot, sizeof stored);
      stored = flatbuffers::EndianScalar(stored);
      if constexpr (std::is_integral_v<Stored>) {
        require(type.kind != Kind::boolean || stored <= 1, at, "has an impossible value");
        return Value::of_bits(type, static_cast<std::uint64_t>(stored));
      } else {
        return Value::of_number(type, stored);
      }
    });
  }

  // For a list of unions, `tags` points at the tag of the first item.
  Value items(const Type& type, const Byte* first, std::size_t count, const Trail& at,
              const Byte* tags = nullptr) {
    spend(values_left_, count, at);
    std::vector<Value> values;
    values.reserve(count);
    for (std::size_t i = 0; i < count; ++i) {
      const Byte* slot = first + i * type.element->size;
      values.push_back(tags ? member(*type.element, tags + i, slot, at[i])
                            : read(*type.element, slot, at[i]));
    }
    return Value::of_items(type, std::move(values));
  }

  // Returns the vector's first item and its length.
  std::pair<const Byte*, std::size_t> open_vector(const Byte* start, std::size_t stride,
                                                  const Trail& at) const {
    require(verifier_.VerifyVectorOrString(start, stride), at);
    return {start + sizeof(flatbuffers::uoffset_t),
            flatbuffers::ReadScalar<flatbuffers::uoffset_t>(start)};
  }

  Value member(const Type& type, const Byte* tag, const Byte* slot, const Trail& at) {
    require(verifier_.Verify(offset_of(tag), 1), at);
    spend(values_left_, type.fields.size(), at);
    std::vector<Value> values(type.fields.size());
    if (*tag != 0) {
      const auto field = std::ranges::find(type.fields, *tag, &Field::slot);
      require(field != type.fields.end(), at, "has an impossible value");
      // In a union, even a struct is reached by an offset.
      values[field->index] =
          read(*field->type, field->type->is_struct ? follow(slot, at) : slot, at / field->name);
    }
    return Value::of_fields(type, std::move(values));
  }

  Value field_of(const Table& table, const Field& field, const Byte* slot, const Trail& at) {
    const Type& type = *field.type;
    if (!type.is_union && !(type.kind == Kind::list && type.element->is_union))
      return read(type, slot, at);
    const Byte* tag = table.GetAddressOf(tag_slot(field));
    require(tag != nullptr, at);
    if (type.is_union) return member(type, tag, slot, at);
    const auto [tags, tag_count] = open_vector(follow(tag, at), 1, at);
    const auto [first, count] = open_vector(follow(slot, at), type.element->size, at);
    require(tag_count == count, at);
    return items(type, first, count, at, tags);
  }

  std::string_view text(const Byte* slot, const Trail& at) {
    const auto* string = reinterpret_cast<const flatbuffers::String*>(follow(slot, at));
    require(verifier_.VerifyString(string), at);
    spend(text_left_, string->size(), at);
    require(find_invalid_utf8(detail::view_of(string)) == npos, at, "is not UTF-8");
    return detail::view_of(string);
  }

  const Table& open_table(const Byte* start, const Trail& at) {
    const auto& table = *reinterpret_cast<const Table*>(start);
    require(table.VerifyTableStart(verifier_), at);
    return table;
  }

  std::vector<Value> fields(const Type& type, const Byte* start, const Trail& at) {
    const Table& table = open_table(start, at);
    spend(values_left_, type.fields.size(), at);
    std::vector<Value> values = type.blank_fields();
    for (const Field& field : type.fields) {
      const Byte* slot = table.GetAddressOf(field.slot);
      require(slot || !field.required, at / field.name, "is missing");
      if (slot) values[field.index] = field_of(table, field, slot, at / field.name);
    }
    verifier_.EndTable();
    return values;
  }

  Value container(const Type& type, const Byte* start, const Trail& at) {
    const std::size_t stride =
        type.kind == Kind::list ? type.element->size : sizeof(flatbuffers::uoffset_t);
    const auto [first, count] = open_vector(start, stride, at);
    if (type.kind == Kind::list) return items(type, first, count, at);
    spend(values_left_, count, at);
    std::vector<Entry> entries;
    Value last;
    for (std::size_t i = 0; i < count; ++i) {
      const Byte* row = follow(first + i * stride, at);
      const Value key = key_in(type, row, at);
      std::string id = id_of(key);
      require(id.find('\0') == npos, at, "has an id with a zero byte");
      require(
          !last || (key.kind() == Kind::text ? last.text() < id : key_order(last) < key_order(key)),
          at / id, "is out of order");
      entries.push_back(entry(type, std::move(id), row, at));
      last = key;
    }
    if (type.key.type->kind != Kind::text) std::ranges::sort(entries, {}, &Entry::id);
    return Value::of_entries(type, std::move(entries));
  }

  Value key_in(const Type& collection, const Byte* row, const Trail& at) {
    const Byte* key = open_table(row, at).GetAddressOf(collection.key.slot);
    verifier_.EndTable();
    require(key != nullptr, at, "has an entry with no id");
    return read(*collection.key.type, key, at);
  }

  Entry entry(const Type& collection, std::string id, const Byte* start, const Trail& at) {
    std::vector<Value> values = fields(*collection.row, start, at / id);
    if (!collection.bare)
      return {std::move(id), Value::of_fields(*collection.row, std::move(values))};
    require(static_cast<bool>(values.front()), at / id, "has no value");
    return {std::move(id), std::move(values.front())};
  }

  const Byte* start_;
  std::string_view file_;
  flatbuffers::Verifier verifier_;
  std::uint64_t text_left_;
  std::uint64_t values_left_;
};

}  // namespace

Value decode_rules(const Schema& schema, std::string_view buffer, std::string_view file) {
  return Decoder(buffer, file).decode(schema, buffer.size());
}

}  // namespace rulepack::compiler
