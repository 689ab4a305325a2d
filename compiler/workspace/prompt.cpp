#include "compiler/workspace/prompt.h"

#include "compiler/bind/edits.h"
#include "compiler/bind/names.h"
#include "compiler/model/canonical.h"
#include "compiler/write/starter.h"

namespace rulepack::compiler {
namespace {

// A chat's message can be only so long.
constexpr std::size_t most_faults = 50;
constexpr std::size_t most_ids = 300;

std::string fault_in_words(std::size_t number, const Diagnostic& diagnostic, bool names_files) {
  const Location& at = diagnostic.location;
  std::string text = compose(
      "{}. {}{}{}: {}\n", number, diagnostic.severity == Severity::error ? "Error" : "Warning",
      names_files && !at.file.empty() ? " in " + printable(at.file) : "",
      at.line > 0 ? compose(" on line {}", at.line) : "", printable(diagnostic.message));
  if (!at.marked.empty())
    text += compose("   {}\n", printable(trimmed(at.before + at.marked + at.after)));
  return text;
}

class FactFinder {
 public:
  explicit FactFinder(const Baseline& baseline) : baseline_(baseline) {}

  // What is valid at the last part of the diagnostic's path that the game has.
  void look_into(const Diagnostic& diagnostic) {
    std::string_view text = diagnostic.path;
    if (text.ends_with(']') && !text.ends_with("\"]")) text = text.substr(0, text.rfind('['));
    Path path = parse_path(text).value_or(Path());
    if (path.empty()) return;
    const Type& root = *baseline_.schema().root;
    if (const auto slot = slot_at(root, path); slot && slot->field && !slot->field->ref.empty())
      tell_ids({slot->field->ref});
    for (path.pop_back(); !slot_at(root, path);) path.pop_back();
    const Type& type = *slot_at(root, path)->type;
    if (type.kind == Kind::collection) tell_ids(path);
    if (type.kind == Kind::table) tell_fields(path, type);
  }

  std::string facts;

 private:
  void tell_ids(const Path& path) {
    if (!told_.insert(path).second) return;
    const Entries entries = value_at(baseline_.rules, path).entries();
    std::vector<std::string> ids;
    for (const auto& [id, entry] : entries) {
      const std::string_view name = display_name_of(entry);
      if (ids.size() < most_ids)
        ids.push_back(name.empty() || folded(name) == folded(id) ? id
                                                                 : compose("{} ({})", id, name));
    }
    if (entries.size() > most_ids) ids.push_back(compose("and {} more", entries.size() - most_ids));
    facts +=
        compose("\nThe ids in {} are: {}.{}\n", printable(to_text(path)), printable(joined(ids)),
                policy_at(path) == ModPolicy::edit ? " A mod cannot add others." : "");
  }

  void tell_fields(const Path& path, const Type& type) {
    if (!told_.insert(path).second) return;
    const Value& table = value_at(baseline_.rules, path);
    facts += compose(
        "\nThe fields of {} are:\n",
        path.empty() ? "a mod, beside name, author and description," : printable(to_text(path)));
    for (const Field& field : type.fields) {
      if (field.fixed || field.position || (table && !is_available(field, table, policy_at(path))))
        continue;
      const Value& now = table.find(field.name);
      facts +=
          compose("- {}: {}{}\n", field.name,
                  describe_field(field, *field.type,
                                 table ? baseline_.game.rules->bounds(field, table) : field.bounds),
                  now && now.type().is_scalar() ? compose(" (the game has {})", json_of(now)) : "");
    }
  }

  Policy policy_at(Path path) const {
    for (; !path.empty(); path.pop_back()) {
      const auto slot = slot_at(*baseline_.schema().root, path);
      if (slot && slot->type->kind == Kind::collection) return slot->field->mods;
    }
    return std::nullopt;
  }

  const Baseline& baseline_;
  std::set<Path> told_;
};

}  // namespace

std::string prompt_text(std::span<const Diagnostic> diagnostics, const Baseline* baseline) {
  if (diagnostics.empty()) return {};
  std::string text = compose(
      "My mod{} has the faults below. Please mend them, change nothing else, and reply with the "
      "whole mod.\n\n",
      baseline ? " for " + baseline->schema().game : "");
  const auto shown = diagnostics.first(std::min(diagnostics.size(), most_faults));
  const bool names_files = std::ranges::any_of(shown, [&](const Diagnostic& each) {
    return each.location.file != shown.front().location.file;
  });
  for (std::size_t index = 0; index < shown.size(); ++index)
    text += fault_in_words(index + 1, shown[index], names_files);
  if (shown.size() < diagnostics.size())
    text += compose("There are {} more.\n", diagnostics.size() - shown.size());
  if (!baseline) return text;
  FactFinder finder(*baseline);
  for (const Diagnostic& diagnostic : shown) finder.look_into(diagnostic);
  return text + finder.facts;
}

}  // namespace rulepack::compiler
