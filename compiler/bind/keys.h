// Gathers, for each field and entry, the keys of a source that reach it. In YAML one key may mean
// many entries and many keys one entry, so there may be several.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "compiler/bind/binding.h"

namespace rulepack::compiler {

// How a key reaches an entry. A list of keys beats `all`, and a key of its own beats both. Among
// the choices of one `all`, the later wins.
enum class Reach : std::uint8_t { all, list, alone };

// A key and its value, on their way to one field or entry.
struct Setting {
  Node key;
  Node value;
  // The higher wins. An outer key counts for more than any inner one, so `scout: {slots: {all: 1}}`
  // beats `all: {slots: {left: 2}}`. For that, each collection on the way adds a digit.
  std::uint64_t rank = 0;
  bool through_all = false;
  // As Position::default_mode. The files of one mod may differ in it.
  Mode default_mode = Mode::unstated;
  Reach reach = Reach::all;  // Only the setting of an entry has one.
  std::uint32_t target = 0;  // Used by GroupedSettings.
};

using Settings = std::span<Setting>;

// Shrinks the span to the settings that are not unwanted.
template <typename Test>
void drop_settings(Settings& settings, Test is_unwanted) {
  settings = {settings.begin(), std::remove_if(settings.begin(), settings.end(), is_unwanted)};
}

// The settings of each of a table's fields or a collection's entries, which are numbered from 0.
// They lie in one vector, since a vector for each would take most of a large baseline's time.
class GroupedSettings {
 public:
  GroupedSettings(std::size_t targets, std::size_t likely_settings) : runs_(targets) {
    all_.reserve(likely_settings);
  }

  // Returns the setting's number in the order of adding.
  std::size_t add(std::size_t target, const Setting& setting);
  std::size_t size() const { return all_.size(); }
  bool has(std::size_t target) const { return runs_[target].count > 0; }
  const Setting& added(std::size_t number) const { return all_[number]; }

  // Ends the adding. `of` then gives each target's settings, in the order in which they were added.
  void group();
  Settings of(std::size_t target) {
    return std::span(all_).subspan(runs_[target].first, runs_[target].count);
  }
  std::span<const Setting> of(std::size_t target) const {
    return std::span(all_).subspan(runs_[target].first, runs_[target].count);
  }
  void clear(std::size_t target) { runs_[target].count = 0; }

 private:
  struct Run {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
  };

  std::vector<Setting> all_;
  std::vector<Run> runs_;
  bool has_gaps_ = false;  // Some target's settings are not next to each other.
};

// The settings of each field of the table, by the field's index.
GroupedSettings settings_by_field(const Binding& binding, const Position& table,
                                  std::span<const Setting> settings, const Trail& at);

struct KeyedEntry {
  std::string_view id;
  EntryDirectives directives = {};     // As written in the entry.
  Mode default_mode = Mode::unstated;  // For one that is named alone.
};

struct EntrySettings {
  // In the order of their first mention. An id that is new may yet be refused.
  std::vector<KeyedEntry> entries;
  GroupedSettings settings;  // By the index in `entries`.
};

EntrySettings settings_by_entry(const Binding& binding, const Position& collection,
                                std::span<const Setting> settings, const Trail& at);
// The same, but it passes over `all`, whose cost grows with the collection.
std::vector<KeyedEntry> entries_named_by_key(const Binding& binding, const Position& collection,
                                             std::span<const Setting> settings, const Trail& at);

}  // namespace rulepack::compiler
