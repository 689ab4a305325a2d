#include "compiler/bind/edits.h"

#include "compiler/bind/collections.h"
#include "compiler/bind/lists.h"
#include "compiler/bind/values.h"

namespace rulepack::compiler {
namespace {

void refuse_lacking(const Binding& binding, const Value& table, const Field& field, const Node& key,
                    const Trail& at) {
  std::vector<std::string> present;
  for (const Field& each : table.type().fields) {
    if (table.fields()[each.index] && !each.fixed) present.push_back(each.name);
  }
  const std::string others = present.empty() || present.size() > 16
                                 ? ""
                                 : compose("; it has {}", joined(present, " and "));
  binding.report.add(
      codes::field_not_available, key.place(), (at / field.name).text(),
      compose("{} has no {}, and a mod cannot give it one{}", at.name(), field.name, others));
}

void edit_table(const Binding& binding, const Value& old, const Type* collection,
                std::span<const Setting> settings, const Trail& at, Policy policy,
                std::vector<Edit>& edits) {
  std::vector<Settings> by_field = settings_by_field(binding, old.type(), collection, settings, at);
  for (const Field& field : old.type().fields) {
    Settings& own = by_field[field.index];
    if (own.empty()) continue;
    const Trail inside = at / field.name;
    const Value& was = old.fields()[field.index];
    const bool lacks_it = !was && !field.type->is_container();
    if (lacks_it) std::erase_if(own, [](const Setting& setting) { return setting.through_all; });
    if (own.empty() || refuse_fixed(binding, field, own, inside)) continue;
    if (old.type().is_union && lacks_it) {
      // Another member replaces the value whole.
      if (Value value =
              bind_value(binding, {Field(), old.type(), absent_value}, nullptr, settings, at);
          !value.is_empty_container())
        edits.push_back({at.path(), std::move(value)});
      return;
    }
    if (!is_available(field, old, policy)) {
      refuse_lacking(binding, old, field, own.front().key, at);
    } else if (removes(binding, *field.type, own, inside)) {
      const bool is_allowed =
          policy && policy != ModPolicy::edit && !is_needed(field) && !field.position;
      remove_value(binding, field.fallback, own.front(), inside, is_allowed, edits);
    } else {
      edit_value(binding, {field, *field.type, was, binding.game.rules->bounds(field, old)},
                 nullptr, own, inside, policy, edits);
    }
  }
}

}  // namespace

bool is_available(const Field& field, const Value& table, Policy policy) {
  return policy != ModPolicy::edit || table.fields()[field.index] || field.type->is_container();
}

void edit_value(const Binding& binding, const Target& target, const Type* collection,
                std::span<const Setting> settings, const Trail& at, Policy policy,
                std::vector<Edit>& edits) {
  if (target.type.kind == Kind::collection)
    return edit_collection(binding, target, settings, at, edits);
  if (target.type.kind == Kind::list) return edit_list(binding, target, settings, at, edits);
  if (target.type.kind == Kind::table && target.old)
    return edit_table(binding, target.old, collection, settings, at, policy, edits);
  if (Value value = bind_value(binding, target, collection, settings, at)) {
    const Node& winner = std::ranges::max_element(settings, {}, &Setting::rank)->value;
    edits.push_back({at.path(), std::move(value),
                     is_relative(target.type, winner) ? Operation::adjust : Operation::set});
  }
}

bool removes(const Binding& binding, const Type& type, Settings& settings, const Trail& at) {
  const auto is_null = [](const Setting& setting) { return setting.value.is_null(); };
  if (std::ranges::none_of(settings, is_null)) return false;
  const Setting winner = winner_of(binding, settings, at);
  if (type.kind != Kind::list) std::erase_if(settings, is_null);
  if (is_null(winner)) settings = {winner};
  return is_null(winner);
}

void remove_value(const Binding& binding, const Value& fallback, const Setting& null,
                  const Trail& at, bool is_allowed, std::vector<Edit>& edits) {
  if (is_allowed)
    return edits.push_back(
        {at.path(), fallback.by(binding.written_at(null.value)), Operation::remove});
  binding.fault(codes::cannot_remove, null.value, at,
                compose("{} is null, but a mod cannot remove it; to keep it as it is, leave it out",
                        at.name()));
}

}  // namespace rulepack::compiler
