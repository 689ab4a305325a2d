#include "compiler/workspace/prompt.h"

#include "compiler/export/starter.h"
#include "compiler/language/names.h"
#include "compiler/language/permissions.h"
#include "compiler/model/canonical.h"

namespace rulepack::compiler {
namespace {

// A chat's message can be only so long.
constexpr std::size_t most_diagnostics = 50;
constexpr std::size_t most_ids = 300;

std::string diagnostic_in_words(std::size_t number, const Diagnostic& diagnostic,
                                bool names_files) {
  const Location& at = diagnostic.location;
  std::string text = formatted(
      "{}. {}{}{}: {}\n", number, diagnostic.severity == Severity::error ? "Error" : "Warning",
      names_files && !at.file.empty() ? " in " + printable(at.file) : "",
      at.line > 0 ? formatted(" on line {}", at.line) : "", printable(diagnostic.message));
  if (!at.marked.empty())
    text += formatted("   {}\n", printable(trimmed(at.before + at.marked + at.after)));
  return text;
}

class FactFinder {
 public:
  explicit FactFinder(const Baseline& baseline)
      : root_(root_of_mod(baseline.game, baseline.rules, names_)) {}

  // Tells what is valid at the last step of the diagnostic's path that the game has.
  void look_into(const Diagnostic& diagnostic) {
    PathView steps = diagnostic.steps;
    if (!steps.empty() && steps.back().index) steps = parent_of(steps);
    if (steps.empty()) return;
    Position at = root_;
    Path path;
    for (const PathStep& step : steps) {
      const auto inside = at.of_step(step);
      const bool is_last = &step == &steps.back();
      if (inside && is_last && !inside->field->ref.empty())
        tell_ids(*root_.of_step(inside->field->ref), {inside->field->ref});
      if (!inside || is_last) break;
      at = *inside;
      path.push_back(step);
    }
    if (at.type->kind == Kind::collection) tell_ids(at, path);
    if (at.type->kind == Kind::table) tell_fields(at, path);
  }

  std::string facts;

 private:
  void tell_ids(const Position& at, const Path& path) {
    if (!told_.insert(path).second) return;
    const Entries entries = at.old->entries();
    std::vector<std::string> ids;
    for (const auto& [id, entry] : entries) {
      const std::string_view name = display_name_of(entry);
      if (ids.size() < most_ids)
        ids.push_back(name.empty() || folded(name) == folded(id) ? std::string(id)
                                                                 : formatted("{} ({})", id, name));
    }
    if (entries.size() > most_ids)
      ids.push_back(formatted("and {} more", entries.size() - most_ids));
    facts += formatted("\nThe ids in {} are: {}.{}\n", printable(to_text(path)),
                       printable(joined(ids)), may_add(at) ? "" : " A mod cannot add others.");
  }

  void tell_fields(const Position& at, const Path& path) {
    if (!told_.insert(path).second) return;

    facts += formatted(
        "\nThe fields of {} are:\n",
        path.empty() ? "a mod, beside name, author and description," : printable(to_text(path)));
    for (const Field& field : at.type->fields) {
      if (!may_set(at, field) || field.position) continue;
      const Position inside = at.of_field(field);
      const Value& now = *inside.old;
      facts += formatted(
          "- {}: {}{}\n", field.name, describe_field(field, *field.type, inside.bounds),
          now && now.type().is_scalar() ? formatted(" (the game has {})", json_of(now)) : "");
    }
  }

  Names names_;
  Position root_;
  std::set<Path> told_;
};

}  // namespace

std::string prompt_text(std::span<const Diagnostic> diagnostics, const Baseline* baseline) {
  if (diagnostics.empty()) return {};
  std::string text = formatted(
      "My mod{} has the faults below. Please mend them, change nothing else, and reply with the "
      "whole mod.\n\n",
      baseline ? " for " + baseline->schema().game : "");
  const auto shown = diagnostics.first(std::min(diagnostics.size(), most_diagnostics));
  const bool names_files = std::ranges::any_of(shown, [&](const Diagnostic& each) {
    return each.location.file != shown.front().location.file;
  });
  for (std::size_t index = 0; index < shown.size(); ++index)
    text += diagnostic_in_words(index + 1, shown[index], names_files);
  if (shown.size() < diagnostics.size())
    text += formatted("There are {} more.\n", diagnostics.size() - shown.size());
  if (!baseline) return text;
  FactFinder finder(*baseline);
  for (const Diagnostic& diagnostic : shown) finder.look_into(diagnostic);
  return text + finder.facts;
}

}  // namespace rulepack::compiler
