// A Trail for a path that is known whole, rather than walked step by step.
#pragma once

#include <deque>

#include "compiler/base/path.h"

namespace rulepack::compiler {

// The path must outlive this object, and this object the trail.
class TrailAlong {
 public:
  explicit TrailAlong(PathView path) : links_(1) {
    for (const PathStep& step : path)
      links_.push_back(step.index ? links_.back()[*step.index] : links_.back() / step.key);
  }

  const Trail& trail() const { return links_.back(); }

 private:
  std::deque<Trail> links_;  // Each points to the one before it, so none may move.
};

}  // namespace rulepack::compiler
