#include "compiler/content/glossary.h"

#include <algorithm>

#include "runtime/src/envelope.h"

namespace rulepack::compiler {

std::string without_indexes(Path path) {
  std::erase_if(path, [](const PathStep& step) { return step.index.has_value(); });
  return to_text(path);
}

std::vector<std::vector<const Catalogue*>> by_language(
    std::span<const SharedCatalogue> catalogues) {
  std::map<std::string, std::vector<const Catalogue*>> by_key;
  for (const SharedCatalogue& each : catalogues) {
    if (!each->translations.empty())
      by_key[detail::language_key(each->language)].push_back(each.get());
  }
  std::vector<std::vector<const Catalogue*>> languages;
  languages.reserve(by_key.size());
  for (auto& [key, own] : by_key) languages.push_back(std::move(own));
  return languages;
}

Glossary::Glossary(std::span<const Catalogue* const> catalogues) {
  for (const Catalogue* catalogue : catalogues) {
    for (const Translation& each : catalogue->translations) translations_.push_back(&each);
  }
  for (std::size_t index = 0; index < translations_.size(); ++index) {
    const auto& [context, source, text] = *translations_[index];
    OfOneSource& known = by_source_[source];
    known.by_context[context] = index;
    if (std::string list = without_indexes(parse_path(context).value_or(Path())); list != context)
      known.by_list[std::move(list)] = index;
  }
}

std::optional<std::size_t> Glossary::find(std::string_view source, const Trail& at) const {
  const auto known = by_source_.find(source);
  if (known == by_source_.end()) return std::nullopt;
  const auto index_in = [](const auto& indexes, const std::string& key) {
    const auto found = indexes.find(key);
    return found == indexes.end() ? std::nullopt : std::optional(found->second);
  };
  const auto& [by_context, by_list] = known->second;
  const Path path = at.path();
  const std::string list = without_indexes(path);
  // A context may name an item or its whole list. If there are both, the later wins.
  if (const auto own = std::max(index_in(by_context, to_text(path)), index_in(by_context, list)))
    return own;
  const auto moved = index_in(by_list, list);
  return moved ? moved : index_in(by_context, "");
}

}  // namespace rulepack::compiler
