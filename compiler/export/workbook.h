// A ruleset as a workbook for a designer. Read back as a mod, it changes nothing.
#pragma once

#include <rulepack/rulepack.h>

#include <string>

#include "compiler/model/renames.h"
#include "compiler/model/schema.h"

namespace rulepack::compiler {

// What becomes of a value that is too long for a cell. Read as a mod, a blank cell changes nothing.
enum class LongValues { refused, left_blank };

// The bytes of an .xlsx file, with a sheet for each collection or list of tables, and one for the
// other fields. A pack's schema has no comments, so the help comes from `documented`, which may be
// of another version of the game. The workbook records the hashes of the stamp.
std::string workbook_of(const Value& rules, std::span<const Rename> renames,
                        const Schema& documented, const Stamp& stamp,
                        LongValues long_values = LongValues::refused);

}  // namespace rulepack::compiler
