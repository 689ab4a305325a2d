#include "compiler/games/unciv/checks.h"

namespace rulepack::compiler::unciv {
namespace {

constexpr std::string_view site_form = "Provides a random bonus when entered";

// How many [slots] of a ruin's notification the unique fills, or nothing if it fills in no text.
std::optional<std::size_t> values_of(const Unique& unique) {
  if (is_one_of(unique.form,
                {"Free [] found in the ruins", "[] population in a random city", "Gain [] []",
                 "Gain []-[] []", "Gain enough Faith for a Pantheon",
                 "Gain enough Faith for []% of a Great Prophet", "Research []% of []"})) {
    return 1;
  }
  if (unique.form != "[] free random researchable Tech(s) from the []") return std::nullopt;
  return static_cast<std::size_t>(std::max(java_int(unique.parameters.front()).value_or(0), 0));
}

void check_ruin(const Subject& ruin) {
  ruin.refuse_below(0, "weight");
  const std::size_t slots = Unique(ruin["notification"].text()).parameters.size();
  bool is_reported = false;
  for (const Value& text : ruin["uniques"].items()) {
    const Unique unique(text.text());
    if (const auto values = values_of(unique);
        values && slots > *values && !std::exchange(is_reported, true)) {
      ruin.report(
          unfilled_slot, "notification",
          formatted("has {}, but its unique fills {}; the game crashes when it gives this reward",
                    counted(slots, "slot"), *values),
          nullptr, {.related = {text.place(), "the unique is here"}});
    }
    if (is_one_of(unique.form, {"Only available after [] turns", "Hidden when religion is disabled",
                                "Hidden after a great prophet has been earned"})) {
      ruin.report(old_spelling, "uniques",
                  "is a 2022 condition, which today's game ignores; write Only available <...> or "
                  "Unavailable <...>",
                  &text);
    }
  }
}

}  // namespace

bool has_ruin_sites(const Checker& checker) {
  return checker.any("tileImprovements",
                     [](const Value& improvement) { return has_unique(improvement, site_form); });
}

void check_ruins(const Checker& checker) {
  checker.for_each("ruins", check_ruin);
  const bool has_sites = has_ruin_sites(checker);
  if (has_sites && !checker.rules()["ruins"])
    checker.report_section(game_refuses, "ruins",
                           "an improvement gives ruin rewards, but Ruins.json lists none");
  if (!has_sites && checker.rules()["ruins"]) {
    checker.report_section(game_warns, "ruins",
                           formatted("there are ruin rewards, but no improvement has the unique {}",
                                     in_quotes(site_form)));
  }
}

}  // namespace rulepack::compiler::unciv
