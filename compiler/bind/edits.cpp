#include "compiler/bind/edits.h"

#include "compiler/bind/values.h"
#include "compiler/merge/positions.h"

namespace rulepack::compiler {
namespace {

// The policy of the nearest collection. Outside any, every field can be set and none removed.
using Policy = std::optional<ModPolicy>;

bool may_remove(Policy policy) {
  return policy && *policy != ModPolicy::edit;
}

class EditMaker {
 public:
  explicit EditMaker(const Binding& binding) : binding_(binding) {}

  void change_table(const Value& old, const Type* collection, std::span<const Setting> settings,
                    const Trail& at, Policy policy) {
    std::vector<Settings> by_field =
        settings_by_field(binding_, old.type(), collection, settings, at);
    for (const Field& field : old.type().fields) {
      Settings& own = by_field[field.index];
      if (own.empty()) continue;
      const Trail inside = at / field.name;
      const Value& was = old.fields()[field.index];
      const bool lacks_it = !was && !field.type->is_container();
      if (lacks_it) std::erase_if(own, [](const Setting& setting) { return setting.through_all; });
      if (own.empty() || refuse_fixed(binding_, field, own, inside)) continue;
      if (lacks_it && policy == ModPolicy::edit) {
        refuse_lacking(old, own, at, field);
      } else if (removes(own, inside)) {
        remove_field(field, own, inside, policy);
      } else {
        change({field, *field.type, was, binding_.game.rules->bounds(field, old)}, nullptr, own,
               inside, policy);
      }
    }
  }

  std::vector<Edit> take() { return std::move(edits_); }

 private:
  void change(const Target& target, const Type* collection, const Settings& settings,
              const Trail& at, Policy policy) {
    if (target.type.kind == Kind::collection) return change_collection(target, settings, at);
    if (target.type.kind == Kind::table && target.old)
      return change_table(target.old, collection, settings, at, policy);
    if (Value value = bind_value(binding_, target, collection, settings, at)) {
      const Node& winner = std::ranges::max_element(settings, {}, &Setting::rank)->value;
      edits_.push_back({at.path(), std::move(value),
                        is_relative(target.type, winner) ? Operation::adjust : Operation::set});
    }
  }

  void change_collection(const Target& target, const Settings& settings, const Trail& at) {
    const Type& type = target.type;
    const ModPolicy policy = target.field.mods;
    Positions positions(type, target.old);
    for (auto& [id, own] :
         settings_by_entry(binding_, target.old, policy != ModPolicy::edit, settings, at)) {
      const Trail inside = at / id;
      const Target entry{entry_field(target.field), *type.element, target.old.find(id)};
      if (type.bare && refuse_fixed(binding_, *type.bare, own, inside)) continue;
      if (removes(own, inside)) {
        remove({}, own.front(), inside, may_remove(policy));
      } else if (entry.old && (policy != ModPolicy::replace || !is_named_alone(own))) {
        change(entry, &type, own, inside, policy);
      } else if (Value value = bind_value(binding_, entry, &type, own, inside)) {
        edits_.push_back({inside.path(), positions.assign(std::move(value), entry.old)});
      }
    }
  }

  // `all` and lists adjust their entries even where naming one would replace it.
  static bool is_named_alone(const Settings& settings) {
    return std::ranges::find(settings, Reach::alone, &Setting::reach) != settings.end();
  }

  // Whether a null wins. If so only it is left, and otherwise the nulls are gone.
  bool removes(Settings& settings, const Trail& at) const {
    const auto is_null = [](const Setting& setting) { return setting.value.is_null(); };
    if (std::ranges::none_of(settings, is_null)) return false;
    const Setting winner = winner_of(binding_, settings, at);
    std::erase_if(settings, is_null);
    if (is_null(winner)) settings = {winner};
    return is_null(winner);
  }

  void remove_field(const Field& field, const Settings& settings, const Trail& at, Policy policy) {
    remove(field.fallback, settings.front(), at,
           may_remove(policy) && !is_needed(field) && !field.position);
  }

  void remove(const Value& fallback, const Setting& setting, const Trail& at, bool allowed) {
    if (allowed)
      return edits_.push_back(
          {at.path(), fallback.by(binding_.written_at(setting.value)), Operation::remove});
    binding_.fault(
        codes::cannot_remove, setting.value, at,
        compose("{} is null, but a mod cannot remove it; to keep it as it is, leave it out",
                at.name()));
  }

  void refuse_lacking(const Value& table, const Settings& settings, const Trail& at,
                      const Field& field) const {
    std::vector<std::string> present;
    for (const Field& each : table.type().fields) {
      if (table.fields()[each.index] && !each.fixed) present.push_back(each.name);
    }
    const std::string others = present.empty() || present.size() > 16
                                   ? ""
                                   : compose("; it has {}", joined(present, " and "));
    binding_.report.add(
        codes::field_not_available, settings.front().key.place(), (at / field.name).text(),
        compose("{} has no {}, and a mod cannot give it one{}", at.name(), field.name, others));
  }

  const Binding& binding_;
  std::vector<Edit> edits_;
};

}  // namespace

std::vector<Edit> edits_of(const Binding& binding, const Node& body) {
  EditMaker maker(binding);
  const Setting setting{body, body};
  maker.change_table(binding.earlier->rules, nullptr, {&setting, 1}, {}, std::nullopt);
  return maker.take();
}

}  // namespace rulepack::compiler
