// A part of a mod or baseline that is named after a field of the root holds just that field:
// monsters.json, or any file under monsters/.
#pragma once

#include "compiler/language/position.h"
#include "compiler/model/source.h"

namespace rulepack::compiler {

// The fields of the root that a part is named after.
struct NamedFields {
  // By an `also` name with a slash or an extension, such as "units.rul", "dlc/units.csv" or
  // "Balance/Sheet2". Such a name leaves no doubt, and so beats all others.
  const Field* by_path = nullptr;
  // The same for a folder, such as "units/", and for a pattern such as "Map*.json".
  const Field* by_folder_path = nullptr;
  const Field* by_sheet = nullptr;
  const Field* by_file = nullptr;
  const Field* by_folder = nullptr;  // The innermost folder that has a field's name.
};

// `path` starts at the folder of the mod or baseline. `sheet` is "" unless the part is a worksheet
// or a CSV file.
NamedFields fields_named_by(const Type& root, std::string_view path, std::string_view sheet = {});

// Whether the schema has the path of the file, or of a folder above it, as an `also` name.
bool is_named_by_path(const Type& root, std::string_view path);

// What the top of a JSON or YAML part stands for.
struct PartHome {
  const Field* field = nullptr;  // Null if the part holds fields of the root, as a main file does.
  bool is_entry = false;         // The part is one entry of that collection.
  // A collection of which the part looks like an entry, although it reads as fields of the root.
  const Field* doubted = nullptr;
};

PartHome home_of_part(const Position& root, std::string_view path, const Node& top);

// Whether a member at the top of a part speaks of the file, as $include does, rather than being
// among the fields or entries that the part holds.
bool is_about_file(const Member& member);

}  // namespace rulepack::compiler
