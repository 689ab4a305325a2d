#include "compiler/infer/shapes.h"

#include <algorithm>
#include <functional>
#include <map>

#include "compiler/base/file_paths.h"
#include "compiler/infer/keys.h"
#include "compiler/infer/naming.h"
#include "compiler/infer/references.h"
#include "compiler/language/directives.h"
#include "compiler/language/names.h"
#include "compiler/model/schema.h"

namespace rulepack::compiler::infer {
namespace {

// Whether the name says only that something holds data.
bool is_wrapper(std::string_view name) {
  return is_one_of(folded(name),
                   {"body", "data", "db", "entries", "list", "records", "rows", "table"});
}

// Where some samples stand in the data.
struct Site {
  std::string name;  // Of their field.
  Words owner = {};  // What the table around the field is called.
  bool is_root_field = false;
  bool is_in_entry = false;  // Inside an entry or an item, rows stay a list.
  bool is_item = false;      // The samples are the items or entries of the field.

  // What a table for the samples is called. The items of a `history` are no History.
  Words table_words() const {
    Words words = words_in(name);
    if (!is_item) return words;
    // The rows in the `body` of mob_db are Mobs.
    if (!owner.empty() && is_wrapper(name)) {
      words = owner;
      if (words.size() > 1 && is_wrapper(words.back())) words.pop_back();
      if (singular(words) == owner) words.emplace_back("entry");
      return singular(std::move(words));
    }
    if (!is_root_field && !is_plural(name)) words.emplace_back("item");
    return singular(std::move(words));
  }

  Site of_items() const { return {name, owner, is_root_field, true, true}; }
  Site of_field(std::string field) const {
    return {std::move(field), table_words(), false, is_in_entry};
  }
};

FieldOutline json_field() {
  return {.base = Base::json};
}

FieldOutline field_of(TableOutline* table) {
  return {.base = Base::table, .table = table};
}

FieldOutline vector_of(FieldOutline item, std::size_t size) {
  item.is_vector = true;
  item.size = size;
  return item;
}

// The lists that are all of one short length, and have one kind of value at each place but not at
// all places, as ["sword", 3] has. Gives the samples of each place, or nothing for other lists.
std::vector<Samples> places_of_tuples(const Samples& lists) {
  const std::size_t length = lists.front()->items().size();
  const auto has_length = [&](const Node* list) { return list->items().size() == length; };
  if (lists.size() < 2 || length < 2 || length > 6 || !std::ranges::all_of(lists, has_length))
    return {};
  const Samples items = without_absent(items_of(lists));
  if (count_commonest_look(items) == items.size()) return {};
  std::vector<Samples> places(length);
  for (std::size_t i = 0; i < length; ++i) {
    for (const Node* list : lists) places[i].push_back(&list->items()[i]);
    if (count_commonest_look(places[i]) < lists.size() ||
        without_absent(places[i]).size() < lists.size())
      return {};
  }
  return places;
}

// Whether these values, which stand where others are lists, can each be read as a list of one.
bool could_be_lists_of_one(const Samples& singles, const Samples& items) {
  const auto is_clear = [](const Node* node) {
    const auto is_operation = [](const Member& each) {
      return find_directive(each.key.text(), scope::list);
    };
    return node->is_object()
               ? !node->members().empty() && std::ranges::none_of(node->members(), is_operation)
               : !contains(node->text(), ",");
  };
  const auto is_scalar = [](const Node* node) {
    return !node->is_list() && !node->is_object() && !is_absent(*node);
  };
  return std::ranges::all_of(singles, is_clear) &&
         (are_objects(items) || std::ranges::all_of(items, is_scalar));
}

// An id whose entry is null is no entry.
std::pair<Samples, Samples> ids_and_entries(const Samples& objects) {
  std::pair<Samples, Samples> both;
  for (const Node* object : objects) {
    for (const auto& [key, value] : object->members()) {
      if (value.is_null()) continue;
      both.first.push_back(&key);
      both.second.push_back(&value);
    }
  }
  return both;
}

class ShapeFinder {
 public:
  ShapeFinder(Outline& outline, Arena& arena) : outline_(outline), arena_(arena) {}

