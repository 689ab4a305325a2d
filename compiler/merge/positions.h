// Numbers a collection's entries in the order they are written, where the schema asks for that.
#pragma once

#include <algorithm>

#include "compiler/model/schema.h"

namespace rulepack::compiler {

class Positions {
 public:
  // Counting goes on from the entries that are there already.
  Positions(const Type& collection, const Value& existing)
      : field_(collection.row->position),
        next_(existing.entries().empty() ? 0 : existing.entries().root()->next_position) {}

  // An entry without a written position gets that of `replaced`, or else the next free one.
  Value assign(Value entry, const Value& replaced, Arena& arena) {
    if (!field_) return entry;
    if (!entry.fields()[field_->index].is_written()) {
      entry = arena.with(
          entry, field_->name,
          replaced ? replaced.fields()[field_->index]
                   : Value::of_number(*field_->type, std::min(next_, largest_number + 1)));
    }
    next_ = std::max(next_, entry.fields()[field_->index].number() + 1);
    return entry;
  }

 private:
  const Field* field_;
  double next_;
};

}  // namespace rulepack::compiler
