#include "compiler/games/unciv/vocabulary.h"

#include "compiler/base/format.h"
#include "compiler/base/text.h"
#include "compiler/games/unciv/countables.h"
#include "compiler/games/unciv/filters.h"
#include "compiler/games/unciv/uniques.h"

namespace rulepack::compiler::unciv {
namespace {

std::vector<std::string_view> items_in(std::string_view list) {
  return list.empty() ? std::vector<std::string_view>() : split(list, "|");
}

}  // namespace

void Vocabulary::gather(std::string_view source, std::vector<std::string_view>& words) {
  const Value& section = rules_[source.substr(0, source.find_first_of(".:"))];
  const std::string_view part = source.substr(std::min(source.find_first_of(".:"), source.size()));
  const auto make = [&](std::string word) {
    words.push_back(generated_.emplace_back(std::move(word)));
  };
  for (const Value& item : section.items()) words.push_back(item.text());
  for (const auto& [id, entry] : section.entries()) {
    if (part == ".sides") {
      make(formatted("pre-[{}]", id));
      make(formatted("post-[{}]", id));
    } else if (part == ".members") {
      make(formatted("[{}] branch", id));
    } else if (part.starts_with('.')) {
      for (const Value& unique : entry["uniques"].items()) {
        const bool is_whole = part == ".texts" || unique.text().find_first_of("[<") == npos;
        is_whole ? words.push_back(unique.text()) : make(Unique(unique.text()).form);
      }
    } else if (part.empty() || entry.find("type").text() == part.substr(1) ||
               has_unique(entry, part.substr(1))) {
      words.push_back(id);
    }
  }
}

const Vocabulary::Words& Vocabulary::own_words(const ParameterType& type) {
  const auto [found, is_new] = words_.try_emplace(&type);
  Words& words = found->second;
  if (!is_new) return words;
  words.in_order = items_in(type.words);
  for (const std::string_view source : items_in(type.sources)) gather(source, words.in_order);
  words.set.insert(words.in_order.begin(), words.in_order.end());
  for (const std::string_view name : items_in(type.includes))
    words.includes.push_back(slot_named(name).at(0));
  return words;
}

bool Vocabulary::knows(const ParameterType& type, std::string_view word) {
  if (type.test) return type.test(word);
  if (type.strictness == Strictness::filter && tags_.contains(word)) return true;
  const Words& words = own_words(type);
  return words.set.contains(word) ||
         std::ranges::any_of(words.includes,
                             [&](const ParameterType* other) { return knows(*other, word); });
}

std::vector<std::string_view> Vocabulary::words_of(const Slot& slot) {
  std::vector<std::string_view> all;
  for (const ParameterType* type : slot) {
    const Words& words = own_words(*type);
    // Other words with brackets are uniques with an effect, which are seldom meant as filters.
    std::ranges::copy_if(words.in_order, std::back_inserter(all), [](std::string_view word) {
      return !contains(word, "[") || word.ends_with("] branch") || word.starts_with("pre-[") ||
             word.starts_with("post-[");
    });
    std::ranges::copy(words_of(words.includes), std::back_inserter(all));
  }
  return all;
}

std::optional<Misfit> Vocabulary::misfit(const ParameterType& type, const Slot& slot,
                                         std::string_view text) {
  if (type.name == "improvementName" && text == "Cancel improvement order")
    return Misfit{Strictness::form, text, &slot};
  if (knows(type, text)) return std::nullopt;
  if (type.name == "countable") return countable_misfit(*this, text);
  if (!type.is_compound) return Misfit{type.strictness, text, &slot};
  for (const std::string_view leaf : leaves_of(text)) {
    if (!knows(type, leaf)) return Misfit{type.strictness, leaf, &slot};
  }
  return std::nullopt;
}

std::optional<Misfit> Vocabulary::misfit(const Slot& slot, std::string_view parameter) {
  std::optional<Misfit> mildest;
  for (const ParameterType* type : slot) {
    const auto found = misfit(*type, slot, parameter);
    if (!found) return std::nullopt;
    // Between equally strict types, prefer the one that accepted more of the parameter.
    if (!mildest || found->strictness < mildest->strictness ||
        (found->strictness == mildest->strictness && found->part.data() > mildest->part.data()))
      mildest = found;
  }
  return mildest;
}

}  // namespace rulepack::compiler::unciv
