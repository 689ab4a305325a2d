// The attributes of schema/attributes.fbs, and how each is read into a field.
#pragma once

#include <flatbuffers/reflection_generated.h>

#include <functional>
#include <optional>
#include <span>

#include "compiler/model/schema.h"

namespace rulepack::compiler {

using Attributes = flatbuffers::Vector<flatbuffers::Offset<reflection::KeyValue>>;

// Receives the name of an invalid attribute, and the rest of a sentence about its field.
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
  // Studios use this name for attributes of their own. If the schema declares the attribute itself,
  // rulepack does not interpret it.
  bool yields_to_schema = false;
};

std::span<const Attribute> all_attributes();

// The root table's attribute that lists which `yields_to_schema` attributes rulepack interprets in
// this schema. A pack keeps the list.
inline constexpr const char* interpreted_marker = "rulepack_interprets";

// A bare attribute reads as "0", so only its presence means anything.
std::optional<std::string_view> find_attribute(const Attributes* attributes, std::string_view name);

// `field.type` must be set. `interpreted` is the value of the `interpreted_marker` attribute.
void read_attributes(const Attributes* attributes, std::string_view interpreted, Field& field,
                     const AttributeError& on_error);

}  // namespace rulepack::compiler
