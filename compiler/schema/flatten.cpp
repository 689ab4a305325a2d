// The reflection data may come from a forged pack, so every index, slot and size in it is checked
// here, and the encoder and decoder can trust the result.
#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>
#include <map>
#include <numeric>

#include "compiler/model/number.h"
#include "compiler/schema/attributes.h"
#include "compiler/schema/expression_parser.h"
#include "compiler/schema/field_links.h"
#include "compiler/schema/schema_reader.h"
#include "runtime/src/envelope.h"

namespace rulepack::compiler {
namespace {

using detail::is_union_tag;
using detail::view_of;

constexpr std::size_t max_fields_in_format_1 = 20'000;
constexpr std::size_t max_fields = 200'000;     // In all, counting a table again for each use.
constexpr std::size_t max_table_size = 60'000;  // FlatBuffers' offsets in a table have 16 bits.
constexpr std::size_t max_struct_size = 4096;

std::string short_name(const flatbuffers::String* qualified) {
  const std::string_view name = view_of(qualified);
  return std::string(name.substr(name.rfind('.') + 1));
}

bool is_identifier(std::string_view name) {
  return !name.empty() && name.size() <= 255 && std::ranges::all_of(name, is_name_character);
}

std::string help_of(const reflection::Field& field) {
  std::string help;
  if (!field.documentation()) return help;
  for (const flatbuffers::String* line : *field.documentation()) {
    if (help.size() > 4096) break;
    help.append(help.empty() ? "" : " ").append(trimmed(view_of(line).substr(0, 4096)));
  }
  return with_invalid_utf8_replaced(help);
}

Type& make_scalar(Type& type, reflection::BaseType base) {
  type.kind = base == reflection::Bool    ? Kind::boolean
              : base >= reflection::Float ? Kind::real
                                          : Kind::integer;
  // Storage lists the types in reflection's order.
  if (base != reflection::Bool) type.storage = static_cast<Storage>(base - reflection::Byte);
  with_stored_type(type.storage, [&]<typename Stored>(Stored) {
    type.size = type.alignment = sizeof(Stored);
    type.range = {
        std::max<double>(std::numeric_limits<Stored>::lowest(), -largest_number),
        std::min(static_cast<double>(std::numeric_limits<Stored>::max()), largest_number)};
  });
  if (base == reflection::Bool) type.range = {0, 1};
  return type;
}

// Reflection stores every integer as signed. The result is absent if the type cannot hold it.
Value integer_of(const Type& type, std::int64_t stored) {
  const auto bits = static_cast<std::uint64_t>(stored);
  if (type.kind == Kind::boolean)
    return bits <= 1 ? Value::of_number(type, static_cast<double>(bits)) : Value();
  return value_of(type, Integer::of_bits(bits, type.storage != Storage::u64));
}

class Flattener {
 public:
  Flattener(const reflection::Schema& from, Schema& to,
            const std::function<void(SchemaError)>& on_error)
      : from_(from), to_(to), on_error_(on_error) {}

  bool run() {
    const reflection::Object& root = *from_.root_table();
    table_ = short_name(root.name());
    to_.identifier = view_of(from_.file_ident());
    to_.game = find_attribute(root.attributes(), "game").value_or("");
    if (!detail::is_game_id(to_.game)) {
      refuse("game", R"(needs the game's id, of a-z, 0-9 and "-": (game: "my-game"))");
    }
    if (root.is_struct() || (!to_.identifier.empty() && to_.identifier.size() != 4)) {
      refuse("", "is not a sound root table");
    }
    interpreted_ = find_attribute(root.attributes(), interpreted_marker).value_or("");
    to_.root = object_type(root, nullptr);
    // Tables can refer to each other in circles, so they are filled from a queue.
    for (std::size_t next = 0; next < pending_.size();) fill(pending_[next++]);
    if (is_valid_) finish_collections();
    if (is_valid_) link_fields(to_, on_error_);
    if (fields_seen_ > max_fields_in_format_1 ||
        to_.binary.size() > detail::max_schema_size_in_format_1)
      to_.format_version = 2;
    return is_valid_;
  }

 private:
  struct Pending {
    const reflection::Object* object;
    Type* type;
    const reflection::Field* key;  // Left out of the type. Null unless it is a collection's row.
  };

