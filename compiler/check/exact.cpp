#include "compiler/check/exact.h"

#include "compiler/check/scalars.h"
#include "compiler/read/reader.h"
#include "compiler/read/tree_builder.h"

namespace rulepack::compiler {
namespace {

Source parse(std::string_view json) {
  try {
    if (auto source = read_strict_json(std::make_shared<const SourceFile>("", std::string(json))))
      return std::move(*source);
  } catch (const SyntaxFault& fault) {
    throw Misfit(fault.message);
  }
  throw Misfit("it is not JSON");
}

void require(bool fits, const Trail& at) {
  if (!fits) throw Misfit(compose("{} does not fit the schema", at.name()));
}

Value patched(const Type& type, const Value& old, const Node& patch, const Trail& at);

Value patched_table(const Type& type, const Value& old, const Node& patch, const Trail& at) {
  std::vector<Value> fields =
      old ? std::vector(old.fields().begin(), old.fields().end()) : type.blank_fields();
  require(patch.members().size() <= fields.size(), at);  // Which bounds the cost of repeated keys.
  for (const auto& [key, value] : patch.members()) {
    const Field* field = type.field(key.text());
    require(field != nullptr, at / key.text());
    Value& slot = fields[field->index];
    slot = value.is_null() ? field->fallback : patched(*field->type, slot, value, at / field->name);
  }
  for (const Field& field : type.fields)
    require(fields[field.index] || !field.required, at / field.name);
  return Value::of_fields(type, std::move(fields));
}

Value patched_collection(const Type& type, const Value& old, const Node& patch, const Trail& at) {
  std::vector<const Member*> members;
  for (const Member& member : patch.members()) members.push_back(&member);
  const auto id_of = [](const Member* member) { return member->key.text(); };
  std::ranges::sort(members, {}, id_of);
  require(std::ranges::adjacent_find(members, {}, id_of) == members.end(), at);

  std::vector<Entry> entries;
  entries.reserve(old.entries().size() + members.size());
  auto kept = old.entries().begin();
  for (const Member* member : members) {
    const std::string_view id = id_of(member);
    require(id.find('\0') == npos, at);
    while (kept != old.entries().end() && kept->id < id) entries.push_back(*kept++);
    const Value before = kept != old.entries().end() && kept->id == id ? (kept++)->value : Value();
    if (!member->value.is_null())
      entries.push_back({std::string(id), patched(*type.element, before, member->value, at / id)});
  }
  entries.insert(entries.end(), kept, old.entries().end());
  return Value::of_entries(type, std::move(entries));
}

Value patched(const Type& type, const Value& old, const Node& patch, const Trail& at) {
  switch (type.kind) {
    case Kind::table: require(patch.is_object(), at); return patched_table(type, old, patch, at);
    case Kind::collection:
      require(patch.is_object(), at);
      return patched_collection(type, old, patch, at);
    case Kind::list: {
      require(patch.is_list(), at);
      std::vector<Value> items;
      items.reserve(patch.items().size());
      for (const Node& item : patch.items())
        items.push_back(patched(*type.element, {}, item, at[items.size()]));
      return Value::of_items(type, std::move(items));
    }
    case Kind::text: require(patch.is_text(), at); return Value::of_text(type, patch.text());
    case Kind::boolean:
      require(patch.form() == Form::boolean, at);
      return Value::of_number(type, patch.text() == "true" ? 1 : 0);
    case Kind::enumeration: {
      const auto found = std::ranges::find(type.enumerators, patch.text(), &Enumerator::name);
      require(patch.is_text() && found != type.enumerators.end(), at);
      return Value::of_number(type, found->number);
    }
    default: {
      require(patch.form() == Form::number, at);
      const double number =
          number_as(type, patch.text()).value_or(std::numeric_limits<double>::infinity());
      require(type.range.contains(number), at);
      return Value::of_number(type, number);
    }
  }
}

}  // namespace

Value read_exact(const Type& type, std::string_view json) {
  return patched(type, {}, parse(json).root, {});
}

Value read_exact(const Type& type, const Node& json) {
  return patched(type, {}, json, {});
}

Value patch_document(const Value& rules, std::string_view patch) {
  const Source source = parse(patch);
  require(source.root.is_object(), {});
  const Member* member = source.root.member("rules");
  return member ? patched(rules.type(), rules, member->value, {}) : rules;
}

}  // namespace rulepack::compiler
