// Works out a schema for data as it lies. infer/samples.h has a map of the steps.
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
  Inference(const Parts& parts, const std::string& folder, Report& report);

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
  std::string folder_name_;
  std::set<std::string> kept_apart_;
  Arena arena_;
  std::vector<DataFile> files_;
  std::vector<RootField> fields_;
  Outline outline_;
  std::vector<std::string> unread_columns_;
};

}  // namespace rulepack::compiler::infer
