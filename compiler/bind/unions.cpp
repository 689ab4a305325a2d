#include "compiler/bind/unions.h"

namespace rulepack::compiler {
namespace {

constexpr std::string_view tag_suffix = "_type";

const Type* union_in(const Field& field) {
  const Type* type = field.type->kind == Kind::list ? field.type->element : field.type;
  return type->is_union ? type : nullptr;
}

// A tag is a member's name, perhaps after the union's own, or its number.
Node under_tag(const Binding& binding, const Type& type, const Node& tag, const Node& value) {
  std::string_view name = tag.text().substr(tag.text().rfind('.') + 1);
  if (is_one_of(name, {"NONE", "0"})) return value.with({});
  for (const Field& member : type.fields) {
    if (name == std::to_string(member.slot)) name = member.name;
  }
  const Node key = Node(Form::quoted, tag.place(), name).in(tag.syntax());
  return value.with({&binding.tally->members.emplace_back(Member{key, value}), 1});
}

}  // namespace

bool is_union_tag(const Type& table, std::string_view key) {
  const Field* field = key.ends_with(tag_suffix)
                           ? table.field(key.substr(0, key.size() - tag_suffix.size()))
                           : nullptr;
  return field && union_in(*field);
}

std::optional<Node> with_union_tags(const Binding& binding, const Field& field, const Node& object,
                                    const Node& value, const Trail& at) {
  const Type* type = union_in(field);
  const Member* tag = type ? object.member(field.name + std::string(tag_suffix)) : nullptr;
  if (!tag || value.is_null()) return value;
  if (field.type->is_union) return under_tag(binding, *type, tag->value, value);
  if (!value.is_list() || !tag->value.is_list() ||
      tag->value.items().size() != value.items().size()) {
    binding.fault(codes::wrong_count, tag->value, at,
                  compose("{} and {} must be lists of one length", at.name(), tag->key.text()));
    return std::nullopt;
  }
  std::vector<Node> items(value.items().size());
  for (std::size_t i = 0; i < items.size(); ++i)
    items[i] = under_tag(binding, *type, tag->value.items()[i], value.items()[i]);
  return Node(value.place(),
              std::span<const Node>(binding.tally->lists.emplace_back(std::move(items))))
      .in(value.syntax());
}

void choose_member(const Binding& binding, const Type& type, std::vector<Settings>& by_member,
                   const Trail& at) {
  const Field* chosen = nullptr;
  const Setting* best = nullptr;
  for (const Field& member : type.fields) {
    for (const Setting& setting : by_member[member.index]) {
      if (setting.value.is_null() || (best && setting.rank < best->rank)) continue;
      if (best && setting.rank == best->rank && chosen != &member) {
        binding.fault(
            codes::repeated_key, setting.key, at,
            compose("{} can be {} or {}, but not both", at.name(), chosen->name, member.name),
            {.related = {best->key.place(), "the other is named here"}});
      }
      chosen = &member;
      best = &setting;
    }
  }
  for (const Field& member : type.fields) {
    if (chosen && &member != chosen) by_member[member.index].clear();
  }
}

}  // namespace rulepack::compiler
