#include "compiler/model/content.h"

#include <map>

#include "compiler/base/text.h"

namespace rulepack::compiler {

std::string ModFile::bytes() const {
  std::string all;
  all.reserve(static_cast<std::size_t>(size));
  stream([&](std::string_view piece) { all += piece; });
  return all;
}

bool are_same(std::span<const SharedCatalogue> a, std::span<const SharedCatalogue> b) {
  return std::ranges::equal(a, b,
                            [](const auto& one, const auto& other) { return *one == *other; });
}

bool have_same_bytes(const ModFile& a, const ModFile& b) {
  if (a.size != b.size) return false;
  const std::string first = a.bytes();
  std::string_view rest = first;
  bool is_same = true;
  b.stream([&](std::string_view piece) {
    is_same = is_same && take_prefix(rest, piece.size()) == piece;
  });
  return is_same && rest.empty();
}

std::vector<FileChange> diff_files(const Content& before, const Content& after) {
  std::map<std::string_view, std::pair<const ModFile*, const ModFile*>> by_path;
  for (const ModFile& file : before.files) by_path[file.path].first = &file;
  for (const ModFile& file : after.files) by_path[file.path].second = &file;
  std::vector<FileChange> changes;
  for (const auto& [path, sides] : by_path) {
    const auto [old, now] = sides;
    if (!old || !now || !have_same_bytes(*old, *now))
      changes.push_back({std::string(path), !old ? "added" : !now ? "removed" : "changed"});
  }
  return changes;
}

}  // namespace rulepack::compiler
