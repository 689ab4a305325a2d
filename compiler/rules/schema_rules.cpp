#include "compiler/rules/schema_rules.h"

#include "compiler/model/canonical.h"
#include "compiler/model/number.h"
#include "compiler/rules/checks.h"
#include "compiler/rules/loops.h"
#include "compiler/syntax/fixes.h"

namespace rulepack::compiler {
namespace {

class SchemaRules {
 public:
  SchemaRules(const Value& rules, const Removals& removals, Report& report)
      : rules_(rules),
        removals_(removals),
        report_(report),
        follows_errors_(report.error_count() > 0) {}

  void run() {
    check_table(rules_, {});
    for (const auto& [name, references] : acyclic_) report_loops(references, report_);
  }

 private:
  void check_table(const Value& table, const Trail& at) {
    // A value that was refused has left its default, which would fail checks of its own.
    if (!follows_errors_) run_checks(rules_, table, at, report_);
    const std::span<const Value> values = table.fields();
    for (const Field& field : table.type().fields) {
      const Value& value = values[field.index];
      if (field.type->kind == Kind::collection) check_size(field, value, table, at / field.name);
      if (field.position && !field.type->range.contains(value.number())) {
        report_.add(codes::out_of_range, table.place(), (at / field.name).text(),
                    compose("{} would be {}, which its type cannot hold", (at / field.name).name(),
                            number_text(value.number())));
      }
      // A number that is left at its default refers to nothing.
      if (!field.type->is_scalar() || (!field.ref.empty() && value != field.fallback))
        check(field, value, at / field.name);
    }
  }

  void check(const Field& field, const Value& value, const Trail& at) {
    switch (value.kind()) {
      case Kind::table: return check_table(value, at);
      case Kind::collection:
        for (const Entry& entry : value.entries()) {
          if (at.depth() == 1) entry_ = {field.name, entry.id};
          const Type& row = *value.type().row;
          if (value.type().bare && !row.checks.empty() && !follows_errors_)
            run_checks(rules_, Value::of_fields(row, {entry.value}, entry.value.provenance()),
                       at / entry.id, report_);
          const Field& key = value.type().key;
          if (!key.ref.empty())
            check(key, Value::of_text(text_type_, entry.id, entry.value.provenance()),
                  at / entry.id);
          check(entry_field(field), entry.value, at / entry.id);
        }
        if (at.depth() == 1) entry_ = {};
        return;
      case Kind::list:
        if (field.ref.empty() && value.type().element->kind != Kind::table) return;
        for (std::size_t i = 0; i < value.items().size(); ++i)
          check(field, value.items()[i], at[i]);
        return;
      case Kind::integer:
      case Kind::enumeration:
      case Kind::text:
        if (!field.ref.empty() && !rules_[field.ref][id_of(value)])
          refuse_reference(field, value, at);
        if (field.acyclic && field.ref == entry_.first)
          acyclic_[{field.ref, field.name}][entry_.second].push_back({value, at.text()});
        return;
      default: return;
    }
  }

  void refuse_reference(const Field& field, const Value& value, const Trail& at) {
    const std::string id = id_of(value);
    // Whoever removed the entry broke the reference, unless it was written after that.
    if (const auto removal = removals_.find({field.ref, id}); removal != removals_.end()) {
      const Provenance& removed = removal->second;
      const bool written_later = value.origin() > removed.origin;
      return report_.add(
          codes::unknown_reference, written_later ? value.place() : removed.place, at.text(),
          compose("{} names {}, which a mod removes from {}", at.name(), in_quotes(id), field.ref),
          {.related = written_later ? Note{removed.place, "it is removed here"}
                                    : Note{value.place(), "it is named here"}});
    }
    const std::string nearest =
        report_.speller().nearest(id, rules_[field.ref].entries(), &Entry::id);
    report_.add_once(codes::unknown_reference, value.place(), at.text(),
                     compose("{} names {}, which is not in {}{}", at.name(), in_quotes(id),
                             field.ref, did_you_mean(nearest)),
                     respelling(value.place(), id, nearest));
  }

  void check_size(const Field& field, const Value& collection, const Value& owner,
                  const Trail& at) {
    const std::size_t count = collection.entries().size();
    if (count >= field.min_items && count <= field.max_items) return;
    const bool too_few = count < field.min_items;
    report_.add(
        codes::wrong_count, start_of(collection.place().file ? collection.place() : owner.place()),
        at.text(),
        compose("{} has {}, but must have at {} {}", at.name(), counted(count, "entry", "entries"),
                too_few ? "least" : "most", too_few ? field.min_items : field.max_items));
  }

  const Value& rules_;
  const Removals& removals_;
  Report& report_;
  bool follows_errors_;
  const Type text_type_ = scalar_of_kind(Kind::text);
  using Names = std::pair<std::string_view, std::string_view>;
  Names entry_;                          // The root's collection and the id that the walk is in.
  std::map<Names, References> acyclic_;  // By collection and field.
};

}  // namespace

void check_schema_rules(const Value& rules, const Removals& removals, Report& report) {
  SchemaRules(rules, removals, report).run();
}

}  // namespace rulepack::compiler
