#include "compiler/validate/schema_rules.h"

#include "compiler/model/canonical.h"
#include "compiler/model/number.h"
#include "compiler/syntax/fixes.h"
#include "compiler/validate/evaluation.h"
#include "compiler/validate/loops.h"

namespace rulepack::compiler {
namespace {

// Whether the validity of a value of this type depends on the contents of other entries.
bool reads_other_entries(const Type& type, std::set<const Type*>& seen) {
  if (!seen.insert(&type).second) return false;
  const auto reads = [&](const Type* part) { return part && reads_other_entries(*part, seen); };
  return reads(type.element) || reads(type.row) || type.key.acyclic ||
         std::ranges::any_of(type.checks, follows_a_reference, &Check::condition) ||
         std::ranges::any_of(
             type.fields, [&](const Field& field) { return field.acyclic || reads(field.type); });
}

// The message points at the value that was set last, and shows every value that the check read.
void run_checks(const Value& rules, const Value& table, const Trail& at, Report& report) {
  for (const Check& check : table.type().checks) {
    const Evaluation found = evaluate(check.condition, {rules, table, at.last()});
    if (found.result != Evaluation::Result::fails) continue;
    report.add(codes::failed_check, found.last_written(table).place,
               (check.field.empty() ? at : at / check.field).path(),
               formatted("{} fails the check {}{}", at.name(), check.text, found.facts()));
  }
}

class SchemaRules {
 public:
  SchemaRules(const Value& rules, const Value& valid, const Removals& removals,
              const Renames& renames, Report& report)
      : rules_(rules),
        valid_(valid),
        removals_(removals),
        renames_(renames),
        report_(report),
        follows_errors_(report.error_count() > 0) {}

  ReferenceCount run() {
    check_table(rules_, {});
    for (const auto& [name, references] : acyclic_) report_loops(references, report_);
    return of_mods_.all > 0 ? of_mods_ : of_baseline_;
  }

 private:
  void check_table(const Value& table, const Trail& at) {
    // A refused value leaves its default behind, which could fail checks and add false errors.
    if (!follows_errors_) run_checks(rules_, table, at, report_);
    const std::span<const Value> values = table.fields();
    for (const Field& field : table.type().fields) {
      const Value& value = values[field.index];
      if (field.type->kind == Kind::collection) check_size(field, value, table, at / field.name);
      if (field.position && !field.type->range.contains(value.number())) {
        report_.add(codes::out_of_range, table.place(), (at / field.name).path(),
                    formatted("{} would be {}, which {} cannot hold", (at / field.name).name(),
                              number_text(value.number()),
                              field.type->size == 8 ? "a position" : "its type"));
      }
      // A number that is left at its default refers to nothing.
      if (!field.type->is_scalar() || (!field.ref.empty() && value != field.default_value))
        check(field, value, at / field.name);
    }
  }

  void check(const Field& field, const Value& value, const Trail& at) {
    switch (value.kind()) {
      case Kind::table: return check_table(value, at);
      case Kind::collection: return check_entries(field, value, at);
      case Kind::list:
        if (field.ref.empty() && value.type().element->kind != Kind::table) return;
        for (std::size_t i = 0; i < value.items().size(); ++i)
          check(field, value.items()[i], at[i]);
        return;
      case Kind::integer:
      case Kind::enumeration:
      case Kind::text:
        if (!field.ref.empty()) ++count_for(value).all;
        if (!field.ref.empty() && !rules_[field.ref][id_of(value)])
          refuse_reference(field, value, at);
        if (field.acyclic && field.ref == entry_.first)
          acyclic_[{field.ref, field.name}][entry_.second].push_back({value, at.path()});
        return;
      default: return;
    }
  }

