// Writing to a store, and looking through one. The runtime's Store gives the layout. Faults throw
// Failure.
#pragma once

#include <rulepack/rulepack.h>

#include <optional>
#include <vector>

#include "compiler/pack/unpacked.h"

namespace rulepack::compiler {

enum class Stored { added, already_there, mended };

// Safe from many processes at once. A sound entry is never replaced.
Stored add_to_store(const std::string& folder, const Pack& pack);

// Nothing if there is no such entry. One that is there is checked in full, and must be sound.
std::optional<Unpacked> read_from_store(const std::string& folder, const Hash& ruleset);

// The rulesets whose hash begins so, sorted. A folder that does not exist has none.
std::vector<Hash> list_store(const std::string& folder, std::string_view prefix = {});

}  // namespace rulepack::compiler
