#include "compiler/schema/attributes.h"

#include <cmath>

#include "compiler/base/decimal.h"
#include "compiler/base/format.h"
#include "compiler/base/text.h"
#include "compiler/model/canonical.h"
#include "compiler/schema/expression_parser.h"
#include "runtime/src/envelope.h"

namespace rulepack::compiler {

struct AttributeUse {
  Field& field;
  const Type& item;  // The field's type, or that of its items if it is a list.
  std::string_view name;
  std::string_view value;
  const AttributeError& on_error;

  void refuse(std::string_view wanted) const {
    on_error(name, formatted("has {}: {}, but that must be {}", name, in_quotes(value), wanted));
  }
};

namespace {

template <bool Field::*Member>
void read_flag(const AttributeUse& use) {
  use.field.*Member = true;
}

template <double Bounds::*Member, bool Bounds::*IsStated>
void read_bound(const AttributeUse& use) {
  const auto decimal = Decimal::parse(use.value);
  if (!decimal) return use.refuse("a number");
  if (use.item.kind == Kind::integer && !decimal->is_integer()) return use.refuse("a whole number");
  // A float's bound is rounded as its values are, so that 0.1 is within a max of 0.1.
  const double number =
      use.item.storage == Storage::f32 ? decimal->to_float() : decimal->to_double();
  const Bounds range = use.item.range;
  if (!range.contains(number))
    return use.refuse(formatted("from {} to {}{}", number_text(range.min), number_text(range.max),
                                range.max < largest_number ? " for its type" : ""));
  use.field.bounds.*Member = number;
  use.field.bounds.*IsStated = std::abs(number) == largest_number;
}

template <std::size_t Field::*Member>
void read_count(const AttributeUse& use) {
  const auto decimal = Decimal::parse(use.value);
  const auto count = decimal ? decimal->to_integer() : std::nullopt;
  if (!count || !Bounds{0, 1e9}.contains(count->to_double()))
    return use.refuse("a whole number, 0 or more");
  use.field.*Member = static_cast<std::size_t>(count->magnitude);
}

void read_ref(const AttributeUse& use) {
  use.field.ref = use.value;
}

// A schema may be a stranger's, and each name costs time wherever the field is read.
template <std::vector<std::string> Field::*Member, std::size_t Most>
void read_names(const AttributeUse& use) {
  if (static_cast<std::size_t>(std::ranges::count(use.value, ',')) >= Most)
    return use.refuse(formatted("at most {}", counted(Most, "name")));
  for (const std::string_view name : split(use.value, ",")) {
    if (trimmed(name).empty() || find_invalid_utf8(name) != npos)
      return use.refuse("names with commas between them");
    (use.field.*Member).emplace_back(trimmed(name));
  }
}

// A former name reaches its field wherever an `also` name does.
void read_former_names(const AttributeUse& use) {
  read_names<&Field::was, 200>(use);
  const std::vector<std::string>& names = use.field.was;
  const auto is_name = [](const std::string& name) {
    return std::ranges::all_of(name, is_name_character);
  };
  if (!std::ranges::all_of(names, is_name) || std::ranges::count(names, use.field.name) > 0)
    return use.refuse("the field's earlier names in the schema, with commas between them");
  use.field.also.insert(use.field.also.end(), names.begin(), names.end());
}

template <Mark Which>
void read_mark(const AttributeUse& use) {
  if (std::exchange(use.field.mark, Which) != Mark::none)
    use.on_error(use.name, "is a path, so it cannot be translated");
}

void read_extensions(const AttributeUse& use) {
  read_mark<Mark::file>(use);
  read_names<&Field::extensions, 200>(use);
  for (std::string& extension : use.field.extensions) {
    extension = '.' + folded(extension.substr(extension.starts_with('.') ? 1 : 0));
    // A bare attribute reads as "0".
    if (is_one_of(extension, {".", ".0"}) ||
        !std::ranges::all_of(extension.substr(1), is_name_character))
      return use.on_error(
          use.name, R"(has the attribute file, which takes extensions, as in file: "png, webp")");
  }
}

void read_formula(const AttributeUse& use) {
  if (trimmed(use.value).empty()) return use.refuse("a formula");
  use.field.derive = expression_text(use.value);
}

void read_policy(const AttributeUse& use) {
  if (!is_one_of(use.value, {"edit", "extend", "replace"}))
    return use.refuse("edit, extend or replace");
  if (use.value != "edit")
    use.field.mods = use.value == "extend" ? ModPolicy::extend : ModPolicy::replace;
}

using On = Attribute::Target;
constexpr On on_any_field{"", [](const Type&, const Type&) { return true; }};
constexpr On on_root_table{"the root table", [](const Type&, const Type&) { return false; }};
constexpr On on_numbers{"a number", [](const Type&, const Type& item) { return item.is_number(); }};
constexpr On on_texts{"text",
                      [](const Type&, const Type& item) { return item.kind == Kind::text; }};
constexpr On on_ids{"text or a whole number", [](const Type&, const Type& item) {
                      return item.kind == Kind::text || item.kind == Kind::integer ||
                             item.kind == Kind::enumeration;
                    }};
constexpr On on_one_integer{
    "a whole number", [](const Type& type, const Type&) { return type.kind == Kind::integer; }};
constexpr On on_one_text{"text",
                         [](const Type& type, const Type&) { return type.kind == Kind::text; }};
constexpr On on_one_value{"a scalar or text", [](const Type& type, const Type&) {
                            return type.is_scalar() || type.kind == Kind::text;
                          }};
constexpr On on_containers{"a list",
                           [](const Type& type, const Type&) { return type.is_container(); }};
constexpr On on_collections{
    "a collection", [](const Type& type, const Type&) { return type.kind == Kind::collection; }};

constexpr std::array<Attribute, 22> attribute_table{{
    {"game", on_root_table, nullptr},
    {"min", on_numbers, read_bound<&Bounds::min, &Bounds::is_min_stated>},
    {"max", on_numbers, read_bound<&Bounds::max, &Bounds::is_max_stated>},
    {"max_length", on_texts, read_count<&Field::max_length>},
    {"line", on_texts, read_flag<&Field::line>},
    {"ref", on_ids, read_ref},
    {"check", on_any_field, nullptr, true},  // It becomes a Check of the field's table.
    {"acyclic", on_any_field, read_flag<&Field::acyclic>, true},
    {"min_items", on_containers, read_count<&Field::min_items>},
    {"max_items", on_containers, read_count<&Field::max_items>},
    {"unique", on_containers, read_flag<&Field::unique>},
    {"cosmetic", on_any_field, read_flag<&Field::cosmetic>},
    {"fixed", on_any_field, read_flag<&Field::fixed>},
    {"position", on_one_integer, read_flag<&Field::position>},
    {"mods", on_collections, read_policy},
    {"also", on_any_field, read_names<&Field::also, 200>, true},
    {"made_of", on_one_text, read_names<&Field::made_of, 8>, true},
    {"json", on_texts, read_flag<&Field::json>, true},
    {"derive", on_one_value, read_formula, true},
    {"was", on_any_field, read_former_names, true},
    {"file", on_texts, read_extensions, true},
    {"translate", on_texts, read_mark<Mark::translate>, true},
}};

// Attributes of other names are the studio's own, or those of FlatBuffers.
void read_attribute(const AttributeUse& use, std::string_view interpreted) {
  const std::string_view name = use.name;
  if (is_one_of(name, {"nested_flatbuffer", "flexbuffer", "offset64", "vector64"}))
    use.on_error(name, formatted("uses {}, which rulepack does not support", name));
  if (name == "force_align")
    use.on_error(name, "uses force_align, which rulepack supports only on a struct");
  const auto* found = std::ranges::find(attribute_table, name, &Attribute::name);
  if (found == attribute_table.end() || (found->yields_to_schema && !contains(interpreted, name)))
    return;
  if (!found->target.fits(*use.field.type, use.item)) {
    use.on_error(name, formatted("has the attribute {}, which is only for {}", name,
                                 found->target.description));
  } else if (found->read) {
    found->read(use);
  }
}

}  // namespace

std::span<const Attribute> all_attributes() {
  return attribute_table;
}

std::optional<std::string_view> find_attribute(const Attributes* attributes,
                                               std::string_view name) {
  if (!attributes) return std::nullopt;
  for (const reflection::KeyValue* attribute : *attributes) {
    if (detail::view_of(attribute->key()) == name) return detail::view_of(attribute->value());
  }
  return std::nullopt;
}

void read_attributes(const Attributes* attributes, std::string_view interpreted, Field& field,
                     const AttributeError& on_error) {
  const Type& item = field.type->kind == Kind::list ? *field.type->element : *field.type;
  field.bounds = item.range;
  if (const std::size_t length = field.type->length) field.min_items = field.max_items = length;
  if (!attributes) return;
  for (const reflection::KeyValue* each : *attributes)
    read_attribute(
        {field, item, detail::view_of(each->key()), detail::view_of(each->value()), on_error},
        interpreted);
  if (field.bounds.min > field.bounds.max) {
    on_error("min", formatted("has a min of {}, above its max of {}", number_text(field.bounds.min),
                              number_text(field.bounds.max)));
  }
  if (field.min_items > field.max_items) on_error("min_items", "has min_items above its max_items");
  if (field.json && (field.line || field.max_length != Field::unlimited || !field.ref.empty() ||
                     field.is_derived()))
    on_error("json", "holds JSON, so it cannot also have line, max_length, ref or derive");
  if (field.mark != Mark::none && (field.json || !field.ref.empty()))
    on_error(field.json ? "json" : "ref",
             "holds JSON or an id, so it cannot also have file or translate");
  if (field.is_derived() && (field.fixed || field.position))
    on_error("derive", "is derived, so it cannot also be fixed or a position");
}

std::vector<std::string> former_names_in(const Attributes* attributes,
                                         std::string_view interpreted) {
  static const Type any;
  Field field;
  field.type = &any;
  if (const auto value = find_attribute(attributes, "was"))
    read_attribute({field, any, "was", *value, [](std::string_view, const std::string&) {}},
                   interpreted);
  return std::move(field.was);
}

void read_key_attributes(const Attributes* attributes, std::string_view interpreted, Field& key,
                         const AttributeError& on_error) {
  // Shipped schemas have older attributes on keys that they do not suit, and must stay valid.
  read_attributes(attributes, interpreted, key, [&](std::string_view name, std::string problem) {
    if (is_one_of(name, {"also", "made_of", "was"})) on_error(name, std::move(problem));
  });
  key.acyclic = false;
  if (key.mark != Mark::none)
    on_error(key.mark == Mark::file ? "file" : "translate",
             "is a key, so it cannot have file or translate");
  if (key.json || key.is_derived())
    on_error(key.json ? "json" : "derive", "is a key, so it cannot hold JSON or be derived");
}

}  // namespace rulepack::compiler
