// Works out a schema for data as it lies, in these steps:
//
//   sheet_rows.h   Sheets become the rows that JSON would have, below the head that sheet_head.h
//   finds. layout.h       The files are grouped into the fields of the root, with the help of
//   joining.h. shapes.h       Each field gets a type, with the help of scalars.h, keys.h and
//   references.h. outline.h      Tables of one kind are merged, and naming.h then names them.
//   schema_text.h  The tables become a .fbs file, and advice.h says what is left to do by hand.
#pragma once

#include "compiler/base/report.h"
#include "compiler/infer/layout.h"
#include "compiler/infer/outline.h"
#include "compiler/model/schema.h"

namespace rulepack::compiler::infer {

class Inference {
 public:
  // `parts` are all that the folder holds, or the one file, and must outlive this object. A sheet
  // with no header is reported.
  Inference(const Parts& parts, Report& report);

  std::string schema_text(const std::string& game);

  // The schema must lead each file to its own field, by the rules that a build goes by. Where it
  // does not, this gives the field an `also` name, or else splits the field into its files. Tells
  // whether it changed anything, in which case the new schema must be tried in turn.
  bool correct(const Schema& schema);

  // The name of each field of the root, with what it holds.
  std::vector<std::pair<std::string, std::string>> contents();
  std::vector<std::string> advice();

 private:
  void make_outline();
  // Tells whether the file's field had no such name yet.
  bool add_name_for(const DataFile& file, std::size_t field);

  const Parts& parts_;
  std::set<std::string> kept_apart_;
  Arena arena_;
  std::vector<DataFile> files_;
  std::vector<RootField> fields_;
  Outline outline_;
  std::vector<std::string> unread_columns_;
  std::vector<Place> note_rows_;
  std::vector<Place> null_cells_;
};

}  // namespace rulepack::compiler::infer
