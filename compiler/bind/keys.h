// Gathers, for each field and entry, the keys of a source that reach it. In YAML one key may mean
// many entries and many keys one entry, so there may be several.
#pragma once

#include <span>
#include <vector>

#include "compiler/bind/binding.h"

namespace rulepack::compiler {

// How a key reaches an entry. A list of keys beats `all`, and a key of its own beats both.
enum class Reach : std::uint8_t { all, list, alone };

// A key and its value, on their way to one field or entry.
struct Setting {
  Node key;
  Node value;
  // The higher wins. An outer key counts for more than any inner one, so `scout: {slots: {all: 1}}`
  // beats `all: {slots: {left: 2}}`. For that, each collection on the way adds a digit in base 3.
  std::uint64_t rank = 0;
  bool through_all = false;
  // As Position::default_mode. The files of one mod may differ in it.
  Mode default_mode = Mode::unstated;

  Reach reach() const { return static_cast<Reach>(rank % 3); }
  // The setting for one member of the collection that is this setting's value.
  Setting for_entry(const Member& member, Reach how) const {
    return {member.key, member.value, rank * 3 + static_cast<std::uint64_t>(how),
            through_all || how == Reach::all};
  }
};

using Settings = std::vector<Setting>;

// The settings of each field of the table, by the field's index.
std::vector<Settings> settings_by_field(const Binding& binding, const Position& table,
                                        std::span<const Setting> settings, const Trail& at);

struct EntrySettings {
  std::string_view id;
  Settings settings;
  EntryDirectives directives = {};     // As written in the entry.
  Mode default_mode = Mode::unstated;  // For one that is named alone.
};

// In the order of their first mention. An id that is new may yet be refused.
std::vector<EntrySettings> settings_by_entry(const Binding& binding, const Position& collection,
                                             std::span<const Setting> settings, const Trail& at);

}  // namespace rulepack::compiler
