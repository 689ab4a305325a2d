#include "compiler/infer/joining.h"

#include <map>

#include "compiler/infer/keys.h"

namespace rulepack::compiler::infer {
namespace {

// Whether that many quarters of the files' fields are in most of the files. Unlike are_alike, this
// counts a file once however many rows it has.
bool have_like_fields(std::span<const Samples> files, std::size_t quarters) {
  std::map<std::string_view, std::size_t> uses;
  std::size_t all = 0;
  for (const Samples& rows : files) {
    for (const KeySamples& field :
         samples_by_key(std::span(rows).first(std::min<std::size_t>(rows.size(), 200)))) {
      ++uses[field.name()];
      ++all;
    }
  }
  std::size_t shared = 0;
  for (const auto& [name, count] : uses) shared += 2 * count > files.size() ? count : 0;
  return 4 * shared >= quarters * all;
}

// Whether the lists are those of unrelated tables: each has ids, and their other fields differ.
bool are_unrelated_tables(const Samples& lists) {
  std::vector<Samples> tables;
  for (const Node* list : lists) {
    const Samples rows = rows_in(*list);
    if (rows.size() > 1) tables.push_back(rows);
  }
  const auto has_ids = [](const Samples& rows) {
    return std::ranges::any_of(rows.front()->members(),
                               [](const Member& each) { return is_named_as_key(each.key.text()); });
  };
  return tables.size() > 1 && std::ranges::any_of(tables, has_ids) && !have_like_fields(tables, 2);
}

}  // namespace

Samples rows_in(const Node& node) {
  const Node* list = &node;
  Samples rows = without_absent(items_of({&list, 1}));
  return are_objects(rows) ? rows : Samples();
}

bool is_object_of_entries(const Node& node, std::string_view name) {
  const Node* object = &node;
  return node.is_object() && has_ids_as_keys({&object, 1}, samples_by_key({&object, 1}), name);
}

bool are_like_entries(const Samples& objects) {
  if (!are_alike(objects)) return false;
  const std::vector<KeySamples> fields = samples_by_key(objects);
  return fields.size() > 4 ||
         std::ranges::none_of(fields, are_unrelated_tables, &KeySamples::values);
}

bool have_like_items(const Samples& lists) {
  std::vector<Samples> rows;
  for (const Node* list : lists) rows.push_back(rows_in(*list));
  const bool has_rows = !std::ranges::all_of(rows, &Samples::empty);
  return has_rows ? are_objects(items_of(lists)) && have_like_fields(rows, 3) : lists.size() > 2;
}

std::optional<Node> as_one_value(const Samples& parts, std::string_view name, Arena& arena) {
  const auto has_entries = [&](const Node* part) {
    return is_object_of_entries(*part, name) || are_objects(values_of({&part, 1}));
  };
  if (std::ranges::all_of(parts, has_entries)) {
    if (!are_ids(keys_of(parts)) || !are_alike(values_of(parts))) return std::nullopt;
    std::vector<Member> members;
    for (const Node* part : parts) std::ranges::copy(part->members(), std::back_inserter(members));
    return parts.front()->with(arena.keep_all<Member>(members));
  }
  std::vector<Samples> rows_by_part;
  Samples rows;
  for (const Node* part : parts) {
    if (part->is_list() && part->items().empty()) continue;
    const Samples& own =
        rows_by_part.emplace_back(part->is_object() ? Samples{part} : rows_in(*part));
    if (own.empty()) return std::nullopt;
    rows.insert(rows.end(), own.begin(), own.end());
  }
  const bool are_one_kind =
      have_like_fields(rows_by_part, 3) || (parts.size() > 8 && are_alike(rows));
  return are_one_kind && with_key_chosen(rows).key.size() == 1 ? std::optional(list_of(rows, arena))
                                                               : std::nullopt;
}

Node list_of(const Samples& items, Arena& arena) {
  const std::span<Node> copies = arena.allocate<Node>(items.size());
  std::ranges::transform(items, copies.begin(), [](const Node* item) { return *item; });
  return {items.front()->place(), std::span<const Node>(copies)};
}

}  // namespace rulepack::compiler::infer
