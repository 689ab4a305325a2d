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

  // Gives each file that the schema would lead to another field, or to none, an `also` name that
  // leads it to its own. Tells whether any needed one, in which case the schema has changed.
  bool correct_names(const Schema& schema);

  // The name of each field of the root, with what it holds.
  std::vector<std::pair<std::string, std::string>> contents();
  std::vector<std::string> advice();

 private:
  const Parts& parts_;
  Arena arena_;
  std::vector<DataFile> files_;
  std::vector<RootField> fields_;
  Outline outline_;
  std::vector<std::string> unread_columns_;
};

}  // namespace rulepack::compiler::infer
