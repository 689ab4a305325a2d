#include "compiler/pack/text_offsets.h"

#include "compiler/pack/buffer.h"

namespace rulepack::compiler {
namespace {

using Address = const std::uint8_t*;
using flatbuffers::uoffset_t;

Address target_of(Address offset_at) {
  return offset_at + flatbuffers::ReadScalar<uoffset_t>(offset_at);
}

template <typename Object>
const Object& object_at(Address offset_at) {
  return *reinterpret_cast<const Object*>(target_of(offset_at));
}

std::string_view text_at(Address offset_at) {
  const auto& text = object_at<flatbuffers::String>(offset_at);
  return {text.c_str(), text.size()};
}

std::string id_in(const flatbuffers::Table& row, const Field& key) {
  if (key.type->kind == Kind::text) return std::string(text_at(row.GetAddressOf(key.slot)));
  return with_stored_type(key.type->storage, [&]<typename Stored>(Stored zero) {
    return id_of(
        Value::of_bits(*key.type, static_cast<std::uint64_t>(row.GetField(key.slot, zero))));
  });
}

struct OffsetFinder {
  static bool may_hold_some(const Field& field) {
    return field.mark == Mark::translate || field.type->holds_translatable;
  }

  // `tag` leads to a union's tag, or to the tags of a list of unions.
  void visit_value(const Field& field, const Type& type, Address offset_at, Address tag,
                   const Trail& at) const {
    if (type.kind == Kind::text) {
      if (const std::string_view text = text_at(offset_at); !text.empty())
        visit(field, text, at, static_cast<std::uint32_t>(offset_at - start));
    } else if (type.is_union) {
      for (const Field& member : type.fields) {
        if (tag && member.slot == *tag && may_hold_some(member))
          visit_value(member, *member.type, offset_at, nullptr, at / member.name);
      }
    } else if (type.kind == Kind::table) {
      visit_fields(type, object_at<flatbuffers::Table>(offset_at), at);
    } else {
      visit_items(field, type, object_at<flatbuffers::Vector<uoffset_t>>(offset_at), tag, at);
    }
  }

  void visit_field(const Field& field, const flatbuffers::Table& table, const Trail& at) const {
    const Address offset_at = may_hold_some(field) ? table.GetAddressOf(field.slot) : nullptr;
    if (offset_at)
      visit_value(field, *field.type, offset_at,
                  field.type->holds_unions() ? table.GetAddressOf(tag_slot(field)) : nullptr, at);
  }

  void visit_fields(const Type& type, const flatbuffers::Table& table, const Trail& at) const {
    for (const Field& field : type.fields) visit_field(field, table, at / field.name);
  }

  void visit_items(const Field& field, const Type& type,
                   const flatbuffers::Vector<uoffset_t>& items, Address tags,
                   const Trail& at) const {
    for (uoffset_t index = 0; index < items.size(); ++index) {
      const Address offset_at = items.Data() + std::size_t{index} * sizeof(uoffset_t);
      if (type.kind == Kind::list) {
        visit_value(field, *type.element, offset_at,
                    tags ? target_of(tags) + sizeof(uoffset_t) + index : nullptr, at[index]);
        continue;
      }
      const auto& row = object_at<flatbuffers::Table>(offset_at);
      const std::string id = id_in(row, type.key);
      type.bare ? visit_field(*type.bare, row, at / id) : visit_fields(*type.row, row, at / id);
    }
  }

  Address start;
  const OffsetVisitor& visit;
};

}  // namespace

void for_each_translatable_offset(const Schema& schema, std::string_view buffer,
                                  const OffsetVisitor& visit) {
  const auto* start = reinterpret_cast<Address>(buffer.data());
  OffsetFinder{start, visit}.visit_fields(*schema.root, object_at<flatbuffers::Table>(start), {});
}

}  // namespace rulepack::compiler
