// Filters, as used in the parameters of uniques and in lists such as unitsToRemove.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/model/schema.h"

namespace rulepack::compiler::unciv {

// The simple filters in a compound one: "Land" and "Wounded" in "{Land} {non-[Wounded]}".
std::vector<std::string_view> leaves_of(std::string_view filter, int depth = 0);

// Finds the entries of a collection that match a filter. Most filters are names, which are indexed.
class FilterIndex {
 public:
  // A filter for units may name a tech or a unit type, so pass those collections for units.
  FilterIndex(std::string_view collection, Value entries, Value techs = {}, Value unit_types = {});

  // The matches are sorted by id, and are valid as long as this index is.
  std::vector<const Entry*> matching(std::string_view filter) const;

 private:
  std::vector<std::string> names_of(const Entry& entry) const;
  std::span<const Entry* const> named(std::string_view name) const;
  // Returns nothing unless the word is one of the game's keywords, such as "Melee".
  std::optional<bool> by_keyword(const Entry& entry, std::string_view word) const;
  bool matches_simply(const Entry& entry, std::string_view filter) const;
  bool matches(const Entry& entry, std::string_view filter) const;

  std::string_view collection_;
  Value entries_;
  Value techs_;
  Value unit_types_;
  std::map<std::string, std::vector<const Entry*>, std::less<>> by_name_;
};

}  // namespace rulepack::compiler::unciv
