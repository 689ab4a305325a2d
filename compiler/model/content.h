// What a pack holds beside its rules: the files that they name, and their translations. None of it
// is in a hash.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace rulepack::compiler {

// A file that a mod supplies. Its bytes stay in the mod, or in a pack, until they are needed.
struct ModFile {
  using Take = std::function<void(std::string_view)>;

  std::string path;  // As the rules name it.
  std::uint64_t size;
  std::size_t mod;  // The mods inside the baseline count first, and then those of the stack.
  bool is_listed;   // It is under $files, and so is packed even if no rule names it.
  std::function<void(const Take&)> stream;  // Passes the bytes on in pieces. Throws Failure.

  std::string bytes() const;
};

struct Translation {
  std::string context;  // The path of the text, or "" for any text that equals `source`.
  std::string source;
  std::string text;

  bool operator==(const Translation&) const = default;
};

// One gettext file, or all that a pack has of one language.
struct Catalogue {
  std::string language;
  std::vector<Translation> translations = {};

  bool operator==(const Catalogue&) const = default;
};

// A stack shares these with its baseline, so that a small mod copies none of them.
using SharedCatalogue = std::shared_ptr<const Catalogue>;
using SharedPaths = std::shared_ptr<const std::vector<std::string>>;

// Whether the two hold the same translations in the same order.
bool are_same(std::span<const SharedCatalogue> a, std::span<const SharedCatalogue> b);

struct Content {
  SharedPaths game_files = {};      // Sorted. Null if the game's own files are unknown.
  std::vector<ModFile> files = {};  // Sorted by path.
  std::vector<SharedCatalogue> catalogues = {};  // Where two translate one text, the later wins.
  std::size_t from_mods = 0;  // How many of the last catalogues are not the baseline's.

  bool game_has(std::string_view path) const;
  std::span<const SharedCatalogue> catalogues_of_mods() const {
    return std::span(catalogues).last(from_mods);
  }
};

}  // namespace rulepack::compiler
