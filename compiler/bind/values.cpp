#include "compiler/bind/values.h"

#include <unordered_map>

#include "compiler/merge/positions.h"
#include "compiler/model/canonical.h"

namespace rulepack::compiler {
namespace {

bool is_same(const Node& a, const Node& b) {
  const bool is_scalar = !a.is_list() && !a.is_object();
  return is_scalar ? a.form() == b.form() && a.text() == b.text()
                   : a.place().offset == b.place().offset;
}

void check_items(const Binding& binding, const Field& field, const Node& list,
                 std::span<const Value> items, const Trail& at) {
  const std::size_t count = list.items().size();
  if (count < field.min_items || count > field.max_items) {
    const std::string limit = field.min_items == field.max_items
                                  ? compose("exactly {}", field.min_items)
                              : count < field.min_items ? compose("at least {}", field.min_items)
                                                        : compose("at most {}", field.max_items);
    binding.fault(codes::wrong_count, list, at,
                  compose("{} has {}, but must have {}", at.name(), counted(count, "item"), limit));
  }
  if (!field.unique) return;
  std::unordered_map<std::string, Place> seen;
  for (std::size_t i = 0; i < items.size(); ++i) {
    const auto [first, is_new] = seen.emplace(json_of(items[i]), items[i].place());
    if (is_new || !items[i]) continue;
    binding.fault(codes::repeated_item, list.items()[i], at[i],
                  compose("{} is in {} twice", describe(list.items()[i]), at.name()),
                  {.related = {first->second, "it is first here"}});
  }
}

Value bind_list(const Binding& binding, const Target& target, const Node& list, const Trail& at) {
  if (!list.is_list()) {
    refuse_form(binding, list, at, "a list, in [ ]");
    return {};
  }
  std::vector<Value> items;
  items.reserve(list.items().size());
  for (const Node& item : list.items()) {
    const Setting setting{item, item};
    items.push_back(bind_value(binding, {target.field, *target.type.element, absent_value}, nullptr,
                               {&setting, 1}, at[items.size()]));
  }
  check_items(binding, target.field, list, items, at);
  // Dropping only the faulty ones would shift the paths of the rest.
  if (!std::ranges::all_of(items, [](const Value& item) { return static_cast<bool>(item); }))
    return {};
  return Value::of_items(target.type, std::move(items), binding.written_at(list));
}

Value bind_table(const Binding& binding, const Target& target, const Type* collection,
                 std::span<const Setting> settings, const Trail& at) {
  const Type& type = target.type;
  const Setting& main = *std::ranges::max_element(settings, {}, &Setting::rank);
  const std::size_t errors = binding.report.error_count();
  const std::vector<Settings> by_field = settings_by_field(binding, type, collection, settings, at);
  // A misspelt key is the likely reason for a missing field.
  const bool keys_are_sound = binding.report.error_count() == errors;

  std::vector<Value> values = type.blank_fields();
  for (const Field& field : type.fields) {
    const Settings& own = by_field[field.index];
    const Value& old = target.old ? target.old.fields()[field.index] : absent_value;
    const Trail inside = at / field.name;
    if (field.fixed && target.old) values[field.index] = old;
    if (refuse_fixed(binding, field, own, inside)) continue;
    const bool unset =
        own.empty() ||
        (std::ranges::max_element(own, {}, &Setting::rank)->value.is_null() && !is_needed(field));
    if (!unset) {
      if (Value value = bind_value(binding, {field, *field.type, old}, nullptr, own, inside))
        values[field.index] = std::move(value);
    } else if (is_needed(field) && keys_are_sound && !(field.fixed && target.old)) {
      binding.report.add(codes::missing_field,
                         main.key.is_object() ? start_of(main.key.place()) : main.key.place(),
                         inside.text(), compose("{} needs the field {}", at.name(), field.name));
    }
  }
  return Value::of_fields(type, std::move(values), binding.written_at(main.key));
}

Value bind_collection(const Binding& binding, const Target& target,
                      std::span<const Setting> settings, const Trail& at) {
  const Type& type = target.type;
  Positions positions(type, {});
  std::vector<Entry> entries;
  for (const auto& [id, own] : settings_by_entry(binding, absent_value, true, settings, at)) {
    Value value =
        bind_value(binding, {entry_field(target.field), *type.element, target.old.find(id)}, &type,
                   own, at / id);
    if (value) entries.push_back({std::string(id), positions.assign(std::move(value), {})});
  }
  std::ranges::sort(entries, {}, &Entry::id);
  return Value::of_entries(type, std::move(entries), binding.written_at(settings.front().key));
}

}  // namespace

Value bind_value(const Binding& binding, const Target& target, const Type* collection,
                 std::span<const Setting> settings, const Trail& at) {
  switch (target.type.kind) {
    case Kind::table: return bind_table(binding, target, collection, settings, at);
    case Kind::collection: return bind_collection(binding, target, settings, at);
    case Kind::list: return bind_list(binding, target, winner_of(binding, settings, at).value, at);
    default: return bind_scalar(binding, target, winner_of(binding, settings, at).value, at);
  }
}

const Setting& winner_of(const Binding& binding, std::span<const Setting> settings,
                         const Trail& at) {
  const Setting& winner = *std::ranges::max_element(settings, {}, &Setting::rank);
  for (const Setting& rival : settings) {
    if (rival.rank != winner.rank || is_same(rival.value, winner.value)) continue;
    binding.fault(codes::repeated_key, rival.key, at,
                  compose("{} is set twice, and neither beats the other; keep one", at.name()),
                  {.related = {winner.key.place(), "it is also set here"}});
  }
  return winner;
}

bool refuse_fixed(const Binding& binding, const Field& field, std::span<const Setting> settings,
                  const Trail& at) {
  if (!field.fixed || !binding.is_mod()) return false;
  for (const Setting& setting : settings) {
    binding.fault(codes::fixed_field, setting.key, at,
                  compose("{} is fixed by the game, so a mod cannot set it", at.name()));
  }
  return !settings.empty();
}

bool is_needed(const Field& field) {
  const bool default_is_out =
      field.type->is_number() && field.fallback && !field.bounds.contains(field.fallback.number());
  return field.required || (field.type->kind == Kind::list && field.min_items > 0) ||
         (default_is_out && !field.position);
}

Value bind_rules(const Binding& binding, const Type& root, const Node& rules) {
  const Setting setting{rules, rules};
  return bind_table(binding, {Field(), root, absent_value}, nullptr, {&setting, 1}, {});
}

}  // namespace rulepack::compiler
