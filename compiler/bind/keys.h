// Works out which fields and entries an object's keys mean. In YAML, one key may mean many entries
// and many keys one entry, so each field and entry gets a list of the settings that reach it.
#pragma once

#include <span>
#include <vector>

#include "compiler/bind/directives.h"

namespace rulepack::compiler {

// How a key reaches an entry. Each beats those before it.
enum class Reach : std::uint8_t { all, list, alone };

struct Setting {
  Node key;
  Node value;
  // The higher wins. An outer key counts for more than any inner one, so `scout: {slots: {all: 1}}`
  // beats `all: {slots: {left: 2}}`. For that, each collection on the way adds a digit in base 3.
  std::uint64_t rank = 0;
  bool through_all = false;
  // The $mode at the top of its file, which lasts as far as the entries of root collections.
  Mode default_mode = Mode::unstated;

  Reach reach() const { return static_cast<Reach>(rank % 3); }
  // For a member of the collection that this one holds.
  Setting for_entry(const Member& member, Reach how) const {
    return {member.key, member.value, rank * 3 + static_cast<std::uint64_t>(how),
            through_all || how == Reach::all};
  }
};

using Settings = std::vector<Setting>;

// The field of that name in any letter case, or null.
const Field* field_named(const Type& table, std::string_view key);
// The table's fields that are tables with such a field.
std::vector<const Field*> sub_tables_with(const Type& table, std::string_view key);

// The settings of each field of the table, by its index. `collection` is the one that the table is
// an entry of, or null.
std::vector<Settings> settings_by_field(const Binding& binding, const Type& table,
                                        const Type* collection, std::span<const Setting> settings,
                                        const Trail& at);

struct EntrySettings {
  std::string_view id;
  Settings settings;
  Directives directives = {};          // As written in the entry.
  Mode default_mode = Mode::unstated;  // For one that is named alone.
};

// In the order of their first mention. A key names an entry of `known`, or else a new one, which
// may yet be refused.
std::vector<EntrySettings> settings_by_entry(const Binding& binding, const Type& collection,
                                             const Value& known, bool may_add,
                                             std::span<const Setting> settings, const Trail& at);

}  // namespace rulepack::compiler