  void refuse_in(const std::string& table, const std::string& field, std::string_view attribute,
                 const std::string& problem) {
    const std::string subject = field.empty() ? table : table + '.' + field;
    on_error_({table, field, std::string(attribute), subject + ' ' + problem});
    is_valid_ = false;
  }

  const Type* refuse(std::string_view attribute, const std::string& problem) {
    refuse_in(table_, field_, attribute, problem);
    return nullptr;
  }

  const Type* unsupported(std::string_view what) {
    return refuse("", formatted("is {}, which rulepack does not support", what));
  }

  Type& add(Kind kind = Kind::absent) { return to_.types.emplace_back(kind); }

  // Adds a type that needs pack format 2.
  Type& add_new_kind(Kind kind) {
    to_.format_version = 2;
    return add(kind);
  }

  Type* object_type(const reflection::Object& object, const reflection::Field* key) {
    Type*& known = objects_[{&object, key}];
    if (known) return known;
    Type* type = known = &add(Kind::table);
    type->name = short_name(object.name());
    type->is_struct = object.is_struct();
    if (!type->is_struct) {
      pending_.push_back({&object, type, key});
    } else if (struct_depth_ < max_depth) {  // A struct's owner needs its size at once.
      const auto [table, field] = std::pair(table_, field_);
      ++struct_depth_;
      fill({&object, type, nullptr});
      --struct_depth_;
      std::tie(table_, field_) = std::pair(table, field);
    }
    return type;
  }

  const Type* enum_type(const reflection::Enum& from, reflection::BaseType base) {
    const Type*& known = enums_[{&from, base}];
    if (known) return known;
    Type& type = make_scalar(add(), base);
    // Reflection sorts the values as signed numbers.
    std::vector<const reflection::EnumVal*> values(from.values()->begin(), from.values()->end());
    if (base == reflection::ULong)
      std::stable_partition(values.begin(), values.end(),
                            [](const reflection::EnumVal* value) { return value->value() >= 0; });
    for (const reflection::EnumVal* value : values) {
      const Value stored = type.kind == Kind::integer ? integer_of(type, value->value()) : Value();
      const double number = stored.number();
      const bool rises = type.enumerators.empty() || number > type.enumerators.back().number;
      if (!stored || !rises || !is_identifier(view_of(value->name())) ||
          ++fields_seen_ > max_fields) {
        return unsupported("an enum with repeated or huge values");
      }
      type.enumerators.push_back({value->name()->str(), number, stored.bits()});
      if (!Bounds().contains(number)) to_.format_version = 2;
    }
    type.kind = Kind::enumeration;
    type.name = short_name(from.name());
    known = &type;
    return find_attribute(from.attributes(), "bit_flags") ? known = flags_type(*known) : known;
  }

  const Type* flags_type(const Type& flag) {
    const auto is_one_bit = [](const Enumerator& each) { return std::has_single_bit(each.bits); };
    if (!std::ranges::all_of(flag.enumerators, is_one_bit))
      return unsupported("a set of flags with a negative value");
    Type& type = add_new_kind(Kind::list);
    type.is_flags = true;
    type.element = &flag;
    type.storage = flag.storage;
    type.size = type.alignment = flag.size;
    return &type;
  }

  const Type* array_type(const reflection::Type& from) {
    const Type* element = single_type(from.element(), from.index());
    if (!element) return nullptr;
    const bool is_sized = element->is_scalar() || element->is_flags || laid_out_.contains(element);
    if (!is_sized || from.fixed_length() == 0 ||
        from.fixed_length() * element->size > max_struct_size)
      return unsupported("an array that is empty or over 4,096 bytes");
    Type& type = add_new_kind(Kind::list);
    type.element = element;
    type.length = from.fixed_length();
    type.size = type.length * element->size;
    type.alignment = element->alignment;
    return &type;
  }

