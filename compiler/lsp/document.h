// A file in an editor, and what the keys that lead to its cursor mean.
#pragma once

#include "compiler/language/resolve.h"
#include "compiler/lsp/cursor.h"
#include "compiler/workspace/stack.h"

namespace rulepack::compiler {

// A file of the stack's last mod or, if the stack has no mods, of its baseline.
struct Document {
  const Stack& stack;
  std::string_view path;
  std::string_view text;
  mutable Names names = Names(stack.lineage.renames);

  Syntax syntax() const;
  // If it is in its game's own format, the part of the ruleset that it holds.
  std::optional<Path> native_part() const;
  // If it is named after a field, that field or the one entry that it holds. Otherwise empty.
  Path named_part() const;
};

// Whether one of the files has that path, which is in normal form.
bool has_file(std::span<const SharedFile> files, std::string_view path);

// Where a cursor is in the ruleset.
struct Site {
  std::optional<Position> position = {};  // Nothing for a directive, and for an unknown key.
  Path path = {};                         // Each entry is there by its id. Items have no step.
  const Directive* directive = nullptr;
  std::optional<Position> collection = {};  // The last on the way, and its path.
  Path collection_path = {};
  bool is_row = false;  // It is an entry in a list, or the id inside one.
  bool is_item = false;
  bool is_in_key_list =
      false;  // A key such as `scout, archer` leads here, and `path` has one of them.

  bool is_entry() const { return position && position->collection; }
};

// If the cursor is on a key, this describes the enclosing object. If it is on a value, it describes
// that value.
Site site_around(const Document& document, const Cursor& cursor);
// The same, but for a key it describes what the key names. In `scout, archer` that is the name at
// the offset, which counts from the start of the cursor's text.
Site site_at(const Document& document, const Cursor& cursor, std::size_t offset);

// The name in `scout, archer` that the offset is in, which may be empty.
std::string_view name_in_list(std::string_view key, std::size_t offset);

}  // namespace rulepack::compiler
