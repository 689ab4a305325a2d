// How the files and the translations of two packs differ.
#pragma once

#include "compiler/model/content.h"

namespace rulepack::compiler {

// Files of different sizes are told apart without being read.
bool have_same_bytes(const ModFile& a, const ModFile& b);

struct ContentChange {
  std::string name;         // A file's path, or a language's tag.
  std::string_view change;  // "added", "removed" or "changed"
};

// Both give their results sorted. A mod's file in place of the game's own counts as changed.
std::vector<ContentChange> diff_files(const Content& before, const Content& after);
std::vector<ContentChange> diff_languages(std::span<const SharedCatalogue> before,
                                          std::span<const SharedCatalogue> after);

struct ContentChanges {
  std::vector<ContentChange> files = {};
  std::vector<ContentChange> languages = {};

  bool empty() const { return files.empty() && languages.empty(); }
};

inline ContentChanges diff_content(const Content& before, const Content& after) {
  return {diff_files(before, after), diff_languages(before.catalogues, after.catalogues)};
}

}  // namespace rulepack::compiler
