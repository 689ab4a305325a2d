// Names for the fields and tables of an outline.
#pragma once

#include <set>

#include "compiler/infer/layout.h"
#include "compiler/infer/outline.h"

namespace rulepack::compiler::infer {

// Gives fields names that FlatBuffers takes and that differ from each other.
class FieldNamer {
 public:
  // Keeps a name for the key that is spelt so. Do this for every key before asking for any name.
  void reserve(std::string_view key);
  // Names a field after its key in the data, with `also` if the two differ. A header, or the name
  // of a file, matches in any letter case, so `ignores_case` lets Price become price.
  void name(FieldOutline& field, std::string_view key, bool ignores_case);
  // A free name of those words, in snake case.
  std::string name_of_words(const Words& words);
  // The first of the names that is free, or else the first with a number after it.
  std::string free_name(const std::vector<std::string>& wanted);

 private:
  std::set<std::string, std::less<>> reserved_;
  std::set<std::string> taken_;  // In lower case.
  std::size_t unnamed_ = 0;
};

// The key or path as `also` can have it.
std::string as_other_name(std::string_view key);

// The names of the root's fields, and the other names under which the data has them.
std::vector<FieldOutline> name_root_fields(std::span<const RootField> fields);

// Names each table after the fields that use it. The root is the last.
void name_tables(std::span<TableOutline* const> tables);

}  // namespace rulepack::compiler::infer
