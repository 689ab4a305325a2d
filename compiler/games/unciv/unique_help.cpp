// Completion and hover text inside a unique, which may be half typed.
#include "compiler/games/unciv/countables.h"
#include "compiler/games/unciv/holders.h"
#include "compiler/games/unciv/unique_list.h"
#include "compiler/games/unciv/uniques.h"

namespace rulepack::compiler::unciv {
namespace {

// The leading part of a unique, or one of its modifiers.
struct Clause {
  std::string_view text;
  std::size_t cursor;
  bool is_modifier;
};

Clause clause_at(std::string_view text, std::size_t cursor) {
  const std::size_t angle = text.substr(0, cursor).find_last_of("<>");
  const bool is_modifier = angle != npos && text[angle] == '<';
  const std::size_t start = is_modifier ? angle + 1 : 0;
  std::size_t end = std::min(text.find_first_of("<>", start), text.size());
  while (end > std::max(cursor, start) && text[end - 1] == ' ') --end;
  return {text.substr(start, end - start), cursor - start, is_modifier};
}

std::optional<std::string_view> target_at(const Value& rules, const Path& list) {
  if (list.size() < 2) return std::nullopt;
  if (list.size() == 4 && list[2].key == "choices" && list[3].key == "uniques")
    return "EventChoice";
  return target_of(list.front().key, value_at(rules, parent_of(list)), list.back().key);
}

// The offset of the outermost bracket that is open at the end of the text.
std::size_t open_bracket_in(std::string_view text) {
  std::size_t open = npos;
  int depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '[' && depth++ == 0) open = at;
    if (text[at] == ']' && depth > 0) --depth;
  }
  return depth > 0 ? open : npos;
}

Offers parameter_offers(const Value& rules, const Slot& slot, const Clause& clause) {
  const std::size_t start = clause.text.substr(0, clause.cursor).find_last_of("[{") + 1;
  const std::size_t close = clause.text.find_first_of("[]{}", clause.cursor);
  const bool is_closed = close != npos && contains("]}", clause.text.substr(close, 1));
  Offers found{clause.text.substr(start, (is_closed ? close : clause.cursor) - start)};
  Vocabulary vocabulary(rules);
  std::set<std::string_view> seen;
  for (const ParameterType* type : slot) {
    std::vector<std::string_view> words = vocabulary.words_of({type});
    if (type->name == "countable") std::ranges::copy(countable_patterns, std::back_inserter(words));
    for (const std::string_view word : words) {
      if (seen.insert(word).second)
        found.offers.push_back({std::string(word), std::string(type->name)});
    }
  }
  return found;
}

}  // namespace

std::optional<Offers> UniqueList::complete(const Value& rules, const Path& list,
                                           std::string_view text, std::size_t cursor) const {
  const auto holder = target_at(rules, list);
  if (!holder) return std::nullopt;
  const Clause clause = clause_at(text, cursor);
  if (clause.cursor > clause.text.size()) return Offers{text.substr(cursor, 0)};
  const Targets wanted = clause.is_modifier ? modifier_targets()
                         : holder->empty()  ? ~modifier_targets()
                                            : lineage_of(*holder);
  const UniqueType* known = find(Unique(clause.text).form);
  // A bracket at the very start does not yet show which unique is meant.
  if (const std::size_t open = open_bracket_in(clause.text.substr(0, clause.cursor));
      open != npos && (open > 0 || known)) {
    const Unique before(clause.text.substr(0, open));
    Slot slot;
    for (const UniqueType& type : types_) {
      if (known ? &type == known
                : (type.targets & wanted) != 0 && type.form.starts_with(before.form + "[]"))
        std::ranges::copy(type.slots.at(before.parameters.size()), std::back_inserter(slot));
    }
    return parameter_offers(rules, slot, clause);
  }
  Offers found{clause.text};
  for (const UniqueType& type : types_) {
    if ((type.targets & wanted) != 0)
      found.offers.push_back({type.text, type.target_names, type.help});
  }
  return found;
}

std::string UniqueList::explain(const Value& rules, const Path& list, std::string_view text,
                                std::size_t cursor) const {
  const UniqueType* type =
      target_at(rules, list) ? find(Unique(clause_at(text, cursor).text).form) : nullptr;
  if (!type) return {};
  return formatted("{}\n{}{}Applies to {}.", type->text, type->help, type->help.empty() ? "" : "\n",
                   type->target_names);
}

}  // namespace rulepack::compiler::unciv
