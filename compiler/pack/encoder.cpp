#include <flatbuffers/flatbuffers.h>

#include "compiler/base/report.h"
#include "compiler/pack/buffer.h"
#include "runtime/src/envelope.h"

namespace rulepack::compiler {
namespace {

using flatbuffers::uoffset_t;

// The member that a union holds, or null for NONE.
const Field* member_of(const Value& value) {
  const auto found = std::ranges::find_if(value.fields(), &Value::operator bool);
  return found == value.fields().end()
             ? nullptr
             : &value.type().fields[static_cast<std::size_t>(found - value.fields().begin())];
}

std::uint8_t tag_of(const Value& value) {
  const Field* member = member_of(value);
  return static_cast<std::uint8_t>(member ? member->slot : 0);
}

bool is_list_of_unions(const Field& field) {
  return field.type->kind == Kind::list && field.type->holds_unions();
}

// The most steps that a reader takes for the parts of a struct, array, union or set of flags.
std::uint64_t steps_in(const Type& type) {
  if (type.is_union) return type.fields.size() + 2;
  if (type.is_flags) return type.element->enumerators.size() + 1;
  if (type.length > 0) return type.length * (1 + steps_in(*type.element));
  if (!type.is_struct) return 0;
  std::uint64_t steps = 0;
  for (const Field& field : type.fields) steps += 2 + steps_in(*field.type);
  return steps;
}

class Encoder {
 public:
  explicit Encoder(std::size_t likely_size) : builder_(likely_size) {}

  EncodedRules encode(const Schema& schema, const Value& rules) {
    const flatbuffers::Offset<void> root = table(*schema.root, rules.fields());
    // Entries with many absent fields take few bytes but many steps to read. Padding keeps such a
    // buffer within every reader's budget of steps for each byte.
    const std::uint64_t least_size = (std::max(steps_, free_steps) - free_steps) / steps_per_byte;
    if (least_size > builder_.GetSize()) {
      const auto padding = static_cast<std::size_t>(least_size - builder_.GetSize());
      make_room(padding);
      builder_.Pad(padding);
    }
    builder_.Finish(root, schema.identifier.empty() ? nullptr : schema.identifier.c_str());
    return {builder_.Release(), is_wide_};
  }

 private:
  using Child = std::pair<std::uint16_t, flatbuffers::Offset<void>>;  // With its slot in a table.

  struct Key {
    const Field& field;
    uoffset_t text;
    Value number = {};
  };

  template <typename Stored>
  Stored stored_as(const Value& value) {
    // Only these can be beyond what pack format 1 holds.
    if (sizeof(Stored) == 8 || (value.kind() != Kind::integer && value.kind() != Kind::boolean))
      is_wide_ = is_wide_ || has_wide_values(value);
    if constexpr (std::is_integral_v<Stored>) {
      return static_cast<Stored>(value.bits());
    } else {
      return static_cast<Stored>(value.number());
    }
  }

  // Writes a scalar, struct or array into zeroed memory, little-endian.
  void write_inline(const Type& type, const Value& value, std::uint8_t* at) {
    if (!value) return;
    if (type.is_scalar() || type.is_flags) {
      return with_stored_type(type.storage, [&]<typename Stored>(Stored) {
        const Stored stored = flatbuffers::EndianScalar(stored_as<Stored>(value));
        std::memcpy(at, &stored, sizeof stored);
      });
    }
    for (std::size_t i = 0; i < std::min(type.length, value.items().size()); ++i)
      write_inline(*type.element, value.items()[i], at + i * type.element->size);
    for (const Field& field : type.fields)
      write_inline(*field.type, value.fields()[field.index], at + field.slot);
  }

  // FlatBuffers asserts at 2 GiB, so each write checks the size first.
  void make_room(std::size_t size) const { require_pack_size(builder_.GetSize() + size); }

  uoffset_t text(std::string_view text) {
    make_room(text.size());
    return builder_.CreateString(text.data(), text.size()).o;
  }

  uoffset_t object(const Type& type, const Value& value) {
    if (type.kind == Kind::text) return text(value.text());
    if (type.is_union) {
      const Field* member = member_of(value);
      steps_ += steps_in(type);
      // A NONE in a list still needs a valid offset, although no reader follows it.
      return member ? object(*member->type, value.fields()[member->index]) : text("");
    }
    if (type.is_struct) return push_struct(type, value);
    if (type.kind == Kind::table) return table(type, value.fields()).o;
    if (value)
      steps_ += (value.items().size() + value.entries().size()) * (1 + steps_in(*type.element));
    if (type.kind == Kind::list && type.element->is_inline())
      return inline_list(*type.element, value.items());

    const std::size_t first = offsets_.size();
    for (const Value& item : value.items()) push(object(*type.element, item));
    if (type.kind == Kind::collection) push_entries(type, value.entries());
    const std::size_t count = offsets_.size() - first;
    make_room(count * sizeof(uoffset_t));
    const uoffset_t vector = builder_.CreateVector(offsets_.data() + first, count).o;
    offsets_.resize(first);
    return vector;
  }

