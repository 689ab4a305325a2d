#include "compiler/games/unciv/checks.h"

#include <unordered_map>

#include "compiler/syntax/fixes.h"

namespace rulepack::compiler::unciv {
namespace {

// Of "*part*", the part.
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

// The game's word for what a warning of that field is about.
std::string_view topic_of(std::string_view field) {
  return field == "obsoleteTech" ? "upgrade" : field;
}

}  // namespace

Checker::Checker(const Validation& validation, Report& report)
    : validation_(validation), rules_(validation.rules), report_(report) {
  for (const Value* unique : uniques_of(rules_["modOptions"], "Suppress warning []"))
    suppressions_.push_back(folded(Unique(unique->text()).parameters.front()));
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

void Subject::say(const Code& code, std::string_view field, std::string_view problem,
                  const Value* part, Hints hints) const {
  if (code.name == game_warns.name && checker.is_suppressed(entry, name, topic_of(field))) return;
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

void Subject::expect_name(const Code& code, std::string_view field, const Value& part,
                          std::string_view id, std::string_view target) const {
  const Value& known = checker.rules()[target];
  if (known[id] || std::ranges::find(known.items(), id, &Value::text) != known.items().end())
    return;
  Speller& speller = checker.report().speller();
  const std::string nearest = known.kind() == Kind::list
                                  ? speller.nearest(id, known.items(), &Value::text)
                                  : speller.nearest(id, known.entries(), &Entry::id);
  say(code, field,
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

void Checker::say(const Code& code, std::string_view section, std::string message) const {
  // A missing file has no place, so the options that make this a base ruleset stand in.
  const Place place = rules_[section].place();
  report_.add(code, start_of(place.file ? place : rules_["modOptions"].place()), {section},
              std::move(message));
}

// The walk keeps its own stack, as chains may be long.
void Checker::check_circles(std::string_view section, const Code& code) const {
  const Value& entries = rules_[section];
  enum class Visit { open, done };
  std::unordered_map<std::string_view, Visit> visits;
  for (const Entry& start : entries.entries()) {
    std::vector<std::pair<std::string_view, std::size_t>> stack;
    if (visits.emplace(start.id, Visit::open).second) stack.emplace_back(start.id, 0);
    while (!stack.empty()) {
      const Subject subject{*this, section, stack.back().first, entries[stack.back().first]};
      const std::span<const Value> needs = subject["prerequisites"].items();
      if (stack.back().second == needs.size()) {
        visits[subject.name] = Visit::done;
        stack.pop_back();
        continue;
      }
      const Value& need = needs[stack.back().second++];
      const auto [visit, is_new] = visits.emplace(need.text(), Visit::open);
      if (is_new) {
        stack.emplace_back(need.text(), 0);
      } else if (visit->second == Visit::open) {
        subject.say(code, "prerequisites",
                    formatted("is {}, which needs {} in turn", in_quotes(need.text()),
                              in_quotes(subject.name)),
                    &need);
      }
    }
  }
}

std::string cell_at(const Value& row, const Value& column) {
  return formatted("row {} of column {}", static_cast<int>(row.number()),
                   static_cast<int>(column.number()));
}

bool is_colour(const Value& list) {
  return list.items().size() == 3 && std::ranges::all_of(list.items(), [](const Value& part) {
           return Bounds{0, 255}.contains(part.number());
         });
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
    Subject{*this, section, later->id, later->value}.say(
        game_refuses, "row", formatted("puts it at {}, where {} is", cell, in_quotes(earlier->id)),
        nullptr, {.related = {earlier->value.place(), "the other entry is here"}});
  }
}

}  // namespace rulepack::compiler::unciv
