// FlatBuffers' reflection verifier follows offsets before it checks them. This walk checks each one
// with flatbuffers::Verifier first.
#include <flatbuffers/flatbuffers.h>

#include <atomic>
#include <mutex>

#include "compiler/base/report.h"
#include "compiler/model/hashes.h"
#include "compiler/pack/buffer.h"
#include "runtime/src/envelope.h"

namespace rulepack::compiler {
namespace {

using flatbuffers::Table;
using Byte = std::uint8_t;

// An entry that has been found in the buffer, but not decoded.
struct PackedRow {
  std::string_view id;
  const Byte* table = nullptr;
};

// What the leaves of one buffer share.
struct PackedBuffer {
  std::string_view bytes;
  std::mutex lock = {};  // For `kept`.
  Arena kept = {};
};

class PackedLeaf final : public PackedEntries {
 public:
  void point_at(PackedBuffer& buffer, const Type& collection, std::span<const PackedRow> rows) {
    std::tie(buffer_, collection_, rows_) = std::tuple(&buffer, &collection, rows);
  }

  std::span<const Entry> kept() const override {
    if (!entries_) {
      const std::lock_guard lock(buffer_->lock);
      entries_ = peek(buffer_->kept).data();
    }
    return {entries_.load(), rows_.size()};
  }

  std::span<const Entry> peek(Arena& scratch) const override;

  std::string_view id(std::size_t index) const override { return rows_[index].id; }
  std::string_view text(std::size_t index, const Field& field) const override {
    const auto& table = *reinterpret_cast<const Table*>(rows_[index].table);
    return detail::view_of(table.GetPointer<const flatbuffers::String*>(field.slot));
  }

 private:
  PackedBuffer* buffer_ = nullptr;
  const Type* collection_ = nullptr;
  std::span<const PackedRow> rows_;
  mutable std::atomic<const Entry*> entries_ = nullptr;
};

// `IsTrusted` is true for bytes that have been decoded before, and so need no checks.
template <bool IsTrusted>
class Decoder {
 public:
  Decoder(std::string_view buffer, std::string_view file, Arena& arena,
          std::size_t repeated_text = 0)
      : buffer_(buffer),
        start_(reinterpret_cast<const Byte*>(buffer.data())),
        file_(file),
        arena_(&arena),
        verifier_(start_, buffer.size(), 64,
                  static_cast<flatbuffers::uoffset_t>(buffer.size() / 4)),
        text_left_(buffer.size() + repeated_text),
        values_left_(buffer.size() * steps_per_byte + free_steps) {}

  Value decode(const Schema& schema) {
    const Trail top;
    require(buffer_.size() >= 8 &&
                (schema.identifier.empty() ||
                 flatbuffers::BufferHasIdentifier(start_, schema.identifier.c_str())),
            top);
    return read(*schema.root, start_, top);
  }

  std::span<const Entry> entries(const Type& collection, std::span<const PackedRow> rows,
                                 const Trail& at) {
    const std::span<Entry> entries = arena_->allocate<Entry>(rows.size());
    ++nesting_;
    for (auto next = entries.begin(); const auto& [id, start] : rows) {
      const Value row = table(*collection.row, start, at / id);
      *next++ = {id, collection.bare ? bare_value(collection, row, start, at / id) : row};
    }
    --nesting_;
    return entries;
  }

 private:
  [[noreturn]] void refuse(const Trail& at, std::string_view problem) const {
    throw Failure(codes::bad_pack, file_,
                  formatted("the pack is damaged: {} {}", at.name(), problem));
  }

  void require(bool is_valid, const Trail& at, std::string_view problem = "is unsound") const {
    if (!IsTrusted && !is_valid) refuse(at, problem);
  }

  // Offsets may share their targets, so without a budget a small buffer could expand without end.
  void spend(std::uint64_t& budget, std::size_t amount, const Trail& at) const {
    require(amount <= budget, at, "repeats other data");
    budget -= amount;
  }

  std::size_t offset_of(const Byte* at) const { return static_cast<std::size_t>(at - start_); }

  const Byte* follow(const Byte* slot, const Trail& at) const {
    const std::size_t offset = IsTrusted ? flatbuffers::ReadScalar<flatbuffers::uoffset_t>(slot)
                                         : verifier_.VerifyOffset(offset_of(slot));
    require(offset != 0, at);
    return slot + offset;
  }

  void check_slot(const Type& type, const Byte* slot, const Trail& at) const {
    const std::size_t alignment = std::min(type.alignment, sizeof(flatbuffers::uoffset_t));
    require(
        verifier_.Verify(offset_of(slot), type.size) && (offset_of(slot) & (alignment - 1)) == 0,
        at);
  }

  // `slot` holds the value itself, or the offset to it.
  Value read(const Type& type, const Byte* slot, const Trail& at) {
    check_slot(type, slot, at);
    if (type.is_scalar()) return scalar(type, slot, at);
    return type.kind == Kind::text ? arena_->text(type, text(slot, at)) : compound(type, slot, at);
  }

  Value compound(const Type& type, const Byte* slot, const Trail& at) {
    if (type.is_flags) {
      spend(values_left_, type.element->enumerators.size(), at);
      return arena_->flags(type, scalar(*type.element, slot, at).bits());
    }
    if (type.length > 0) return items(type, slot, type.length, at);
    if (type.is_container()) return container(type, follow(slot, at), at);
    if (!type.is_struct) return table(type, follow(slot, at), at);
    spend(values_left_, type.fields.size(), at);
    return arena_->table_of(type, [&](const Field& field) {
      return read(*field.type, slot + field.slot, at / field.name);
    });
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
    ++nesting_;
    const Value list = arena_->list_of(type, count, [&](std::size_t i) {
      const Byte* slot = first + i * type.element->size;
      return tags ? member(*type.element, tags + i, slot, at[i]) : read(*type.element, slot, at[i]);
    });
    --nesting_;
    return list;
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
    return arena_->table(type, values);
  }

