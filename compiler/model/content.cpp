#include "compiler/model/content.h"

#include <algorithm>

namespace rulepack::compiler {

std::string ModFile::bytes() const {
  std::string all;
  all.reserve(static_cast<std::size_t>(size));
  stream([&](std::string_view piece) { all += piece; });
  return all;
}

bool Content::game_has(std::string_view path) const {
  return game_files && std::ranges::binary_search(*game_files, path, std::less<>());
}

bool are_same(std::span<const SharedCatalogue> a, std::span<const SharedCatalogue> b) {
  return std::ranges::equal(a, b,
                            [](const auto& one, const auto& other) { return *one == *other; });
}

}  // namespace rulepack::compiler
