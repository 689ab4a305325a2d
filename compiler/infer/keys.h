// What tells some rows apart, and whether the keys of an object are ids or names of fields.
#pragma once

#include <optional>

#include "compiler/infer/samples.h"

namespace rulepack::compiler::infer {

// More keys or files than this are more likely to be entries than the fields of one table.
inline constexpr std::size_t usual_field_count = 12;

// Rows, with the fields that tell them apart.
struct KeyedRows {
  std::size_t count;
  std::vector<KeySamples> fields;
  // A field that is named as a key, and would be one but for a few rows, with the first such row.
  std::optional<std::pair<std::size_t, const Node*>> spoilt_key = {};
  std::vector<std::size_t> key = {};  // Up to three indexes into `fields`, or none.
};

KeyedRows with_key_chosen(std::span<const Node* const> rows);

// 0 for `id`, and more for the less usual names of a key. Nothing for any other name.
std::optional<std::size_t> rank_as_key(std::string_view name);

// Whether the key's name says that it is one, as `id` and `monster_id` do.
bool is_named_as_key(std::string_view name);

// Whether each sample could be an id, and no two are the same.
bool are_ids(std::span<const Node* const> samples);

inline constexpr std::size_t most_fields = 2000;  // Of one table.

// Whether every key can be the name of a field, or one of its `also` names.
bool could_be_fields(std::span<const KeySamples> fields);

// Whether another field has the same name in another letter case. Such a field cannot be the key.
bool has_twin(const KeySamples& field, std::span<const KeySamples> all);

// Whether the objects lead from ids to entries, rather than from the names of fields to values.
// `fields` are their samples by key, and `name` is that of the field that holds them.
bool has_ids_as_keys(std::span<const Node* const> objects, std::span<const KeySamples> fields,
                     std::string_view name);

}  // namespace rulepack::compiler::infer
