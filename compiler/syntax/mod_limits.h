// How large a mod may be, with all its parts. Its author is untrusted, so each limit is checked
// before the memory that it guards is allocated.
#pragma once

#include "compiler/base/files.h"
#include "compiler/base/report.h"
#include "compiler/model/source.h"

namespace rulepack::compiler {

inline constexpr std::size_t most_mod_files = 10'000;
inline constexpr SizeLimit mod_limit{256, "a mod with its parts"};
inline constexpr std::size_t most_mod_values = 10'000'000;

// The size of some values once aliases, `all` and copies are expanded.
struct Weight {
  std::uint64_t values = 0;
  std::uint64_t bytes = 0;  // Of text.

  Weight& operator+=(Weight other) {
    values += other.values;
    bytes += other.bytes;
    return *this;
  }
  Weight operator*(std::size_t count) const { return {values * count, bytes * count}; }

  // Throws Failure at that place if a mod may not be so large.
  void enforce(Place place) const;
};

Weight weight_of(const Node& node);

// These throw a Failure about the file `mod` if the count is over the limit.
void enforce_file_count(std::string_view mod, std::size_t count);
void enforce_value_count(std::string_view mod, std::size_t count);

// Estimates the number of values in JSON or YAML from its punctuation alone.
std::size_t estimate_values(std::string_view text);

}  // namespace rulepack::compiler
