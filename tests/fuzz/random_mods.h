// Makes a schema, a baseline and two mods out of a fuzzer's bytes. Changing the text of a mod
// rarely gives a new form that still parses, so here each byte chooses a form instead.
#pragma once

#include <rulepack/compiler.h>

#include <string_view>

namespace rulepack::testing {

// Gives game.fbs, base.yaml, a.yaml and b.json. The schema and the baseline are mostly valid. The
// mods try every form of the language at every kind of field, whether it fits there or not.
compiler::FilesInMemory random_mods(std::string_view choices);

}  // namespace rulepack::testing
