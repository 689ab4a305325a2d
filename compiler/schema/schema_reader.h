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

// Reflection data has no places, so an error names its table, field and attribute, if it has them.
struct SchemaError {
  std::string table;
  std::string field;
  std::string attribute;
  std::string message;
  std::string suggestion = {};
  // Shipped packs may have this error. They still open, and the attribute is ignored.
  bool is_tolerated_in_packs = false;
};

// `from` must be verified, or freshly made by FlatBuffers. `binary` is the form that a pack holds.
// Calls `on_error` for each error, and returns null if the schema is unusable.
std::shared_ptr<Schema> flatten_schema(const reflection::Schema& from, std::string binary,
                                       const std::function<void(SchemaError)>& on_error);

// Loads the schema of a pack or a built-in game. Any bytes are safe, if aligned to 8. An error
// throws a Failure about `file`.
std::shared_ptr<Schema> load_schema(std::string_view binary, std::string_view file);

// Parses a studio's .fbs and its includes, also searching `include_folders`. Null after errors.
std::shared_ptr<Schema> read_fbs(const Files& files, const std::string& path,
                                 std::span<const std::string> include_folders, Report& report);

}  // namespace rulepack::compiler
