// The filters in a mod's lists such as unitsToRemove.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/model/value.h"

namespace rulepack::compiler::unciv {

// The simple filters in a compound one: "Land" and "Wounded" in "{Land} {non-[Wounded]}".
std::vector<std::string_view> leaves_of(std::string_view filter, int depth = 0);

// Answers any number of filters about one collection. Most are names, which it has an index of.
class FilterIndex {
 public:
  // A unit's filter may name its tech or its type, so it needs those collections too.
  FilterIndex(std::string_view collection, Value entries, Value techs = {}, Value unit_types = {});

  // In the order of their ids. They last as long as this.
  std::vector<const Entry*> matching(std::string_view filter) const;

 private:
  std::vector<std::string> names_of(const Entry& entry) const;
  std::span<const Entry* const> named(std::string_view name) const;
  // Nothing if the word is none of the game's own, such as "Melee".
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
