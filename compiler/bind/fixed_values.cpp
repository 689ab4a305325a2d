#include "compiler/bind/fixed_values.h"

namespace rulepack::compiler {
namespace {

// Tells whether a fixed value inside `old` differs in `now`, and if so adds the steps to it.
bool find_fixed_change(const Value& old, const Value& now, Path& path) {
  const auto is_inside = [&](std::string_view step, const Value& was, const Value& is) {
    if (was.kind() != Kind::table && was.kind() != Kind::collection) return false;
    path.emplace_back(step);
    if (find_fixed_change(was, is, path)) return true;
    path.pop_back();
    return false;
  };
  if (old.shares(now)) return false;
  for (const Entry& entry : now.entries()) {
    if (is_inside(entry.id, old.find(entry.id), entry.value)) return true;
  }
  for (const Field& field :
       old.kind() == Kind::table ? old.type().fields : std::span<const Field>()) {
    const Value& was = old.fields()[field.index];
    const Value& is = now ? now.fields()[field.index] : field.default_value;
    if (field.fixed && was != is) {
      path.emplace_back(field.name);
      return true;
    }
    if (is_inside(field.name, was, is)) return true;
  }
  return false;
}

}  // namespace

Value with_fixed_values_of(const Value& old, Value copy, Arena& arena) {
  if (old.kind() != Kind::table || !copy) return copy;
  for (const Field& field : old.type().fields) {
    const Value& was = old.fields()[field.index];
    const Value own = copy.fields()[field.index];
    const Value kept = field.fixed ? was : with_fixed_values_of(was, own, arena);
    if (!kept.shares(own)) copy = arena.with(copy, field.name, kept);
  }
  return copy;
}

void refuse_fixed_changes(const Binding& binding, const Value& before, std::span<const Edit> edits,
                          std::size_t depth) {
  for (const Edit& edit : binding.is_mod() ? edits : std::span<const Edit>()) {
    const PathView steps = PathView(edit.path).subspan(depth);
    if (steps.empty() || (edit.value && edit.value.kind() != Kind::table)) continue;
    if (!edit.value && value_at(before, parent_of(steps)).kind() == Kind::collection) continue;
    Path path = edit.path;
    if (!find_fixed_change(value_at(before, steps), edit.value, path)) continue;
    std::string message = formatted(
        "this would lose or change {}, which is fixed by the game; edit what lies around it, "
        "rather than remove, replace or switch that",
        to_text(path));
    binding.report.add_once(codes::fixed_field, edit.value.place(), std::move(path),
                            std::move(message));
  }
}

}  // namespace rulepack::compiler
