#include "compiler/bind/unions.h"

namespace rulepack::compiler {
namespace {

Node under_tag(const Binding& binding, const Type& type, const Node& tag, const Node& value) {
  const auto name = member_named_by(type, tag);
  if (!name) return value.with({});
  return binding.with_members(value,
                              {{Node(Form::quoted, tag.place(), *name).in(tag.syntax()), value}});
}

}  // namespace

std::optional<Node> with_union_tags(const Binding& binding, const Field& field, const Node& object,
                                    const Node& value, const Trail& at) {
  const Member* tag = union_tag_of(field, object);
  if (!tag || value.is_null()) return value;
  if (field.type->is_union) return under_tag(binding, *field.type, tag->value, value);
  if (!value.is_list() || !tag->value.is_list() ||
      tag->value.items().size() != value.items().size()) {
    binding.report_at(
        codes::wrong_count, tag->value, at,
        formatted("{} and {} must be lists of one length", at.name(), tag->key.text()));
    return std::nullopt;
  }
  std::vector<Node> items(value.items().size());
  for (std::size_t i = 0; i < items.size(); ++i)
    items[i] = under_tag(binding, *field.type->element, tag->value.items()[i], value.items()[i]);
  return Node(value.place(),
              std::span<const Node>(binding.state->lists.emplace_back(std::move(items))))
      .in(value.syntax());
}

void choose_member(const Binding& binding, const Type& type, GroupedSettings& by_member,
                   const Trail& at) {
  const Field* chosen = nullptr;
  const Setting* best = nullptr;
  for (const Field& member : type.fields) {
    for (const Setting& setting : by_member.of(member.index)) {
      if (setting.value.is_null() || (best && setting.rank < best->rank)) continue;
      if (best && setting.rank == best->rank && chosen != &member) {
        binding.report_at(
            codes::repeated_key, setting.key, at,
            formatted("{} can be {} or {}, but not both", at.name(), chosen->name, member.name),
            {.related = {best->key.place(), "the other is named here"}});
      }
      chosen = &member;
      best = &setting;
    }
  }
  for (const Field& member : type.fields) {
    if (chosen && &member != chosen) by_member.clear(member.index);
  }
}

}  // namespace rulepack::compiler
