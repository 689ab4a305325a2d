// Decides whether a pack's rules are safe and meaningful to read through a game's generated code.
#include <algorithm>

#include "envelope.h"

namespace rulepack {
namespace {

using detail::view_of;
using flatbuffers::TypeCode;
using flatbuffers::TypeTable;

// flatc appends an underscore to a name that C++ reserves.
bool same_name(std::string_view generated, std::string_view packed) {
  if (generated.size() == packed.size() + 1 && generated.back() == '_') generated.remove_suffix(1);
  return generated == packed;
}

const TypeTable* referenced(const TypeTable& owner, TypeCode code) {
  return code.sequence_ref < 0 ? nullptr : owner.type_refs[code.sequence_ref]();
}

// Holds the pack's schema against the game's. The verifier alone cannot tell them apart: a buffer
// of another schema often has the right shape.
class SchemaComparison {
 public:
  explicit SchemaComparison(const reflection::Schema& packed) : packed_(packed) {}

  bool extends(const TypeTable& game, const reflection::Object& object) {
    const std::pair<const TypeTable*, const reflection::Object*> pair(&game, &object);
    if (std::find(seen_.begin(), seen_.end(), pair) != seen_.end()) return true;
    seen_.push_back(pair);
    // Real schemas pair each table once. This keeps a forged one from pairing them without end.
    if (seen_.size() > 4096) return false;

    const bool same_shape = object.is_struct()
                                ? game.st == flatbuffers::ST_STRUCT &&
                                      game.num_elems == object.fields()->size() &&
                                      game.values[game.num_elems] == object.bytesize()
                                : game.st == flatbuffers::ST_TABLE;
    if (!same_shape) return false;
    const auto fits = [&](const reflection::Field* field) {
      if (has_field(game, *field)) return true;
      if (culprit_.empty()) culprit_ = view_of(field->name());
      return false;
    };
    return std::all_of(object.fields()->begin(), object.fields()->end(), fits);
  }

  std::string_view culprit() const { return culprit_; }

 private:
  bool has_field(const TypeTable& game, const reflection::Field& field) {
    const std::size_t id = field.id();
    if (id >= game.num_elems || !game.names) return false;
    if (!same_name(game.names[id], view_of(field.name()))) return false;

    const TypeCode code = game.type_codes[id];
    const bool is_list = field.type()->base_type() == reflection::Vector;
    const reflection::BaseType base = is_list ? field.type()->element() : field.type()->base_type();
    const auto index = static_cast<flatbuffers::uoffset_t>(field.type()->index());
    const TypeTable* inner = referenced(game, code);
    if (is_list != (code.is_repeating != 0)) return false;
    if (base == reflection::Obj) {
      return code.base_type == flatbuffers::ET_SEQUENCE && index < packed_.objects()->size() &&
             extends(*inner, *packed_.objects()->Get(index));
    }
    // Both enumerations list the scalars, then strings, in one order, from different starts.
    if (base > reflection::String || code.base_type + 1 != base) return false;
    if (index >= packed_.enums()->size()) return inner == nullptr;
    return inner != nullptr && has_values(*inner, *packed_.enums()->Get(index));
  }

  static bool has_values(const TypeTable& game, const reflection::Enum& packed) {
    if (!game.names || packed.values()->size() > game.num_elems) return false;
    std::size_t at = 0;  // Both sides are sorted by value.
    for (const reflection::EnumVal* value : *packed.values()) {
      const auto number = [&] { return game.values ? game.values[at] : std::int64_t(at); };
      while (at < game.num_elems && number() != value->value()) ++at;
      if (at == game.num_elems || !same_name(game.names[at], view_of(value->name()))) return false;
    }
    return true;
  }

