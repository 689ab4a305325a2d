#include "compiler/infer/naming.h"

#include <algorithm>
#include <map>

#include "compiler/base/format.h"
#include "compiler/base/text.h"
#include "compiler/infer/keys.h"
#include "compiler/model/schema.h"
#include "compiler/model/sheet.h"

namespace rulepack::compiler::infer {
namespace {

// A name that is all in capitals, or has one only at its start, loses nothing in lower case.
bool has_humps(std::string_view name) {
  return words_in(name).size() > split(name, "_").size();
}

// flatc makes a function tags_length for a vector `tags`, and refuses a field of that name.
bool clashes_with_generated(std::string_view name,
                            const std::set<std::string, std::less<>>& others) {
  return std::ranges::any_of(
      std::array<std::string_view, 4>{"_length", "Length", "_byte_vector", "ByteVector"},
      [&](std::string_view ending) {
        return name.ends_with(ending) &&
               others.contains(name.substr(0, name.size() - ending.size()));
      });
}

// A file that has the name of its field as a key would be read as fields of the root, unless that
// key has a value which the field could not have.
bool has_as_key(const RootField& field, std::string_view name) {
  const std::string loose = loose_form(name);
  const bool holds_many = field.has_ids_as_keys || field.value.is_list();
  return std::ranges::any_of(field.files, [&](const DataFile* file) {
    return std::ranges::any_of(file->top.members(), [&](const Member& each) {
      return !(holds_many && each.value.is_word()) && loose_form(each.key.text()) == loose;
    });
  });
}

Words with_word(Words words, const char* last) {
  words.emplace_back(last);
  return words;
}

// The usual name of a table with just these fields, or "".
std::string_view name_of_shape(const TableOutline& table) {
  static const std::map<std::string_view, std::string_view> shapes{
      {"x y", "Point"},         {"x y z", "Point"},       {"max min", "Range"},
      {"b g r", "Color"},       {"a b g r", "Color"},     {"h w", "Size"},
      {"height width", "Size"}, {"h w x y", "Rectangle"}, {"height width x y", "Rectangle"}};
  std::set<std::string> names;
  for (const FieldOutline& field : table.fields) names.insert(folded(field.name));
  std::string all;
  for (const std::string& name : names) all.append(all.empty() ? "" : " ").append(name);
  const auto found = shapes.find(all);
  return found == shapes.end() ? "" : found->second;
}

// What the uses of a table have in common, or else what it holds, or else its commonest use.
Words words_for(const TableOutline& table) {
  // As {"index": "str", "name": "STR"} stands for an entry of ability_scores.
  const auto link = std::ranges::find_if(table.fields, [](const FieldOutline& field) {
    return !field.ref.empty() && rank_as_key(field.name);
  });
  const bool is_link = link != table.fields.end() && !table.is_root_row && !link->is_key &&
                       std::ranges::all_of(table.fields, [](const FieldOutline& field) {
                         return field.base == Base::text;
                       });
  if (is_link && table.fields.size() <= 3) return with_word(singular(words_in(link->ref)), "ref");
  Words start = table.uses.front().words;
  Words end = start;
  std::map<Words, std::size_t> counts;
  for (const TableOutline::Use& use : table.uses) {
    start = common_start(start, use.words);
    end = common_end(end, use.words);
    ++counts[use.words];
  }
  if (counts.size() == 1) return start;
  if (const std::string_view shape = name_of_shape(table); !shape.empty()) return words_in(shape);
  if (!end.empty() && end != Words{"item"}) return end;
  if (!start.empty()) return start;
  if (const FieldOutline* key = table.key(); key && !key->ref.empty())
    return with_word(singular(words_in(key->ref)), "amount");
  const auto commonest =
      std::ranges::max_element(table.uses, {}, [&](const auto& use) { return counts[use.words]; });
  if (table.fields.size() <= 3 && 2 * counts[commonest->words] <= table.uses.size()) {
    Words names;
    for (const FieldOutline& field : table.fields)
      std::ranges::move(words_in(field.name), std::back_inserter(names));
    if (!names.empty() && names.size() <= 4) return names;
  }
  return commonest->words;
}

bool is_vague(std::string_view name) {
  return is_one_of(name, {"Type", "Item", "Value", "Name", "Id", "Data", "Info", "From", "To",
                          "First", "Second", "Third", "Entry", "ValueItem", "Options"});
}

// The code that flatc generates for Java, C# and others has its own types of these names.
bool is_taken_by_languages(std::string_view name) {
  return is_one_of(name,
                   {"Class", "Object", "String", "Struct", "Table", "Vector", "Builder", "Offset"});
}

}  // namespace

void FieldNamer::reserve(std::string_view key) {
  if (!is_identifier(key)) return;
  reserved_.emplace(key);
  taken_.insert(folded(key));
}

void FieldNamer::name(FieldOutline& field, std::string_view key, bool ignores_case) {
  if (reserved_.contains(key) && !clashes_with_generated(key, reserved_)) {
    const std::string lower = folded(key);
    const bool is_lowered = ignores_case && !has_humps(key) && reserved_.insert(lower).second;
    field.name = is_lowered ? lower : std::string(key);
    return;
  }
  Words words = words_in(key);
  if (words.empty() && trimmed(key) == "#") words = {"number"};
  if (key == blank_header) words = {"label"};
  if (clashes_with_generated(key, reserved_)) words.emplace_back("value");
  field.name = name_of_words(words);
  field.also.push_back(as_other_name(key));
}

std::string FieldNamer::name_of_words(const Words& words) {
  if (words.empty()) return free_name({formatted("field_{}", ++unnamed_)});
  std::string name = snake_case(words).substr(0, 60);
  if (is_digit(name.front())) name.insert(0, "_");
  return free_name({clashes_with_generated(name, reserved_) ? name + "_value" : name});
}

std::string as_other_name(std::string_view key) {
  // A comma would end the name, and a line break the line. The loose form matches without them.
  return contains(key, ",") || has_controls(key) ? loose_form(key) : std::string(trimmed(key));
}

std::string FieldNamer::free_name(const std::vector<std::string>& wanted) {
  for (const std::string& name : wanted) {
    if (taken_.insert(folded(name)).second) return name;
  }
  for (int number = 2;; ++number) {
    std::string name = formatted("{}_{}", wanted.front(), number);
    if (taken_.insert(folded(name)).second) return name;
  }
}

std::vector<FieldOutline> name_root_fields(std::span<const RootField> fields) {
  std::map<Words, std::size_t> uses;
  std::optional<Words> prefix;
  for (const RootField& field : fields) {
    const Words words = words_in(field.name);
    ++uses[words];
    prefix = common_start(prefix.value_or(words),
                          {words.begin(), words.end() - (words.empty() ? 0 : 1)});
  }
  // A prefix on every name, as in "5e-SRD-Spells", says nothing.
  const bool has_prefix =
      fields.size() > 2 && std::ranges::none_of(fields, is_identifier, &RootField::name);

  const auto must_differ = [&](const RootField& field) {
    const Words words = words_in(field.name);
    return !field.files.empty() &&
           ((uses[words] > 1 && !words.empty()) || has_as_key(field, field.name));
  };
  FieldNamer namer;
  for (const RootField& field : fields) {
    if (!must_differ(field)) namer.reserve(field.name);
  }
  std::vector<FieldOutline> named(fields.size());
  std::set<std::string> other_names;
  for (std::size_t i = 0; i < fields.size(); ++i) {
    const RootField& field = fields[i];
    Words words = words_in(field.name);
    if (must_differ(field)) {
      const bool is_shared = uses[words] > 1;
      const Words context = is_shared ? words_in(field.context) : Words();
      words.insert(words.begin(), context.begin(), context.end());
      if (!is_shared) words.emplace_back("data");
      while (has_as_key(field, snake_case(words))) words.emplace_back("data");
      named[i].name = namer.name_of_words(words);
    } else if (has_prefix && !prefix->empty() && !is_digit(words[prefix->size()].front())) {
      words.erase(words.begin(), words.begin() + std::ssize(*prefix));
      named[i].name = namer.name_of_words(words);
      named[i].also.push_back(as_other_name(field.name));
    } else {
      namer.name(named[i], field.name, !field.files.empty());
    }
    std::erase_if(named[i].also, [&](const std::string& name) {
      return !other_names.insert(loose_form(name)).second;
    });
  }
  return named;
}

void name_tables(std::span<TableOutline* const> tables) {
  tables.back()->uses = {{{"ruleset"}}};
  std::vector<TableOutline*> by_rank(tables.begin(), tables.end());
  // The root has the first choice, then its own rows, and then the tables with the most uses.
  std::ranges::stable_sort(by_rank, std::greater<>(), [&](const TableOutline* table) {
    return std::tuple(table == tables.back(), table->is_root_row, table->uses.size());
  });
  // flatc refuses a table that has the name of any field.
  std::set<std::string> taken;
  for (const TableOutline* table : tables) {
    for (const FieldOutline& field : table->fields) taken.insert(field.name);
  }
  for (TableOutline* table : by_rank) {
    const auto is_free = [&](const std::string& name) {
      return is_identifier(name) && !is_taken_by_languages(name) && taken.insert(name).second;
    };
    std::string own = pascal_case(words_for(*table)).substr(0, 80);
    const std::string owner = pascal_case(table->uses.front().owner);
    if (is_vague(own) && !table->is_root_row && table->uses.size() == 1) own.insert(0, owner);
    if (own.empty() || is_digit(own.front())) own.insert(0, "Entry");
    const bool owner_helps = table->uses.size() == 1 && !own.starts_with(owner);
    const std::string longer = owner_helps ? owner + own : own + "Info";
    table->name = is_free(own) ? own : is_free(longer) ? longer : "";
    for (int number = 2; table->name.empty(); ++number) {
      if (std::string name = formatted("{}{}", is_identifier(longer) ? longer : own, number);
          is_free(name))
        table->name = std::move(name);
    }
  }
}

}  // namespace rulepack::compiler::infer
