// Something that a user named, opened far enough to tell what it is.
#pragma once

#include <memory>
#include <string>

#include "compiler/base/files.h"

namespace rulepack::compiler {

struct Game;

enum class InputKind {
  mod,       // A file, a folder, a zip or a link.
  baseline,  // A ruleset document, bare rules, a folder of them, or a game's own files.
  game,      // A folder or zip that has a game's schema or settings, and its baseline.
  pack,
  save,  // Any bytes with a stamp in them. A bare stamp is the smallest save.
  hash,  // A ruleset hash, or its first digits.
  unknown,
};

struct Input {
  InputKind kind;
  std::string name;                           // The input's name in diagnostics.
  std::string bytes = {};                     // Empty for a folder.
  std::string path = {};                      // Empty unless it is a file or folder.
  const Files* files = {};                    // Reads `path` and the files beside it.
  bool is_folder = false;                     // An opened zip counts as a folder.
  std::shared_ptr<const Files> archive = {};  // For a zip, this owns `files`.
  std::string archive_path = {};      // For a zip, its own path. `path` may be a folder inside it.
  const Game* native_game = nullptr;  // Set if the input is in a built-in game's own format.
  // The content does not show whether the input is a mod or a baseline.
  bool is_ambiguous = false;

  // The input as the user wrote it.
  const std::string& argument() const { return archive ? archive_path : name; }
};

inline Input folder_input(const Files& files, const std::string& path) {
  return {InputKind::unknown, path, {}, path, &files, true};
}

}  // namespace rulepack::compiler
