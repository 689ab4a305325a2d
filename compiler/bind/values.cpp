#include "compiler/bind/values.h"

#include "compiler/bind/collections.h"
#include "compiler/bind/json_values.h"
#include "compiler/bind/lists.h"
#include "compiler/model/canonical.h"

namespace rulepack::compiler {
namespace {

// Two lists of keys in one file may agree on a value. Two files may not both set one.
bool agree(const Node& a, const Node& b) {
  const bool is_scalar = !a.is_list() && !a.is_object();
  return a.place().file == b.place().file &&
         (is_scalar ? a.form() == b.form() && a.text() == b.text()
                    : a.place().offset == b.place().offset);
}

void refuse_missing(const Binding& binding, const Field& field, const Node& key, const Trail& at,
                    std::string_view likely_meant = {}) {
  binding.report.add(codes::missing_field, key.is_object() ? start_of(key.place()) : key.place(),
                     (at / field.name).path(),
                     formatted("{} {} the field {}{}", at.name(),
                               likely_meant.empty() ? "needs" : "is a new entry, and needs",
                               field.name, did_you_mean(likely_meant)),
                     respelling(key, std::string(likely_meant)));
}

// In YAML, `icon:` is null too, and programs write it so. It is more likely a slip in a mod, or
// where it would become a default, or where a # has made a comment of the value.
bool is_like_null(const Binding& binding, const Field& field, const Node& node) {
  return node.is_null() ||
         (node.form() == Form::empty && binding.takes_gaps() && field.type->kind != Kind::table &&
          !field.default_value && is_left_blank(node));
}

Value bind_table(const Binding& binding, const Position& position,
                 std::span<const Setting> settings, const Trail& at,
                 std::string_view likely_meant) {
  const Type& type = *position.type;
  const Setting& main = *std::ranges::max_element(settings, {}, &Setting::rank);
  const std::size_t errors = binding.report.error_count();
  const GroupedSettings by_field = settings_by_field(binding, position, settings, at);
  // A misspelt key is the likely reason for a missing field.
  const bool keys_are_valid = binding.report.error_count() == errors;

  std::vector<Value> values = type.blank_fields();
  for (const Field& field : type.fields) {
    const std::span<const Setting> own = by_field.of(field.index);
    const Value& old = *position.old ? position.old->fields()[field.index] : absent_value;
    const Trail inside = at / field.name;
    if (field.fixed && *position.old) values[field.index] = old;
    if (refuse_fixed(binding, position, field, own, inside)) continue;
    const Node* winner =
        own.empty() ? nullptr : &std::ranges::max_element(own, {}, &Setting::rank)->value;
    if (winner && (!is_like_null(binding, field, *winner) || is_needed(field))) {
      if (Value value = bind_value(binding, position.of_field(field), own, inside))
        values[field.index] = value;
    } else if (winner) {
      values[field.index] =
          field.default_value.by({winner->place(), binding.origin, !field.position});
      // In a mod, null is how to ask for the default.
      if (!binding.is_mod() && field.type->is_number() && field.default_value.is_true()) {
        binding.report_at(codes::doubtful_value, *winner, inside,
                          formatted("{} is null, so it takes its default of {}", inside.name(),
                                    json_of(field.default_value)));
      }
    } else if (is_needed(field) && keys_are_valid && !(field.fixed && *position.old) &&
               !binding.in_template) {
      refuse_missing(binding, field, main.key, at, likely_meant);
    }
  }
  Value table = binding.arena.table(type, values, binding.written_at(main.key));
  if (type.is_union && position.field->required && position.field->type == &type &&
      keys_are_valid && table.is_empty_container())
    binding.report_at(codes::missing_field, main.key, at,
                      formatted("{} needs one of its members", at.name()));
  return table;
}

}  // namespace

Value bind_value(const Binding& binding, const Position& position,
                 std::span<const Setting> settings, const Trail& at,
                 std::string_view likely_meant) {
  switch (position.type->kind) {
    case Kind::table: return bind_table(binding, position, settings, at, likely_meant);
    case Kind::collection: return bind_collection(binding, position, settings, at);
    case Kind::list: return bind_list(binding, position, settings, at);
    default: break;
  }
  const Node& node = winner_of(binding, settings, at).value;
  return position.type->is_json ? bind_json(binding, position, node, at)
                                : bind_scalar(binding, position, node, at);
}

const Setting& winner_of(const Binding& binding, std::span<const Setting> settings,
                         const Trail& at) {
  const Setting& winner = *std::ranges::max_element(settings, {}, &Setting::rank);
  for (const Setting& rival : settings) {
    if (rival.rank != winner.rank || agree(rival.value, winner.value)) continue;
    binding.report_at(
        codes::repeated_key, rival.key, at,
        formatted("{} is set twice, and neither beats the other; keep one", at.name()),
        {.related = {winner.key.place(), "it is also set here"}});
  }
  return winner;
}

bool refuse_fixed(const Binding& binding, const Position& owner, const Field& field,
                  std::span<const Setting> settings, const Trail& at) {
  if (!is_fixed(owner, field)) return false;
  for (const Setting& setting : settings) {
    binding.report_at(codes::fixed_field, setting.key, at,
                      formatted("{} is fixed by the game, so a mod cannot set it", at.name()));
  }
  return !settings.empty();
}

void check_complete(const Binding& binding, const Value& copy, const Node& key, const Trail& at) {
  for (std::size_t i = 0; i < copy.items().size(); ++i)
    check_complete(binding, copy.items()[i], key, at[i]);
  for (const Entry& entry : copy.entries())
    check_complete(binding, entry.value, key, at / entry.id);
  if (copy.kind() != Kind::table) return;
  for (const Field& field : copy.type().fields) {
    const Value& value = copy.fields()[field.index];
    const bool is_lacking =
        !value || (field.type->is_number() && !field.type->allows(field.bounds, value.number())) ||
        (value.kind() == Kind::list && value.items().size() < field.min_items);
    if (is_needed(field) && is_lacking) refuse_missing(binding, field, key, at);
    if (!field.type->is_scalar()) check_complete(binding, value, key, at / field.name);
  }
}

Value bind_rules(const Binding& binding, const Type& root, const Node& rules) {
  const Setting setting{rules, rules};
  return bind_rules(binding, root, std::span(&setting, 1));
}

Value bind_rules(const Binding& binding, const Type& root, std::span<const Setting> parts) {
  Value value = bind_value(binding, binding.position_of(root), parts, {});
  report_misses(binding);
  return value;
}

}  // namespace rulepack::compiler
