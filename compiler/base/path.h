// Names for the parts of a ruleset: units.spearman.cost, civs.rome.cityNames[3],
// buildings["St. Basil"].cost. The compiler works on the steps, and makes text of them for people.
#pragma once

#include <rulepack/compiler.h>

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace rulepack::compiler {

// The steps from the root. An edit's path ends at a list, but other paths may index its items.
using Path = std::vector<PathStep>;
using PathView = std::span<const PathStep>;

// For each file that is named after a field, by the file's normal_path: the field or entry that it
// holds.
using PartPaths = std::map<std::string, Path>;

std::string to_text(const Path& path);
std::optional<Path> parse_path(std::string_view text);

inline PathView parent_of(PathView path) {
  return path.first(path.size() - 1);
}
// Whether the path is `outer`, or leads to something inside it.
bool is_within(PathView path, PathView outer);

// The path that a recursive walk has taken, linked through the stack. It costs nothing until a
// diagnostic needs it. A child must not outlive its parent.
class Trail {
 public:
  Trail() = default;

  Trail operator/(std::string_view key) const { return {this, key, std::nullopt}; }
  Trail operator[](std::size_t index) const { return {this, {}, index}; }

  Path path() const;
  // The path as a message shows it, or "the top level".
  std::string name() const;
  std::string_view last() const { return key_; }
  int depth() const { return parent_ ? parent_->depth() + 1 : 0; }

 private:
  Trail(const Trail* parent, std::string_view key, std::optional<std::size_t> index)
      : parent_(parent), key_(key), index_(index) {}

  const Trail* parent_ = nullptr;
  std::string_view key_;
  std::optional<std::size_t> index_;
};

}  // namespace rulepack::compiler
