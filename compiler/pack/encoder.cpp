#include <flatbuffers/flatbuffers.h>

#include "compiler/base/report.h"
#include "compiler/pack/buffer.h"
#include "runtime/src/envelope.h"

namespace rulepack::compiler {
namespace {

using flatbuffers::uoffset_t;

// Writes a scalar or struct into zeroed memory, little-endian.
void write_inline(const Type& type, const Value& value, std::uint8_t* at) {
  if (!value) return;
  if (!type.is_struct) {
    return with_stored_type(type.storage, [&]<typename Stored>(Stored) {
      const Stored stored = flatbuffers::EndianScalar(static_cast<Stored>(value.number()));
      std::memcpy(at, &stored, sizeof stored);
    });
  }
  for (const Field& field : type.fields)
    write_inline(*field.type, value.fields()[field.index], at + field.slot);
}

bool is_inline(const Type& type) {
  return type.is_scalar() || type.is_struct;
}

// The most steps that a reader takes for the fields of a struct.
std::uint64_t steps_in(const Type& type) {
  std::uint64_t steps = 0;
  if (!type.is_struct) return steps;
  for (const Field& field : type.fields) steps += 2 + steps_in(*field.type);
  return steps;
}

class Encoder {
 public:
  std::string encode(const Schema& schema, const Value& rules) {
    const flatbuffers::Offset<void> root = table(*schema.root, rules.fields());
    // Entries that leave a thousand fields absent take few bytes and many steps. Padding keeps them
    // within what every reader allows.
    const std::uint64_t least_size = (std::max(steps_, free_steps) - free_steps) / steps_per_byte;
    if (least_size > builder_.GetSize()) {
      make_room(least_size - builder_.GetSize());
      builder_.Pad(least_size - builder_.GetSize());
    }
    builder_.Finish(root, schema.identifier.empty() ? nullptr : schema.identifier.c_str());
    return {reinterpret_cast<const char*>(builder_.GetBufferPointer()), builder_.GetSize()};
  }

 private:
  struct Key {
    std::uint16_t slot;
    uoffset_t text;
  };

  // FlatBuffers asserts at 2 GiB, so each write asks first.
  void make_room(std::size_t size) const {
    if (builder_.GetSize() + size > detail::max_pack_size)
      throw Failure(codes::too_large, "", "the pack would be over 1 GiB");
  }

  uoffset_t text(std::string_view text) {
    make_room(text.size());
    return builder_.CreateString(text.data(), text.size()).o;
  }

  uoffset_t object(const Type& type, const Value& value) {
    if (type.kind == Kind::text) return text(value.text());
    if (type.kind == Kind::table) return table(type, value.fields()).o;
    steps_ += (value.items().size() + value.entries().size()) * (1 + steps_in(*type.element));
    if (type.kind == Kind::list && is_inline(*type.element))
      return inline_list(*type.element, value.items());

    const std::size_t first = offsets_.size();
    for (const Value& item : value.items()) push(object(*type.element, item));
    for (const Entry& entry : value.entries()) {
      const std::span<const Value> fields =
          type.bare ? std::span(&entry.value, 1) : entry.value.fields();
      push(table(*type.row, fields, Key{type.key.slot, text(entry.id)}).o);
    }
    const std::size_t count = offsets_.size() - first;
    make_room(count * sizeof(uoffset_t));
    const uoffset_t vector = builder_.CreateVector(offsets_.data() + first, count).o;
    offsets_.resize(first);
    return vector;
  }

  // StartVector differs between versions of FlatBuffers, so this spells it out.
  uoffset_t inline_list(const Type& element, std::span<const Value> items) {
    make_room(items.size() * element.size);
    scratch_.assign(items.size() * element.size, 0);
    for (std::size_t i = 0; i < items.size(); ++i)
      write_inline(element, items[i], &scratch_[i * element.size]);
    builder_.TrackMinAlign(element.alignment);
    const std::size_t alignment = std::max(element.alignment, sizeof(uoffset_t));
    builder_.Pad(flatbuffers::PaddingBytes(builder_.GetSize() + scratch_.size(), alignment));
    if (!scratch_.empty()) builder_.PushBytes(scratch_.data(), scratch_.size());
    return builder_.PushElement(static_cast<uoffset_t>(items.size()));
  }

  flatbuffers::Offset<void> table(const Type& type, std::span<const Value> values,
                                  std::optional<Key> key = {}) {
    make_room(0);
    steps_ += type.fields.size() + 2;
    // Children first. A list is written even when empty, so that game code needs no null check.
    const std::size_t first = offsets_.size();
    for (const Field& field : type.fields) {
      const Value& value = values[field.index];
      const bool is_child = !is_inline(*field.type) && (value || field.type->is_container());
      push(is_child ? object(*field.type, value) : 0);
    }
    const uoffset_t start = builder_.StartTable();
    if (key) builder_.AddOffset(key->slot, flatbuffers::Offset<void>(key->text));
    for (const Field& field : type.fields)
      builder_.AddOffset(field.slot, offsets_[first + field.index]);
    for (const Field& field : type.fields) {
      if (values[field.index] && is_inline(*field.type)) add_inline(field, values[field.index]);
    }
    offsets_.resize(first);
    return builder_.EndTable(start);
  }

  void add_inline(const Field& field, const Value& value) {
    const Type& type = *field.type;
    if (!type.is_struct) {
      // With no default to compare with, AddElement writes every value out.
      return with_stored_type(type.storage, [&]<typename Stored>(Stored) {
        builder_.AddElement(field.slot, static_cast<Stored>(value.number()));
      });
    }
    steps_ += steps_in(type);
    scratch_.assign(type.size, 0);
    write_inline(type, value, scratch_.data());
    builder_.Align(type.alignment);
    builder_.PushBytes(scratch_.data(), scratch_.size());
    builder_.TrackField(field.slot, builder_.GetSize());
  }

  void push(uoffset_t offset) { offsets_.emplace_back(offset); }

  flatbuffers::FlatBufferBuilder builder_{std::size_t{32} << 10};
  std::vector<flatbuffers::Offset<void>> offsets_;  // A stack of the children of open parents.
  std::vector<std::uint8_t> scratch_;
  std::uint64_t steps_ = 0;  // No reader takes more for what has been written.
};

}  // namespace

std::string encode_rules(const Schema& schema, const Value& rules) {
  return Encoder().encode(schema, rules);
}

}  // namespace rulepack::compiler
