// The list of mods that a save may have beside its stamp.
#pragma once

#include "compiler/base/report.h"
#include "compiler/model/edit.h"

namespace rulepack::compiler {

// The titles have no authors or descriptions. Gives nothing if the save has no list for that stamp.
// A damaged list is a warning against `file`.
std::optional<std::vector<Title>> mods_listed_in(std::string_view save, const Stamp& stamp,
                                                 std::string_view file, Report& report);

// The listed mods, with the authors and descriptions of a stored pack if it has the very same mods.
std::vector<Title> with_details(std::vector<Title> listed, const std::vector<Title>& stored);

std::string mod_list_of(const Hash& ruleset, std::span<const Title> mods);

}  // namespace rulepack::compiler
