#include "compiler/games/unciv/checks.h"

#include <unordered_map>

#include "compiler/syntax/fixes.h"
#include "compiler/validate/loops.h"

namespace rulepack::compiler::unciv {
namespace {

// Returns "part" for "*part*", and nothing for a filter without both stars.
std::optional<std::string_view> between_stars(std::string_view filter) {
  if (filter.size() < 2 || !filter.starts_with('*') || !filter.ends_with('*')) return std::nullopt;
  return filter.substr(1, filter.size() - 2);
}

bool is_named_by(std::string_view filter, std::string name) {
  const auto matches = [&] {
    const auto part = between_stars(filter);
    return part ? contains(folded(name), folded(*part)) : name == filter;
  };
  if (matches()) return true;
  std::ranges::replace(name, '-', ' ');  // As the game does when it downloads a mod.
  return matches();
}

}  // namespace

Checker::Checker(const Validation& validation, Report& report)
    : validation_(validation), rules_(validation.rules), report_(report) {
  for (const auto& [text, filter] : first_parameters(rules_["modOptions"], "Suppress warning []"))
    suppressions_.push_back(folded(filter));
}

std::optional<std::string> Checker::mod_matching(std::string_view filter,
                                                 std::optional<Origin> except) const {
  for (Origin origin = 0; origin < std::ssize(validation_.mods); ++origin) {
    const std::string& name = validation_.mods[static_cast<std::size_t>(origin)].title.name;
    if (origin != except && is_named_by(filter, name)) return name;
  }
  const std::string name(validation_.baseline_name);
  if (except == from_baseline || has_foundation() || !is_named_by(filter, name))
    return std::nullopt;
  return name;
}

bool Checker::is_suppressed(const Value& entry, std::string_view name, std::string_view topic,
                            std::string_view unique) const {
  if (entry.find("uniques") && !entry.shares(rules_["modOptions"]) &&
      has_unique(entry, "Suppress warning []"))
    return true;
  return std::ranges::any_of(suppressions_, [&](std::string_view text) {
    const auto mentions = [&](std::string_view words) {
      return !words.empty() && contains(text, folded(words));
    };
    if (const auto part = between_stars(text))
      return mentions(name) || mentions(topic) ||
             (!unique.empty() && contains(folded(unique), *part));
    return unique.empty() ? mentions(name) : mentions(unique);
  });
}

void Subject::report(const Code& code, std::string_view field, std::string_view problem,
                     const Value* part, Hints hints) const {
  const std::string_view topic = field == "obsoleteTech" ? "upgrade" : field;
  if (code.name == game_warns.name && checker.is_suppressed(entry, name, topic)) return;
  if (code.severity == Severity::error) checker.refused_.insert(part);
  Path path{section};
  for (const std::string_view step : {name, field}) {
    if (!step.empty()) path.emplace_back(step);
  }

  const Value& value = field.empty() ? entry : entry[field];
  const std::span<const Value> items = value.items();
  const auto item = std::ranges::find_if(items, [&](const Value& each) { return &each == part; });
  if (item != items.end()) path.emplace_back(static_cast<std::size_t>(item - items.begin()));
  Place place = part ? part->place() : value.place();
  if (!place.file) place = entry.place();
  if (hints.fix.size() == 1) place = hints.fix.front().place;
  checker.report().add(code, place, path, formatted("{} {}", to_text(path), problem),
                       std::move(hints));
}

void Subject::refuse_below(int least, std::string_view field) const {
  refuse_if(number(field) < least, field,
            least == 0 ? "cannot be negative" : formatted("must be {} or more", least));
}

void Subject::expect_name(const Code& code, std::string_view field, const Value& part,
                          std::string_view id, std::string_view target) const {
  const Value& known = checker.rules()[target];
  if (known[id] || std::ranges::find(known.items(), id, &Value::text) != known.items().end())
    return;
  Speller& speller = checker.report().speller();
  const std::string nearest = known.kind() == Kind::list
                                  ? speller.nearest(id, known.items(), &Value::text)
                                  : speller.nearest(id, known.entries(), &Entry::id);
  report(code, field,
         formatted("names {}, which is not in {}{}", in_quotes(id), target, did_you_mean(nearest)),
         &part,
         part.kind() == Kind::text ? respelling_within(part.place(), part.text(), id, nearest)
                                   : respelling(part.place(), id, nearest));
}

void Subject::expect_names(const Code& code, std::string_view field, std::string_view target,
                           std::initializer_list<std::string_view> others) const {
  const auto expect = [&](const Value& part, std::string_view id) {
    if (!is_one_of(id, others)) expect_name(code, field, part, id, target);
  };
  const Value& value = entry[field];
  if (value.kind() == Kind::text) expect(value, value.text());
  for (const Value& item : value.items()) expect(item, item.text());
  for (const Entry& counted : value.entries()) {
    if (counted.value.is_true()) expect(counted.value, counted.id);  // The game drops a count of 0.
  }
}

void Checker::report_section(const Code& code, std::string_view section,
                             std::string message) const {
  // A missing file has no place, so point at the ModOptions that make this a base ruleset.
  const Place place = rules_[section].place();
  report_.add(code, start_of(place.file ? place : rules_["modOptions"].place()), {section},
              std::move(message));
}

void Checker::check_loops(std::string_view section, const Code& code) const {
  References references;
  for (const auto& [id, entry] : rules_[section].entries()) {
    for (const Value& need : entry["prerequisites"].items()) references[id].push_back({need});
  }
  for_each_loop(references, [&](std::span<const Visit> loop) {
    const std::string_view id = loop.back().entry->first;
    const Subject subject{*this, section, id, rules_[section][id]};
    const Value& need = subject["prerequisites"].items()[loop.back().followed - 1];
    subject.report(
        code, "prerequisites",
        formatted("is {}, which needs {} in turn", in_quotes(need.text()), in_quotes(id)), &need);
  });
}

// The game takes what a base ruleset lacks from the one ruleset that is not the usual.
bool belongs_on(const Validation& merged, std::string_view ruleset) {
  const auto singles_out = [&](std::string_view form, std::string_view one,
                               std::string_view other) {
    return std::ranges::any_of(first_parameters(merged.rules["modOptions"], form),
                               [&](Mention each) {
                                 return is_named_by(each.name, std::string(one)) &&
                                        !is_named_by(each.name, std::string(other));
                               });
  };
  return has_foundation(merged.mods) ||
         singles_out("Mod requires []", ruleset, merged.baseline_name) ||
         singles_out("Mod is incompatible with []", merged.baseline_name, ruleset);
}

std::string cell_at(const Value& row, const Value& column) {
  return formatted("row {} of column {}", static_cast<int>(row.number()),
                   static_cast<int>(column.number()));
}

void Checker::refuse_shared_cells(std::string_view section,
                                  const std::function<std::string(const Value&)>& cell_of) const {
  std::unordered_map<std::string, const Entry*> cells;
  for (const Entry& entry : rules_[section].entries()) {
    const std::string cell = cell_of(entry.value);
    if (cell.empty()) continue;
    const auto [first, is_new] = cells.emplace(cell, &entry);
    if (is_new) continue;
    const auto by_position = [](const Entry* each) {
      return std::pair(each->value.origin(), each->value["position"].number());
    };
    const Entry* earlier = first->second;
    const Entry* later = &entry;
    if (by_position(later) < by_position(earlier)) std::swap(earlier, later);
    Subject{*this, section, later->id, later->value}.report(
        game_refuses, "row", formatted("puts it at {}, where {} is", cell, in_quotes(earlier->id)),
        nullptr, {.related = {earlier->value.place(), "the other entry is here"}});
  }
}

}  // namespace rulepack::compiler::unciv
