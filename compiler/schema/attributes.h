// The attributes of schema/attributes.fbs, and how each is read into a field.
#pragma once

#include <flatbuffers/reflection_generated.h>

#include <array>
#include <functional>
#include <optional>

#include "compiler/model/schema.h"

namespace rulepack::compiler {

using Attributes = flatbuffers::Vector<flatbuffers::Offset<reflection::KeyValue>>;

// Receives the name of an invalid attribute, and the rest of a sentence about its field.
using AttributeError = std::function<void(std::string_view, std::string)>;

// Studios use these names for attributes of their own. If a schema declares one itself, rulepack
// does not interpret it.
inline constexpr std::array<std::string_view, 2> overridable_attributes{"check", "acyclic"};

// The root table's attribute that lists the overridable attributes that rulepack interprets in this
// schema. A pack keeps the list.
inline constexpr const char* interpreted_marker = "rulepack_interprets";

// A bare attribute reads as "0", so only its presence means anything.
std::optional<std::string_view> find_attribute(const Attributes* attributes, std::string_view name);

// `field.type` must be set. `interpreted` is the value of the `interpreted_marker` attribute.
void read_attributes(const Attributes* attributes, std::string_view interpreted, Field& field,
                     const AttributeError& on_error);

}  // namespace rulepack::compiler
