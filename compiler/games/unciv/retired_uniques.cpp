#include "compiler/games/unciv/retired_uniques.h"

#include "compiler/base/format.h"
#include "compiler/games/unciv/parameters.h"

namespace rulepack::compiler::unciv {
namespace {

// A parameter of the retired unique, on its way into the replacement.
struct Argument {
  std::string_view name;  // "amount", or "tech/policy"
  std::string_view value;
  std::string_view sign;  // The one before its bracket, as in "-[amount]% upkeep".
  bool is_used = false;

  bool is_named(std::string_view wanted) const {
    return name == wanted || std::ranges::count(split(name, "/"), wanted) > 0;
  }
};

std::vector<Argument> arguments_of(const Unique& pattern, const Unique& clause) {
  std::vector<Argument> arguments;
  for (const std::string_view name : pattern.parameters) {
    const auto bracket = static_cast<std::size_t>(name.data() - pattern.text.data()) - 1;
    const std::string_view before = pattern.text.substr(0, bracket);
    // In "[amount]-[amount2]" the dash is no sign.
    const bool has_sign =
        (before.ends_with('+') || before.ends_with('-')) && !before.ends_with("]-");
    arguments.push_back({name, clause.parameters.at(arguments.size()),
                         has_sign ? before.substr(before.size() - 1) : ""});
  }
  return arguments;
}

// Both "-[amount]%" in the old unique and "[-amount]%" in the new one ask for the same one change
// of sign.
std::string with_sign(const Argument& argument, std::string_view new_sign) {
  std::string_view digits = argument.value;
  if (argument.sign.empty() && new_sign.empty()) return std::string(digits);
  const bool was_negative = digits.starts_with('-');
  if (was_negative || digits.starts_with('+')) digits.remove_prefix(1);
  const bool is_negated = argument.sign == "-" || new_sign == "-";
  return formatted("{}{}", was_negative != is_negated ? '-' : '+', digits);
}

// Fills the slots of a replacement, such as [amount], [+amount Happiness] and [{filter} {filter}].
// Slots of the same name are filled in order. Gives nothing if a slot or an argument is left over.
std::optional<std::string> with_arguments(std::string_view replacement,
                                          std::vector<Argument> arguments) {
  std::string text;
  for (std::size_t open = 0; (open = replacement.find_first_of("[{")) != npos;) {
    text += take_prefix(replacement, open + 1);
    const bool has_sign = replacement.starts_with('+') || replacement.starts_with('-');
    const std::string_view word = replacement.substr(0, replacement.find_first_of("[]{} "));
    const std::string_view name = word.substr(has_sign ? 1 : 0);
    const auto argument = std::ranges::find_if(
        arguments, [&](const Argument& each) { return !each.is_used && each.is_named(name); });
    if (argument != arguments.end()) {
      argument->is_used = true;
      text += with_sign(*argument, word.substr(0, has_sign ? 1 : 0));
      replacement.remove_prefix(word.size());
    } else if (!slot_named(name).empty()) {
      return std::nullopt;
    }
  }
  if (!std::ranges::all_of(arguments, &Argument::is_used)) return std::nullopt;
  return text.append(replacement);
}

// The game's list gives this replacement for the unique and for its opposite too.
bool is_mistaken(const Retirement& retirement) {
  return retirement.text == "Hidden before founding a Pantheon" &&
         contains(retirement.replacement, "<before founding");
}

// The ways to write the whole text with that one clause replaced.
std::vector<std::string> with_clause_replaced(std::string_view whole, RetiredClause clause) {
  const Retirement& retirement = *clause.retirement;
  const Unique written(clause.text);
  const Unique pattern(retirement.text);
  // The list writes two uniques that together replace one with ", " between them.
  if (retirement.replacement.empty() || contains(retirement.replacement, R"(", ")") ||
      written.form != pattern.form || is_mistaken(retirement))
    return {};
  const auto start = static_cast<std::size_t>(clause.text.data() - whole.data());
  std::vector<std::string> texts;
  for (const std::string_view choice : split(retirement.replacement, R"(" OR ")")) {
    auto text = with_arguments(choice, arguments_of(pattern, written));
    if (!text) continue;
    // A modifier may be replaced by "a <b>", which within its brackets must become "<a> <b>".
    const bool is_modifier = whole.substr(0, start).ends_with('<');
    if (const std::size_t more = text->find(" <"); is_modifier && more != npos)
      text->insert(more, ">").pop_back();
    texts.push_back(std::string(whole).replace(start, clause.text.size(), *text));
  }
  return texts;
}

}  // namespace

void RetiredUniques::add(Retirement retirement) {
  std::string form = Unique(retirement.text).form;
  by_form_.insert_or_assign(std::move(form), std::move(retirement));
}

const Retirement* RetiredUniques::find(const std::string& form) const {
  const auto found = by_form_.find(form);
  return found == by_form_.end() ? nullptr : &found->second;
}

std::optional<RetiredClause> RetiredUniques::clause_in(const Unique& unique) const {
  if (empty()) return std::nullopt;
  if (const Retirement* retirement = find(unique.form))
    return RetiredClause{unique.head(), retirement};
  for (const std::string_view modifier : unique.modifiers) {
    if (const Retirement* retirement = find(Unique(modifier).form))
      return RetiredClause{modifier, retirement};
  }
  return std::nullopt;
}

std::vector<std::string> RetiredUniques::successors_of(std::string_view text) const {
  constexpr int most_steps = 64;  // A list might lead in a circle.
  std::vector<std::string> successors;
  std::vector<std::string> waiting{std::string(text)};
  for (int steps = 0; !waiting.empty(); ++steps) {
    if (steps == most_steps) return {};
    const std::string next = std::move(waiting.front());
    waiting.erase(waiting.begin());
    if (const auto clause = clause_in(Unique(next))) {
      std::ranges::move(with_clause_replaced(next, *clause), std::back_inserter(waiting));
    } else if (steps > 0) {
      successors.push_back(next);
    }
  }
  return successors;
}

}  // namespace rulepack::compiler::unciv
