// Finds the loops among references between the entries of one collection.
#pragma once

#include <map>

#include "compiler/base/report.h"
#include "compiler/model/schema.h"

namespace rulepack::compiler {

struct Reference {
  Value id;  // The id of the entry that is referred to.
  Path path = {};
};

// The references that each entry makes, by the entry's id.
using References = std::map<std::string_view, std::vector<Reference>>;

// An entry on the search's stack, and how many of its references have been followed.
struct Visit {
  References::const_iterator entry;
  std::size_t followed = 0;

  const Reference& current() const { return entry->second[followed - 1]; }
};

// Passes each loop as its entries in order. The last entry's current reference closes the loop.
void for_each_loop(const References& references,
                   const std::function<void(std::span<const Visit>)>& on_loop);

// For an `acyclic` field. Each loop is reported at the reference that was set last.
void report_loops(const References& references, Report& report);

}  // namespace rulepack::compiler
