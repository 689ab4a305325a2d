#include "compiler/games/unciv/checks.h"

#include <unordered_map>

#include "compiler/syntax/fixes.h"

namespace rulepack::compiler::unciv {

void Subject::say(const Code& code, std::string_view field, std::string_view problem,
                  const Value* part, Hints hints) const {
  Path steps{std::string(section)};
  for (const std::string_view step : {name, field}) {
    if (!step.empty()) steps.emplace_back(step);
  }
  std::string path = to_text(steps);
  const Value& value = field.empty() ? entry : entry[field];
  const std::span<const Value> items = value.items();
  const auto item = std::ranges::find_if(items, [&](const Value& each) { return &each == part; });
  if (item != items.end()) path += compose("[{}]", item - items.begin());
  Place place = part ? part->place() : value.place();
  if (!place.file) place = entry.place();
  checker.report().add(code, place, path, compose("{} {}", path, problem), std::move(hints));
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
      compose("names {}, which is not in {}{}", in_quotes(id), target, did_you_mean(nearest)),
      &part, respelling(part.place(), id, nearest));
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
  report_.add(code, start_of(place.file ? place : rules_["modOptions"].place()),
              std::string(section), std::move(message));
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
        game_refuses, "row", compose("puts it at {}, where {} is", cell, in_quotes(earlier->id)),
        nullptr, {.related = {earlier->value.place(), "the other entry is here"}});
  }
}

}  // namespace rulepack::compiler::unciv
