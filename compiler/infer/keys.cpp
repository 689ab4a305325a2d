#include "compiler/infer/keys.h"

#include <array>
#include <map>
#include <unordered_set>

#include "compiler/base/decimal.h"
#include "compiler/base/text.h"
#include "compiler/infer/scalars.h"
#include "compiler/infer/words.h"
#include "compiler/language/rows.h"
#include "compiler/model/schema.h"

namespace rulepack::compiler::infer {
namespace {

bool could_be_id(const Node* node) {
  const Look look = look_of(*node);
  const bool is_whole_or_text =
      look == Look::integer || (node->is_text() && (look == Look::text || look == Look::boolean));
  return is_whole_or_text && !node->text().empty() && node->text().find('\0') == npos &&
         !contains(node->text(), "\n");
}

// JSON cannot give one field both 7 and "seven".
bool fit_one_key(std::span<const Node* const> samples) {
  const auto is_text = [&](const Node* node) { return node->is_text(); };
  const auto fits_long = [](const Node* node) { return node->text().size() < 19; };
  const auto is_switch = [](const Node* node) { return look_of(*node) == Look::boolean; };
  return std::ranges::all_of(samples, could_be_id) && !std::ranges::all_of(samples, is_switch) &&
         (std::ranges::all_of(samples, is_text) ||
          (std::ranges::none_of(samples, is_text) && std::ranges::all_of(samples, fits_long)));
}

// A sentence tells rows apart too, but nobody would take it for their id.
bool is_short(const Node* node) {
  return node->text().size() <= 64 && std::ranges::count(node->text(), ' ') <= 5;
}

bool is_one_word(const Node* node) {
  return look_of(*node) == Look::text && node->text().find_first_of(" /\\.") == npos;
}

// An amount may happen to differ in each row, but a mod will want to change it.
bool is_amount(const KeySamples& field, std::size_t index) {
  if (look_of(*field.values.front()) != Look::integer) return false;
  const auto has_word = [words =
                             words_in(field.name())](std::initializer_list<std::string_view> some) {
    return std::ranges::any_of(words, [&](std::string_view word) {
      return is_one_of(word.substr(0, word.find_first_of("0123456789")), some);
    });
  };
  if (has_word({"id", "level", "rank", "tier", "slot", "stage", "index", "x", "y", "z"}))
    return false;
  return index >= 3 ||
         has_word({"value", "amount", "count", "quantity", "cost", "price", "chance", "weight",
                   "damage", "power", "hp", "min", "max", "rate", "factor", "time"});
}

class KeyChooser {
 public:
  explicit KeyChooser(const KeyedRows& rows) : rows_(rows) {}

  std::vector<std::size_t> choose() const {
    std::vector<std::pair<std::size_t, std::size_t>> by_rank;
    for (std::size_t i = 0; i < rows_.fields.size(); ++i) {
      if (const auto rank = rank_of(i)) by_rank.emplace_back(*rank, i);
    }
    std::ranges::sort(by_rank);
    // A sheet with only its header has no values to go by.
    const bool is_blank = rows_.fields.front().key->syntax() == Syntax::sheet &&
                          std::ranges::all_of(rows_.fields, &Samples::empty, &KeySamples::values);
    for (const auto& [rank, index] : by_rank) {
      if (is_blank || (is_complete(index) && are_ids(values(index)))) return {index};
    }

    // Otherwise a key tends to stand first, and a later number is unique only by chance.
    std::vector<std::size_t> leading;
    for (std::size_t i = 0; i < rows_.fields.size() && leading.size() < 6; ++i) {
      if (is_complete(i) && !is_amount(rows_.fields[i], i) && fit_one_key(values(i)) &&
          std::ranges::all_of(values(i), is_short))
        leading.push_back(i);
    }
    if (!leading.empty() && tell_apart({leading.front()})) return {leading.front()};
    if (leading.size() > 1 && tell_apart({leading[0], leading[1]}) && !is_word_key(leading[1]))
      return {leading[0], leading[1]};
    for (std::size_t i = 0; i < rows_.fields.size(); ++i) {
      if (is_word_key(i)) return {i};
    }
    return earliest_set(leading);
  }

