#include "compiler/games/tessera4x/blurbs.h"

#include <map>

#include "compiler/games/tessera4x/renames.h"
#include "compiler/games/tessera4x/tessera4x.h"
#include "compiler/merge/apply.h"
#include "compiler/model/canonical.h"

namespace rulepack::compiler::tessera4x {
namespace {

constexpr std::array<std::string_view, 4> sections_with_blurbs{"units", "buildings", "wonders",
                                                               "techs"};

// The words around a number that is one of the entry's own fields.
struct Phrase {
  std::string_view before;
  std::string_view after;
  std::string_view table;
  std::string_view field;

  // Absent if the entry has no such field. A unit has no yields, for example.
  const Value& value_in(const Value& entry) const {
    return table.empty() ? entry.find(field) : entry.find(table)[field];
  }
};

constexpr std::array<Phrase, 7> phrases{{
    {"+", " food", "yields", "food"},
    {"+", " production", "yields", "production"},
    {"+", " gold", "yields", "gold"},
    {"+", " culture", "", "culture"},
    {"+", " happiness", "", "happiness"},
    {"+", "% city defence", "", "defenceBonus"},
    {"per ", " citizens", "", "sciencePerCitizens"},
}};

// A number is updated only if it was the field's value when the blurb was written. Otherwise it is
// about something else, like the Seaport's "+1 production".
std::string with_numbers(std::string text, const Value& then, const Value& now) {
  for (const Phrase& phrase : phrases) {
    const Value& old_value = phrase.value_in(then);
    const Value& new_value = phrase.value_in(now);
    if (!old_value || !new_value || old_value == new_value) continue;
    const std::string old_digits = json_of(old_value);
    const std::string new_digits = json_of(new_value);
    const std::string old_words =
        std::string(phrase.before).append(old_digits).append(phrase.after);
    for (std::size_t at = text.find(old_words); at != npos; at = text.find(old_words, at + 1)) {
      const bool starts_word = phrase.before == "+" || at == 0 || !is_letter(text[at - 1]);
      if (starts_word && !is_letter(text[at + old_words.size()]))
        text.replace(at + phrase.before.size(), old_digits.size(), new_digits);
    }
  }
  return text;
}

// The number in each occurrence of the phrase. An occurrence that continues, as in "+1 food from
// each farm", is not about the field and is skipped.
std::vector<std::string_view> numbers_in(std::string_view text, const Phrase& phrase) {
  std::vector<std::string_view> numbers;
  for (std::size_t end = text.find(phrase.after); end != npos;
       end = text.find(phrase.after, end + 1)) {
    const std::size_t start = text.substr(0, end).find_last_not_of("0123456789") + 1;
    const std::string_view rest = text.substr(end + phrase.after.size());
    const std::string_view next_word = rest.substr(0, rest.find_first_of(" .,", 1));
    const bool goes_on = (!rest.empty() && is_letter(rest.front())) ||
                         is_one_of(next_word, {" from", " on", " per", " for", " in", " to", " if",
                                               " when", " with", " more"});
    if (start < end && text.substr(0, start).ends_with(phrase.before) && !goes_on)
      numbers.push_back(text.substr(start, end - start));
  }
  return numbers;
}

// The blurb's number for the field if it differs from the field's value, or "".
std::string_view wrong_number(const Value& entry, const Phrase& phrase) {
  const Value& value = phrase.value_in(entry);
  const auto numbers = numbers_in(entry["blurb"].text(), phrase);
  return value && !numbers.empty() && std::ranges::count(numbers, json_of(value)) == 0
             ? numbers.front()
             : "";
}

}  // namespace

void warn_of_wrong_numbers(const Value& baseline, const Value& rules, Report& report) {
  for (const std::string_view section : sections_with_blurbs) {
    const auto check = [&](std::string_view id, const Value& old, const Value& entry) {
      const Value& blurb = entry["blurb"];
      if (blurb.origin() == from_baseline) return;
      for (const Phrase& phrase : phrases) {
        const std::string_view number = wrong_number(entry, phrase);
        if (number.empty() || number == wrong_number(old, phrase)) continue;
        const Path path{section, id, "blurb"};
        const Value& value = phrase.value_in(entry);
        report.add(stale_blurb, blurb.place(), path,
                   formatted("{} says \"{}{}{}\", but its {} is {}", to_text(path), phrase.before,
                             number, phrase.after, phrase.field, json_of(value)),
                   {.related = {value.place(), "the number is set here"}});
      }
    };
    for_each_unshared(baseline[section].entries(), rules[section].entries(), check);
  }
}

Value with_blurbs_following(std::span<const Value> states, Arena& arena) {
  const Value& now = states.back();
  if (states.size() == 1) return now;
  std::map<std::size_t, Renames> renames_since;
  std::vector<Edit> edits;
  for (const std::string_view section : sections_with_blurbs) {
    const Value& entries = now[section];
    if (!entries) continue;
    const std::size_t blurb_index = entries.type().row->known_field("blurb").index;
    // No mod adds or removes an entry, so every state has the same ids in the same order.
    auto in_baseline = states.front()[section].entries().begin();
    for (const Entry& entry : entries.entries()) {
      const Value& blurb = entry.value.fields()[blurb_index];
      const auto written = static_cast<std::size_t>(blurb.origin() - from_baseline);
      const Value& original = (in_baseline++)->value;
      const Value& old_entry = written == 0 ? original : states[written][section][entry.id];
      const Renames& renames =
          renames_since.try_emplace(written, states[written], now).first->second;
      if (!blurb || (old_entry.shares(entry.value) && !renames.may_affect(blurb.text()))) continue;

      const std::string text =
          renames.apply(with_numbers(std::string(blurb.text()), old_entry, entry.value),
                        entry.value["name"].text());
      if (text == blurb.text()) continue;
      edits.push_back(
          {{section, entry.id, "blurb"}, arena.text(blurb.type(), text, blurb.provenance())});
    }
  }
  return apply_edits(now, edits, arena);
}

}  // namespace rulepack::compiler::tessera4x