  const Type* union_type(const reflection::Enum& from) {
    const Type*& known = enums_[{&from, reflection::Union}];
    if (known) return known;
    Type& type = add_new_kind(Kind::table);
    known = &type;
    type.name = short_name(from.name());
    type.is_union = true;
    for (const reflection::EnumVal* value : *from.values()) {
      if (value->value() == 0) continue;  // NONE.
      const reflection::Type* of = value->union_type();
      const std::int64_t last = type.fields.empty() ? 0 : type.fields.back().slot;
      const std::string_view name = view_of(value->name());
      if (!of || (of->base_type() != reflection::Obj && of->base_type() != reflection::String) ||
          value->value() <= last || value->value() > 255 || !is_identifier(name) ||
          type.field(name) || ++fields_seen_ > max_fields)
        return unsupported("a union with repeated or huge values");
      Field member;
      member.name = name;
      member.type = single_type(of->base_type(), of->index());
      if (!member.type) return nullptr;
      member.index = type.fields.size();
      member.slot = static_cast<std::uint16_t>(value->value());
      type.fields.push_back(std::move(member));
    }
    index_fields(type);
    return known;
  }

  const reflection::Object* object_at(int index) const {
    const auto at = static_cast<flatbuffers::uoffset_t>(index);
    return at < from_.objects()->size() ? from_.objects()->Get(at) : nullptr;
  }

  const Type* single_type(reflection::BaseType base, int index) {
    const auto at = static_cast<flatbuffers::uoffset_t>(index);
    const reflection::Enum* choices = at < from_.enums()->size() ? from_.enums()->Get(at) : nullptr;
    if (base == reflection::Union && choices && struct_depth_ == 0) return union_type(*choices);
    if (base == reflection::Obj && object_at(index)) return object_type(*object_at(index), nullptr);
    if (base < reflection::Bool || base > reflection::String)
      return unsupported("of an unknown type");
    if (base != reflection::String && choices) return enum_type(*choices, base);
    const Type*& known = enums_[{nullptr, base}];
    if (known) return known;
    Type& type = base == reflection::String ? add(Kind::text) : make_scalar(add(), base);
    type.constants = &to_.constants;
    return known = &type;
  }

  const Type* type_of(const reflection::Type& from) {
    if (from.base_type() == reflection::Array && struct_depth_ > 0) return array_type(from);
    if (from.base_type() != reflection::Vector) return single_type(from.base_type(), from.index());
    const reflection::Object* object =
        from.element() == reflection::Obj ? object_at(from.index()) : nullptr;
    const reflection::Field* key = nullptr;
    if (object) {
      const auto found = std::find_if(object->fields()->begin(), object->fields()->end(),
                                      [](const reflection::Field* field) { return field->key(); });
      if (found != object->fields()->end()) key = *found;
    }
    Type& type = add();
    if (key) {
      type.key.name = key->name()->str();
      type.key.type = single_type(key->type()->base_type(), key->type()->index());
      if (!type.key.type) return nullptr;
      const Kind kind = type.key.type->kind;
      if (kind != Kind::text || object->is_struct()) to_.format_version = 2;
      // Only a table's text, integer or enum key can be an id. Any other key just sorts its list.
      if (object->is_struct() ||
          (kind != Kind::text && kind != Kind::integer && kind != Kind::enumeration))
        key = nullptr;
    }
    type.kind = key ? Kind::collection : Kind::list;
    type.element = key ? object_type(*object, key) : single_type(from.element(), from.index());
    if (!type.element) return nullptr;
    if (key) {
      type.row = type.element;
      type.key.slot = key->offset();
      if (type.key.type->is_scalar())
        type.key.default_value = integer_of(*type.key.type, key->default_integer());
      read_key_attributes(key->attributes(), interpreted_, type.key,
                          [&](std::string_view attribute, const std::string& problem) {
                            refuse_in(type.row->name, type.key.name, attribute, problem);
                          });
    }
    return &type;
  }

  void read_default(const reflection::Field& from, const Type& owner, Field& field) {
    const Type& type = *field.type;
    if (owner.is_struct && (type.is_struct || type.length > 0)) {
      const Type& item = type.is_struct ? type : *type.element;
      field.required = std::ranges::any_of(item.fields, &Field::required);
      if (!field.required) field.default_value = to_.defaults.blank(type);
    }
    if ((!type.is_scalar() && !type.is_flags) || (from.optional() && !owner.is_struct)) return;
    const double real = from.default_real();
    const bool is_narrowed =
        type.storage == Storage::f32 && std::abs(real) <= std::numeric_limits<float>::max();
    if (type.is_flags) {
      if (const Value bits = integer_of(*type.element, from.default_integer()))
        field.default_value = to_.defaults.flags(type, bits.bits());
    } else if (type.kind != Kind::real) {
      field.default_value = integer_of(type, from.default_integer());
    } else if (type.storage == Storage::f64 || is_narrowed || !std::isfinite(real)) {
      field.default_value = Value::of_number(type, is_narrowed ? static_cast<float>(real) : real);
    }
    if (!field.default_value) refuse("", "has a default that its type cannot hold");
    if (owner.is_struct && type.kind == Kind::enumeration && field.default_value.text().empty()) {
      field.required = true;  // A struct's fields have no defaults of their own.
      field.default_value = {};
    }
    if (has_wide_values(field.default_value)) to_.format_version = 2;
  }