  // Writes entries in the order that LookupByKey needs. Numeric keys sort by value, not as text.
  void push_entries(const Type& type, Entries entries) {
    const auto push_entry = [&](const Entry& entry, const Key& key) {
      push(table(*type.row, type.bare ? std::span(&entry.value, 1) : entry.value.fields(), &key).o);
    };
    if (type.key.type->kind == Kind::text)
      return entries.for_each_leaf([&](const EntryNode& leaf) {
        scan_leaf(leaf, [&](const Entry& entry) { push_entry(entry, {type.key, text(entry.id)}); });
      });
    std::vector<std::pair<Value, const Entry*>> numbered;
    for (const Entry& entry : entries)
      numbered.emplace_back(key_of_id(*type.key.type, entry.id), &entry);
    std::ranges::sort(numbered, {}, [](const auto& each) { return key_order(each.first); });
    for (const auto& [number, entry] : numbered) push_entry(*entry, {type.key, 0, number});
  }

  uoffset_t tags_of(std::span<const Value> unions) {
    std::vector<std::uint8_t> tags(unions.size());
    std::ranges::transform(unions, tags.begin(), tag_of);
    make_room(tags.size());
    return builder_.CreateVector(tags).o;
  }

  // StartVector differs between versions of FlatBuffers, so this writes the vector by hand.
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
                                  const Key* key = nullptr) {
    make_room(0);
    steps_ += type.fields.size() + 2;
    // Children first. A list is written even when empty, so that game code needs no null check.
    const std::size_t first = children_.size();
    bool has_lists_of_unions = false;
    for (const Field& field : type.fields) {
      const Value& value = values[field.index];
      if (field.type->is_inline() || (!value && !field.type->is_container())) continue;
      const uoffset_t child = object(*field.type, value);
      children_.emplace_back(field.slot, child);
      has_lists_of_unions = has_lists_of_unions || is_list_of_unions(field);
    }

    std::vector<Child> tag_lists;
    for (const Field& field : has_lists_of_unions ? type.fields : std::span<const Field>()) {
      if (is_list_of_unions(field))
        tag_lists.emplace_back(tag_slot(field), tags_of(values[field.index].items()));
    }

    const uoffset_t start = builder_.StartTable();
    if (key) builder_.AddOffset(key->field.slot, flatbuffers::Offset<void>(key->text));
    if (key && key->number) add_inline(key->field, key->number);
    for (const auto& [slot, tags] : tag_lists) builder_.AddOffset(slot, tags);
    for (const auto& [slot, child] : std::span(children_).subspan(first))
      builder_.AddOffset(slot, child);
    children_.resize(first);
    for (const Field& field : type.fields) {
      const Value& value = values[field.index];
      if (value && field.type->is_inline()) add_inline(field, value);
      if (value && field.type->is_union) builder_.AddElement(tag_slot(field), tag_of(value));
    }
    return builder_.EndTable(start);
  }

  void add_inline(const Field& field, const Value& value) {
    const Type& type = *field.type;
    if (!type.is_struct) {
      if (type.is_flags) steps_ += steps_in(type);
      // With no default to compare with, AddElement writes every value out.
      return with_stored_type(type.storage, [&]<typename Stored>(Stored) {
        builder_.AddElement(field.slot, stored_as<Stored>(value));
      });
    }
    builder_.TrackField(field.slot, push_struct(type, value));
  }

  uoffset_t push_struct(const Type& type, const Value& value) {
    steps_ += steps_in(type);
    scratch_.assign(type.size, 0);
    write_inline(type, value, scratch_.data());
    builder_.Align(type.alignment);
    builder_.PushBytes(scratch_.data(), scratch_.size());
    return builder_.GetSize();
  }

  void push(uoffset_t offset) { offsets_.emplace_back(offset); }

  flatbuffers::FlatBufferBuilder builder_;
  // Two stacks: the items of the lists that are open, and the children of the open tables.
  std::vector<flatbuffers::Offset<void>> offsets_;
  std::vector<Child> children_;
  std::vector<std::uint8_t> scratch_;
  bool is_wide_ = false;
  std::uint64_t steps_ = 0;  // An upper bound on the steps needed to read what has been written.
};

}  // namespace

void require_pack_size(std::uint64_t size) {
  if (size > detail::max_pack_size)
    throw Failure(codes::too_large, "", "the pack would be over 1 GiB");
}

EncodedRules encode_rules(const Schema& schema, const Value& rules) {
  // A builder that has to grow copies its bytes, whereas room that it never touches costs nothing.
  std::uint64_t likely_size = 8192;
  for (const Value& field : rules.fields()) {
    if (field.kind() == Kind::collection)
      likely_size +=
          std::uint64_t{field.entries().size()} * (64 + 12 * field.type().row->fields.size());
  }
  return Encoder(static_cast<std::size_t>(std::min(likely_size, std::uint64_t{32} << 20)))
      .encode(schema, rules);
}

}  // namespace rulepack::compiler
