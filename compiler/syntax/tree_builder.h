// Assembles a Source from what a reader meets, in order. An object takes keys and values by turns.
#pragma once

#include <vector>

#include "compiler/base/report.h"
#include "compiler/model/schema.h"
#include "compiler/model/source.h"

namespace rulepack::compiler {

Failure nested_too_deep(Place place);

class TreeBuilder {
 public:
  TreeBuilder(SharedFile file, Syntax syntax, int deepest = max_depth);

  // Throws past the limit on nesting.
  void open(Form form, Place place);
  void add(Node node);
  // Counts the values that an alias stands for.
  void count(std::size_t values) { source_.values += values; }
  // Returns the innermost list or object, which the caller must then add to its parent. Its place
  // runs to `end`, or else to the end of its last child.
  Node close(std::size_t end = 0);
  Source finish();
  // After a syntax error, closes every open list and object, and returns the tree so far.
  Source salvage(const Failure& error);

  // Copies that last as long as the source.
  std::string_view keep(std::string_view text) { return source_.nodes->keep_text(text); }
  Node object(Place place, std::span<const Member> members) {
    return {place, source_.nodes->keep_all(members)};
  }

  std::size_t depth() const { return open_.size(); }
  Place innermost() const { return open_.back().place; }
  bool in_object() const { return !open_.empty() && open_.back().form == Form::object; }
  bool wants_key() const { return in_object() && (pending_.size() - open_.back().first) % 2 == 0; }

 private:
  struct Open {
    Form form;
    Place place;
    std::size_t first;  // The index of its first child in `pending_`.
  };

  Source source_;
  Syntax syntax_;
  std::size_t deepest_;
  std::vector<Open> open_;
  std::vector<Node> pending_;
};

}  // namespace rulepack::compiler
