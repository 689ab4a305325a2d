#include "compiler/schema/attributes.h"

#include "compiler/base/compose.h"
#include "compiler/base/decimal.h"
#include "compiler/base/text.h"
#include "compiler/model/canonical.h"
#include "runtime/src/envelope.h"

namespace rulepack::compiler {
namespace {

class AttributeReader {
 public:
  AttributeReader(Field& field, const std::function<void(std::string_view, std::string)>& fault)
      : field_(field),
        item_(field.type->kind == Kind::list ? *field.type->element : *field.type),
        fault_(fault) {
    field_.bounds = item_.range;
    if (const std::size_t length = field.type->length) field_.min_items = field_.max_items = length;
  }

  // Attributes of other names are the studio's own, or FlatBuffers'.
  void read(std::string_view name, std::string_view value) {
    name_ = name;
    value_ = value;
    const Type& type = *field_.type;
    const bool is_text = item_.kind == Kind::text;
    if (name == "min" && fits(item_.is_number(), "a number")) read_bound(field_.bounds.min);
    if (name == "max" && fits(item_.is_number(), "a number")) read_bound(field_.bounds.max);
    if (name == "max_length" && fits(is_text, "text")) read_count(field_.max_length);
    if (name == "line") field_.line = fits(is_text, "text");
    if (name == "ref" &&
        fits(is_text || item_.kind == Kind::integer || item_.kind == Kind::enumeration,
             "text or a whole number"))
      field_.ref = value;
    if (name == "min_items" && fits(type.is_container(), "a list")) read_count(field_.min_items);
    if (name == "max_items" && fits(type.is_container(), "a list")) read_count(field_.max_items);
    if (name == "unique") field_.unique = fits(type.is_container(), "a list");
    if (name == "position") field_.position = fits(type.kind == Kind::integer, "a whole number");
    if (name == "mods" && fits(type.kind == Kind::collection, "a collection")) read_policy();
    if (name == "cosmetic") field_.cosmetic = true;
    if (name == "fixed") field_.fixed = true;
    if (name == "game") fits(false, "the root table");
    if (is_one_of(name, {"nested_flatbuffer", "flexbuffer", "offset64", "vector64"})) {
      fault_(name, compose("uses {}, which rulepack does not support", name));
    }
    if (name == "force_align")
      fault_(name, "uses force_align, which rulepack supports only on a struct");
  }

  void finish() const {
    if (field_.bounds.min > field_.bounds.max) {
      fault_("min", compose("has a min of {}, above its max of {}", number_text(field_.bounds.min),
                            number_text(field_.bounds.max)));
    }
    if (field_.min_items > field_.max_items)
      fault_("min_items", "has min_items above its max_items");
  }

 private:
  bool fits(bool condition, std::string_view what) const {
    if (!condition)
      fault_(name_, compose("has the attribute {}, which is only for {}", name_, what));
    return condition;
  }

  void refuse(std::string_view wanted) const {
    fault_(name_, compose("has {}: {}, but that must be {}", name_, in_quotes(value_), wanted));
  }

  void read_bound(double& bound) const {
    const auto decimal = Decimal::parse(value_);
    if (!decimal) return refuse("a number");
    if (item_.kind == Kind::integer && !decimal->is_integer()) return refuse("a whole number");
    // A float's bound is rounded as its values are, so that 0.1 is within a max of 0.1.
    const double number =
        item_.storage == Storage::f32 ? decimal->to_float() : decimal->to_double();
    if (!item_.range.contains(number)) {
      return refuse(compose("from {} to {} for its type", number_text(item_.range.min),
                            number_text(item_.range.max)));
    }
    bound = number;
  }

  void read_count(std::size_t& count) const {
    const auto decimal = Decimal::parse(value_);
    if (!decimal || !decimal->is_integer() || !Bounds{0, 1e9}.contains(decimal->to_double())) {
      return refuse("a whole number, 0 or more");
    }
    count = static_cast<std::size_t>(decimal->to_double());
  }

  void read_policy() {
    if (!is_one_of(value_, {"edit", "extend", "replace"})) return refuse("edit, extend or replace");
    if (value_ != "edit") field_.mods = value_ == "extend" ? ModPolicy::extend : ModPolicy::replace;
  }

  Field& field_;
  const Type& item_;
  const std::function<void(std::string_view, std::string)>& fault_;
  std::string_view name_;
  std::string_view value_;
};

}  // namespace

std::optional<std::string_view> find_attribute(const Attributes* attributes,
                                               std::string_view name) {
  if (!attributes) return std::nullopt;
  for (const reflection::KeyValue* attribute : *attributes) {
    if (detail::view_of(attribute->key()) == name) return detail::view_of(attribute->value());
  }
  return std::nullopt;
}

void read_attributes(const Attributes* attributes, Field& field,
                     const std::function<void(std::string_view, std::string)>& fault) {
  AttributeReader reader(field, fault);
  if (!attributes) return;
  for (const reflection::KeyValue* attribute : *attributes) {
    reader.read(detail::view_of(attribute->key()), detail::view_of(attribute->value()));
  }
  reader.finish();
}

}  // namespace rulepack::compiler
