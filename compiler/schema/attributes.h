// Reads the attributes of schema/attributes.fbs into a field.
#pragma once

#include <flatbuffers/reflection_generated.h>

#include <functional>
#include <optional>

#include "compiler/model/schema.h"

namespace rulepack::compiler {

using Attributes = flatbuffers::Vector<flatbuffers::Offset<reflection::KeyValue>>;

// Schemas have used the names `check` and `acyclic` for their own ends. So where they are
// rulepack's, it lists them under this attribute of the root table, and a pack keeps that.
inline constexpr const char* interpreted_marker = "rulepack_interprets";

// A bare attribute reads as "0", so only its presence means anything.
std::optional<std::string_view> find_attribute(const Attributes* attributes, std::string_view name);

// The field has its type already. `fault` takes the attribute at fault and what is wrong with it.
void read_attributes(const Attributes* attributes, Field& field,
                     const std::function<void(std::string_view, std::string)>& fault);

}  // namespace rulepack::compiler
