#include "compiler/validate/growth.h"

#include "compiler/model/canonical.h"
#include "compiler/model/number.h"
#include "runtime/c/schema_comparison.h"

namespace rulepack::compiler {
namespace {

class GrowthCheck {
 public:
  GrowthCheck(std::string_view file, Report& report) : file_(file), report_(report) {}

  // Tables can refer to each other in circles, so they wait in a queue.
  void run(const Schema& shipped, const Value& rules, const Schema& now) {
    const std::size_t errors = report_.error_count();
    compare_values(rules, *now.root, false);
    if (shipped.identifier != now.identifier) refuse("the schema", "has another file_identifier");
    enqueue(*shipped.root, *now.root);
    while (!waiting_.empty()) {
      const auto [old, table] = waiting_.back();
      waiting_.pop_back();
      compare_tables(*old, *table);
    }
    if (report_.error_count() == errors) compare_deprecated(shipped, now);
  }

 private:
  void refuse(std::string_view subject, std::string_view problem,
              std::string_view advice = "") const {
    report_.add(codes::breaking_change, file_,
                formatted("{} {}, which would break the packs and saves that were shipped{}",
                          subject, problem, advice));
  }

  // A Schema knows only the names of its deprecated fields, so this asks the reader's own
  // comparison.
  void compare_deprecated(const Schema& shipped, const Schema& now) const {
    const reflection::Schema& old = *reflection::GetSchema(shipped.binary.data());
    const reflection::Schema& grown = *reflection::GetSchema(now.binary.data());
    detail::BinarySchemaComparison comparison(grown, old, detail::DeprecatedTypes::compared);
    if (comparison.extends(grown.root_table(), old.root_table())) return;
    refuse(formatted("the deprecated field {}", comparison.culprit()),
           "has lost its name, its place or its type");
  }

  void warn_of_saves(const Type& table, const Field& field, std::string_view problem) {
    if (!outdating_.insert(&field).second) return;
    report_.add(codes::outdates_saves, file_,
                formatted("{}.{} {}", table.name, field.name, problem));
  }

  // A field that gains or loses a value changes the hash, and every save is then of different
  // rules.
  void compare_fields(const Value& table, const Type& now) {
    for (const Field& field : now.fields) {
      if ((field.default_value || field.position) && !field.cosmetic && !now.is_struct &&
          std::ranges::count(table.type().fields, field.slot, &Field::slot) == 0)
        warn_of_saves(
            now, field,
            formatted(
                "is new and always has a value, so every shipped save would have different rules{}",
                field.position ? "" : "; make it optional, with = null"));
    }
    for (const Field& was : table.type().fields) {
      if (table.fields()[was.index] && !was.cosmetic &&
          std::ranges::count(now.deprecated, was.name) > 0)
        warn_of_saves(now, was,
                      "is deprecated although the shipped rules have it, so every shipped save "
                      "would have different rules");
    }
  }

  void enqueue(const Type& old, const Type& now) {
    if (seen_.emplace(&old, &now).second) waiting_.emplace_back(&old, &now);
  }

  bool has_same_type(const Type& old, const Type& now, std::string_view name) {
    if (old.kind != now.kind || old.storage != now.storage || old.is_struct != now.is_struct ||
        old.size != now.size || old.is_union != now.is_union || old.is_flags != now.is_flags)
      return false;
    for (const Enumerator& value : old.enumerators) {
      const Enumerator* kept = now.enumerator(value.number);
      if (!kept || kept->name != value.name)
        refuse(name, formatted("no longer has {} = {}", value.name, number_text(value.number)));
    }
    if (now.alignment > old.alignment) refuse(name, "has a larger force_align");
    if (old.kind == Kind::table) enqueue(old, now);
    if (old.kind == Kind::list) return has_same_type(*old.element, *now.element, name);
    if (old.kind != Kind::collection) return true;
    enqueue(*old.row, *now.row);
    if (!has_same_type(*old.key.type, *now.key.type, name)) return false;
    if (old.bare && !now.bare)
      refuse(name, "has gained a field beside value, so its entries are no longer bare values");
    compare_former_names(old.key, now.key, name);
    return (old.key.name == now.key.name || std::ranges::count(now.key.was, old.key.name) > 0) &&
           old.key.slot == now.key.slot && (old.bare || !now.bare);
  }

