#include "compiler/content/differences.h"

#include "compiler/content/glossary.h"
#include "compiler/model/hashes.h"

namespace rulepack::compiler {
namespace {

std::string_view change_between(bool was_there, bool is_there) {
  return !was_there ? "added" : !is_there ? "removed" : "changed";
}

}  // namespace

bool have_same_bytes(const ModFile& a, const ModFile& b) {
  return a.size == b.size && hash_of(a) == hash_of(b);
}

std::vector<ContentChange> diff_files(const Content& before, const Content& after) {
  std::map<std::string_view, std::pair<const ModFile*, const ModFile*>> by_path;
  for (const ModFile& file : before.files) by_path[file.path].first = &file;
  for (const ModFile& file : after.files) by_path[file.path].second = &file;
  std::vector<ContentChange> changes;
  for (const auto& [path, sides] : by_path) {
    const auto [old, now] = sides;
    if (!old || !now || !have_same_bytes(*old, *now))
      changes.push_back({std::string(path), change_between(old || before.game_has(path),
                                                           now || after.game_has(path))});
  }
  return changes;
}

std::vector<ContentChange> diff_languages(std::span<const SharedCatalogue> before,
                                          std::span<const SharedCatalogue> after) {
  using Texts = std::map<std::pair<std::string_view, std::string_view>,
                         std::string_view>;  // By context and source.
  std::map<std::string, std::pair<Texts, Texts>> by_tag;
  const auto collect = [&](std::span<const SharedCatalogue> catalogues, auto side) {
    for (const auto& language : by_language(catalogues)) {
      Texts& texts = by_tag[language.front()->language].*side;
      for (const Catalogue* catalogue : language) {
        for (const Translation& each : catalogue->translations)
          texts[{each.context, each.source}] = each.text;
      }
    }
  };
  collect(before, &std::pair<Texts, Texts>::first);
  collect(after, &std::pair<Texts, Texts>::second);
  std::vector<ContentChange> changes;
  for (const auto& [tag, sides] : by_tag) {
    if (sides.first != sides.second)
      changes.push_back({tag, change_between(!sides.first.empty(), !sides.second.empty())});
  }
  return changes;
}

}  // namespace rulepack::compiler