  void check_entries(const Field& field, const Value& collection, const Trail& at) {
    const Type& type = collection.type();
    const bool is_in_root = at.depth() == 1;
    std::set<const Type*> seen;
    const bool may_skip =
        is_in_root && valid_ && !entry_field(field).acyclic && !reads_other_entries(type, seen);
    const auto check_entry = [&](std::string_view id, const Value& /*valid*/, const Value& entry) {
      if (is_in_root) entry_ = {field.name, id};
      if (type.bare && !type.row->checks.empty() && !follows_errors_)
        run_checks(rules_, Value::row_of(type, entry), at / id, report_);
      if (!type.key.ref.empty())
        check(type.key, keys_.text(text_type_, id, entry.provenance()), at / id);
      check(entry_field(field), entry, at / id);
    };
    for_each_unshared(may_skip ? valid_.fields()[field.index].entries() : Entries(),
                      collection.entries(), check_entry);
    if (is_in_root) entry_ = {};
  }

  ReferenceCount& count_for(const Value& reference) {
    return reference.origin() == from_baseline ? of_baseline_ : of_mods_;
  }

  void refuse_reference(const Field& field, const Value& value, const Trail& at) {
    const std::string id = id_of(value);
    // Whoever removed the entry broke the reference, unless it was written after that.
    if (const auto removal = removals_.find({field.ref, id}); removal != removals_.end()) {
      const Provenance& removed = removal->second;
      const bool written_later = value.origin() > removed.origin;
      return report_.add(codes::unknown_reference, written_later ? value.place() : removed.place,
                         at.path(),
                         formatted("{} names {}, which a mod removes from {}", at.name(),
                                   in_quotes(id), field.ref),
                         {.related = written_later ? Note{removed.place, "it is removed here"}
                                                   : Note{value.place(), "it is named here"}});
    }
    ++count_for(value).broken;
    // A rename serves later mods. Whoever states it must use the new id.
    const Rename* rename = renames_.find(field.ref, id);
    const std::string nearest =
        rename ? rename->to
               : report_.speller().nearest(id, rules_[field.ref].entries(), &Entry::id);
    report_.add_once(
        codes::unknown_reference, value.place(), at.path(),
        formatted("{} names {}, which is not in {}{}", at.name(), in_quotes(id), field.ref,
                  rename ? "; it was renamed to " + in_quotes(nearest) : did_you_mean(nearest)),
        respelling(value.place(), id, nearest));
  }

  void check_size(const Field& field, const Value& collection, const Value& owner,
                  const Trail& at) {
    const std::size_t count = collection.entries().size();
    if (count >= field.min_items && count <= field.max_items) return;
    const bool too_few = count < field.min_items;
    report_.add(codes::wrong_count,
                start_of(collection.place().file ? collection.place() : owner.place()), at.path(),
                formatted("{} has {}, but must have at {} {}", at.name(),
                          counted(count, "entry", "entries"), too_few ? "least" : "most",
                          too_few ? field.min_items : field.max_items));
  }

  const Value& rules_;
  const Value& valid_;
  const Removals& removals_;
  const Renames& renames_;
  Report& report_;
  bool follows_errors_;
  ReferenceCount of_baseline_;
  ReferenceCount of_mods_;
  const Type text_type_{Kind::text};
  Arena keys_;  // Ids as values, for the references that keys are.
  using Names = std::pair<std::string_view, std::string_view>;
  Names entry_;                          // The root's collection and the id being checked.
  std::map<Names, References> acyclic_;  // By collection and field.
};

}  // namespace

bool has_lost_entries(const Value& before, const Value& after) {
  bool has_lost = false;
  for (const Field& field : after.type().fields) {
    for_each_unshared(
        before.fields()[field.index].entries(), after.fields()[field.index].entries(),
        [&](const auto&, const Value&, const Value& now) { has_lost = has_lost || !now; });
  }
  return has_lost;
}

ReferenceCount check_schema_rules(const Value& rules, const Value& valid, const Removals& removals,
                                  const Renames& renames, Report& report) {
  return SchemaRules(rules, valid, removals, renames, report).run();
}

}  // namespace rulepack::compiler
