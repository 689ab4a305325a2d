#include "compiler/bind/key_errors.h"

#include "compiler/language/short_forms.h"

namespace rulepack::compiler {
namespace {

// Another collection of the root that has this id.
const Field* collection_with(const Binding& binding, std::string_view id, const Trail& at) {
  if (!binding.is_mod() || at.depth() != 1) return nullptr;
  const Value& rules = binding.earlier->rules;
  for (const Field& field : rules.type().fields) {
    if (field.type->kind == Kind::collection && rules.fields()[field.index].find(id)) return &field;
  }
  return nullptr;
}

}  // namespace

bool holds_members(const Binding& binding, const Node& node, const Trail& at,
                   std::string_view wanted) {
  if (node.is_object() || (node.form() == Form::empty && dialect_of(node).has_yaml_traps))
    return true;
  refuse_form(binding, node, at, wanted);
  return false;
}

bool refuse_wrong_length(const Binding& binding, const Position& table, const Node& node,
                         const Trail& at) {
  if (!node.is_list() || !binding.game.takes_short_forms || table.type->is_union ||
      std::ranges::any_of(node.items(), &Node::is_object))
    return false;
  const std::vector<std::string_view> names = fields_in_order(table);
  binding.report_at(
      codes::wrong_type, node, at,
      formatted("{} has {}, but must be an object of fields, or a list of its {}: {}", at.name(),
                counted(node.items().size(), "item"), counted(names.size(), "field"),
                shortened(joined({names.begin(), names.end()}, " and "), 200)));
  return true;
}

void tolerate_spelling(const Binding& binding, const Node& key, const Trail& meant) {
  if (!dialect_of(key).is_for_programs) return;
  binding.report_at(codes::loose_name, key, meant,
                    formatted("rulepack reads {} as {}{}", describe(key), in_quotes(meant.last()),
                              binding.unless_game_refuses(key)),
                    as_safe(respelling(key, std::string(meant.last()))));
}

void refuse_repeat(Report& report, const Node& key, const Node& first, const Trail& at) {
  const std::string spellings =
      key.text() == first.text() ? "" : formatted(", as {} and {}", describe(first), describe(key));
  report.add_once(codes::repeated_key, key.place(), at.path(),
                  formatted("{} is written twice{}; join them into one", at.name(), spellings),
                  {.related = {first.place(), "it is first written here"}});
}

bool report_deprecated(const Position& table, const Node& key, Path path, Report& report) {
  if (std::ranges::count(table.type->deprecated, key.text()) == 0) return false;
  report.add_once(table.is_in_mod() ? codes::unknown_field : codes::dropped_field, key.place(),
                  std::move(path),
                  formatted("the field {} is deprecated, so {}", key.text(),
                            table.is_in_mod() ? "a mod cannot set it" : "its value is left out"));
  return true;
}

std::string other_game_advice(const Game& game) {
  return game.id.empty()
             ? ""
             : formatted("; the game here is {}, so for another, give its .fbs file as the game",
                         game.id);
}

std::string yaml_cause(const Member& member) {
  if (!dialect_of(member.key).has_yaml_traps || member.value.form() != Form::empty ||
      member.key.form() != Form::plain)
    return "";
  if (contains(member.key.text(), ":")) return "; YAML needs a space after a colon";
  const Place key = member.key.place();
  const std::string_view before = last_code_points(key.file->text().substr(0, key.offset), 80);
  if (!trimmed(before).ends_with(',')) return "";
  const std::string number =
      formatted("{}{}", before.substr(before.find_last_not_of("-0123456789,") + 1), key.text());
  const std::string cure = comma_advice(number);
  return cure.empty() ? "; inside { }, text with a comma needs quotes"
                      : formatted("; the comma in {} ends the value, so {}", number, cure);
}

std::string nearest_entry(const Binding& binding, const Value& known, std::string_view key) {
  Speller& speller = binding.report.speller();
  std::string id = speller.nearest(key, known.entries(), &Entry::id);
  if (!id.empty()) return id;
  const auto name_of = [](const Entry& entry) { return display_name_of(entry.value); };
  const std::string name = speller.nearest(key, known.entries(), name_of);
  return std::string(name.empty() ? "" : std::ranges::find(known.entries(), name, name_of)->id);
}

std::string refuse_unknown_entry(const Binding& binding, const Position& collection,
                                 const Member& member, const Trail& at, std::string_view advice) {
  const Value& known = *collection.old;
  const Node& key = member.key;
  const Provenance* removal = removal_of(binding, at / key.text());
  std::string cure = yaml_cause(member);
  if (!dialect_of(key).has_groups && is_group_key(collection, member))
    cure = "; only a YAML mod can name several entries at once";
  if (const Field* home = collection_with(binding, key.text(), at))
    cure = formatted("; it belongs under {}", home->name);
  if (removal)
    cure = formatted(", since an earlier mod removed it; with {}, it is then skipped",
                     as_written(Mode::optional));
  std::string nearest = cure.empty() ? nearest_entry(binding, known, key.text()) : "";
  if (cure.empty()) cure = nearest.empty() ? std::string(advice) : did_you_mean(nearest);
  Hints hints = respelling(key, nearest);
  if (removal) hints.related = {removal->place, "it is removed here"};
  binding.report_at(codes::unknown_entry, key, at / key.text(),
                    formatted("{} has no entry {}{}", at.name(), describe(key), cure),
                    std::move(hints));
  return nearest;
}

const Provenance* removal_of(const Binding& binding, const Trail& entry) {
  if (!binding.is_mod() || binding.earlier->removals.empty()) return nullptr;
  const auto found = binding.earlier->removals.find(entry.path());
  return found == binding.earlier->removals.end() ? nullptr : &found->second;
}

}  // namespace rulepack::compiler