  // Any field may refer to any collection, so the ids of all are gathered first.
  void run(std::span<const RootField> fields) {
    const std::vector<FieldOutline> names = name_root_fields(fields);
    std::vector<std::optional<KeyedRows>> keyed(fields.size());
    std::vector<bool> is_by_id(fields.size());
    for (std::size_t i = 0; i < fields.size(); ++i) {
      const Samples value{&fields[i].value};
      keyed[i] = rows_in(value);
      is_by_id[i] =
          fields[i].has_ids_as_keys ||
          (are_objects(value) && has_ids_as_keys(value, samples_by_key(value), names[i].name));
      is_by_id[i] = is_by_id[i] && could_be_ids(value);
      if (is_by_id[i]) collections_.add(names[i].name, ids_and_entries(value).first);
      if (keyed[i] && keyed[i]->key.size() == 1)
        collections_.add(names[i].name, keyed[i]->fields[keyed[i]->key.front()].values);
    }
    for (std::size_t i = 0; i < fields.size(); ++i) {
      const Samples value = without_absent({&fields[i].value});
      const Site site{names[i].name, {}, true};
      FieldOutline field = keyed[i] && !keyed[i]->key.empty() ? collection_of_rows(*keyed[i], site)
                           : is_by_id[i]                      ? collection_by_id(value, site)
                                                              : field_for(value, site);
      std::tie(field.name, field.also) = std::pair(names[i].name, names[i].also);
      if (keyed[i] && keyed[i]->spoilt_key && field.table) mark_spoilt_key(*keyed[i], *field.table);
      outline_.root().fields.push_back(std::move(field));
      keyed[i].reset();
    }
  }

 private:
  // Nothing unless the samples are one list of objects.
  static std::optional<KeyedRows> rows_in(const Samples& lists) {
    const Samples rows = without_absent(items_of(lists));
    return lists.size() == 1 && are_objects(rows) ? std::optional(with_key_chosen(rows))
                                                  : std::nullopt;
  }

  static void mark_spoilt_key(const KeyedRows& rows, TableOutline& table) {
    const auto& [index, spoiler] = *rows.spoilt_key;
    for (FieldOutline& field : table.fields) {
      if (words_in(field.name) == words_in(rows.fields[index].name())) field.key_spoiler = spoiler;
    }
  }

  static bool could_be_ids(const Samples& objects) {
    return std::ranges::all_of(keys_of(objects), [](const Node* key) {
      return !key->text().empty() && key->text().find('\0') == npos;
    });
  }

  // `values` has no absent ones.
  FieldOutline field_for(const Samples& values, const Site& site) {
    Samples lists;
    Samples singles;
    for (const Node* value : values) (value->is_list() ? lists : singles).push_back(value);
    if (!lists.empty()) return list_for(lists, singles, site);
    if (are_objects(values)) return object_for(values, site);
    return std::ranges::any_of(values, &Node::is_object) ? json_field() : scalar_for(values, site);
  }

  FieldOutline scalar_for(const Samples& values, const Site& site, bool may_refer = true) const {
    FieldOutline field;
    field.base = base_of_scalars(values, site.name, field.facts);
    const bool is_whole = field.base == Base::int32 || field.base == Base::int64;
    if (may_refer && (is_whole || field.base == Base::text))
      field.ref = collections_.named_by(values, site.name, is_whole, !site.is_item);
    return field;
  }

  FieldOutline list_for(const Samples& lists, const Samples& singles, const Site& site) {
    if (singles.empty()) {
      // A list among a table's fields, such as a route, is more often in an order that matters. So
      // it is a collection only if a field is plainly meant as its key.
      const auto rows = site.is_in_entry || site.is_root_field ? std::nullopt : rows_in(lists);
      if (rows && rows->key.size() == 1 && is_named_as_key(rows->fields[rows->key.front()].name()))
        return collection_of_rows(*rows, site);
      if (const std::vector<Samples> places = places_of_tuples(lists); !places.empty())
        return tuple_for(places, site);
    }
    Samples items = items_of(lists);
    items.insert(items.end(), singles.begin(), singles.end());
    if (!singles.empty() && !could_be_lists_of_one(singles, items)) return json_field();
    const FieldOutline item = item_for(items, site.of_items());
    return item.base == Base::json && !singles.empty() ? item : vector_of(item, items.size());
  }

  // FlatBuffers has no vector of vectors, so an item that is a list gets a table around it.
  FieldOutline item_for(const Samples& items, const Site& site) {
    if (without_absent(items).size() < items.size()) return json_field();
    if (are_objects(items)) {
      const std::vector<KeySamples> fields = samples_by_key(items);
      const bool is_table = could_be_fields(fields) &&
                            (fields.size() <= 64 || !has_ids_as_keys(items, fields, site.name));
      return is_table ? table_for(items, fields, site) : json_field();
    }
    if (!are_lists(items))
      return std::ranges::any_of(items, &Node::is_list) ? json_field() : field_for(items, site);
    FieldOutline inner = list_for(items, {}, site);
    if (!inner.is_vector) return inner;
    Words words = singular(words_in(site.name));
    words.emplace_back("row");
    inner.name = "items";
    return field_of(outline_.add({{std::move(inner)}, {{words, site.owner}}, true}));
  }

