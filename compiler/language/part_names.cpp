#include "compiler/language/part_names.h"

#include "compiler/base/file_paths.h"
#include "compiler/base/format.h"
#include "compiler/base/nearest.h"
#include "compiler/language/documents.h"
#include "compiler/language/field_names.h"
#include "compiler/language/resolve.h"
#include "compiler/language/rows.h"

namespace rulepack::compiler {
namespace {

// The field that has the longest end of the path as an `also` name.
const Field* field_at_path(const Type& root, std::string_view path) {
  while (!root.other_names.empty() && path.find_first_of("/.") != npos) {
    const auto found = root.other_names.find(loose_form(path));
    if (found != root.other_names.end()) return found->second;
    take_prefix(path, std::min(path.find('/'), path.size()) + 1);
  }
  return nullptr;
}

// The field with an `also` name such as "Map*.json" that the end of the path fits.
const Field* field_of_pattern(const Type& root, std::string_view path) {
  const std::string loose = root.name_patterns.empty() ? "" : '/' + loose_form(path);
  for (const std::string& pattern : root.name_patterns) {
    const std::size_t star = pattern.find('*');
    const std::string_view ending = std::string_view(pattern).substr(star + 1);
    if (!loose.ends_with(ending)) continue;
    const std::string_view rest = std::string_view(loose).substr(0, loose.size() - ending.size());
    const std::size_t start = rest.rfind('/' + pattern.substr(0, star));
    if (start != npos && !contains(rest.substr(start + 1 + star), "/"))
      return root.other_names.at(pattern);
  }
  return nullptr;
}

// Spreadsheets export a sheet as "Balance - items.csv" or "Balance-items.csv".
const Field* field_of_export(const Type& root, std::string_view stem) {
  const Field* field = field_named(root, stem);
  for (std::size_t dash = stem.find('-'); !field && dash != npos; dash = stem.find('-', dash + 1))
    field = field_named(root, trimmed(stem.substr(dash + 1)));
  return field;
}

constexpr std::size_t most_keys_counted = 100;

bool is_single_value(const Node& node) {
  return node.is_word() || node.form() == Form::boolean;
}

bool is_group(const Type& type) {
  return type.kind == Kind::table || type.kind == Kind::collection;
}

// The field that the member sets in the table, or null. `items: 3` cannot be a collection `items`.
const Field* field_set_by(const Position& table, const Member& member) {
  const Meaning meaning = resolve(table, member);
  if (!meaning.is_field() && meaning.kind != Meaning::Kind::union_tag) return nullptr;
  const bool is_misfit = meaning.kind == Meaning::Kind::field && is_single_value(member.value) &&
                         is_group(*meaning.field->type);
  return is_misfit ? nullptr : meaning.field;
}

// Whether the part is to be read as fields of the root, although it is named after `field`.
bool holds_root_fields(const Position& root, const Field& field, bool is_by_path, const Node& top) {
  if (!top.is_object()) return false;
  const Member* game = top.member(directives::game.name);
  if (game && game->value.is_text() && is_document(top) && !is_by_path) return true;
  const Scopes scopes = root.is_in_mod() ? scope::part_file : scope::baseline_file;
  bool has_others = false;
  for (const Member& member : top.members()) {
    const std::string_view key = member.key.text();
    const Field* set = field_set_by(root, member);
    if (set == &field && field_named(*root.type, key)) return true;
    has_others = has_others || !(set || find_directive(key, scopes) || root.game->is_comment(key) ||
                                 std::ranges::count(root.type->deprecated, key) > 0);
  }
  return !has_others && !is_by_path;
}

// How many keys of the object are an entry's own. A misspelt sub-table counts too, so that it gets
// its error and does not become an entry.
std::size_t count_entry_keys(const Position& collection, const Node& object) {
  const Position entry = collection.of_entry();
  return static_cast<std::size_t>(std::ranges::count_if(
      object.members().first(std::min(object.members().size(), most_keys_counted)),
      [&](const Member& each) {
        const Meaning meaning = entry.type->kind == Kind::table ? resolve(entry, each) : Meaning();
        // An entry's id may be a field's name, as in `speed: {...}` where speed is a number.
        const Field* field = meaning.inner ? meaning.inner : meaning.field;
        if (meaning.kind == Meaning::Kind::unknown && each.value.is_object()) {
          const Field* meant = entry.type->field(
              Speller().nearest(each.key.text(), entry.type->fields, &Field::name));
          return meant && is_group(*meant->type);
        }
        return meaning.kind != Meaning::Kind::unknown &&
               !(field && field->type->is_scalar() && each.value.is_object());
      }));
}

// Tells one entry from rows, and from an object of entries.
bool is_one_entry(const Position& collection, std::string_view stem, const Node& top) {
  const Type& type = *collection.type;
  if (top.is_list()) {
    const auto is_row = [&](const Node& item) { return id_in_row(type, item) != nullptr; };
    return type.bare && (type.element->kind == Kind::list || type.element->is_json) &&
           std::ranges::none_of(top.items(), is_row);
  }
  if (!top.is_object() || top.members().empty()) return true;
  if (type.bare) return is_group(*type.element) || type.element->is_json || id_in_row(type, top);
  const auto is_entry = [](const Member& each) {
    return each.value.is_object() || each.value.is_null() || is_about_file(each);
  };
  const auto exists = [&](const Member& each) {
    return collection.old->entries().find(each.key.text());
  };
  if (collection.old->find(stem) && std::ranges::none_of(top.members(), exists)) return true;
  return !std::ranges::all_of(top.members(), is_entry) ||
         2 * count_entry_keys(collection, top) >= std::min(top.members().size(), most_keys_counted);
}

// monsters/items.json may be a monster, or hold monsters, although the game has items too.
bool fits_folder_better(const Position& root, const NamedFields& named, const Node& top) {
  const auto fit = [&](const Field& field) -> std::size_t {
    if (field.type->kind != Kind::collection) {
      const Position at = root.of_field(field);
      const Position table = field.type->kind == Kind::list ? at.of_item() : at;
      const Node& object = top.items().empty() ? top : top.items().back();
      return static_cast<std::size_t>(std::ranges::count_if(
          object.members(), [&](const Member& each) { return field_set_by(table, each); }));
    }
    const Position at = root.of_field(field);
    const Node& inner = !top.items().empty()     ? top.items().back()
                        : !top.members().empty() ? top.members().back().value
                                                 : top;
    return std::max(count_entry_keys(at, top), count_entry_keys(at, inner));
  };
  return fit(*named.by_folder) > fit(*named.by_file);
}

}  // namespace

NamedFields fields_named_by(const Type& root, std::string_view path, std::string_view sheet) {
  const std::string_view stem = stem_of(path);
  NamedFields named;
  if (!sheet.empty()) {
    named.by_path =
        field_at_path(root, formatted("{}/{}", join_path(folder_of(path), stem), sheet));
    named.by_sheet = field_named(root, sheet);
  }
  if (!named.by_path) named.by_path = field_at_path(root, path);
  named.by_folder_path = field_of_pattern(root, path);
  named.by_file = sheet.empty() ? field_named(root, stem) : field_of_export(root, stem);
  for (std::string_view folder = folder_of(path); !file_name(folder).empty();
       folder = folder_of(folder)) {
    if (!named.by_folder_path) named.by_folder_path = field_at_path(root, join_path(folder, ""));
    if (!named.by_folder) named.by_folder = field_named(root, file_name(folder));
  }
  return named;
}

bool is_named_by_path(const Type& root, std::string_view path) {
  const NamedFields named = fields_named_by(root, path);
  return named.by_path || named.by_folder_path;
}

PartHome home_of_part(const Position& root, std::string_view path, const Node& top) {
  const NamedFields named = fields_named_by(*root.type, path);
  const Field* const by_path = named.by_path ? named.by_path : named.by_folder_path;
  const Field* field = by_path ? by_path : named.by_file;
  if (!field || (!by_path && named.by_folder && named.by_folder != field &&
                 fits_folder_better(root, named, top)))
    field = named.by_folder;
  if (!field) return {};
  if (holds_root_fields(root, *field, by_path != nullptr, top)) {
    const bool may_be_entry = field == named.by_folder && field->type->kind == Kind::collection &&
                              !top.member(field->name) &&
                              count_entry_keys(root.of_field(*field), top) == top.members().size();
    return {.doubted = may_be_entry ? field : nullptr};
  }
  const bool is_in_its_folder =
      !named.by_path && (field == named.by_folder || field == named.by_folder_path);
  if (!is_in_its_folder || field->type->kind != Kind::collection) return {field};
  // monsters/monsters.json is one monster only if it has a monster's fields.
  const Position collection = root.of_field(*field);
  return {field, is_one_entry(collection, stem_of(path), top) &&
                     (field != named.by_file || count_entry_keys(collection, top) > 0)};
}

bool is_about_file(const Member& member) {
  const Directive* directive =
      find_directive(member.key.text(), scope::part_file | scope::baseline_file);
  return directive &&
         (is_reserved(directive->name) || contains(member.value.text(), mod_format_marker));
}

}  // namespace rulepack::compiler
