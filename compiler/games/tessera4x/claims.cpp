#include "compiler/games/tessera4x/claims.h"

#include "compiler/games/tessera4x/tessera4x.h"
#include "compiler/model/canonical.h"
#include "compiler/pack/built_in.h"
#include "compiler/schema/expression_parser.h"
#include "compiler/validate/evaluation.h"

namespace rulepack::compiler::tessera4x {
namespace {

// Parses each claim's condition once in a process, and only if it is needed.
const Expression& condition_of(const Claim& claim) {
  struct Parsed {
    std::once_flag once;
    Expression condition;
  };
  static std::vector<Parsed> all(all_claims().size());
  Parsed& parsed = all[static_cast<std::size_t>(&claim - all_claims().data())];
  std::call_once(parsed.once, [&] {
    const Type& root = *built_in_schema(game().id)->root;
    parsed.condition = parse_condition(
        claim.condition, {*root.known_field(claim.subject_section).type->row, root, nullptr, true});
  });
  return parsed.condition;
}

// The warning points at the number that was changed last.
void warn(const Claim& claim, std::string_view other_id, const Evaluation& was,
          const Evaluation& now, Report& report) {
  std::vector<std::string> numbers;
  Provenance cause;
  for (const auto& [name, value] : now.readings) {
    if (value.kind() == Kind::table) continue;
    const Value& old = std::ranges::find(was.readings, name, &Evaluation::Reading::name)->value;
    if (value != old && value.origin() >= cause.origin) cause = value.provenance();
    const bool is_others = name.starts_with("other.");
    numbers.push_back(formatted("{}.{} is {}{}", is_others ? other_id : claim.subject,
                                name.substr(is_others ? name.find('.') + 1 : 0), json_of(value),
                                value != old ? formatted(" (was {})", json_of(old)) : ""));
  }
  const Path blurb{claim.section, claim.id, "blurb"};
  report.add(stale_blurb, cause.place, blurb,
             formatted("{} says that {}, but now {}; write it a new blurb", to_text(blurb),
                       claim.says, joined(numbers, " and ")));
}

// The ids of the entries that the mods have changed, in one section.
struct ChangedEntries {
  ChangedEntries(const Value& baseline, const Value& rules, std::string_view section_name)
      : name(section_name), old_section(baseline[name]), section(rules[name]) {
    for_each_unshared(old_section.entries(), section.entries(),
                      [&](std::string_view id, const Value&, const Value&) { ids.push_back(id); });
  }

  bool has(std::string_view id) const { return std::ranges::binary_search(ids, id); }

  std::string_view name;
  const Value& old_section;
  const Value& section;
  std::vector<std::string_view> ids;
};

// A mod that only repeats the baseline's blurb has not rewritten it.
bool has_old_blurb(const Claim& claim, const Value& baseline, const Value& rules) {
  const Value& blurb = rules[claim.section][claim.id]["blurb"];
  return blurb &&
         (blurb.origin() == from_baseline || blurb == baseline[claim.section][claim.id]["blurb"]);
}

// Warns if the claim held in the baseline and now fails. Returns whether it warned.
bool test(const Claim& claim, const ChangedEntries& changed, const Value& baseline,
          const Value& rules, Report& report) {
  const bool is_subject_changed = changed.has(claim.subject);
  const auto breaks = [&](std::string_view id) {
    if (id == claim.subject || (!is_subject_changed && !changed.has(id))) return false;
    const Expression& condition = condition_of(claim);
    const Evaluation now = evaluate(
        condition, {rules, changed.section[claim.subject], claim.subject, changed.section[id]});
    if (now.result != Evaluation::Result::fails || !has_old_blurb(claim, baseline, rules))
      return false;
    const Evaluation was = evaluate(condition, {baseline, changed.old_section[claim.subject],
                                                claim.subject, changed.old_section[id]});
    if (was.result == Evaluation::Result::holds) warn(claim, id, was, now, report);
    return was.result == Evaluation::Result::holds;
  };
  const auto is_named = [&](std::string_view id) { return contains(claim.others, id); };
  if (claim.others != "*")
    return (is_subject_changed || std::ranges::any_of(changed.ids, is_named)) &&
           std::ranges::any_of(split(claim.others, " "), breaks);
  return is_subject_changed ? std::ranges::any_of(changed.section.entries(), breaks, &Entry::id)
                            : std::ranges::any_of(changed.ids, breaks);
}

}  // namespace

void warn_of_stale_claims(const Value& baseline, const Value& rules, Report& report) {
  std::optional<ChangedEntries> changed;
  const Claim* warned = nullptr;  // One warning is enough for a blurb.
  for (const Claim& claim : all_claims()) {
    if (!changed || changed->name != claim.subject_section)
      changed.emplace(baseline, rules, claim.subject_section);
    if (changed->ids.empty() ||
        (warned && warned->section == claim.section && warned->id == claim.id))
      continue;
    if (test(claim, *changed, baseline, rules, report)) warned = &claim;
  }
}

}  // namespace rulepack::compiler::tessera4x
