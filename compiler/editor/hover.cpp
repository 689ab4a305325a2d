#include "compiler/bind/names.h"
#include "compiler/editor/assist.h"
#include "compiler/model/canonical.h"
#include "compiler/write/starter.h"

namespace rulepack::compiler {
namespace {

std::string shown(const Value& value) {
  constexpr std::size_t most = 200;
  if (!value) return "not set";
  const std::string json = json_of(value);
  return count_code_points(json) <= most ? json : compose("{}…", first_code_points(json, most));
}

// In a sentence such as "Gain a free [Library]", the innermost bracket's text. Otherwise all of it.
std::string_view name_at(std::string_view text, std::size_t cursor) {
  const std::size_t open = text.substr(0, cursor).find_last_of("[]{}");
  const std::size_t close = text.find_first_of("[]{}", cursor);
  const bool is_inside = open != npos && close != npos && contains("[{", text.substr(open, 1));
  return is_inside ? text.substr(open + 1, close - open - 1) : text;
}

// The path of the entry that the spot names, or an empty one.
Path entry_named(const Document& document, const Spot& spot, const Meaning& at,
                 std::size_t cursor) {
  const Value& rules = document.stack.rules();
  const auto within = [&](Path collection) {
    collection.push_back(id_in(value_at(document.before(), collection), spot.text));
    return collection;
  };
  if (at.is_entry && (spot.has_colon || at.is_row)) return at.path;
  if (spot.has_colon) return {};
  if (at.directive == "$from") return within(at.collection_path);
  if (!at.type || !at.field) return {};
  if (!at.field->ref.empty()) return within({at.field->ref});
  if (at.field->cosmetic) return {};
  const std::string_view name = name_at(spot.text, cursor);
  for (const Field& section : rules.type().fields) {
    if (rules.fields()[section.index].entries().find(name))
      return {section.name, std::string(name)};
  }
  return {};
}

std::string about_entry(const Value& rules, const Path& path) {
  const Value& entry = value_at(rules, path);
  if (!entry) return {};
  const std::string_view name = display_name_of(entry);
  std::string text = name.empty() ? to_text(path) : compose("{} ({})", name, to_text(path));
  if (entry.kind() != Kind::table) return compose("{}: {}", text, shown(entry));
  for (const Field& field : entry.type().fields) {
    const Value& value = entry.fields()[field.index];
    if (value && value != field.fallback && !field.position &&
        value.text() != (name.empty() ? "\n" : name))
      text += compose("\n{}: {}", field.name, shown(value));
  }
  return text;
}

std::string about_field(const Document& document, const Meaning& at) {
  const Stack& stack = document.stack;
  const Field& field = *at.field;
  const Bounds bounds =
      at.table ? stack.baseline->game.rules->bounds(field, at.table) : field.bounds;
  std::string text = compose("{}: {}", field.name, describe_field(field, *field.type, bounds));
  if (!field.help.empty()) text += compose("\n{}", field.help);
  const Value& base = value_at(stack.baseline->rules, at.path);
  const Value& now = value_at(stack.rules(), at.path);
  if (stack.mods.empty() || field.type->kind == Kind::collection || (!at.value && !now))
    return text;
  text += '\n';
  if (base || !at.value) text += compose("\nBaseline: {}", shown(base));
  if (at.value != base) text += compose("\nBefore this change: {}", shown(at.value));
  if (now != at.value) text += compose("\nWith this mod: {}", shown(now));
  return text;
}

}  // namespace

std::optional<Hover> hover(const Document& document, std::size_t cursor) {
  const auto spot = spot_at(document.text, document.syntax(), cursor);
  if (!spot || spot->text.empty()) return std::nullopt;
  const std::size_t inner = cursor_in(*spot, document, cursor);
  const Meaning at = meaning_at(document, *spot);
  const Value& rules = document.stack.rules();
  std::vector<std::string> parts;
  if (const auto& phrasebook = document.stack.baseline->phrasebook; phrasebook && at.is_item)
    parts.push_back(phrasebook->explain(rules, at.path, spot->text, inner));
  if (!at.directive.empty()) parts.emplace_back(help_for(at.directive));
  std::erase(parts, "");
  if (parts.empty() && at.type && at.field && (!at.is_entry || at.field != at.collection))
    parts.push_back(about_field(document, at));
  if (const Path entry = entry_named(document, *spot, at, inner);
      !entry.empty() && (parts.empty() || !at.is_entry))
    parts.push_back(about_entry(rules, entry));
  std::string text;
  for (const std::string& part : parts)
    text.append(text.empty() || part.empty() ? "" : "\n\n").append(part);
  return text.empty() ? std::nullopt : std::optional(Hover{spot->text, std::move(text)});
}

Place definition(const Document& document, std::size_t cursor) {
  const auto spot = spot_at(document.text, document.syntax(), cursor);
  if (!spot) return {};
  const Path path =
      entry_named(document, *spot, meaning_at(document, *spot), cursor_in(*spot, document, cursor));
  if (path.empty()) return {};
  // The first to have the entry defines it, and later mods only change it.
  for (const Value& rules : document.stack.finished) {
    if (const Value& entry = value_at(rules, path)) return entry.place();
  }
  // A template is in no ruleset.
  for (const Mod& mod : document.stack.mods) {
    const auto found = std::ranges::find(mod.resolutions, path, &Resolution::path);
    if (found != mod.resolutions.end()) return found->key;
  }
  return {};
}

}  // namespace rulepack::compiler
