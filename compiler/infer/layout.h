// Decides which files, sheets and folders make up each field of the root.
#pragma once

#include <set>

#include "compiler/infer/samples.h"
#include "compiler/syntax/includes.h"

namespace rulepack::compiler::infer {

// A file of JSON or YAML, a CSV file or a worksheet.
struct DataFile {
  const Source* source;
  std::string path;  // From the data's folder on.
  Node top;          // Without the directives that speak of the file. A sheet's is a list of rows.

  // The `also` name that leads just this file to a field.
  std::string path_name() const;
};

struct RootField {
  // As a file, a folder or a key has it in the data.
  std::string name;
  // Where the name is not enough: the words that tell it from another field of that name.
  std::string context = {};
  Node value = {};
  // The files that hold just this field. It has none if it is a key at the top of its files.
  std::vector<const DataFile*> files = {};
  // The files that have it as a key.
  std::vector<const DataFile*> keyed_in = {};
  bool has_ids_as_keys = false;  // That is known already, as when its ids are the names of files.
  // The path of the folder that its files fill, or a pattern that they fit, or "".
  std::string folder = {};
  bool is_by_file_names = false;  // Each of its files is one entry, whose id is the file's name.

  bool is_one_entry(const DataFile& file) const {
    return is_by_file_names || (value.is_list() && file.top.is_object());
  }
};

// `folder_name` is that of the data's own folder, or "". A folder in `kept_apart` does not
// make one field, and the keys of a file there do not become fields of the root. The nodes that
// join several files lie in `arena`.
std::vector<RootField> root_fields_of(std::span<const DataFile> files, std::string_view folder_name,
                                      const std::set<std::string>& kept_apart, Arena& arena);

}  // namespace rulepack::compiler::infer