  FieldOutline tuple_for(std::span<const Samples> places, const Site& site) {
    constexpr std::array names{"first", "second", "third", "fourth", "fifth", "sixth"};
    TableOutline table = table_at(site);
    table.is_closed = true;
    for (const Samples& values : places) {
      const char* name = names[table.fields.size()];
      table.fields.emplace_back(field_for(values, site.of_field(name))).name = name;
    }
    return field_of(outline_.add(std::move(table)));
  }

  bool has_entries(const Samples& objects, std::span<const KeySamples> fields,
                   const Site& site) const {
    if (has_ids_as_keys(objects, fields, site.name) ||
        (!fields.empty() && !could_be_fields(fields)))
      return true;
    // As in cost: {wood: 3}, where wood is an id of the collection `resources`.
    const Samples values = without_absent(values_of(objects));
    return fields.size() > 1 && count_commonest_look(values) == values.size() &&
           !collections_.named_by(keys_of(objects), site.name, false, false).empty();
  }

  FieldOutline object_for(const Samples& objects, const Site& site) {
    const std::vector<KeySamples> fields = samples_by_key(objects);
    if (has_entries(objects, fields, site))
      return could_be_ids(objects) ? collection_by_id(objects, site) : json_field();
    return fields.empty() ? json_field() : table_for(objects, fields, site);
  }

  static TableOutline table_at(const Site& site) {
    return {.uses = {{site.table_words(), site.owner}}, .is_root_row = site.is_root_field};
  }

  FieldOutline table_for(const Samples& objects, std::span<const KeySamples> fields,
                         const Site& site) {
    FieldNamer namer;
    TableOutline table = table_at(site);
    table.fields = fields_for(fields, objects.size(), site, namer);
    return field_of(outline_.add(std::move(table)));
  }

  // `ids` are those of the objects, in the same order, if they are entries.
  std::vector<FieldOutline> fields_for(std::span<const KeySamples> samples, std::size_t objects,
                                       const Site& site, FieldNamer& namer,
                                       const Samples& ids = {}) {
    for (const KeySamples& each : samples) namer.reserve(each.name());
    std::vector<FieldOutline> fields;
    for (const KeySamples& each : samples) {
      FieldOutline named;
      namer.name(named, each.name(), each.key->syntax() == Syntax::sheet);
      const Site inside = site.of_field(named.name);
      const bool repeats_id =
          !ids.empty() && std::ranges::equal(each.values, ids, {}, &Node::text, &Node::text);
      FieldOutline& field = fields.emplace_back(repeats_id ? scalar_for(each.values, inside, false)
                                                           : field_for(each.values, inside));
      std::tie(field.name, field.also) = std::pair(std::move(named.name), std::move(named.also));
      field.is_optional = each.values.size() < objects;
      // A table that adds columns to another's entries has that other's ids, as pokemon_id says.
      if (repeats_id && !each.values.empty()) {
        const std::string other =
            collections_.named_by(ids, field.name, field.base != Base::text, false, site.name);
        if (Collections::is_named_in(field.name, other)) field.ref = other;
      }
      // An optional number has no default, so its 0 would be a reference too.
      if (field.is_optional && !field.is_vector && !field.ref.empty() && field.base != Base::text)
        field.ref = collections_.named_by(each.values, field.name, true, false);
    }
    return fields;
  }

  FieldOutline collection_of_rows(const KeyedRows& rows, const Site& site) {
    const bool is_made = rows.key.size() > 1;
    const Samples& ids = rows.fields[rows.key.front()].values;
    FieldNamer namer;
    TableOutline table = table_at(site.of_items());
    table.fields =
        fields_for(rows.fields, rows.count, site.of_items(), namer, is_made ? Samples() : ids);
    if (is_made) {
      FieldOutline key{
          .name = namer.free_name({"id", "key", "row_id"}), .base = Base::text, .is_key = true};
      for (const std::size_t index : rows.key) key.made_of.push_back(table.fields[index].name);
      table.fields.insert(table.fields.begin(), std::move(key));
    } else {
      FieldOutline& key = table.fields[rows.key.front()];
      std::tie(key.is_key, key.is_optional) = std::pair(true, false);
      if (key.base == Base::unknown || key.base == Base::boolean)
        key.base = key.base == Base::unknown ? Base::text : Base::int32;
    }
    const auto is_complete = [&](const KeySamples& each) {
      return each.values.size() == rows.count;
    };
    keep_from_being_bare(table, namer, std::ranges::all_of(rows.fields, is_complete));
    return collection_of(std::move(table), ids.size(), site);
  }

