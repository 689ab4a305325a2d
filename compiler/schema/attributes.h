// The attributes of schema/attributes.fbs, and how each is read into a field.
#pragma once

#include <flatbuffers/reflection_generated.h>

#include <functional>
#include <optional>
#include <span>

#include "compiler/model/schema.h"

namespace rulepack::compiler {

using Attributes = flatbuffers::Vector<flatbuffers::Offset<reflection::KeyValue>>;

// Takes an attribute that is wrong, and the rest of a sentence about its field.
using AttributeError = std::function<void(std::string_view, std::string)>;

struct AttributeUse;

struct Attribute {
  // The fields that an attribute may stand on.
  struct Target {
    std::string_view description;
    bool (*fits)(const Type& type, const Type& item);
  };

  std::string_view name;
  Target target;
  void (*read)(const AttributeUse& use);  // Null if it is not read into its field.
  // Schemas had used this name for their own ends before rulepack did. A schema that declares the
  // attribute itself keeps its own meaning.
  bool yields_to_schema = false;
};

std::span<const Attribute> all_attributes();

// An attribute of the root table, which lists those of the yielding attributes that have rulepack's
// meaning in this schema. A pack keeps the list.
inline constexpr const char* interpreted_marker = "rulepack_interprets";

// A bare attribute reads as "0", so only its presence means anything.
std::optional<std::string_view> find_attribute(const Attributes* attributes, std::string_view name);

// The field has its type already. `interpreted` is the value of the marker above.
void read_attributes(const Attributes* attributes, std::string_view interpreted, Field& field,
                     const AttributeError& on_error);
// Reads only `was`. This is for a deprecated field, which has no Field to read into.
std::vector<std::string> former_names_in(const Attributes* attributes,
                                         std::string_view interpreted);
// As read_attributes, for the key of a collection.
void read_key_attributes(const Attributes* attributes, std::string_view interpreted, Field& key,
                         const AttributeError& on_error);

}  // namespace rulepack::compiler
