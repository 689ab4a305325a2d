// Whether the values of several files are of one kind, and the one value that they then make.
#pragma once

#include <optional>

#include "compiler/infer/samples.h"
#include "compiler/model/arena.h"

namespace rulepack::compiler::infer {

// The objects of a list, which may have gaps. None if the node is anything else.
Samples rows_in(const Node& node);

// `name` is that of the field that would hold the node.
bool is_object_of_entries(const Node& node, std::string_view name);

// Whether the objects are entries of one kind. Databases that share only a wrapper, such as
// {"header": ..., "body": [...]}, are not.
bool are_like_entries(const Samples& objects);

// Whether the lists have items of one kind.
bool have_like_items(const Samples& lists);

// Several lists as one, if one field tells all their rows apart. An object among them is one row.
// Or several objects of entries as one, if no id is in two of them.
std::optional<Node> as_one_value(const Samples& parts, std::string_view name, Arena& arena);

Node list_of(const Samples& items, Arena& arena);

}  // namespace rulepack::compiler::infer
