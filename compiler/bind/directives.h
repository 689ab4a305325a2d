// The $ keys of an entry, which say what it is: $mode, $from and $template.
#pragma once

#include "compiler/bind/binding.h"

namespace rulepack::compiler {

inline constexpr std::array<std::string_view, 3> entry_directives{"$mode", "$from", "$template"};

// In the order of their names.
enum class Mode : std::uint8_t { add, edit, optional, replace, unstated };
inline constexpr std::array<std::string_view, 4> mode_names{"new", "edit", "optional", "replace"};

// Unstated after an error.
Mode read_mode(const Binding& binding, const Node& value, const Trail& at);

struct Directives {
  Mode mode = Mode::unstated;
  const Node* from = nullptr;
  bool is_template = false;

  // Whether its key is an id as written, which can stand for no other entry.
  bool is_new() const {
    return mode == Mode::add || (mode == Mode::unstated && (from || is_template));
  }
};

// `element` is the type of the entry.
Directives read_directives(const Binding& binding, const Type& element, const Node& entry,
                           const Trail& at);

// Whether a relative value or a list operation stands anywhere in the node.
bool builds_on_old(const Type& type, const Node& node);

}  // namespace rulepack::compiler
