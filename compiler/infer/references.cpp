#include "compiler/infer/references.h"

#include "compiler/base/integer.h"
#include "compiler/base/text.h"

namespace rulepack::compiler::infer {
namespace {

// The thing that a name speaks of: "damage type" for damage_type_ids.
Words subject_of(std::string_view name) {
  Words words = singular(words_in(name));
  if (words.size() > 1 && is_one_of(words.back(), {"id", "key", "slug", "index", "name"}))
    words.pop_back();
  // skill1_id and skill_2 are skills too.
  while (!words.empty() && is_digit(words.back().back())) {
    words.back().pop_back();
    if (words.back().empty()) words.pop_back();
  }
  return singular(std::move(words));
}

enum class Naming : std::uint8_t { none, partial, exact };

// damage_type_id names `types` in part, and so does species_id name `pokemon_species`.
Naming naming_of(std::string_view field, std::string_view collection) {
  const Words said = subject_of(field);
  const Words wanted = singular(words_in(collection));
  const std::size_t shared = common_end(said, wanted).size();
  if (shared == 0 || said == Words{"id"} || shared < std::min(said.size(), wanted.size()))
    return Naming::none;
  return said == wanted ? Naming::exact : Naming::partial;
}

// It stops counting at `enough`.
std::size_t count_different(std::span<const Node* const> samples, std::size_t enough) {
  std::unordered_set<std::string_view> texts;
  for (std::size_t i = 0; i < samples.size() && texts.size() < enough; ++i)
    texts.insert(samples[i]->text());
  return texts.size();
}

}  // namespace

void Collections::add(const std::string& name, std::span<const Node* const> ids) {
  Collection& collection = collections_.emplace_back(Collection{name});
  collection.ids.reserve(ids.size());
  for (const Node* id : ids) {
    collection.ids.insert(id->text());
    collection.is_numbered =
        collection.is_numbered && is_digit(id->text().back()) && Integer::parse(id->text());
  }
}

std::string Collections::named_by(std::span<const Node* const> samples, std::string_view field,
                                  bool are_numbers, bool has_default,
                                  std::string_view except) const {
  const auto is_nothing = [&](const Node* node) {
    return are_numbers && has_default && node->text() == "0";
  };
  if (std::ranges::all_of(samples, is_nothing)) return "";
  std::vector<std::pair<Naming, const Collection*>> found;
  for (const Collection& each : collections_) {
    const auto is_id = [&](const Node* node) {
      return each.ids.contains(node->text()) || is_nothing(node);
    };
    if (each.name == except || !is_id(samples.front())) continue;
    const Naming naming = naming_of(field, each.name);
    const bool needs_name = are_numbers || each.is_numbered;
    if ((needs_name && naming == Naming::none) || !std::ranges::all_of(samples, is_id)) continue;
    // contest_type_id, from 1 to 5, is hardly one of twenty `types`.
    if (needs_name && naming == Naming::partial &&
        2 * count_different(samples, each.ids.size()) < each.ids.size())
      continue;
    // A word or two in many rows are more likely tags that happen to be ids too.
    const std::size_t tags = each.ids.size() > 20 ? 2 : 1;
    if (naming == Naming::none && samples.size() > 2 * tags &&
        count_different(samples, tags + 1) <= tags)
      continue;
    found.emplace_back(naming, &each);
  }
  std::ranges::sort(found, std::greater<>(), &std::pair<Naming, const Collection*>::first);
  const bool is_clear = found.size() == 1 || (found.size() > 1 && found[0].first > found[1].first);
  return is_clear ? found.front().second->name : "";
}

bool Collections::has(std::string_view name) const {
  return std::ranges::count(collections_, name, &Collection::name) > 0;
}

bool Collections::is_named_in(std::string_view field, std::string_view collection) {
  return naming_of(field, collection) == Naming::exact;
}

}  // namespace rulepack::compiler::infer
