#include "compiler/bind/former_names.h"

#include "compiler/base/file_paths.h"
#include "compiler/bind/scalars.h"
#include "compiler/language/field_names.h"
#include "compiler/model/number.h"
#include "compiler/model/sheet.h"
#include "compiler/syntax/fixes.h"

namespace rulepack::compiler {

namespace {

// Where the part of the node's text stands, and how to put another word there.
std::pair<Place, Hints> replacing(const Node& node, std::string_view part, std::string current) {
  if (node.form() == Form::number)
    return {node.place(), rewriting(node.place(), std::move(current))};
  if (Hints hints = respelling_within(node.place(), node.text(), part, current);
      !hints.fix.empty() && dialect_of(node).has_exact_places)
    return {place_within(node.place(), node.text(), part), std::move(hints)};
  // The place of a cell's item, or of a text with an anchor, has more in it than that text.
  const Place place = place_of_word(node.place(), part);
  return {place, respelling(place, part, std::move(current))};
}

}  // namespace

std::string was_renamed(std::string_view former, std::string_view current) {
  return formatted("{} was renamed to {}", in_quotes(former), in_quotes(current));
}

void warn_of_former_name(Report& report, const Node& node, std::string_view part,
                         std::string_view current, Path path) {
  auto [place, hints] = replacing(node, part, std::string(current));
  report.add_once(codes::renamed, place, std::move(path), was_renamed(part, current),
                  as_safe(std::move(hints)));
}

void warn_of_former_id(const Binding& binding, const Node& node, std::string_view part,
                       std::string_view current, const Rename& rename, const Trail& at) {
  auto [place, hints] = replacing(node, part, std::string(current));
  std::string message = was_renamed(part, current);
  if (rename.origin != from_baseline) message += " by the mod " + in_quotes(rename.mod_name);
  const Mod* mod = binding.earlier->mod;
  if (mod && place.file && !mod->is_sure_of(rename.origin, *place.file)) {
    message += "; keep the former id unless this mod requires that one";
    hints = {};
  } else if (place.file && stem_of(place.file->name()) == part && hints.fix.empty()) {
    message += "; give this file that name";
  }
  binding.report.add_once(codes::renamed, place, at.path(), std::move(message),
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
             was_renamed(*former, field.name) + "; give the file, folder or sheet that name");
}

Value with_current_id(const Binding& binding, const Field& field, const Value& reference,
                      const Node& node, const Trail& at) {
  if (field.ref.empty() || !reference || is_relative(reference.type(), node)) return reference;
  const Rename* rename = binding.earlier->names.renames().find(field.ref, id_of(reference));
  if (!rename) return reference;
  warn_of_former_id(binding, node, trimmed(node.text()), rename->to, *rename, at);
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
    binding.state->renames.push_back(
        {collection.field->name, std::move(id), std::string(at.last()), item.place()});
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
    // Any other entry with a former id has been resolved to the present id, which is no former one.
    std::vector<std::string> taken;
    for (const KeyedEntry& entry : entries_named_by_key(
             quiet, root.of_field(field), by_field.of(field.index), top / field.name)) {
      if (!entry.directives.is_template) taken.emplace_back(entry.id);
    }
    for (const std::string& id : taken) renames.erase(field.name, id);
  }
}

}  // namespace rulepack::compiler
