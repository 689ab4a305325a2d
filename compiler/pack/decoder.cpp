// FlatBuffers' reflection verifier follows offsets before it checks them. This walk checks each one
// with flatbuffers::Verifier first.
#include <flatbuffers/flatbuffers.h>

#include "compiler/base/report.h"
#include "compiler/model/path.h"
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
  void require(bool sound, const Trail& at, std::string_view problem = "is unsound") const {
    if (!sound)
      throw Failure(codes::bad_pack, file_,
                    compose("the pack is damaged: {} {}", at.name(), problem));
  }

  // Offsets may share their targets, so a small buffer could stand for an endless ruleset.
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
    if (type.is_scalar()) return scalar(type, slot, at);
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
    const double number = with_stored_type(type.storage, [&]<typename Stored>(Stored stored) {
      std::memcpy(&stored, slot, sizeof stored);
      return static_cast<double>(flatbuffers::EndianScalar(stored));
    });
    require(
        type.range.contains(number) && (type.kind != Kind::enumeration || type.enumerator(number)),
        at, "has an impossible value");
    return Value::of_number(type, number);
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
      if (slot) values[field.index] = read(*field.type, slot, at / field.name);
    }
    verifier_.EndTable();
    return values;
  }

  Value container(const Type& type, const Byte* start, const Trail& at) {
    const std::size_t stride =
        type.kind == Kind::list ? type.element->size : sizeof(flatbuffers::uoffset_t);
    require(verifier_.VerifyVectorOrString(start, stride), at);
    const std::size_t count = flatbuffers::ReadScalar<flatbuffers::uoffset_t>(start);
    spend(values_left_, count, at);
    const Byte* first = start + sizeof(flatbuffers::uoffset_t);
    if (type.kind == Kind::list) {
      std::vector<Value> items;
      for (std::size_t i = 0; i < count; ++i)
        items.push_back(read(*type.element, first + i * stride, at[i]));
      return Value::of_items(type, std::move(items));
    }
    std::vector<Entry> entries;
    for (std::size_t i = 0; i < count; ++i) {
      Entry next = entry(type, follow(first + i * stride, at), at);
      require(entries.empty() || entries.back().id < next.id, at / next.id, "is out of order");
      entries.push_back(std::move(next));
    }
    return Value::of_entries(type, std::move(entries));
  }

  Entry entry(const Type& collection, const Byte* start, const Trail& at) {
    const Byte* key = open_table(start, at).GetAddressOf(collection.key.slot);
    verifier_.EndTable();
    require(key != nullptr, at, "has an entry with no id");
    std::string id(text(key, at));
    require(id.find('\0') == npos, at, "has an id with a zero byte");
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
