#include <flatbuffers/reflection.h>

#include "by_schema.h"

namespace rulepack::detail {
namespace {

using Bytes = const std::uint8_t*;

// A `link` is the place of an offset, which has not been checked yet.
class BufferWalk {
 public:
  BufferWalk(const reflection::Schema& schema, std::string_view buffer)
      : schema_(schema),
        verifier_(verifier_for(buffer)),
        steps_left_(1'000'000 + 256 * std::uint64_t{buffer.size()}) {}

  bool table(const reflection::Object& object, Bytes link) {
    const Bytes start = follow(link);
    if (!start || !verifier_.VerifyTableStart(start)) return false;
    for (const reflection::Field* each : *object.fields()) {
      if (!step() || (!each->deprecated() && !field(start, *each))) return false;
    }
    return verifier_.EndTable();
  }

 private:
  struct Layout {
    std::size_t size = 4;
    std::size_t alignment = 4;
  };

  // The verifier limits the tables that it visits, but not the strings or fields.
  bool step() { return steps_left_-- > 0; }

  Bytes follow(Bytes link) const {
    const std::size_t offset = verifier_.VerifyOffset(link, 0);
    return offset == 0 ? nullptr : link + offset;
  }

  static Bytes place_of(Bytes start, int slot) {
    return reinterpret_cast<const flatbuffers::Table*>(start)->GetAddressOf(
        static_cast<flatbuffers::voffset_t>(slot & ~1));
  }

  // The layout of a value stored inline, or nothing for a type that is reached by an offset.
  std::optional<Layout> layout_of(reflection::BaseType base, std::int32_t index) const {
    if (flatbuffers::IsScalar(base))
      return Layout{flatbuffers::GetTypeSize(base), flatbuffers::GetTypeSize(base)};
    const reflection::Object* object =
        base == reflection::Obj ? item_at(schema_.objects(), index) : nullptr;
    if (!object || !object->is_struct() || object->bytesize() <= 0) return std::nullopt;
    return Layout{static_cast<std::size_t>(object->bytesize()),
                  static_cast<std::size_t>(object->minalign())};
  }

  bool holds(Bytes at, Layout layout) const {
    return at && verifier_.VerifyFieldStruct(at, 0, layout.size, layout.alignment);
  }

  // The first item of a list, or null if the list is invalid.
  Bytes items_of(Bytes link, Layout item, std::size_t& count) const {
    const Bytes list = link ? follow(link) : nullptr;
    if (!list || !verifier_.VerifyVectorOrString(list, item.size)) return nullptr;
    count = flatbuffers::ReadScalar<flatbuffers::uoffset_t>(list);
    return count == 0 || holds(list + 4, item) ? list + 4 : nullptr;
  }

  bool linked(reflection::BaseType base, std::int32_t index, Bytes link) {
    if (base == reflection::String) {
      const Bytes text = follow(link);
      return text && verifier_.VerifyString(reinterpret_cast<const flatbuffers::String*>(text));
    }
    const reflection::Object* object =
        base == reflection::Obj ? item_at(schema_.objects(), index) : nullptr;
    if (const auto layout = layout_of(base, index))
      return holds(follow(link), *layout);  // A struct in a union.
    return object && table(*object, link);
  }

  // Generated code reads nothing for a tag that it does not know.
  bool member(std::int32_t choices, std::uint8_t tag, Bytes link) {
    const reflection::Enum* members = item_at(schema_.enums(), choices);
    if (!members) return false;
    const reflection::EnumVal* value =
        tag == 0 ? nullptr : members->values()->LookupByKey(std::int64_t{tag});
    return !value || (value->union_type() &&
                      linked(value->union_type()->base_type(), value->union_type()->index(), link));
  }

  bool list(const reflection::Type& type, Bytes link, Bytes tags_link) {
    const auto layout = layout_of(type.element(), type.index());
    std::size_t count = 0;
    const Bytes items = items_of(link, layout.value_or(Layout()), count);
    if (!items || layout) return items != nullptr;
    const bool is_union = type.element() == reflection::Union;
    std::size_t tag_count = 0;
    const Bytes tags = is_union ? items_of(tags_link, {1, 1}, tag_count) : nullptr;
    if (is_union && (!tags || tag_count != count)) return false;
    for (std::size_t i = 0; i < count; ++i) {
      if (!step() || !(is_union ? member(type.index(), tags[i], items + 4 * i)
                                : linked(type.element(), type.index(), items + 4 * i)))
        return false;
    }
    return true;
  }

  bool field(Bytes start, const reflection::Field& declared) {
    const reflection::Type& type = *declared.type();
    const Bytes at = place_of(start, declared.offset());
    const bool has_tag =
        type.base_type() == reflection::Union || type.element() == reflection::Union;
    const Bytes tag =
        // The tag is in the slot before.
        has_tag ? place_of(start, declared.offset() - 2) : nullptr;
    // A tag that is not NONE promises a value.
    if (!at)
      return !declared.required() &&
             (!tag || (type.base_type() == reflection::Union && holds(tag, {1, 1}) && *tag == 0));
    if (const auto layout = layout_of(type.base_type(), type.index())) return holds(at, *layout);
    if (type.base_type() == reflection::Vector) return list(type, at, tag);
    if (type.base_type() != reflection::Union) return linked(type.base_type(), type.index(), at);
    return follow(at) && (!tag || (holds(tag, {1, 1}) && member(type.index(), *tag, at)));
  }

  const reflection::Schema& schema_;
  flatbuffers::Verifier verifier_;
  std::uint64_t steps_left_;
};

}  // namespace

bool is_sound_buffer(const reflection::Schema& schema, std::string_view buffer) {
  return BufferWalk(schema, buffer)
      .table(*schema.root_table(), reinterpret_cast<Bytes>(buffer.data()));
}

}  // namespace rulepack::detail