  static void index_fields(Type& type) {
    constexpr std::size_t many = 40;
    for (const Field& field : type.fields.size() > many ? type.fields : std::span<const Field>())
      type.index.emplace(field.name, &field);
    type.by_name.resize(type.fields.size());
    std::iota(type.by_name.begin(), type.by_name.end(), 0);
    std::ranges::sort(type.by_name, {}, [&](std::size_t index) -> const std::string& {
      return type.fields[index].name;
    });
  }

  void fill(Pending job) {
    Type& type = *job.type;
    table_ = type.name;
    field_.clear();
    if ((fields_seen_ += job.object->fields()->size()) > max_fields) {
      refuse("", formatted("takes the schema past {}", counted(max_fields, "field")));
      return;
    }
    std::vector<const reflection::Field*> declared(job.object->fields()->begin(),
                                                   job.object->fields()->end());
    std::ranges::sort(declared, {}, &reflection::Field::id);

    type.fields.reserve(declared.size());
    type.declared.reserve(declared.size());
    take_check(job.object->attributes(), type);
    for (std::size_t id = 0; id < declared.size(); ++id) {
      const reflection::Field& from = *declared[id];
      field_ = view_of(from.name()).substr(0, 256);
      type.declared.push_back(field_);
      if (!from.deprecated()) take_check(from.attributes(), type);
      if (!is_identifier(field_) || (!type.is_struct && from.offset() != 4 + 2 * id)) {
        refuse("", "is not a sound field");
      } else if (&from == job.key) {
        if (find_attribute(from.attributes(), "cosmetic"))
          refuse("cosmetic", "is a key, so it cannot be cosmetic");
      } else if (from.deprecated()) {
        type.deprecated.push_back(field_);
        for (std::string& former : former_names_in(from.attributes(), interpreted_))
          type.deprecated.push_back(std::move(former));
      } else if (!is_union_tag(from)) {
        add_field(from, job);
      }
    }
    field_.clear();
    index_fields(type);
    const auto name = [&](std::size_t index) -> const std::string& {
      return type.fields[index].name;
    };
    if (std::ranges::adjacent_find(type.by_name, {}, name) != type.by_name.end()) {
      refuse("", "has two fields of one name");
    }
    if (std::ranges::count_if(type.fields, &Field::position) > 1) refuse("", "has two positions");
    if (const auto found = std::ranges::find_if(type.fields, &Field::position);
        found != type.fields.end())
      type.position = &*found;
    if (is_valid_) check_layout(*job.object, type);
  }

  // The encoder writes the tag into the slot before, which must be free for it.
  static bool has_tag_before(const reflection::Field& field, const reflection::Object& owner) {
    const auto is_its_tag = [&](const reflection::Field* tag) {
      return tag->id() + 1 == field.id() && !tag->key() && is_union_tag(*tag);
    };
    return std::any_of(owner.fields()->begin(), owner.fields()->end(), is_its_tag);
  }

  // A value knows only its type, so JSON has a type of its own, by which writers tell it from text.
  const Type* as_json(const Type& text_or_list) {
    Type& type = add(text_or_list.kind);
    type.is_json = type.kind == Kind::text;
    if (text_or_list.element) type.element = as_json(*text_or_list.element);
    return &type;
  }

