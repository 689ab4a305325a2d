// Finds entries by their ids in any letter case, by their display names, and by their former ids.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "compiler/model/renames.h"
#include "compiler/model/schema.h"

namespace rulepack::compiler {

// In every game, this field of an entry holds the name that players see.
inline constexpr std::string_view display_name_field = "name";

// The text of that field, or "".
std::string_view display_name_of(const Value& entry);

// A cache behind `resolve`, which may serve many mods. It indexes a collection when that begins to
// pay, and from then on reads only the entries that have changed.
class Names {
 public:
  Names() = default;
  explicit Names(const Renames& renames) : renames_(&renames) {}

  // The renames are borrowed.
  void follow(const Renames& renames) { renames_ = &renames; }
  const Renames& renames() const { return *renames_; }
  // Stores an id that no file spells out, until return_to.
  std::string_view keep(std::string id) { return *made_ids_.insert(std::move(id)).first; }

  // The ids of the entries with that id in any letter case, or else with that display name. It
  // gives two at most, which is enough to show that a name is ambiguous.
  std::vector<std::string_view> matching(const Value& collection, std::string_view key);

  // An id that the key is one typo away from, or "". It compares only the ids that begin or end
  // most like the key, so that a mod of many new entries takes linear time.
  std::string_view near_id(const Value& collection, std::string_view key);

  // An id that looks like the key, but has é as one character where the key has an e and a separate
  // accent, or the other way round. Otherwise "". It knows only the accents of Latin letters.
  std::string_view with_same_accents(const Value& collection, std::string_view key);

  // Makes the indexes those of the baseline's collections again, so that this cache holds no value
  // of a mod and may outlive the mods.
  void return_to(const Value& baseline);

 private:
  using Lookup = std::set<std::pair<std::string, std::string>>;  // A folded word, and an id.

  struct Index {
    Value collection;
    Lookup by_id;
    Lookup by_ending;  // The same, with each word backwards.
    Lookup by_name;
    Lookup by_masked_id;  // Only the ids with accents, which are each replaced by a mark.
  };

  const Index& index_of(const Value& collection);
  // Whether to answer one more question by reading the collection, rather than from an index.
  bool should_scan(const Value& collection);
  // Just the ids that near_id would take from the whole index.
  static Index part_of_index_near(const Value& collection, std::string_view key);

  static inline const Renames no_renames;

  const Renames* renames_ = &no_renames;
  std::set<std::string> made_ids_;
  std::map<const Type*, Index> indexes_;
  int scans_left_ = 8;  // An index costs as much as dozens of scans.
};

}  // namespace rulepack::compiler
