#include "compiler/language/position.h"

namespace rulepack::compiler {
namespace {

// A collection brings its own policy. A baseline is free to write any entries.
void take_own_policy(Position& position) {
  if (position.type->kind == Kind::collection)
    position.policy = position.is_in_mod() ? position.field->mods : ModPolicy::extend;
}

}  // namespace

Position Position::of_field(const Field& inner) const {
  Position next{game, names, inner.type, &absent_value, &inner, inner.bounds, policy};
  if (*old) {
    next.old = &old->fields()[inner.index];
    next.finished = *finished ? &finished->fields()[inner.index] : next.old;
    next.bounds = game->rules->bounds(inner, *old);
  }
  if (field == &no_field) next.default_mode = default_mode;
  take_own_policy(next);
  return next;
}

Position Position::of_entry(const Value& entry, const Value& finished_entry) const {
  const Field& inner = type->bare ? *type->bare : *field;
  Position next{game,   names,  type->element,
                &entry, &inner, inner.bounds,
                policy, type,   scope::entry | scope::extensible_entry};
  next.finished = finished_entry ? &finished_entry : &entry;
  if (field->is_in_root) next.scopes |= scope::root_entry;
  take_own_policy(next);
  return next;
}

Position Position::of_choice() const {
  Position next = of_entry();
  next.scopes = (next.scopes & ~scope::root_entry) | scope::choice;
  return next;
}

Position Position::of_item() const {
  return {game, names, type->element, &absent_value, field, field->bounds, ModPolicy::extend};
}

std::optional<Position> Position::of_step(const PathStep& step) const {
  if (step.index) return type->kind == Kind::list ? std::optional(of_item()) : std::nullopt;
  if (type->kind == Kind::collection)
    return of_entry(old->find(step.key), finished->find(step.key));
  const Field* inner = type->field(step.key);
  return inner ? std::optional(of_field(*inner)) : std::nullopt;
}

Position Position::emptied() const {
  Position empty = *this;
  empty.old = empty.finished = &absent_value;
  empty.policy = ModPolicy::extend;
  return empty;
}

Position root_of_mod(const Game& game, const Value& rules, Names& names) {
  return {&game, &names, &rules.type(), &rules};
}

}  // namespace rulepack::compiler