  Value unions(const Table& table, const Field& field, const Byte* slot, const Trail& at) {
    const Type& type = *field.type;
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
    if (!IsTrusted) spend(text_left_, string->size(), at);
    require(IsTrusted || find_invalid_utf8(detail::view_of(string)) == npos, at, "is not UTF-8");
    return detail::view_of(string);
  }

  const Table& open_table(const Byte* start, const Trail& at) {
    const auto& table = *reinterpret_cast<const Table*>(start);
    require(table.VerifyTableStart(verifier_), at);
    return table;
  }

  Value table(const Type& type, const Byte* start, const Trail& at) {
    const Table& table = open_table(start, at);
    spend(values_left_, type.fields.size(), at);
    const Value value = arena_->table_of(type, [&](const Field& field) {
      const Byte* slot = table.GetAddressOf(field.slot);
      if (!slot && field.required) refuse(at / field.name, "is missing");
      if (!slot) return field.default_value;
      return field.type->holds_unions() ? unions(table, field, slot, at / field.name)
                                        : read(*field.type, slot, at / field.name);
    });
    verifier_.EndTable();
    return value;
  }

  // A table holds an empty list as absent, but a bare entry holds it as it is.
  Value bare_value(const Type& collection, const Value& row, const Byte* start, const Trail& at) {
    if (const Value& value = row.fields().front()) return value;
    require(reinterpret_cast<const Table*>(start)->CheckField(collection.bare->slot), at,
            "has no value");
    return arena_->blank(*collection.element);
  }

  Value container(const Type& type, const Byte* start, const Trail& at) {
    const std::size_t stride =
        type.kind == Kind::list ? type.element->size : sizeof(flatbuffers::uoffset_t);
    const auto [first, count] = open_vector(start, stride, at);
    if (type.kind == Kind::list) return items(type, first, count, at);
    const std::span<const PackedRow> rows = rows_of(type, first, count, at);
    constexpr std::size_t most_decoded_at_once = 256;
    if (nesting_ > 0 || count <= most_decoded_at_once)
      return arena_->collection(type, entries(type, rows, at));
    return Value::of_entries(type, left_packed(type, rows, at));
  }

  // The rows of a collection, sorted by id. A buffer has numbers in their own order instead.
  std::span<const PackedRow> rows_of(const Type& type, const Byte* first, std::size_t count,
                                     const Trail& at) {
    spend(values_left_, count, at);
    const std::span<PackedRow> rows = arena_->allocate<PackedRow>(count);
    const bool is_text = type.key.type->kind == Kind::text;
    Value last_number;
    for (std::size_t i = 0; i < count; ++i) {
      const Byte* table = follow(first + i * sizeof(flatbuffers::uoffset_t), at);
      const Byte* key = open_table(table, at).GetAddressOf(type.key.slot);
      verifier_.EndTable();
      require(key != nullptr, at, "has an entry with no id");
      check_slot(*type.key.type, key, at);
      const Value number = is_text ? Value() : scalar(*type.key.type, key, at);
      const std::string_view id = is_text ? text(key, at) : arena_->keep_text(id_of(number));
      require(id.find('\0') == npos, at, "has an id with a zero byte");
      require(
          i == 0 || (is_text ? rows[i - 1].id < id : key_order(last_number) < key_order(number)),
          at / id, "is out of order");
      rows[i] = {id, table};
      last_number = number;
    }
    if (!is_text) std::ranges::sort(rows, {}, &PackedRow::id);
    return rows;
  }

  // Checks the entries a leaf at a time, and keeps only their JSON, which every build must hash.
  Entries left_packed(const Type& type, std::span<const PackedRow> rows, const Trail& at) {
    Arena& arena = *arena_;
    const auto buffer = std::make_shared<PackedBuffer>();
    buffer->bytes = buffer_;
    arena.retain(buffer);
    LeafJsonWriter json(arena);
    std::vector<const EntryNode*> leaves;
    while (!rows.empty()) {
      const auto part = rows.first(std::min(rows.size(), EntryNode::widest_leaf));
      rows = rows.subspan(part.size());
      Arena scratch;
      arena_ = &scratch;
      EntryNode leaf = EntryNode::leaf_of(type, entries(type, part, at));
      arena_ = &arena;
      json.fill(leaf, std::exchange(leaf.decoded, {}));
      PackedLeaf& packed = arena.allocate<PackedLeaf>(1).front();
      packed.point_at(*buffer, type, part);
      leaf.packed = &packed;
      leaves.push_back(&arena.keep(leaf));
    }
    return Entries::of_leaves(std::move(leaves), arena);
  }

  std::string_view buffer_;
  const Byte* start_;
  std::string_view file_;
  Arena* arena_;
  flatbuffers::Verifier verifier_;
  std::uint64_t text_left_;
  std::uint64_t values_left_;
  int nesting_ = 0;  // The number of entries and lists around what is being read.
};

std::span<const Entry> PackedLeaf::peek(Arena& scratch) const {
  if (entries_) return {entries_.load(), rows_.size()};
  return Decoder<true>(buffer_->bytes, "", scratch).entries(*collection_, rows_, {});
}

}  // namespace

Value decode_rules(const Schema& schema, std::string_view buffer, std::string_view file,
                   Arena& arena, std::size_t repeated_text) {
  return Decoder<false>(buffer, file, arena, repeated_text).decode(schema);
}

}  // namespace rulepack::compiler