  const reflection::Schema& packed_;
  std::vector<std::pair<const TypeTable*, const reflection::Object*>> seen_;
  std::string_view culprit_;
};

// FlatBuffers' verifier limits the tables it visits, but not the strings. Many tables that share
// one long list of strings would keep it busy for the square of the pack's size, so those lists
// are counted first. The count enters only types that can lead to one.
class StringListCount {
 public:
  StringListCount(std::string_view buffer, const TypeTable& root)
      : verifier_(detail::verifier_for(buffer)), strings_left_(buffer.size() / 4) {
    std::vector<const TypeTable*> types{&root};
    for (std::size_t i = 0; i < types.size(); ++i) {
      for (std::size_t id = 0; id < types[i]->num_elems; ++id) {
        const TypeTable* inner = referenced(*types[i], types[i]->type_codes[id]);
        if (inner && inner->st == flatbuffers::ST_TABLE && !has(types, inner))
          types.push_back(inner);
      }
    }
    for (std::size_t known = 1; known != leading_.size();) {
      known = leading_.size();
      for (const TypeTable* type : types) {
        for (std::size_t id = 0; id < type->num_elems && !has(leading_, type); ++id) {
          if (leads_to_strings(*type, id)) leading_.push_back(type);
        }
      }
    }
  }

  // `link` is the offset that points at the table.
  bool within_bounds(const TypeTable& type, const std::uint8_t* link) {
    const std::uint8_t* start = follow(link);
    if (!start || !verifier_.VerifyTableStart(start)) return false;
    const auto& table = *reinterpret_cast<const flatbuffers::Table*>(start);
    for (flatbuffers::voffset_t id = 0; id < type.num_elems; ++id) {
      const auto offset = table.GetOptionalFieldOffset(flatbuffers::FieldIndexToOffset(id));
      if (offset != 0 && leads_to_strings(type, id) && !count(type, id, start + offset))
        return false;
    }
    return verifier_.EndTable();
  }

 private:
  static bool has(const std::vector<const TypeTable*>& types, const TypeTable* type) {
    return std::find(types.begin(), types.end(), type) != types.end();
  }

  bool leads_to_strings(const TypeTable& type, std::size_t id) const {
    const TypeCode code = type.type_codes[id];
    if (code.base_type == flatbuffers::ET_STRING) return code.is_repeating != 0;
    return code.base_type == flatbuffers::ET_SEQUENCE && has(leading_, referenced(type, code));
  }

  const std::uint8_t* follow(const std::uint8_t* link) const {
    const flatbuffers::uoffset_t offset = verifier_.VerifyOffset(link, 0);
    return offset == 0 ? nullptr : link + offset;
  }

  bool count(const TypeTable& owner, std::size_t id, const std::uint8_t* link) {
    const TypeCode code = owner.type_codes[id];
    const TypeTable* inner = referenced(owner, code);
    if (!code.is_repeating) return within_bounds(*inner, link);
    const std::uint8_t* list = follow(link);
    if (!list || !verifier_.VerifyVectorOrString(list, 4)) return false;
    const std::size_t size = flatbuffers::ReadScalar<flatbuffers::uoffset_t>(list);
    if (!inner) return size <= std::exchange(strings_left_, strings_left_ - size);
    for (std::size_t i = 1; i <= size; ++i) {
      if (!within_bounds(*inner, list + 4 * i)) return false;
    }
    return true;
  }

  flatbuffers::Verifier verifier_;
  std::size_t strings_left_;
  std::vector<const TypeTable*> leading_;
};

}  // namespace

std::optional<Error> Pack::check_rules(const TypeTable& root,
                                       bool (*verify)(flatbuffers::Verifier&)) const {
  const envelope::Pack& envelope = detail::envelope_of(*this);
  const reflection::Schema* schema = detail::verified_schema(view_of(envelope.schema()));
  if (!schema) return Error{ErrorCode::damaged, "the pack is damaged: its schema is unsound"};

  SchemaComparison comparison(*schema);
  if (!comparison.extends(root, *schema->root_table())) {
    return Error{ErrorCode::schema_mismatch, "the pack is for " + std::string(game()) +
                                                 ", with a schema that this game's does " +
                                                 "not extend (they differ at '" +
                                                 std::string(comparison.culprit()) + "')"};
  }

  const std::string_view buffer = view_of(envelope.rules());
  auto verifier = detail::verifier_for(buffer);
  if (!StringListCount(buffer, root).within_bounds(root, rules_buffer()) || !verify(verifier)) {
    return Error{ErrorCode::damaged, "the pack is damaged: its rules are unsound"};
  }
  return std::nullopt;
}

}  // namespace rulepack