  void add_field(const reflection::Field& from, const Pending& owner) {
    Field field;
    field.type = type_of(*from.type());
    if (!field.type) return;
    field.name = field_;
    const Type& item = field.type->element ? *field.type->element : *field.type;
    if (item.is_union && !has_tag_before(from, *owner.object))
      refuse("", "is a union without a tag");
    field.help = help_of(from);
    field.index = owner.type->fields.size();
    field.slot = from.offset();
    field.required = from.required() && !field.type->is_container();  // Containers always exist.
    read_default(from, *owner.type, field);
    read_attributes(from.attributes(), interpreted_, field,
                    std::bind_front(&Flattener::refuse, this));

    if (field.acyclic && field.ref.empty()) {
      const std::string message =
          formatted("{}.{} is acyclic, which needs a ref beside it", table_, field_);
      on_error_({table_, field_, "acyclic", message, "", true});
    }
    if (!field.made_of.empty() && !from.key())
      refuse("made_of", "is made of others, but is no collection's key");
    if (field.json) field.type = as_json(*field.type);
    if (field.position && !owner.key)
      refuse("position", "is a position, but not in a collection's entry");
    owner.type->fields.push_back(std::move(field));
  }

  void check_layout(const reflection::Object& object, Type& type) {
    std::size_t end = 0;
    if (!type.is_struct) {
      for (const Field& field : type.fields)
        end += field.type->size + field.type->alignment + (field.type->is_union ? 1 : 0);
      if (end > max_table_size) refuse("", "is too large for a FlatBuffers table");
      return;
    }
    const auto size = static_cast<std::size_t>(object.bytesize());
    const auto alignment = static_cast<std::size_t>(object.minalign());
    bool fits = !type.fields.empty() && size <= max_struct_size && std::has_single_bit(alignment) &&
                alignment <= detail::pack_alignment && size % alignment == 0;
    for (const Field& field : type.fields) {
      const Type& inner = *field.type;
      fits = fits && ((inner.is_inline() && !inner.is_struct) || laid_out_.contains(&inner)) &&
             field.slot >= end && field.slot % inner.alignment == 0 && inner.alignment <= alignment;
      end = field.slot + inner.size;
    }
    if (!fits || end > size) {
      unsupported("a struct that is empty, over 4,096 bytes or aligned to more than 16");
      return;
    }
    type.size = size;
    type.alignment = alignment;
    laid_out_.insert(&type);
  }

  // Finds the collections of bare values. This has to wait until every row's fields are known.
  void finish_collections() {
    for (Type& type : to_.types) {
      if (type.is_struct && !laid_out_.contains(&type)) refuse("", "nests structs too deeply");
      if (!type.row || type.row->fields.size() != 1 || type.row->fields[0].name != "value")
        continue;
      type.bare = type.row->fields.data();
      type.element = type.bare->type;
      if (type.bare->cosmetic || type.bare->position || type.bare->is_derived())
        refuse_in(type.row->name, "value", "",
                  "is all that its entry holds, so it cannot be cosmetic, derived or a position");
    }
  }

  void take_check(const Attributes* attributes, Type& type) const {
    const auto text =
        contains(interpreted_, "check") ? find_attribute(attributes, "check") : std::nullopt;
    if (text) type.checks.push_back({expression_text(*text), field_});
  }

  std::string_view interpreted_;
  const reflection::Schema& from_;
  Schema& to_;
  const std::function<void(SchemaError)>& on_error_;
  std::map<std::pair<const reflection::Object*, const reflection::Field*>, Type*> objects_;
  std::map<std::pair<const reflection::Enum*, reflection::BaseType>, const Type*> enums_;
  std::vector<Pending> pending_;
  std::set<const Type*> laid_out_;
  std::size_t fields_seen_ = 0;
  int struct_depth_ = 0;
  std::string table_;  // The table and field that the next error is about.
  std::string field_;
  bool is_valid_ = true;
};

}  // namespace

std::shared_ptr<Schema> flatten_schema(const reflection::Schema& from, std::string binary,
                                       const std::function<void(SchemaError)>& on_error) {
  auto schema = std::make_shared<Schema>();
  schema->binary = std::move(binary);
  return Flattener(from, *schema, on_error).run() ? schema : nullptr;
}

std::shared_ptr<Schema> load_schema(std::string_view binary, std::string_view file) {
  const reflection::Schema* verified = detail::verified_schema(binary);
  if (!verified) throw Failure(codes::bad_pack, file, "the pack is damaged: its schema is unsound");
  return flatten_schema(*verified, std::string(binary), [&](const SchemaError& error) {
    if (!error.is_tolerated_in_packs)
      throw Failure(codes::bad_pack, file, "the pack is damaged: " + error.message);
  });
}

}  // namespace rulepack::compiler
