#include "compiler/export/starter.h"
#include "compiler/language/names.h"
#include "compiler/lsp/assist.h"
#include "compiler/model/canonical.h"

namespace rulepack::compiler {
namespace {

std::string shown(const Value& value) {
  return value ? shortened(json_of(value), 200) : "not set";
}

// The path of the entry that the cursor's text names, or an empty one.
Path entry_named(const Document& document, const Cursor& cursor, const Site& site,
                 std::size_t offset) {
  const Value& rules = document.stack.rules();
  if (site.is_entry() && (cursor.has_colon || site.is_row)) return site.path;
  if (cursor.has_colon) return {};
  if (site.directive && site.directive->takes == Directive::Takes::entry_id) {
    Path parent = site.collection_path;
    parent.emplace_back(resolve_entry(*site.collection, {{Form::plain, {}, cursor.meant}, {}}).id);
    return parent;
  }
  if (!site.position || site.position->field->cosmetic) return {};
  if (const std::string& ref = site.position->field->ref; !ref.empty()) {
    const Rename* rename = document.stack.lineage.renames.find(ref, cursor.meant);
    return {ref, rename ? rename->to : cursor.meant};
  }
  const std::string_view name = document.stack.baseline->game.rules->name_at(cursor.text, offset);
  for (const Field& section : rules.type().fields) {
    if (rules.fields()[section.index].entries().find(name)) return {section.name, name};
  }
  return {};
}

std::string about_entry(const Value& rules, const Path& path) {
  const Value& entry = value_at(rules, path);
  if (!entry) return {};
  const std::string_view name = display_name_of(entry);
  std::string text = name.empty() ? to_text(path) : formatted("{} ({})", name, to_text(path));
  if (entry.kind() != Kind::table) return formatted("{}: {}", text, shown(entry));
  for (const Field& field : entry.type().fields) {
    const Value& value = entry.fields()[field.index];
    if (value && value != field.default_value && !field.position &&
        value.text() != (name.empty() ? "\n" : name))
      text += formatted("\n{}: {}", field.name, shown(value));
  }
  return text;
}

std::string about_field(const Stack& stack, const Site& site) {
  const Position& at = *site.position;
  const Path& path = site.path;
  const Field& field = *at.field;
  std::string text = formatted("{}: {}", field.name, describe_field(field, *field.type, at.bounds));
  if (!field.help.empty()) text += formatted("\n{}", field.help);
  const Value& base = value_at(stack.baseline->rules, path);
  const Value& now = value_at(stack.rules(), path);
  if (stack.mods.empty() || field.type->kind == Kind::collection || (!*at.old && !now)) return text;
  text += site.is_in_key_list ? formatted("\n\nIn {}:", to_text(path)) : "\n";
  if (base || !*at.old) text += formatted("\nBaseline: {}", shown(base));
  if (*at.old != base) text += formatted("\nBefore this change: {}", shown(*at.old));
  if (now != *at.old) text += formatted("\nWith this mod: {}", shown(now));
  return text;
}

}  // namespace

std::optional<Hover> hover(const Document& document, std::size_t offset) {
  const auto cursor = scan_cursor(document.text, document.syntax(), offset);
  if (!cursor || cursor->text.empty()) return std::nullopt;
  const std::size_t inner = offset_in(*cursor, document, offset);
  const Site site = site_at(document, *cursor, inner);
  const Value& rules = document.stack.rules();
  std::vector<std::string> parts;
  if (const auto& phrasebook = document.stack.baseline->phrasebook; phrasebook && site.is_item)
    parts.push_back(phrasebook->explain(rules, site.path, cursor->text, inner));
  if (site.directive) parts.emplace_back(site.directive->help);
  std::erase(parts, "");
  if (parts.empty() && site.position && !site.path.empty() &&
      (!site.is_entry() || site.position->collection->bare))
    parts.push_back(about_field(document.stack, site));
  if (const Path entry = entry_named(document, *cursor, site, inner);
      !entry.empty() && (parts.empty() || !site.is_entry()))
    parts.push_back(about_entry(rules, entry));
  std::string text;
  for (const std::string& part : parts)
    text.append(text.empty() || part.empty() ? "" : "\n\n").append(part);
  return text.empty() ? std::nullopt : std::optional(Hover{cursor->text, std::move(text)});
}

Place definition(const Document& document, std::size_t offset) {
  const auto cursor = scan_cursor(document.text, document.syntax(), offset);
  if (!cursor) return {};
  const std::size_t inner = offset_in(*cursor, document, offset);
  const Path path = entry_named(document, *cursor, site_at(document, *cursor, inner), inner);
  if (path.empty()) return {};
  // The first to have the entry defines it, and later mods only change it.
  for (const Value& rules : document.stack.finished) {
    if (const Value& entry = value_at(rules, path)) return entry.place();
  }
  for (const Mod& mod : document.stack.mods) {
    if (const auto found = mod.templates.find(path); found != mod.templates.end())
      return found->second;
  }
  return {};
}

}  // namespace rulepack::compiler
