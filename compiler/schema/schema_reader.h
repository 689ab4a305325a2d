// Makes a Schema of FlatBuffers' reflection data, or of a .fbs file.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "compiler/base/files.h"
#include "compiler/base/report.h"
#include "compiler/model/schema.h"

namespace reflection {
struct Schema;
}

namespace rulepack::compiler {

// Reflection data has no places, so a fault names what it concerns. Each part may be empty.
struct SchemaError {
  std::string table;
  std::string field;
  std::string attribute;
  std::string message;
  std::string suggestion = {};
  // An earlier release took such a schema, so a pack may have it. There the attribute is ignored.
  bool spares_packs = false;
};

// Of a schema that has been verified, or that FlatBuffers has just made. `binary` is what a pack
// holds of it. Gives null after telling of each fault.
std::shared_ptr<Schema> flatten_schema(const reflection::Schema& from, std::string binary,
                                       const std::function<void(SchemaError)>& on_error);

// The same for the schema of a pack or a built-in game. Any bytes are safe, if aligned to 8. A
// fault throws Failure, in that file's name.
std::shared_ptr<Schema> load_schema(std::string_view binary, std::string_view file);

// Parses a studio's .fbs, with its includes, which may also be in those folders. Gives null if
// there are errors.
std::shared_ptr<Schema> read_fbs(const Files& files, const std::string& path,
                                 std::span<const std::string> include_folders, Report& report);

}  // namespace rulepack::compiler
