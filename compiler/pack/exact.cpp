#include "compiler/pack/exact.h"

#include <cmath>

#include "compiler/model/canonical.h"
#include "compiler/model/number.h"
#include "compiler/syntax/reader.h"

namespace rulepack::compiler {
namespace {

class ExactReader {
 public:
  ExactReader(Arena& arena, const FailureContext& context) : arena_(arena), context_(context) {}

  Source parse(std::string_view json) const {
    // A mod may nest to the limit. A document holds that one level down, and structs add their own.
    constexpr int deepest = 2 * max_depth;
    std::optional<Source> source;
    try {
      source = read_strict_json(std::make_shared<const SourceFile>("", std::string(json)), deepest);
    } catch (const Failure& too_deep) {
      throw refusal(too_deep.what());
    }
    if (!source) throw refusal("it is not JSON");
    return std::move(*source);
  }

  void require(bool fits, const Trail& at) const {
    if (!fits) throw refusal(formatted("{} does not fit the schema", at.name()));
  }

  Value patched(const Type& type, const Value& old, const Node& patch, const Trail& at) const {
    require(patch.is_object() == (type.kind == Kind::table || type.kind == Kind::collection) &&
                patch.is_list() == (type.kind == Kind::list),
            at);
    if (type.kind == Kind::table) return patched_table(type, old, patch, at);
    if (type.kind == Kind::collection) return patched_collection(type, old, patch, at);
    if (type.kind != Kind::list) return scalar(type, patch, at);
    require(type.length == 0 || type.length == patch.items().size(), at);
    std::vector<Value> items;
    items.reserve(patch.items().size());
    for (const Node& item : patch.items())
      items.push_back(patched(*type.element, {}, item, at[items.size()]));
    return arena_.list(type, items);
  }

  Value retyped(const Type& type, const Value& value, const Trail& at,
                const std::function<void(const Field&, const Trail&)>& on_lost) const {
    if (type.kind != value.kind() || (type.kind != Kind::table && !type.is_container())) {
      if (type.kind == Kind::text && value.kind() == Kind::text)
        return arena_.text(type, value.text());
      if (type.is_number() && type.kind == value.kind() && type.storage == value.type().storage)
        return type.kind == Kind::real ? Value::of_number(type, value.number())
                                       : Value::of_bits(type, value.bits());
      return patched(type, {}, parse(json_of(value)).root, at);
    }
    if (type.kind == Kind::collection) {
      std::vector<Entry> entries;
      entries.reserve(value.entries().size());
      for (const Entry& entry : value.entries()) {
        require(fits_key(type, entry.id), at / entry.id);
        entries.push_back({entry.id, retyped(*type.element, entry.value, at / entry.id, on_lost)});
      }
      return arena_.collection(type, entries);
    }
    if (type.kind == Kind::list) {
      std::vector<Value> items;
      for (const Value& item : value.items())
        items.push_back(retyped(*type.element, item, at[items.size()], on_lost));
      return arena_.list(type, items);
    }
    std::vector<Value> fields = type.blank_fields();
    for (const Field& old : value.type().fields) {
      const Value& inner = value.fields()[old.index];
      if (!inner) continue;
      if (const Field* field = type.successor_of(old.name)) {
        fields[field->index] = retyped(*field->type, inner, at / old.name, on_lost);
      } else if (std::ranges::count(type.deprecated, old.name) == 0) {
        require(on_lost != nullptr, at / old.name);
        on_lost(old, at / old.name);
      }
    }
    return table_of(type, fields, at);
  }

 private:
  Failure refusal(std::string_view reason) const {
    return {context_.code, context_.file, formatted("{}: {}", context_.message, reason)};
  }

  static bool fits_key(const Type& collection, std::string_view id) {
    const Type& key = *collection.key.type;
    return key.kind == Kind::text ? id.find('\0') == npos : static_cast<bool>(key_of_id(key, id));
  }

