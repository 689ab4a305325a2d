#include "compiler/bind/directives.h"

#include "compiler/bind/key_faults.h"
#include "compiler/bind/keys.h"
#include "compiler/bind/scalars.h"

namespace rulepack::compiler {

Mode read_mode(const Binding& binding, const Node& value, const Trail& at) {
  const auto* found = std::ranges::find(mode_names, folded(value.text()));
  if (found == mode_names.end()) {
    const std::string nearest = binding.report.speller().nearest(value.text(), mode_names);
    binding.fault(codes::bad_mode, value, at,
                  compose("$mode is {}, but must be new, edit, optional or replace{}",
                          describe(value), did_you_mean(nearest)),
                  respelling(value, nearest));
  }
  return static_cast<Mode>(found - mode_names.begin());
}

Directives read_directives(const Binding& binding, const Type& element, const Node& entry,
                           const Trail& at) {
  static const Type flag = scalar_of_kind(Kind::boolean);
  Directives directives;
  if (element.kind == Kind::collection) return directives;  // Among ids, a $ key is an id.
  for (const Member& member : entry.members()) {
    const std::string_view key = member.key.text();
    if (!key.starts_with('$') || std::ranges::count(entry_directives, key) == 0) continue;
    const Trail inside = at / key;
    binding.warn_unless_plain(member.key, inside);
    if (const Member* last = entry.member(key); last != &member) {
      refuse_repeat(binding, last->key, member.key, inside);
    } else if (key == "$mode") {
      directives.mode = read_mode(binding, member.value, inside);
    } else if (element.kind != Kind::table) {
      binding.fault(codes::bad_copy, member.key, inside,
                    compose("{} is a single value, so it has no fields to copy", at.name()));
    } else if (key == "$template") {
      directives.is_template =
          bind_scalar(binding, {Field(), flag, absent_value}, member.value, inside).is_true();
    } else if (member.value.is_text() || member.value.form() == Form::number) {
      directives.from = &member.value;
    } else {
      refuse_form(binding, member.value, inside, "the id of the entry to copy");
    }
  }
  return directives;
}

bool builds_on_old(const Type& type, const Node& node) {
  if (type.kind == Kind::list) return node.is_object();
  if (type.is_number()) return is_relative(type, node);
  return std::ranges::any_of(node.members(), [&](const Member& member) {
    if (type.kind == Kind::collection) {
      const bool is_copy = type.element->kind == Kind::table && member.value.member("$from");
      return !is_copy && builds_on_old(*type.element, member.value);
    }
    if (const Field* field = field_named(type, member.key.text()))
      return builds_on_old(*field->type, member.value);
    const std::vector<const Field*> homes = sub_tables_with(type, member.key.text());
    return homes.size() == 1 && builds_on_old(*homes.front()->type, node.with({&member, 1}));
  });
}

}  // namespace rulepack::compiler
