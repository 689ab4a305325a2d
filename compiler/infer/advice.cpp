#include "compiler/infer/advice.h"

#include "compiler/base/format.h"
#include "compiler/base/text.h"
#include "compiler/infer/keys.h"

namespace rulepack::compiler::infer {
namespace {

bool is_wording(const FieldOutline& field) {
  const Words words = words_in(field.name);
  return field.base == Base::text && !field.is_key && field.ref.empty() && !words.empty() &&
         is_one_of(words.back(),
                   {"name", "title", "description", "desc", "text", "flavor", "lore"});
}

struct Advice {
  bool (*applies)(const FieldOutline&);
  std::string_view text;
};

constexpr std::array<Advice, 8> advice_table{{
    {[](const FieldOutline& field) { return field.key_spoiler != nullptr; },
     "These would be keys, but a row lacks or repeats them, and the schema points to that row"},
    {[](const FieldOutline& field) {
       return field.name.starts_with("field_") && !field.also.empty() &&
              words_in(field.also.front()).empty();
     },
     "FlatBuffers needs names in ASCII, so choose better ones for these"},
    {[](const FieldOutline& field) { return text_among_numbers(field) != nullptr; },
     "These are numbers but for a few values, which the schema points to"},
    {[](const FieldOutline& field) { return field.base == Base::json; },
     "These have no one shape, so they hold JSON, which mods replace whole"},
    {[](const FieldOutline& field) { return field.base == Base::unknown; },
     "These are always empty, so give each its real type"},
    {[](const FieldOutline& field) {
       return field.base == Base::text && !field.is_vector &&
              5 * field.facts.cells_with_commas > field.facts.count;
     },
     "These have commas in their cells, and may be lists such as [int] or [string]"},
    {has_few_values, "These have few different values, and could be enums"},
    {is_wording, "Mark wording as cosmetic, so that a new text does not outdate saves"},
}};

}  // namespace

std::string contents_of(const FieldOutline& root_field) {
  if (root_field.is_collection()) {
    const FieldOutline& key = *root_field.table->key();
    return formatted("{} by {}", counted(root_field.size, "entry", "entries"),
                     key.made_of.empty() ? key.name : joined(key.made_of, " and "));
  }
  if (root_field.is_vector) return "a list of " + counted(root_field.size, "item");
  if (root_field.table) return "a table of " + counted(root_field.table->fields.size(), "field");
  return root_field.base == Base::json ? "JSON" : "one value";
}

std::vector<std::string> advice_on(std::span<const TableOutline* const> tables) {
  std::vector<std::string> all;
  for (const auto& [applies, text] : advice_table) {
    std::vector<std::string> names;
    for (const TableOutline* table : tables) {
      for (const FieldOutline& field : table->fields) {
        if (applies(field)) names.push_back(formatted("{}.{}", table->name, field.name));
      }
    }
    if (!names.empty()) all.push_back(formatted("{}: {}.", text, some_of(std::move(names))));
  }
  std::vector<std::string> lists;
  std::vector<std::string> guessed;
  for (const FieldOutline& field : tables.back()->fields) {
    if (field.table && field.is_vector && !field.is_collection() && !field.table->is_closed)
      lists.push_back(field.name);
    const FieldOutline* key = field.is_collection() ? field.table->key() : nullptr;
    if (key && (!key->made_of.empty() || !is_named_as_key(key->name)))
      guessed.push_back(field.name);
  }
  if (!lists.empty())
    all.push_back(formatted("No key tells these rows apart, so a mod cannot name one of them: {}.",
                            some_of(std::move(lists))));
  if (!guessed.empty())
    all.push_back(
        formatted("The keys of these are guesses, and any that is a sequence should be a list "
                  "without one: {}.",
                  some_of(std::move(guessed))));
  all.emplace_back("No number has bounds yet. Add min and max where the game needs them.");
  if (std::ranges::any_of(tables.back()->fields, &FieldOutline::is_collection))
    all.emplace_back(
        "Entries are stored by id. Rows keep their order only in a field such as `order: int "
        "(position);`.");
  return all;
}

}  // namespace rulepack::compiler::infer
