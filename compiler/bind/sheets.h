// Gives sheets their meaning: a sheet is a collection or a list, its header names fields, and each
// row below is an entry or an item. The result is the tree that rows in YAML would have given, and
// is bound as that is.
#pragma once

#include "compiler/language/position.h"
#include "compiler/model/sheet.h"
#include "compiler/plugin/game.h"
#include "compiler/syntax/includes.h"

namespace rulepack::compiler {

// For a mod, `baseline` is the rules that it was written against, and cells that only repeat those
// are left out. For a baseline it is absent.
Parts with_sheets_as_rows(Parts parts, const Position& root, const Value& baseline, Report& report);

// The field that a sheet is named after: by its own name, or else its file's, or else a folder's.
// With none of those, it is the game's only collection, or null. `sheets` are the root's
// sheet_names.
const Field* field_of_sheet(const Parts& parts, const Source& source, const Type& root,
                            std::span<const NamedSheet> sheets);

// A dumped workbook repeats the rules that it was dumped from. This warns if they are not those of
// the baseline with that ruleset hash.
void warn_of_other_baseline(const Parts& parts, const Hash& baseline, Report& report);

}  // namespace rulepack::compiler
