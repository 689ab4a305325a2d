// Names for the parts of a ruleset: units.spearman.cost, civs.rome.cityNames[3],
// buildings["St. Basil"].cost.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/model/schema.h"

namespace rulepack::compiler {

// Field names and ids, from the root. It ends at a list, whose items have no names.
using Path = std::vector<std::string>;

std::string to_text(const Path& path);
std::optional<Path> parse_path(std::string_view text);

// Absent if the path leads nowhere.
const Value& value_at(const Value& root, std::span<const std::string> path);

// What the schema says of the value at a path.
struct Slot {
  const Field* field = nullptr;  // Null for the root.
  const Type* type = nullptr;
};

std::optional<Slot> slot_at(const Type& root, std::span<const std::string> path);

// The path that a recursive walk has taken, linked through the stack. It costs nothing until a
// diagnostic needs it as text. A child must not outlive its parent.
class Trail {
 public:
  Trail() = default;

  Trail operator/(std::string_view key) const { return {this, key, no_index}; }
  Trail operator[](std::size_t index) const { return {this, {}, index}; }

  std::string text() const;
  // For a message: the same, or "the top level".
  std::string name() const;
  Path path() const;
  std::string_view last() const { return key_; }
  int depth() const { return parent_ ? parent_->depth() + 1 : 0; }

 private:
  static constexpr std::size_t no_index = static_cast<std::size_t>(-1);

  Trail(const Trail* parent, std::string_view key, std::size_t index)
      : parent_(parent), key_(key), index_(index) {}

  const Trail* parent_ = nullptr;
  std::string_view key_;
  std::size_t index_ = no_index;
};

}  // namespace rulepack::compiler
