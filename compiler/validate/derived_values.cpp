#include "compiler/validate/derived_values.h"

#include "compiler/base/format.h"
#include "compiler/model/canonical.h"
#include "compiler/model/derived_parts.h"
#include "compiler/model/number.h"
#include "compiler/syntax/formats.h"
#include "compiler/syntax/mod_limits.h"
#include "compiler/validate/evaluation.h"
#include "compiler/validate/text_limits.h"

namespace rulepack::compiler {
namespace {

// What is wrong with a value that a formula gave, or "".
std::string misfit_of(const Field& field, const Value& value) {
  if (!value) return field.required ? "it is required, but its formula needs an absent value" : "";
  if (field.type->is_number() && !field.type->allows(field.bounds, value.number()))
    return formatted("it would be {}, but must be {}", json_of(value),
                     describe_bounds(*field.type, field.bounds));
  return value.kind() == Kind::text ? misfit_of_text(field, value.text()) : "";
}

// One pass over the rules.
struct Deriver {
  Value derive(const Value& value, const Value& before, const Trail& at) const {
    if (!reads_changes && value.shares(before)) return value;
    if (value.kind() == Kind::collection) {
      return with_entries_changed(value, reads_changes ? Entries() : before.entries(), arena,
                                  [&](const Value& entry, std::string_view id) {
                                    return derive(entry, before.find(id), at / id);
                                  });
    }
    Value result = with_parts_changed(value, arena, [&](const Value& part, std::size_t i) {
      if (value.kind() == Kind::list)
        return derive(part, i < before.items().size() ? before.items()[i] : absent_value, at[i]);
      return derive(part, before ? before.fields()[i] : absent_value,
                    at / value.type().fields[i].name);
    });
    for (const Derivation& each : value.type().derivations) {
      if (each.pass == pass) result = with_field(each, result, before, at);
    }
    return result;
  }

  Value with_field(const Derivation& derivation, const Value& table, const Value& before,
                   const Trail& at) const {
    const Field& field = *derivation.field;
    const Trail inside = at / field.name;
    const Evaluation found =
        compute(derivation.formula, {rules, table, at.last()}, *field.type, arena);
    const Provenance by = found.last_written(table);
    const Value now = (found.value ? found.value : field.default_value).by(by);
    if (const std::string misfit = misfit_of(field, now); !misfit.empty() || !found.error.empty()) {
      if (reports)
        report.add(found.error.empty() && now ? codes::out_of_range : codes::failed_check, by.place,
                   inside.path(),
                   formatted("{} cannot be derived as {}{}{}{}", inside.name(), field.derive,
                             found.facts(), found.error.empty() ? "; " : "",
                             found.error.empty() ? misfit : ""));
      return table;
    }
    const Value& stated = table.fields()[field.index];
    if (stated == now) return table;
    // One long text of a mod may be copied into every entry.
    if (origin != from_baseline) (weight += {0, now.text().size()}).enforce(by.place);
    // A mod that only repeats the earlier value, as a copied row does, has not changed it.
    if (reports && stated.is_written() && stated.origin() == origin &&
        !(before && stated == before.fields()[field.index]))
      report_stated(field, stated, now, static_cast<bool>(before), inside);
    return arena.with(table, field.name, now);
  }

  void report_stated(const Field& field, const Value& stated, const Value& now, bool is_old,
                     const Trail& at) const {
    // A new row of a dumped workbook begins as a copy of another, derived cells and all.
    const bool is_copied_row =
        !is_old && stated.place().file && is_sheet_name(stated.place().file->name());
    const bool is_refused = origin != from_baseline && !is_copied_row;
    report.add_once(is_refused ? codes::fixed_field : codes::doubtful_value, stated.place(),
                    at.path(),
                    formatted("{} is derived as {}, which gives {}, so {}; leave it out", at.name(),
                              field.derive, shortened(json_of(now), 60),
                              is_refused ? "a mod cannot set it" : "the value here is not used"));
  }

  const Value& rules;  // As the earlier passes left them.
  std::size_t pass;
  bool reads_changes;  // A collection that formulas read through references has changed.
  Origin origin;
  bool reports;
  Arena& arena;
  Report& report;
  Weight& weight;
};

}  // namespace

Value with_derived_values(const Schema& schema, Value rules, const Value& before, Origin origin,
                          Arena& arena, Report& report) {
  // A refused value leaves its default behind, which would make for false errors here.
  const bool reports = report.error_count() == 0;
  const auto has_changed = [&](const std::string& collection) {
    return !rules.find(collection).shares(before.find(collection));
  };
  Weight weight;
  for (std::size_t pass = 0; schema.root->holds_derived && pass < schema.derivation_passes.size();
       ++pass) {
    const bool reads_changes = std::ranges::any_of(schema.derivation_passes[pass], has_changed);
    rules = Deriver{rules, pass, reads_changes, origin, reports, arena, report, weight}.derive(
        rules, before, {});
  }
  return rules;
}

}  // namespace rulepack::compiler
