// Numbers a collection's entries in the order they are written, where the schema asks for that.
#pragma once

#include <algorithm>

#include "compiler/model/schema.h"

namespace rulepack::compiler {

class Positions {
 public:
  // Counting goes on from the entries that are there already.
  Positions(const Type& collection, const Value& existing)
      : field_(collection.row->position_field()) {
    if (!field_) return;
    for (const Entry& entry : existing.entries()) note(entry.value);
  }

  // An entry without a written position gets that of `replaced`, or else the next free one.
  Value assign(Value entry, const Value& replaced) {
    if (!field_) return entry;
    if (!entry.fields()[field_->index].is_written()) {
      entry = entry.with(field_->name, replaced ? replaced.fields()[field_->index]
                                                : Value::of_number(*field_->type, next_));
    }
    note(entry);
    return entry;
  }

 private:
  void note(const Value& entry) {
    next_ = std::max(next_, entry.fields()[field_->index].number() + 1);
  }

  const Field* field_;
  double next_ = 0;
};

}  // namespace rulepack::compiler
