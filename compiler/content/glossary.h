// All the translations of one language, and which of them applies to a text.
#pragma once

#include <map>
#include <unordered_map>

#include "compiler/base/path.h"
#include "compiler/model/content.h"

namespace rulepack::compiler {

// The path as text, without the indexes of any list's items: items.sword.lines for
// items.sword.lines[2].
std::string without_indexes(Path path);

// The catalogues of each language, in the order in which a pack lists the languages.
std::vector<std::vector<const Catalogue*>> by_language(std::span<const SharedCatalogue> catalogues);

// It points into the catalogues, which must outlive it.
class Glossary {
 public:
  explicit Glossary(std::span<const Catalogue* const> catalogues);

  // Those of all the catalogues, in order.
  std::span<const Translation* const> translations() const { return translations_; }

  // An index into translations(). Mods add and remove items, so a translation also fits an equal
  // item elsewhere in its list. One with no context comes last.
  std::optional<std::size_t> find(std::string_view source, const Trail& at) const;

 private:
  struct OfOneSource {
    std::map<std::string, std::size_t> by_context;
    std::map<std::string, std::size_t> by_list;  // By the context without its indexes.
  };

  std::vector<const Translation*> translations_;
  std::unordered_map<std::string_view, OfOneSource> by_source_;
};

}  // namespace rulepack::compiler
