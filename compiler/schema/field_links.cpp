#include "compiler/schema/field_links.h"

#include "compiler/base/format.h"
#include "compiler/base/nearest.h"
#include "compiler/base/report.h"
#include "compiler/base/text.h"
#include "compiler/schema/derivation_order.h"
#include "compiler/schema/expression_parser.h"
#include "compiler/schema/holders.h"

namespace rulepack::compiler {
namespace {

class FieldLinker {
 public:
  FieldLinker(Schema& schema, const std::function<void(SchemaError)>& on_error)
      : schema_(schema), on_error_(on_error) {
    for (const Field& field : schema.root->fields) {
      if (field.type->kind == Kind::collection) collections_.push_back(field.name);
    }
    for (const Type& type : schema.types) {
      if (type.row) keys_.emplace(type.row, &type.key);
    }
  }

  void run() {
    for (Type& type : schema_.types) {
      for (Field& field : type.fields) {
        field.is_in_root = &type == schema_.root;
        check_reference(type, field, false);
      }
      if (type.row) check_reference(*type.row, type.key, true);
      index_other_names(type);
      if (&type == schema_.root) find_name_patterns(type);
    }
    for (Type& type : schema_.types) {
      link_id_parts(type);
      parse_checks(type);
      parse_formulas(type);
    }
    order_derivations(schema_, on_error_);
    mark_holders(schema_);
  }

 private:
  // Only a build needs these attributes, so a pack in which one is wrong still opens.
  void refuse(const Type& table, const std::string& field, const char* attribute,
              std::string message, std::string suggestion = {}) const {
    on_error_({table.name, field, attribute, std::move(message), std::move(suggestion), true});
  }

  const Field* key_of(const Type& table) const {
    const auto found = keys_.find(&table);
    return found == keys_.end() ? nullptr : found->second;
  }

  void check_reference(const Type& owner, Field& field, bool is_key) {
    if (field.ref.empty() || std::ranges::count(collections_, field.ref) > 0) return;
    const std::string nearest = speller_.nearest(field.ref, collections_);
    on_error_({owner.name, field.name, "ref",
               formatted("{}.{} refers to {}, which is not a collection of the root table{}",
                         owner.name, field.name, in_quotes(field.ref), did_you_mean(nearest)),
               nearest, is_key});
    field.ref.clear();
  }

  void index_other_names(Type& table) const {
    const Field* key = key_of(table);
    for (const Field& field : table.fields) {
      for (const std::string& name : field.also) {
        const Field* owner = table.field(name);
        if (!owner && key && (name == key->name || std::ranges::count(key->also, name) > 0))
          owner = key;
        if (!owner) owner = table.other_names.emplace(name, &field).first->second;
        if (owner == &field) continue;
        const bool is_former = std::ranges::count(field.was, name) > 0;
        refuse(table, field.name, is_former ? "was" : "also",
               formatted("{}.{} {} named {}, but that name belongs to the field {}", table.name,
                         field.name, is_former ? "was" : "is also", in_quotes(name), owner->name));
      }
    }
    for (const Field& field : table.fields) {
      for (const std::string& name : field.also)
        table.other_names.emplace(loose_form(name), &field);
    }
  }

  // Each file of a mod is tried against each pattern.
  void find_name_patterns(Type& root) const {
    constexpr std::size_t most = 100;
    for (const auto& [name, field] : root.other_names) {
      if (!contains(name, "*") || name != loose_form(name)) continue;
      if (root.name_patterns.size() == most)
        return refuse(
            root, field->name, "also",
            formatted("{} may have at most {} with a *", root.name, counted(most, "name")));
      root.name_patterns.push_back(name);
    }
  }

  void link_id_parts(Type& collection) {
    for (const std::string& name : collection.key.made_of) {
      const Type& row = *collection.row;
      const Field* part = row.field(name);
      const bool fits = part && part != collection.bare && !part->is_derived() && !part->json &&
                        !part->position && !part->cosmetic && part->type->kind != Kind::real &&
                        (part->type->is_scalar() || part->type->kind == Kind::text);
      if (fits) {
        collection.id_parts.push_back(part);
        continue;
      }
      const std::string nearest = part ? "" : speller_.nearest(name, row.fields, &Field::name);
      refuse(
          row, collection.key.name, "made_of",
          formatted("{}.{} is made of {}, which {}", row.name, collection.key.name, in_quotes(name),
                    part ? "must be a plain text, whole number, enum or switch that each row "
                           "writes, and not cosmetic"
                         : "is none of the table's other fields" + did_you_mean(nearest)),
          nearest);
      return collection.id_parts.clear();
    }
  }

  void parse_checks(Type& table) const {
    for (Check& check : std::exchange(table.checks, {})) {
      try {
        check.condition = parse_condition(check.text, {table, *schema_.root, key_of(table)});
        table.checks.push_back(std::move(check));
      } catch (const BadCheck& error) {
        refuse(table, check.field, "check",
               formatted("the check {} is wrong: {}", in_quotes(check.text), error.what()));
      }
    }
  }

  void parse_formulas(Type& table) const {
    for (const Field& field : table.fields) {
      if (!field.is_derived()) continue;
      try {
        table.derivations.push_back(
            {&field,
             parse_formula(field.derive, {table, *schema_.root, key_of(table)}, *field.type)});
      } catch (const BadCheck& error) {
        refuse(table, field.name, "derive",
               formatted("the formula {} is wrong: {}", in_quotes(field.derive), error.what()));
      }
    }
  }

  Schema& schema_;
  const std::function<void(SchemaError)>& on_error_;
  std::vector<std::string> collections_;      // The names of the root's.
  std::map<const Type*, const Field*> keys_;  // By the row of each collection.
  Speller speller_;
};

}  // namespace

void link_fields(Schema& schema, const std::function<void(SchemaError)>& on_error) {
  FieldLinker(schema, on_error).run();
}

}  // namespace rulepack::compiler