 private:
  const Samples& values(std::size_t index) const { return rows_.fields[index].values; }
  bool is_complete(std::size_t index) const {
    return values(index).size() == rows_.count && !has_twin(rows_.fields[index], rows_.fields);
  }

  bool is_word_key(std::size_t index) const {
    return is_complete(index) && std::ranges::all_of(values(index), is_one_word) &&
           are_ids(values(index));
  }

  // A first field such as monster_id comes before `name`.
  std::optional<std::size_t> rank_of(std::size_t index) const {
    const std::string_view name = rows_.fields[index].name();
    if (const auto rank = rank_as_key(name)) return 2 * *rank;
    if (index > 0 || !is_named_as_key(name)) return std::nullopt;
    return 2 * rank_as_key("name").value() - 1;
  }

  bool tell_apart(const std::vector<std::size_t>& key) const {
    std::unordered_set<std::string> seen;
    for (std::size_t row = 0; row < rows_.count; ++row) {
      std::string id;
      for (const std::size_t index : key)
        id.append(values(index)[row]->text()).append(id_separator);
      if (!seen.insert(std::move(id)).second) return false;
    }
    return true;
  }

  // Of the sets of up to three fields that tell the rows apart, the one that ends soonest.
  std::vector<std::size_t> earliest_set(std::span<const std::size_t> candidates) const {
    for (std::size_t last = 1; last < candidates.size(); ++last) {
      std::vector<std::vector<std::size_t>> sets;
      for (std::size_t i = 0; i < last; ++i) sets.push_back({candidates[i], candidates[last]});
      for (std::size_t j = 1; j < last; ++j) {
        for (std::size_t i = 0; i < j; ++i)
          sets.push_back({candidates[i], candidates[j], candidates[last]});
      }
      const bool is_text = look_of(*values(candidates[last]).front()) == Look::text;
      if (is_text && tell_apart({candidates[last]})) return {candidates[last]};
      for (const std::vector<std::size_t>& set : sets) {
        if (tell_apart(set)) return set;
      }
    }
    return {};
  }

