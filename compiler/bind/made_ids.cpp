#include "compiler/bind/made_ids.h"

#include "compiler/language/rows.h"

namespace rulepack::compiler {

namespace {

std::string form_of_id(const Type& collection) {
  std::string form;
  for (const Field* part : collection.id_parts)
    form.append(form.empty() ? "" : id_separator).append(part->name);
  return form;
}

}  // namespace

std::string or_its_parts(const Type& collection) {
  return collection.id_parts.empty() ? "" : ", or else " + joined(collection.key.made_of, " and ");
}

std::vector<Setting> with_parts_of_id(const Binding& binding, const Type& collection,
                                      std::string_view id, std::span<const Setting> settings) {
  const Node& key = settings.front().key;
  std::vector<Member> members;
  const std::vector<std::string_view> parts = parts_of_id(collection, id);
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const Field& field = *collection.id_parts[i];
    if (member_in_row(collection, settings.front().value, field) ||
        (field.fixed && binding.is_mod()))
      continue;
    // As in a cell, the field's type says what the text means.
    members.push_back({{Form::plain, key.place(), field.name},
                       Node(Form::quoted, key.place(), parts[i]).in(Syntax::sheet)});
  }
  std::vector<Setting> all(settings.begin(), settings.end());
  // It has the lowest rank, so whatever the entry writes itself wins.
  if (!members.empty()) all.push_back({key, binding.with_members(key, std::move(members))});
  return all;
}

void check_id_parts(const Binding& binding, const Type& collection, const Value& old,
                    const Value& now, const Node& key, const Trail& at) {
  const std::vector<std::string_view> parts = parts_of_id(collection, at.last());
  for (std::size_t i = 0; i < collection.id_parts.size(); ++i) {
    const Field& field = *collection.id_parts[i];
    const Value& value = now.fields()[field.index];
    const Trail inside = at / field.name;
    const Place place = value.origin() == binding.origin ? value.place() : key.place();
    if (old && value != old.fields()[field.index]) {
      binding.report.add_once(
          codes::fixed_field, place, inside.path(),
          formatted("{} is a part of the entry's id, so a mod cannot change it", inside.name()));
    } else if (!old && parts.empty() && !value.is_written() && binding.is_mod()) {
      binding.report.add_once(
          codes::doubtful_entry, key.place(), inside.path(),
          formatted("{} is a new entry with no {}; write that field, or an id of the form {}",
                    at.name(), field.name, form_of_id(collection)));
    } else if (!old && value && !parts.empty() && spelling_of_part(value) != parts[i]) {
      binding.report.add_once(
          codes::doubtful_entry, place, inside.path(),
          formatted("{} is {}, but the id says {}; change one of them, or write a row with no {}",
                    inside.name(), in_quotes(spelling_of_part(value)), in_quotes(parts[i]),
                    collection.key.name));
    }
  }
}

}  // namespace rulepack::compiler
