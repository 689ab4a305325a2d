#include <algorithm>

#include "rules_check.h"

namespace rulepack::detail {
namespace {

using flatbuffers::TypeCode;
using flatbuffers::TypeTable;

// flatc appends an underscore to a name that C++ reserves.
bool same_name(std::string_view generated, std::string_view packed) {
  if (generated.size() == packed.size() + 1 && generated.back() == '_') generated.remove_suffix(1);
  return generated == packed;
}

class SchemaComparison {
 public:
  SchemaComparison(std::string_view renamed, const reflection::Schema& packed)
      : renamed_(renamed), packed_(packed) {}

  bool extends(const TypeTable& game, const reflection::Object& object) {
    const std::pair<const TypeTable*, const reflection::Object*> pair(&game, &object);
    if (std::find(seen_.begin(), seen_.end(), pair) != seen_.end()) return true;
    seen_.push_back(pair);
    // Real schemas pair each table once. The limit stops a forged one from making endless pairs.
    if (seen_.size() > 4096) return false;

    const bool same_shape = object.is_struct()
                                ? game.st == flatbuffers::ST_STRUCT &&
                                      game.num_elems == object.fields()->size() &&
                                      game.values[game.num_elems] == object.bytesize()
                                : game.st == flatbuffers::ST_TABLE;
    if (!same_shape) return false;
    has_grown_ = has_grown_ || game.num_elems > object.fields()->size();
    const auto fits = [&](const reflection::Field* field) {
      if (has_field(game, *field)) return true;
      if (culprit_.empty()) culprit_ = view_of(field->name());
      return false;
    };
    return std::all_of(object.fields()->begin(), object.fields()->end(), fits);
  }

  std::string_view culprit() const { return culprit_; }
  bool has_grown() const { return has_grown_; }

 private:
  bool is_named_alike(std::string_view generated, const reflection::Field& field) const {
    const std::string_view name = view_of(field.name());
    return same_name(generated, name) || is_union_tag(field) ||
           any_word(renamed_, [&](std::string_view pair) {
             const std::size_t colon = pair.find(':');
             return same_name(generated, pair.substr(0, colon)) && pair.substr(colon + 1) == name;
           });
  }

  bool has_field(const TypeTable& game, const reflection::Field& field) {
    const std::size_t id = field.id();
    if (id >= game.num_elems || !game.names) return false;
    if (!is_named_alike(game.names[id], field)) return false;
    if (field.deprecated()) return true;  // No buffer has it, so its type does not matter.

    return has_type(game, id, *field.type());
  }

  // Whether the game's field, or union member, with index `id` has that type.
  bool has_type(const TypeTable& game, std::size_t id, const reflection::Type& type) {
    const TypeCode code = game.type_codes[id];
    const bool is_array = type.base_type() == reflection::Array;
    const bool is_list = is_array || type.base_type() == reflection::Vector;
    const reflection::BaseType base = is_list ? type.element() : type.base_type();
    const auto index = static_cast<flatbuffers::uoffset_t>(type.index());
    const TypeTable* inner = referenced(game, code);
    if (is_list != (code.is_repeating != 0) || (is_array && game.st != flatbuffers::ST_STRUCT))
      return false;
    if (base == reflection::Union) {
      return inner && inner->st == flatbuffers::ST_UNION && index < packed_.enums()->size() &&
             has_values(*inner, *packed_.enums()->Get(index));
    }
    if (base == reflection::Obj) {
      return inner && code.base_type == flatbuffers::ET_SEQUENCE &&
             index < packed_.objects()->size() && extends(*inner, *packed_.objects()->Get(index));
    }
    // Both enumerations list the scalars, then strings, in one order, from different starts.
    if (base > reflection::String || code.base_type + 1 != base) return false;
    if (index >= packed_.enums()->size()) return inner == nullptr;
    return inner != nullptr && has_values(*inner, *packed_.enums()->Get(index));
  }

  bool has_values(const TypeTable& game, const reflection::Enum& packed) {
    if (!game.names || packed.values()->size() > game.num_elems) return false;
    std::size_t at = 0;  // Both sides are sorted by value.
    for (const reflection::EnumVal* value : *packed.values()) {
      const auto number = [&] { return game.values ? game.values[at] : std::int64_t(at); };
      while (at < game.num_elems && number() != value->value()) ++at;
      if (at == game.num_elems || !same_name(game.names[at], view_of(value->name()))) return false;
      const bool is_member = game.st == flatbuffers::ST_UNION && value->value() != 0;
      const reflection::Type* member = value->union_type();
      if (is_member && (!member || member->base_type() == reflection::Union ||
                        member->base_type() == reflection::UType || !has_type(game, at, *member)))
        return false;
    }
    return true;
  }

  std::string_view renamed_;
  const reflection::Schema& packed_;
  std::vector<std::pair<const TypeTable*, const reflection::Object*>> seen_;
  std::string_view culprit_;
  bool has_grown_ = false;
};

}  // namespace

SchemaFit compare_schemas(const TypeTable& game, std::string_view renamed,
                          const reflection::Schema& packed) {
  SchemaComparison comparison(renamed, packed);
  const bool extends = comparison.extends(game, *packed.root_table());
  return {extends ? std::nullopt : std::optional(comparison.culprit()), comparison.has_grown()};
}

}  // namespace rulepack::detail
