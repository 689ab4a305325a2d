// What the keys that lead to a spot stand for in the ruleset.
#pragma once

#include "compiler/editor/spot.h"
#include "compiler/workspace/stack.h"

namespace rulepack::compiler {

// A file of the stack's last mod, or if it has none, of its baseline.
struct Document {
  const Stack& stack;
  std::string_view path;
  std::string_view text;

  Syntax syntax() const;
  // If it is in its game's own format, the part of the ruleset that it holds.
  std::optional<Path> native_part() const;
  // The rules that its mod starts from.
  const Value& before() const {
    return stack.finished[stack.mods.empty() ? 0 : stack.mods.size() - 1];
  }
};

struct Meaning {
  Path path = {};                // With each entry by its id. Items of lists have no step.
  const Type* type = nullptr;    // Null for a directive, and for what the schema does not have.
  const Field* field = nullptr;  // The last on the way.
  Value table = {};              // The one with that field, before the mod.
  Value value = {};              // Before the mod. For a copy, it is the parent's.
  std::string directive = {};    // A $ key, or a key of the header.
  const Field* collection = nullptr;  // The last on the way, and its path.
  Path collection_path = {};
  bool is_entry = false;
  bool is_row = false;  // An entry in a list, with its key inside.
  bool is_item = false;
};

// That of the spot's steps: the object that it is a key of, or the value that it is.
Meaning meaning_around(const Document& document, const Spot& spot);
// That of the spot itself, be it a key or a value.
Meaning meaning_at(const Document& document, const Spot& spot);

// The id of the entry that a key names, or else the key.
std::string id_in(const Value& collection, std::string_view key);

// What a directive is for, or "" if there is none such.
std::string_view help_for(std::string_view directive);

}  // namespace rulepack::compiler