  const KeyedRows& rows_;
};

// Something in the first row that lacks the field or repeats its value, if few rows do. Otherwise
// null.
const Node* spoiler_of(const KeySamples& field, std::span<const Node* const> rows) {
  std::unordered_set<std::string_view> seen;
  const Node* first = nullptr;
  for (const Node* row : rows) {
    const Member* member = row->member(field.name());
    const bool is_fine =
        member && member->value.is_word() && seen.insert(member->value.text()).second;
    if (!is_fine && !first && !row->members().empty()) first = &row->members().front().value;
  }
  return 3 * seen.size() >= 2 * rows.size() ? first : nullptr;
}

// Names of fields are rarely like "Iron Sword", block.stone or MUT_CLAWS.
bool looks_like_data(const KeySamples& field) {
  const std::string_view name = field.name();
  return !is_identifier(name) || (name.size() > 3 && std::ranges::none_of(name, [](char c) {
                                    return c >= 'a' && c <= 'z';
                                  }));
}

}  // namespace

bool could_be_fields(std::span<const KeySamples> fields) {
  std::map<std::string, std::size_t> uses;
  for (const KeySamples& field : fields) ++uses[loose_form(field.name())];
  return !fields.empty() && fields.size() <= most_fields &&
         std::ranges::all_of(fields, [&](const KeySamples& field) {
           const std::string_view key = field.name();
           const bool is_exact =
               trimmed(key) == key && !contains(key, ",") && printable(key) == key;
           const std::string loose = loose_form(key);
           return !loose.empty() && printable(loose) == loose && (is_exact || uses[loose] == 1);
         });
}

bool has_twin(const KeySamples& field, std::span<const KeySamples> all) {
  const std::string name = loose_form(field.name());
  return std::ranges::count(all, name,
                            [](const KeySamples& each) { return loose_form(each.name()); }) > 1;
}

KeyedRows with_key_chosen(std::span<const Node* const> rows) {
  KeyedRows keyed{rows.size(), samples_by_key(rows)};
  if (could_be_fields(keyed.fields)) keyed.key = KeyChooser(keyed).choose();
  for (std::size_t i = 0; i < keyed.fields.size() && !keyed.spoilt_key; ++i) {
    const std::string name = snake_case(words_in(keyed.fields[i].name()));
    if (keyed.key == std::vector{i} && is_named_as_key(name)) break;
    if (!is_one_of(name, {"id", "key", "slug", "code"})) continue;
    if (const Node* row = spoiler_of(keyed.fields[i], rows)) keyed.spoilt_key.emplace(i, row);
  }
  return keyed;
}

std::optional<std::size_t> rank_as_key(std::string_view name) {
  constexpr std::array<std::string_view, 6> names{"id",    "key",        "slug",
                                                  "index", "identifier", "name"};
  const auto* found = std::ranges::find(names, snake_case(words_in(name)));
  return found == names.end() ? std::nullopt : std::optional<std::size_t>(found - names.begin());
}

bool is_named_as_key(std::string_view name) {
  const Words words = words_in(name);
  return rank_as_key(name) || (!words.empty() && is_one_of(words.back(), {"id", "key", "code"}));
}

bool are_ids(std::span<const Node* const> samples) {
  std::unordered_set<std::string_view> seen(samples.size());
  return std::ranges::all_of(samples,
                             [&](const Node* node) { return seen.insert(node->text()).second; }) &&
         fit_one_key(samples);
}

bool has_ids_as_keys(std::span<const Node* const> objects, std::span<const KeySamples> fields,
                     std::string_view name) {
  // People write tables of a dozen fields all the time, of five dozen at times, and hardly of more.
  const std::size_t keys = fields.size();
  const bool has_many = keys > usual_field_count;
  const bool has_very_many = keys > 64;
  const auto is_number = [](const KeySamples& field) {
    return Decimal::parse(field.name()).has_value();
  };
  if (keys == 0) return false;
  // {"1": "Europe", "2": "Asia"}
  if (std::ranges::all_of(fields, is_number)) return true;

  const Samples values = without_absent(values_of(objects));
  const auto filled = static_cast<std::size_t>(
      std::ranges::count_if(objects, [](const Node* each) { return !each->members().empty(); }));
  const bool is_alone = filled == 1;
  // The share of all the keys that one object has. Fields are in most objects, and ids in few.
  const double density = static_cast<double>(values.size()) / static_cast<double>(keys * filled);

  // A hundred heroes, each with a list or an object of changes.
  const auto is_group = [](const Node* value) { return value->is_list() || value->is_object(); };
  if (has_very_many && 10 * std::ranges::count_if(values, is_group) >= 9 * std::ssize(values))
    return true;
  // Numbers beside texts and lists are fields, unless there are hundreds.
  if (20 * count_commonest_look(values) < 19 * values.size())
    return keys > 200 && (is_alone || density < 0.02);

  // Like objects are entries, as in {"bat": {"hp": 1}, "orc": {"hp": 9}}. But if every monster has
  // {"bite": {"min": 1}, "claw": {"min": 2}}, then bite and claw are fields of one type.
  const Samples inner = are_lists(values) ? items_of(values) : values;
  if (keys > 1 ? are_alike(inner) : are_objects(values) && is_plural(name))
    return is_alone || density < 0.5 || has_many;
  // {"Iron Sword": 5, "Oak Shield": 3}
  if (2 * static_cast<std::size_t>(std::ranges::count_if(fields, looks_like_data)) > keys)
    return is_alone ? has_many : density < 0.5;
  // Plain names with plain values may be settings, so only their number can tell.
  if (is_alone) return are_lists(values) ? has_many : has_very_many;
  return has_many && density < 0.15;
}

}  // namespace rulepack::compiler::infer
