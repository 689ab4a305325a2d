// Reading a store. The runtime's Store gives the layout, and the host writes to it.
#pragma once

#include "compiler/pack/unpacked.h"

namespace rulepack::compiler {

// Returns nothing if there is no such entry. Throws Failure if the entry has a bad checksum or
// holds another ruleset.
std::optional<Pack> open_entry(const Files& files, const std::string& store, const Hash& ruleset);
// Like open_entry, but also verifies the rules, the history and the patch.
std::optional<Unpacked> verified_entry(const Files& files, const std::string& store,
                                       const Hash& ruleset);
// Like verified_entry, but a damaged entry gives nothing and a warning. `store` may be empty.
// If the store cannot be read at all, as in an outage, this sets `is_out_of_reach`.
std::optional<Unpacked> usable_entry(const Files& files, const std::string& store,
                                     const Hash& ruleset, Report& report,
                                     bool* is_out_of_reach = nullptr);

// The stored hashes that start with `prefix`, sorted. A store that does not exist has none.
std::vector<Hash> list_store(const Files& files, const std::string& store,
                             std::string_view prefix = {});

}  // namespace rulepack::compiler
