// Reads $was, and warns wherever a file uses a name or id from before a rename.
#pragma once

#include "compiler/bind/keys.h"

namespace rulepack::compiler {

// The words that every warning of a rename starts with.
std::string was_renamed(std::string_view former, std::string_view current);

// For a field. `part` is a view into the node's text, or all of that text, and is the former name.
void warn_of_former_name(Report& report, const Node& node, std::string_view part,
                         std::string_view current, Path path);
inline void warn_of_former_name(const Binding& binding, const Node& node, std::string_view current,
                                const Trail& at) {
  warn_of_former_name(binding.report, node, trimmed(node.text()), current, at.path());
}
// The same for an entry. There is no fix if a mod made the rename and this mod can load without
// that one, since only the former id works in both cases.
void warn_of_former_id(const Binding& binding, const Node& node, std::string_view part,
                       std::string_view current, const Rename& rename, const Trail& at);
// Warns if the file, a folder above it or a worksheet has a former name of the field that it holds.
void warn_of_former_file_name(Report& report, const Source& source, std::string_view path,
                              const Field& field);

// The value that a mod gives a field with `ref`, with the present id if the node has a former one.
Value with_current_id(const Binding& binding, const Field& field, const Value& reference,
                      const Node& node, const Trail& at);

// Notes the ids of the entry's $was, if it has one, among the binding's renames.
void read_former_ids(const Binding& binding, const Position& collection, const Node& entry,
                     const Trail& at);

// Forgets the renames from the ids that the mod takes for new entries. This comes before the mod is
// bound, since a reference to such an id may stand before the entry.
void release_taken_ids(const Binding& binding, const Position& root,
                       std::span<const Setting> settings, Renames& renames);

}  // namespace rulepack::compiler