  void compare_values(const Value& value, const Type& now, bool is_cosmetic, bool is_flag = false) {
    if (value.kind() != now.kind) return;
    if (now.kind == Kind::table && !is_cosmetic) compare_fields(value, now);
    // An unnamed enum value is hashed as its number, so giving it a name would change the hash.
    if (now.kind == Kind::enumeration && value.text().empty()) {
      for (const Enumerator& each : now.enumerators) {
        const bool is_named = is_flag ? (each.bits & value.bits()) != 0 : each.bits == value.bits();
        if (is_named && named_.insert(&each).second)
          refuse(now.name + '.' + each.name, "names a value that was shipped without a name");
      }
    }
    for (const Value& item : value.items())
      compare_values(item, *now.element, is_cosmetic, now.is_flags);
    for (const Entry& entry : value.entries()) {
      if (now.key.type->kind == Kind::enumeration)
        compare_values(key_of_id(*value.type().key.type, entry.id), *now.key.type, is_cosmetic);
      compare_values(entry.value, *now.element, is_cosmetic);
    }
    for (const Field& field : now.fields) {
      if (const Field* old = value.type().predecessor_of(field))
        compare_values(value.fields()[old->index], *field.type, is_cosmetic || field.cosmetic);
    }
  }

  // The packs from before an earlier rename need that name for ever.
  void compare_former_names(const Field& old, const Field& now, std::string_view name) const {
    for (const std::string& former : old.was) {
      if (former != now.name && std::ranges::count(now.was, former) == 0)
        refuse(name, formatted("is no longer known by its former name {}", former),
               formatted("; add that name to the attribute was of {}", now.name));
    }
  }

  // The advice for a field that is gone, if a field of another name now has its slot.
  static std::string renaming_advice(const Field& gone, const Type& old, const Type& now) {
    const auto heir = std::ranges::find(now.fields, gone.slot, &Field::slot);
    if (heir == now.fields.end() || old.predecessor_of(*heir)) return "";
    return formatted(R"(; if it is now {}, give that field (was: "{}"))", heir->name, gone.name);
  }

  void compare_tables(const Type& old, const Type& now) {
    for (const Field& was : old.fields) {
      const std::string name = now.name + '.' + was.name;
      const Field* field = now.successor_of(was.name);
      if (field) compare_former_names(was, *field, name);
      if (!field) {
        if (std::ranges::count(now.deprecated, was.name) == 0)
          refuse(name, "is deleted or renamed, rather than deprecated",
                 renaming_advice(was, old, now));
      } else if (field->slot != was.slot) {
        refuse(name, "has moved among the fields");
      } else if (!has_same_type(*was.type, *field->type, name)) {
        refuse(name, "has another type");
      } else if (field->default_value != was.default_value) {
        refuse(name, formatted("has the default {} in place of {}", json_of(field->default_value),
                               json_of(was.default_value)));
      } else if (field->cosmetic != was.cosmetic) {
        refuse(name, was.cosmetic ? "is no longer cosmetic" : "has become cosmetic");
      } else if (field->required && !was.required) {
        refuse(name, "has become required");
      }
    }
    for (const Field& field : now.fields) {
      if (!old.predecessor_of(field) && (field.required || now.is_struct))
        refuse(now.name + '.' + field.name,
               now.is_struct ? "is new in a struct" : "is new and required");
    }
  }

  std::set<const Enumerator*> named_;
  std::set<const Field*> outdating_;
  std::string_view file_;
  Report& report_;
  std::set<std::pair<const Type*, const Type*>> seen_;
  std::vector<std::pair<const Type*, const Type*>> waiting_;
};

}  // namespace

bool check_growth(const Ruleset& shipped, const Schema& now, std::string_view file,
                  Report& report) {
  const std::size_t errors = report.error_count();
  GrowthCheck(file, report).run(*shipped.schema, shipped.rules, now);
  return report.error_count() == errors;
}

}  // namespace rulepack::compiler
