// Reading a store. The runtime's Store gives the layout, and the host writes to it.
#pragma once

#include "compiler/pack/unpacked.h"

namespace rulepack::compiler {

// Nothing if there is no such entry. One that is there must hold that ruleset under a sound
// checksum, or this throws Failure.
std::optional<Pack> open_entry(const Files& files, const std::string& store, const Hash& ruleset);
// The same, checked in full.
std::optional<Unpacked> verified_entry(const Files& files, const std::string& store,
                                       const Hash& ruleset);
// The same, but a damaged entry gives nothing and a warning. With no store there is no entry.
std::optional<Unpacked> usable_entry(const Files& files, const std::string& store,
                                     const Hash& ruleset, Report& report);

// The rulesets whose hash begins so, sorted. A folder that does not exist has none.
std::vector<Hash> list_store(const Files& files, const std::string& store,
                             std::string_view prefix = {});

}  // namespace rulepack::compiler