  Value table_of(const Type& type, const std::vector<Value>& fields, const Trail& at) const {
    require(!type.is_union || std::ranges::count_if(fields, &Value::operator bool) <= 1, at);
    for (const Field& field : type.fields)
      require(fields[field.index] || !field.required, at / field.name);
    return arena_.table(type, fields);
  }

  Value patched_table(const Type& type, const Value& old, const Node& patch,
                      const Trail& at) const {
    std::vector<Value> fields =
        old ? std::vector(old.fields().begin(), old.fields().end()) : type.blank_fields();
    // This limit bounds the cost of a patch that repeats its keys.
    require(patch.members().size() <= fields.size(), at);
    for (const auto& [key, value] : patch.members()) {
      const Field* field = type.field(key.text());
      require(field != nullptr, at / key.text());
      Value& slot = fields[field->index];
      slot = value.is_null() ? field->default_value
                             : patched(*field->type, slot, value, at / field->name);
    }
    return table_of(type, fields, at);
  }

  Value patched_collection(const Type& type, const Value& old, const Node& patch,
                           const Trail& at) const {
    std::vector<const Member*> members;
    for (const Member& member : patch.members()) members.push_back(&member);
    const auto id_of = [](const Member* member) { return member->key.text(); };
    std::ranges::sort(members, {}, id_of);
    require(std::ranges::adjacent_find(members, {}, id_of) == members.end(), at);

    std::vector<Entry> changes;
    changes.reserve(members.size());
    for (const Member* member : members) {
      const std::string_view id = id_of(member);
      require(fits_key(type, id), at);
      changes.push_back({id, member->value.is_null()
                                 ? Value()
                                 : patched(*type.element, old.find(id), member->value, at / id)});
    }
    return arena_.collection(type, changes, {}, old.entries());
  }

  Value scalar(const Type& type, const Node& node, const Trail& at) const {
    if (type.kind == Kind::text) {
      require(node.is_text(), at);
      return arena_.text(type, node.text());
    }
    if (type.kind == Kind::boolean) {
      require(node.form() == Form::boolean, at);
      return Value::of_number(type, node.text() == "true" ? 1 : 0);
    }
    if (type.kind == Kind::real && node.is_text()) {
      require(is_one_of(node.text(), {"inf", "-inf", "nan"}), at);
      return Value::of_number(type, *non_finite(node.text()));
    }
    if (type.kind == Kind::enumeration || node.is_text()) {
      Value value = key_of_id(type, node.text());
      require(value && json_of(value).starts_with('"') == node.is_text(), at);
      return value;
    }
    const double number =
        number_as(type, node.text()).value_or(std::numeric_limits<double>::infinity());
    require(node.form() == Form::number &&
                (type.kind == Kind::real ? std::isfinite(number) : type.range.contains(number)),
            at);
    return Value::of_number(type, number);
  }

  Arena& arena_;
  const FailureContext& context_;
};

}  // namespace

Value read_exact(const Type& type, std::string_view json, Arena& arena,
                 const FailureContext& context) {
  return read_exact(type, ExactReader(arena, context).parse(json).root, arena, context);
}

Value read_exact(const Type& type, const Node& json, Arena& arena, const FailureContext& context) {
  return ExactReader(arena, context).patched(type, {}, json, {});
}

Value patch_document(const Value& rules, std::string_view patch, Arena& arena,
                     const FailureContext& context) {
  const ExactReader reader(arena, context);
  const Source source = reader.parse(patch);
  reader.require(source.root.is_object(), {});
  const Member* member = source.root.member("rules");
  return member ? reader.patched(rules.type(), rules, member->value, {}) : rules;
}

Value in_type(const Type& type, const Value& value, Arena& arena, const FailureContext& context,
              const std::function<void(const Field&, const Trail&)>& on_lost) {
  return &type == &value.type() ? value
                                : ExactReader(arena, context).retyped(type, value, {}, on_lost);
}

}  // namespace rulepack::compiler
