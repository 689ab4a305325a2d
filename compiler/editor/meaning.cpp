#include "compiler/editor/meaning.h"

#include "compiler/bind/keys.h"
#include "compiler/bind/names.h"
#include "compiler/syntax/reader.h"

namespace rulepack::compiler {
namespace {

constexpr std::array<std::pair<std::string_view, std::string_view>, 15> directive_help{{
    {"format", "The game that the mod is for."},
    {"name", "The mod's name, as players see it."},
    {"author", "Who made the mod."},
    {"description", "What the mod does."},
    {"$id", "The name by which other mods refer to this one."},
    {"$version", "The mod's version, such as 1.2.0."},
    {"$requires", "The mods that must load before this one, by id and optionally version."},
    {"$after", "Mods that load before this one if they are there."},
    {"$conflicts", "Mods that cannot load together with this one."},
    {"$allow", "The codes of warnings to silence in this mod."},
    {"$include", "Files, folders and patterns with further parts of this mod."},
    {"$mode", "Whether an entry is new, an edit, an optional edit or a replacement."},
    {"$schema", "The address of a JSON Schema, for editors."},
    {"$from", "The entry that this one starts as a copy of."},
    {"$template", "Whether this entry is only there to be copied."},
}};

std::string_view sibling(const Siblings* siblings, std::string_view key) {
  if (!siblings) return "";
  const auto found = siblings->find(key);
  return found == siblings->end() ? "" : found->second;
}

class MeaningFinder {
 public:
  explicit MeaningFinder(const Document& document)
      : rules_(document.before()),
        part_(document.native_part()),
        is_baseline_(document.stack.mods.empty()) {
    start_at(part_.value_or(Path()));
  }

  // `inner` is the keys of the object that the step leads to, if those are known.
  void take(std::optional<std::string_view> key, const Siblings* inner) {
    const Type* type = std::exchange(at_.type, nullptr);
    const bool was_row = std::exchange(at_.is_row, false);
    const bool was_entry = std::exchange(at_.is_entry, false);
    if (!type) return;
    if (type->kind == Kind::collection) {
      enter_entry(*type, key, inner);
    } else if (type->kind == Kind::list) {
      at_.is_item = !key;
      at_.type = !key ? type->element : is_one_of(*key, {"add", "remove"}) ? type : nullptr;
      if (!key) at_.value = {};
    } else if (key && was_row && *key == at_.collection->type->key.name) {
      at_.type = type;
      at_.is_entry = at_.is_row = true;
    } else if (key) {
      enter_field(*type, *key, was_entry);
    }
  }

  Meaning result() { return std::move(at_); }

 private:
  void start_at(const Path& path) {
    at_ = {.type = &rules_.type(), .value = rules_};
    for (const std::string& step : path) take(step, nullptr);
  }

  void enter_entry(const Type& type, std::optional<std::string_view> key, const Siblings* inner) {
    const Value entries = at_.value;
    at_.collection = at_.field;
    at_.collection_path = at_.path;
    at_.path.push_back(id_in(entries, key.value_or(sibling(inner, type.key.name))));
    const std::string_view parent = sibling(inner, "$from");
    at_.value = entries.find(parent.empty() ? at_.path.back() : id_in(entries, parent));
    at_.type = type.element;
    at_.is_entry = true;
    at_.is_row = !key && !type.bare;
    if (type.bare) at_.field = type.bare;
  }

  void enter_field(const Type& table, std::string_view key, bool in_entry) {
    const bool is_top = at_.path.empty();
    const Field* field = field_named(table, key);
    if (!field && !part_ && !help_for(key).empty() &&
        (is_top || (in_entry && key.starts_with('$')))) {
      at_.directive = key;
    } else if (!field && is_top && is_baseline_ && key == "rules") {
      at_.type = &table;
    } else if (!field && part_ && rules_.type().field(key)) {
      start_at({std::string(key)});  // Such as the policies within a branch.
    } else if (const auto homes = sub_tables_with(table, key); !field && homes.size() == 1) {
      enter_field(table, homes.front()->name, false);
      take(key, nullptr);
    } else if (field) {
      at_.table = at_.value;
      at_.value = at_.table.find(field->name);
      at_.path.push_back(field->name);
      at_.field = field;
      at_.type = field->type;
    }
  }

  const Value& rules_;
  std::optional<Path> part_;
  bool is_baseline_;
  Meaning at_;
};

Meaning follow(const Document& document, std::span<const Spot::Step> steps, const Siblings* last) {
  MeaningFinder finder(document);
  for (std::size_t index = 0; index < steps.size(); ++index)
    finder.take(steps[index].key,
                index + 1 < steps.size() ? steps[index + 1].siblings.get() : last);
  return finder.result();
}

}  // namespace

Syntax Document::syntax() const {
  return syntax_of(path, text);
}

std::optional<Path> Document::native_part() const {
  if (!stack.mods.empty() && !stack.mods.back().is_native) return std::nullopt;
  return stack.baseline->game.format->part_in(path, *stack.baseline->schema().root);
}

Meaning meaning_around(const Document& document, const Spot& spot) {
  return follow(document, spot.steps, spot.siblings.get());
}

Meaning meaning_at(const Document& document, const Spot& spot) {
  std::vector<Spot::Step> steps = spot.steps;
  if (spot.may_be_key && (spot.has_colon || !spot.may_be_value))
    steps.push_back({spot.text, spot.siblings});
  return follow(document, steps, nullptr);
}

std::string id_in(const Value& collection, std::string_view key) {
  if (collection.find(key) || key.empty()) return std::string(key);
  Names names;
  const std::vector<std::string_view> ids = names.matching(collection, key);
  return std::string(ids.size() == 1 ? ids.front() : key);
}

std::string_view help_for(std::string_view directive) {
  for (const auto& [name, help] : directive_help) {
    if (name == directive) return help;
  }
  return "";
}

}  // namespace rulepack::compiler
