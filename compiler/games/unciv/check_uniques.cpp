#include <charconv>

#include "compiler/games/unciv/checks.h"

namespace rulepack::compiler::unciv {
namespace {

bool is_balanced(std::string_view text) {
  int squares = 0;
  int angles = 0;
  for (const char c : text) {
    if (c < '<' || c > ']') continue;
    squares += c == '[' ? 1 : c == ']' ? -1 : 0;
    angles += c == '<' ? 1 : c == '>' ? -1 : 0;
    if (squares < 0) return false;
  }
  return squares == 0 && angles == 0;
}

void check_brackets(const Subject& subject, std::string_view field) {
  for (const Value& unique : subject[field].items()) {
    if (!is_balanced(unique.text()))
      subject.say(bad_brackets, field,
                  "has a bracket without its partner, so the game will not recognise it", &unique);
  }
}

// How many slots of a ruin's notification the unique fills. Nothing if it leaves the text alone.
std::optional<std::size_t> values_of(const Unique& unique) {
  if (is_one_of(unique.form,
                {"Free [] found in the ruins", "[] population in a random city", "Gain [] []",
                 "Gain []-[] []", "Gain enough Faith for a Pantheon",
                 "Gain enough Faith for []% of a Great Prophet", "Research []% of []"})) {
    return 1;
  }
  if (unique.form != "[] free random researchable Tech(s) from the []") return std::nullopt;
  const std::string& amount = unique.parameters.front();
  std::size_t count = 0;
  std::from_chars(amount.data() + (amount.starts_with('+') ? 1 : 0), amount.data() + amount.size(),
                  count);
  return count;
}

void check_ruin(const Subject& ruin) {
  const std::size_t slots = Unique(ruin["notification"].text()).parameters.size();
  bool told = false;
  for (const Value& text : ruin["uniques"].items()) {
    const Unique unique(text.text());
    if (const auto values = values_of(unique);
        values && slots > *values && !std::exchange(told, true)) {
      ruin.say(
          unfilled_slot, "notification",
          compose("has {}, but its unique fills {}; the game crashes when it gives this reward",
                  counted(slots, "slot"), *values),
          nullptr, {.related = {text.place(), "the unique is here"}});
    }
    if (is_one_of(unique.form, {"Only available after [] turns", "Hidden when religion is disabled",
                                "Hidden after a great prophet has been earned"})) {
      ruin.say(old_spelling, "uniques",
               "is a 2022 condition, which today's game ignores; write Only available <...> or "
               "Unavailable <...>",
               &text);
    }
  }
}

}  // namespace

void check_uniques(const Checker& checker) {
  for (const Field& section : checker.rules().type().fields) {
    const Type* table = section.type->kind == Kind::collection ? section.type->row : section.type;
    for (const Field& field : table->fields) {
      if (field.name != "uniques" && !field.name.ends_with("Uniques")) continue;
      if (table == section.type)
        check_brackets({checker, section.name, "", checker.rules()[section.name]}, field.name);
      checker.for_each(section.name,
                       [&](const Subject& subject) { check_brackets(subject, field.name); });
    }
  }
  checker.for_each("ruins", check_ruin);
}

}  // namespace rulepack::compiler::unciv
