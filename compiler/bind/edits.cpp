#include "compiler/bind/edits.h"

#include "compiler/bind/collections.h"
#include "compiler/bind/lists.h"
#include "compiler/bind/values.h"

namespace rulepack::compiler {
namespace {

void refuse_unavailable(const Binding& binding, const Position& table, const Field& field,
                        const Node& key, const Trail& at) {
  std::vector<std::string> present;
  for (const Field& each : table.type->fields) {
    if (table.old->fields()[each.index] && may_set(table, each)) present.push_back(each.name);
  }
  const std::string others = present.empty() || present.size() > 16
                                 ? ""
                                 : formatted("; it has {}", joined(present, " and "));
  binding.report.add(
      codes::field_not_available, key.place(), (at / field.name).path(),
      formatted("{} has no {}, and a mod cannot give it one{}", at.name(), field.name, others));
}

// As in `y: {food: null}`, which has nothing to do if there is no `y`. By contrast, `y: {}` makes
// one.
bool has_only_nulls(const Node& node) {
  return node.is_null() || (!node.members().empty() &&
                            std::ranges::all_of(node.members(), has_only_nulls, &Member::value));
}

void edit_table(const Binding& binding, const Position& table, std::span<const Setting> settings,
                const Trail& at, std::vector<Edit>& edits) {
  GroupedSettings by_field = settings_by_field(binding, table, settings, at);
  for (const Field& field : table.type->fields) {
    Settings own = by_field.of(field.index);
    if (own.empty()) continue;
    const Trail inside = at / field.name;
    const Position position = table.of_field(field);
    const bool lacks_it = !*position.old && !field.type->is_container();
    if (lacks_it) drop_settings(own, [](const Setting& setting) { return setting.through_all; });
    if (field.type->is_number() && binding.game.rules->is_unset(field, *position.finished)) {
      drop_settings(own, [&](const Setting& setting) {
        return setting.through_all && is_relative(*field.type, setting.value);
      });
    }
    if (own.empty() || refuse_fixed(binding, table, field, own, inside)) continue;
    // To name a member of a union is to choose it, whatever stands inside.
    const bool is_plain_table =
        field.type->kind == Kind::table && !field.type->is_union && !table.type->is_union;
    if (lacks_it && is_plain_table && is_available(table, field) &&
        std::ranges::all_of(own, [](const Setting& each) {
          return each.value.is_object() && has_only_nulls(each.value);
        })) {
      // The table is bound only for its keys, and need not be complete.
      Binding lenient = binding;
      lenient.in_template = true;
      bind_value(lenient, position, own, inside);
      continue;
    }
    if (table.type->is_union && lacks_it) {
      // Another member replaces the value whole.
      if (Value value = bind_value(binding, binding.position_of(*table.type), settings, at);
          !value.is_empty_container())
        edits.push_back({at.path(), value});
      return;
    }
    if (!is_available(table, field)) {
      refuse_unavailable(binding, table, field, own.front().key, at);
    } else if (removes(binding, *field.type, own, inside)) {
      remove_value(binding, field.default_value, own.front(), inside, may_erase(table, field),
                   edits);
    } else {
      edit_value(binding, position, own, inside, edits);
    }
  }
}

}  // namespace

void edit_value(const Binding& binding, const Position& position, std::span<const Setting> settings,
                const Trail& at, std::vector<Edit>& edits) {
  const Kind kind = position.type->kind;
  if (kind == Kind::collection) return edit_collection(binding, position, settings, at, edits);
  if (kind == Kind::list) return edit_list(binding, position, settings, at, edits);
  if (kind == Kind::table && *position.old)
    return edit_table(binding, position, settings, at, edits);
  if (Value value = bind_value(binding, position, settings, at)) {
    const Node& winner = std::ranges::max_element(settings, {}, &Setting::rank)->value;
    edits.push_back(
        {at.path(), value, is_relative(*position.type, winner) ? EditKind::adjust : EditKind::set});
  }
}

bool removes(const Binding& binding, const Type& type, Settings& settings, const Trail& at) {
  const auto is_null = [](const Setting& setting) { return setting.value.is_null(); };
  if (std::ranges::none_of(settings, is_null)) return false;
  const Setting winner = winner_of(binding, settings, at);
  if (is_null(winner)) {
    settings = settings.first(1);
    settings.front() = winner;
  } else if (type.kind != Kind::list) {
    drop_settings(settings, is_null);
  }
  return is_null(winner);
}

void remove_value(const Binding& binding, const Value& remainder, const Setting& null,
                  const Trail& at, bool is_allowed, std::vector<Edit>& edits) {
  if (is_allowed)
    return edits.push_back(
        {at.path(), remainder.by(binding.written_at(null.value)), EditKind::erase});
  binding.report_at(
      codes::cannot_remove, null.value, at,
      formatted("{} is null, but a mod cannot remove it; to keep it as it is, leave it out",
                at.name()));
}

}  // namespace rulepack::compiler