  FieldOutline collection_of(TableOutline row, std::size_t size, const Site& site) {
    std::stable_partition(row.fields.begin(), row.fields.end(), std::mem_fn(&FieldOutline::is_key));
    // An entry's name is its own, even where it is spelt like another entry's id.
    for (FieldOutline& field : row.fields) {
      if (field.name == display_name_field && field.ref == site.name) field.ref.clear();
    }
    return vector_of(field_of(outline_.add(std::move(row))), size);
  }

  // A table of just a key and `value` has its entries written as bare values, which rows can be
  // only if each has one.
  static void keep_from_being_bare(TableOutline& table, FieldNamer& namer, bool may_be_bare) {
    const auto value = std::ranges::find(table.fields, "value", &FieldOutline::name);
    if (table.fields.size() != 2 || value == table.fields.end() || value->is_key) return;
    if (may_be_bare && table.key()->made_of.empty()) return;
    value->name = namer.free_name({"amount"});
    value->also.emplace_back("value");
  }

  FieldOutline collection_by_id(const Samples& objects, const Site& site) {
    const auto both = ids_and_entries(objects);
    const Samples& ids = both.first;
    const Samples& entries = both.second;
    const Site inside = site.of_items();
    const Samples present = without_absent(entries);
    const std::vector<KeySamples> fields =
        are_objects(present) ? samples_by_key(present) : std::vector<KeySamples>();
    FieldNamer namer;
    TableOutline table = table_at(inside);
    table.is_closed = !could_be_fields(fields) || has_entries(present, fields, inside);
    if (table.is_closed) {
      // The key's name tells a file of rows from a file that is one entry's list.
      for (const Node* key : keys_of(items_of(present))) namer.reserve(key->text());
      FieldOutline& value =
          table.fields.emplace_back(present.size() < entries.size()
                                        ? json_field()
                                        : field_for(present, {site.name, site.owner, false, true}));
      value.name = "value";
      // The table inside has the plain name.
      if (value.table) table.uses.front().words.emplace_back("entry");
    } else {
      table.fields = fields_for(fields, entries.size(), inside, namer, ids);
    }

    const auto repeats_id = [&](const KeySamples& each) {
      return std::ranges::equal(each.values, ids, {}, &Node::text, &Node::text) &&
             are_ids(std::span(each.values).first(1)) && !has_twin(each, fields);
    };
    FieldOutline key = key_for(ids, site);
    const auto inner = table.is_closed ? fields.end() : std::ranges::find_if(fields, repeats_id);
    if (inner == fields.end()) {
      key.name = namer.free_name({"id", "key", "entry_id"});
      table.fields.insert(table.fields.begin(), std::move(key));
    } else {
      FieldOutline& field = table.fields[static_cast<std::size_t>(inner - fields.begin())];
      std::tie(key.name, key.also) = std::pair(field.name, field.also);
      field = std::move(key);
    }
    if (!table.is_closed) keep_from_being_bare(table, namer, false);
    return collection_of(std::move(table), ids.size(), site);
  }

  // In JSON even a number is in quotes when it is a key.
  FieldOutline key_for(const Samples& ids, const Site& site) {
    const auto is_whole = [](const Node* id) {
      const auto number = Integer::parse(id->text());
      return number && number->text() == id->text() && id->text().size() < 19;
    };
    const bool are_whole = !ids.empty() && std::ranges::all_of(ids, is_whole);
    Samples typed;
    for (const Node* id : ids)
      typed.push_back(
          &arena_.keep(Node(are_whole ? Form::number : Form::quoted, id->place(), id->text())));
    FieldOutline key = scalar_for(typed, site, false);
    if (key.base == Base::unknown) key.base = Base::text;
    key.is_key = true;
    // Two collections with the same ids would each refer to the other.
    if (!are_whole && !(site.is_root_field && collections_.has(site.name)))
      key.ref = collections_.named_by(typed, site.name, false, false);
    return key;
  }

  Outline& outline_;
  Arena& arena_;
  Collections collections_;
};

}  // namespace

void outline_shapes(std::span<const RootField> fields, Outline& outline, Arena& arena) {
  ShapeFinder(outline, arena).run(fields);
  name_tables(outline.tables_in_order());
}

}  // namespace rulepack::compiler::infer
