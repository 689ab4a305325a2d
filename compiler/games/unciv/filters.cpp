#include "compiler/games/unciv/filters.h"

#include "compiler/base/format.h"
#include "compiler/base/text.h"
#include "compiler/games/unciv/uniques.h"
#include "compiler/model/schema.h"

namespace rulepack::compiler::unciv {
namespace {

// The operands of "{A} {B}" or of "non-[A]". A simple filter has none.
std::vector<std::string_view> operands_of(std::string_view filter) {
  if (filter.starts_with('{') && filter.ends_with('}') && contains(filter, "} {"))
    return split(filter.substr(1, filter.size() - 2), "} {");
  if (filter.starts_with("non-[") && filter.ends_with(']'))
    return {filter.substr(5, filter.size() - 6)};
  return {};
}

// Evaluates a filter, with `test` deciding each simple filter in it.
template <typename Test>
bool passes(std::string_view filter, const Test& test, int depth = 0) {
  if (depth > max_depth) return false;
  const std::vector<std::string_view> operands = operands_of(filter);
  if (operands.empty()) return test(filter);
  const auto operand_passes = [&](std::string_view part) { return passes(part, test, depth + 1); };
  return std::ranges::all_of(operands, operand_passes) != filter.starts_with("non-[");
}

std::optional<bool> building_by_keyword(const Value& building, std::string_view filter) {
  const bool is_world = building["isWonder"].is_true();
  const bool is_national = building["isNationalWonder"].is_true();
  if (is_one_of(filter, {"Building", "Buildings"})) return !is_world && !is_national;
  if (is_one_of(filter, {"Wonder", "Wonders"})) return is_world || is_national;
  if (is_one_of(filter, {"National", "National Wonder"})) return is_national;
  if (is_one_of(filter, {"World", "World Wonder"})) return is_world;
  if (is_one_of(filter,
                {"Production", "Food", "Gold", "Science", "Culture", "Happiness", "Faith"})) {
    const auto gives_it = [&](const Value& unique) {
      const Unique parsed(unique.text());
      return is_one_of(parsed.form, {"[] []", "[] from [] tiles []", "[] per [] population []"}) &&
             contains(parsed.parameters.front(), filter);
    };
    const std::string stat = folded(filter);
    return building[stat].number() > 0 || building["percentStatBonus"].find(stat).number() > 0 ||
           std::ranges::any_of(building["uniques"].items(), gives_it);
  }
  return std::nullopt;
}

std::optional<bool> unit_by_keyword(const Value& unit, const Value& type, std::string_view filter) {
  const auto has = [&](std::string_view form) {
    return has_unique(unit, form) || has_unique(type, form);
  };
  const bool is_ranged = unit["rangedStrength"].number() > 0;
  const bool is_military = is_ranged || unit["strength"].number() > 0;
  if (filter == "Melee") return is_military && !is_ranged;
  if (filter == "Ranged") return is_ranged;
  if (filter == "Military" || filter == "Civilian") return is_military == (filter == "Military");
  if (is_one_of(filter, {"Land", "Water", "Air"})) return type["movementType"].text() == filter;
  if (filter == "non-air") return type["movementType"].text() != "Air";
  if (filter == "Religious") return has("Religious Unit");
  if (filter == "Nuclear Weapon") return has("Nuclear weapon of Strength []");
  if (filter == "Great Person") return has("Great Person - []");
  return std::nullopt;
}

std::optional<bool> nation_by_keyword(const Entry& nation, std::string_view filter) {
  const bool is_city_state = static_cast<bool>(nation.value["cityStateType"]);
  if (is_one_of(filter, {"City-State", "City-States"})) return is_city_state;
  if (filter == "Major")
    return !is_city_state && !is_one_of(nation.id, {"Barbarians", "Spectator"});
  return std::nullopt;
}

}  // namespace

std::vector<std::string_view> leaves_of(std::string_view filter, int depth) {
  const std::vector<std::string_view> operands = operands_of(filter);
  if (operands.empty() || depth == max_depth) return {filter};
  std::vector<std::string_view> leaves;
  for (const std::string_view operand : operands)
    std::ranges::copy(leaves_of(operand, depth + 1), std::back_inserter(leaves));
  return leaves;
}

FilterIndex::FilterIndex(std::string_view collection, Value entries, Value techs, Value unit_types)
    : collection_(collection), entries_(entries), techs_(techs), unit_types_(unit_types) {
  for (const Entry& entry : entries_.entries()) {
    for (std::string& name : names_of(entry)) {
      std::vector<const Entry*>& list = by_name_[std::move(name)];
      if (list.empty() || list.back() != &entry) list.push_back(&entry);
    }
  }
}

// Every word that selects the entry, other than keywords.
std::vector<std::string> FilterIndex::names_of(const Entry& entry) const {
  const Value& value = entry.value;
  std::vector<std::string> names{std::string(entry.id)};
  const auto add = [&](const Value& text) {
    if (text) names.emplace_back(text.text());
  };
  const auto add_uniques = [&](const Value& owner) {
    for (const Value& unique : owner["uniques"].items())
      names.emplace_back(Unique(unique.text()).form);
  };
  add_uniques(value);
  if (collection_ == "buildings") {
    add(value["replaces"]);
  } else if (collection_ == "units") {
    add(value["replaces"]);
    add(value["unitType"]);
    add_uniques(unit_types_[value["unitType"].text()]);
    for (const auto& [text, tech] : required_techs(value)) {
      names.emplace_back(tech);
      add(techs_[tech]["era"]);
      add_uniques(techs_[tech]);
    }
  } else if (collection_ == "techs") {
    add(value["era"]);
  } else if (collection_ == "beliefs") {
    add(value["type"]);
  } else if (collection_ != "nations") {
    names.push_back(formatted("[{}] branch", collection_ == "policies"
                                                 ? value["branch"].text()
                                                 : std::string_view(entry.id)));
  }
  return names;
}

std::span<const Entry* const> FilterIndex::named(std::string_view name) const {
  const auto found = by_name_.find(name);
  return found == by_name_.end() ? std::span<const Entry* const>() : found->second;
}

std::optional<bool> FilterIndex::by_keyword(const Entry& entry, std::string_view word) const {
  const Value& value = entry.value;
  if (word == "All" || word == "all") return true;
  if (collection_ == "buildings") return building_by_keyword(value, word);
  if (collection_ == "units")
    return unit_by_keyword(value, unit_types_[value["unitType"].text()], word);
  return collection_ == "nations" ? nation_by_keyword(entry, word) : std::nullopt;
}

bool FilterIndex::matches_simply(const Entry& entry, std::string_view filter) const {
  if (const auto verdict = by_keyword(entry, filter))
    return *verdict || filter == entry.id || has_unique(entry.value, filter);
  if (std::ranges::binary_search(named(filter), entry.id, {}, &Entry::id)) return true;
  if (collection_ != "units" || !filter.ends_with(" units") || filter.size() > 100) return false;
  std::string kind = folded(filter.substr(0, filter.size() - 6));
  if (!kind.empty() && is_letter(kind.front()))
    kind.front() = static_cast<char>(kind.front() - 'a' + 'A');
  return matches_simply(entry, kind);
}

bool FilterIndex::matches(const Entry& entry, std::string_view filter) const {
  // In other collections the game tests the whole filter in place of each part. This copies that.
  const bool tests_parts = collection_ == "buildings" || collection_ == "units";
  return passes(filter, [&](std::string_view part) {
    return matches_simply(entry, tests_parts ? part : filter) ||
           (collection_ == "nations" && has_unique(entry.value, part));
  });
}

std::vector<const Entry*> FilterIndex::matching(std::string_view filter) const {
  const Entries entries = entries_.entries();
  std::vector<const Entry*> found;
  if (entries.empty()) return found;
  const bool is_name = !filter.starts_with('{') && !filter.starts_with("non-[") &&
                       !filter.ends_with(" units") &&
                       !by_keyword(*entries.begin(), filter).has_value();
  if (is_name) return {named(filter).begin(), named(filter).end()};
  for (const Entry& entry : entries) {
    if (matches(entry, filter)) found.push_back(&entry);
  }
  return found;
}

}  // namespace rulepack::compiler::unciv
