// Whether a game's binary schema has only grown since a pack's. The C reader asks this of each pack
// that it opens, and the compiler asks it before a new schema is shipped.
#pragma once

#include <algorithm>
#include <set>

#include "by_schema.h"

namespace rulepack::detail {

// A field that is deprecated in a pack is in none of its buffers, so its type does not matter
// there. It does matter to the packs from before that.
enum class DeprecatedTypes { ignored, compared };

class BinarySchemaComparison {
 public:
  BinarySchemaComparison(const reflection::Schema& game, const reflection::Schema& packed,
                         DeprecatedTypes deprecated = DeprecatedTypes::ignored)
      : game_(game), packed_(packed), deprecated_(deprecated) {}

  bool extends(const reflection::Object* own, const reflection::Object* old) {
    if (!own || !old) return false;
    if (!seen_.emplace(own, old).second) return true;
    // Real schemas pair each table once. The limit stops a forged one from making endless pairs.
    if (seen_.size() > 4096 || own->is_struct() != old->is_struct()) return false;
    if (own->is_struct() &&
        (own->bytesize() != old->bytesize() || own->fields()->size() != old->fields()->size()))
      return false;
    return std::all_of(
        old->fields()->begin(), old->fields()->end(), [&](const reflection::Field* field) {
          const reflection::Field* mine = counterpart(*own, *field);
          const bool is_unused = field->deprecated() && deprecated_ == DeprecatedTypes::ignored;
          const bool fits = mine && mine->offset() == field->offset() &&
                            (is_unused || is_same(mine->type(), field->type()));
          if (!fits && culprit_.empty()) culprit_ = view_of(field->name());
          return fits;
        });
  }

  std::string_view culprit() const { return culprit_; }

 private:
  // The game's field of that name, or else the one in the same slot that was renamed from it.
  static const reflection::Field* counterpart(const reflection::Object& own,
                                              const reflection::Field& old) {
    if (const auto* named = own.fields()->LookupByKey(old.name()->c_str())) return named;
    for (const reflection::Field* field : *own.fields()) {
      if (field->offset() != old.offset()) continue;
      const auto* was = field->attributes() ? field->attributes()->LookupByKey("was") : nullptr;
      const auto is_old_name = [&](std::string_view name) { return name == view_of(old.name()); };
      if (is_union_tag(old) || (was && any_word(view_of(was->value()), is_old_name))) return field;
    }
    return nullptr;
  }

  bool is_same(const reflection::Type* own, const reflection::Type* old) {
    if (!own || !old || own->base_type() != old->base_type() || own->element() != old->element() ||
        own->fixed_length() != old->fixed_length() || (own->index() < 0) != (old->index() < 0))
      return false;
    if (own->base_type() == reflection::Obj || own->element() == reflection::Obj)
      return extends(item_at(game_.objects(), own->index()),
                     item_at(packed_.objects(), old->index()));
    return own->index() < 0 ||
           has_values(item_at(game_.enums(), own->index()), item_at(packed_.enums(), old->index()));
  }

  bool has_values(const reflection::Enum* own, const reflection::Enum* old) {
    if (!own || !old) return false;
    if (!seen_.emplace(own, old).second) return true;
    // Both are sorted by value, though unsigned ones are not in the order that LookupByKey expects.
    auto mine = own->values()->begin();
    return std::all_of(
        old->values()->begin(), old->values()->end(), [&](const reflection::EnumVal* value) {
          while (mine != own->values()->end() && mine->value() != value->value()) ++mine;
          return mine != own->values()->end() && view_of(mine->name()) == view_of(value->name()) &&
                 (!own->is_union() || value->value() == 0 ||
                  is_same(mine->union_type(), value->union_type()));
        });
  }

  const reflection::Schema& game_;
  const reflection::Schema& packed_;
  DeprecatedTypes deprecated_;
  std::set<std::pair<const void*, const void*>> seen_;
  std::string_view culprit_;
};

}  // namespace rulepack::detail
