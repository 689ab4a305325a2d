// The keys that speak to rulepack, which directives.def lists.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace rulepack::compiler {

// The places where a directive may stand, as a set of bits.
using Scopes = unsigned;

namespace scope {
inline constexpr Scopes main_file = 1 << 0;      // The top level of a mod's first file.
inline constexpr Scopes part_file = 1 << 1;      // The top level of a file that a mod includes.
inline constexpr Scopes baseline_file = 1 << 2;  // The top level of any file of a baseline.
inline constexpr Scopes document = 1 << 3;       // The same, unless the file holds bare rules.
inline constexpr Scopes entry = 1 << 4;          // Among the fields of an entry.
// The same, but of use only where a mod may add entries.
inline constexpr Scopes extensible_entry = 1 << 5;
inline constexpr Scopes collection = 1 << 6;  // Among the ids of a collection.
inline constexpr Scopes list = 1 << 7;        // In an object that stands in place of a list.
inline constexpr Scopes root_entry = 1 << 8;  // In an entry of one of the root's collections.
inline constexpr Scopes choice = 1 << 9;      // Among the fields under `all`.
}  // namespace scope

struct Directive {
  // What its value is. Editors and the JSON Schema go by this.
  enum class Takes : std::uint8_t {
    title,  // A text of the mod's header, within the game's limits.
    word,
    words,
    mod_id,
    mod_ranges,
    warning_codes,
    mode,
    entry_id,
    flag,
    condition,
    changes,  // A part of the rules.
    ignored,
  };

  std::string_view name;
  Scopes scopes;
  Takes takes;
  std::string_view help;

  // Whether a game that loads JSON mods itself accepts this key.
  bool is_plain() const { return takes == Takes::title || takes == Takes::ignored; }
};

namespace directives {

using namespace scope;

#define RULEPACK_DIRECTIVE(id, name, scopes, takes, help) \
  inline constexpr Directive id{name, scopes, Directive::Takes::takes, help};
#include "compiler/language/directives.def"
#undef RULEPACK_DIRECTIVE

}  // namespace directives

// The directives that may stand in any of those scopes, in the order of the table.
std::vector<const Directive*> directives_in(Scopes scopes);
// Null if the key is no directive there. A name without a $ matches in any letter case.
const Directive* find_directive(std::string_view key, Scopes scopes);

// No field can have such a name, so the key is a directive or a misspelt one.
inline bool is_reserved(std::string_view key) {
  return key.starts_with('$');
}

// What an entry says that it is. The first four are in the order of their names.
enum class Mode : std::uint8_t { new_entry, edit, optional, replace, unstated };
inline constexpr std::array<std::string_view, 4> mode_names{"new", "edit", "optional", "replace"};

// Unstated if the text names no mode.
Mode mode_named(std::string_view text);
inline std::string_view name_of(Mode mode) {
  return mode_names[static_cast<std::size_t>(mode)];
}
// As a message advises writing it: "$mode: new".
std::string as_written(Mode mode);

}  // namespace rulepack::compiler
