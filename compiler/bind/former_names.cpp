#include "compiler/bind/former_names.h"

#include "compiler/base/file_paths.h"
#include "compiler/bind/scalars.h"
#include "compiler/language/field_names.h"
#include "compiler/model/number.h"
#include "compiler/model/sheet.h"
#include "compiler/syntax/fixes.h"

namespace rulepack::compiler {

void warn_of_former_name(Report& report, const Node& node, std::string_view part,
                         std::string_view current, Path path) {
  Place place = place_within(node.place(), node.text(), part);
  Hints hints = respelling_within(node.place(), node.text(), part, std::string(current));
  // A number stays a number, and the place of a cell's item or an anchored text has more in it.
  if (node.form() == Form::number) hints = rewriting(node.place(), std::string(current));
  if (hints.fix.empty() || !dialect_of(node).has_exact_places) {
    place = place_of_word(node.place(), part);
    hints = respelling(place, part, std::string(current));
  }
  report.add_once(codes::renamed, place, std::move(path),
                  formatted("{} was renamed to {}", in_quotes(part), in_quotes(current)),
                  as_safe(std::move(hints)));
}

void warn_of_former_file_name(Report& report, const Source& source, std::string_view path,
                              const Field& field) {
  std::vector<std::string_view> names = split(folder_of(path), "/");
  names.push_back(source.sheet ? std::string_view(source.sheet->name) : stem_of(path));
  const auto former =
      std::ranges::find_if(names, std::bind_front(is_former_name, std::cref(field)));
  if (former == names.end()) return;
  report.add(codes::renamed, source.file->name(),
             formatted("{} was renamed to {}; give the file, folder or sheet that name",
                       in_quotes(*former), in_quotes(field.name)));
}

Value with_current_id(const Binding& binding, const Field& field, const Value& reference,
                      const Node& node, const Trail& at) {
  if (field.ref.empty() || !reference || !binding.is_mod() || is_relative(reference.type(), node))
    return reference;
  const Rename* rename = binding.earlier->names.renames().find(field.ref, id_of(reference));
  if (!rename) return reference;
  warn_of_former_name(binding, node, rename->to, at);
  return reference_to(rename->to, reference, binding.arena);
}

void read_former_ids(const Binding& binding, const Position& collection, const Node& entry,
                     const Trail& at) {
  const Type& type = *collection.type;
  const Member* was = collection.field->is_in_root ? entry.member(directives::was.name) : nullptr;
  if (!was) return;
  const Trail inside = at / directives::was.name;
  if (directives_of(type, entry).is_template)
    return binding.report_at(codes::bad_rename, was->key, inside,
                             "a template is in no ruleset, so it has no former ids");
  for (const Node& item : one_or_many(was->value)) {
    std::string id(item.text());
    if (!item.is_word() || id.empty() || contains(id, {"\0", 1})) {
      refuse_form(binding, item, inside, "a former id, or a list of them");
      continue;
    }
    if (type.key.type->kind != Kind::text) {
      Field unbounded;
      unbounded.bounds = type.key.type->range;
      const Value number = bind_scalar(binding, binding.position_of(*type.key.type, unbounded),
                                       item.in(Syntax::yaml), inside);
      if (!number) continue;
      id = id_of(number);
    }
    binding.state->renames.push_back({collection.field->name, std::move(id), std::string(at.last()),
                                      binding.origin, item.place()});
  }
}

void release_taken_ids(const Binding& binding, const Position& root,
                       std::span<const Setting> settings, Renames& renames) {
  if (renames.empty()) return;
  Report ignored;
  const Binding quiet{binding.game, binding.arena, ignored, binding.origin, binding.earlier};
  const Trail top;
  const GroupedSettings by_field = settings_by_field(quiet, root, settings, top);
  for (const Field& field : root.type->fields) {
    if (field.type->kind != Kind::collection) continue;
    // A former id is an entry's id here only if that entry is declared new.
    std::vector<std::string> taken;
    for (const KeyedEntry& entry : entries_named_by_key(
             quiet, root.of_field(field), by_field.of(field.index), top / field.name)) {
      if (!entry.directives.is_template) taken.emplace_back(entry.id);
    }
    for (const std::string& id : taken) renames.erase(field.name, id);
  }
}

}  // namespace rulepack::compiler
