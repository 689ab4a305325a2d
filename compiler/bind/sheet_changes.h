// A dumped workbook repeats the whole baseline, and must not undo earlier mods with values that its
// author never touched. This finds the cells of a mod's sheet that say something.
#pragma once

#include <map>

#include "compiler/bind/binding.h"
#include "compiler/bind/sheet_columns.h"

namespace rulepack::compiler {

struct CellValue {
  const Column* column;
  Node value;
};

class SheetChanges {
 public:
  // `now` is the root or a collection after the earlier mods, and `baseline` the same without them.
  SheetChanges(const Position& now, const Value& baseline) : now_(now), baseline_(baseline) {
    if (now.is_in_mod()) baseline_names_.follow(now.names->renames());
  }

  // Takes the unchanged cells out of a row of the collection, and tells whether the row is needed.
  bool trim_row(const Node& id, std::vector<CellValue>& cells, const Trail& at, Report& report);
  // The same for cells that are fields of the root.
  void trim_fields(std::vector<CellValue>& cells) const;

 private:
  Position now_;
  const Value& baseline_;
  Names baseline_names_;
  std::map<std::string, std::pair<Node, bool>>
      seen_;  // By id: its first cell, and if it was needed.
};

}  // namespace rulepack::compiler
