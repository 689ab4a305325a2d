#include "compiler/games/tessera4x/claims.h"

#include "compiler/games/tessera4x/tessera4x.h"
#include "compiler/model/canonical.h"
#include "compiler/model/lookup.h"
#include "compiler/schema/expression_parser.h"
#include "compiler/syntax/reader.h"
#include "compiler/validate/evaluation.h"

namespace rulepack::compiler::tessera4x {
namespace {

Claim claim_of(const Node& node, const Node& groups) {
  const auto text = [&](std::string_view key) {
    return std::string(node.member(key) ? node.member(key)->value.text() : "");
  };
  const Path subject = parse_path(text(node.member("of") ? "of" : "entry")).value();
  Claim claim{parse_path(text("entry") + ".blurb").value(), text("says"), subject[0].key,
              subject[1].key, text("test")};
  const std::string others = text("others");
  if (const Member* group = groups.member(others)) {
    for (const Node& id : group->value.items()) claim.others.emplace_back(id.text());
  } else {
    for (const std::string_view id : split(others, " ")) claim.others.emplace_back(id);
  }
  return claim;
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
    numbers.push_back(formatted("{}.{} is {}{}", is_others ? other_id : claim.id,
                                name.substr(is_others ? name.find('.') + 1 : 0), json_of(value),
                                value != old ? formatted(" (was {})", json_of(old)) : ""));
  }
  report.add(stale_blurb, cause.place, claim.blurb,
             formatted("{} says that {}, but now {}; write it a new blurb", to_text(claim.blurb),
                       claim.says, joined(numbers, " and ")));
}

// Warns if the claim held in the baseline and now fails. Returns whether it warned.
bool test(const Claim& claim, const Value& baseline, const Value& rules, Report& report) {
  const Value& old_section = baseline[claim.section];
  const Value& section = rules[claim.section];
  const Value& old_subject = old_section[claim.id];
  const Value& subject = section[claim.id];
  // Parsed lazily, since most claims are about untouched entries.
  std::optional<Expression> condition;
  const auto breaks = [&](std::string_view id) {
    if (id == claim.id || (old_subject.shares(subject) && old_section[id].shares(section[id])))
      return false;
    if (!condition)
      condition = parse_condition(claim.condition, {subject.type(), rules.type(), nullptr, true});
    const Evaluation now = evaluate(*condition, {rules, subject, claim.id, section[id]});
    if (now.result != Evaluation::Result::fails) return false;
    const Evaluation was = evaluate(*condition, {baseline, old_subject, claim.id, old_section[id]});
    if (was.result == Evaluation::Result::holds) warn(claim, id, was, now, report);
    return was.result == Evaluation::Result::holds;
  };
  return claim.others.front() == "*" ? std::ranges::any_of(section.entries(), breaks, &Entry::id)
                                     : std::ranges::any_of(claim.others, breaks);
}

}  // namespace

const std::vector<Claim>& all_claims() {
  static const std::vector<Claim> claims = [] {
    const Source source = read_built_in("tessera4x/claims.json");
    std::vector<Claim> read;
    for (const Node& node : source.root.member("claims")->value.items())
      read.push_back(claim_of(node, source.root.member("groups")->value));
    return read;
  }();
  return claims;
}

void warn_of_stale_claims(const Value& baseline, const Value& rules, Report& report) {
  const Path* warned = nullptr;  // A blurb's claims are adjacent, and one warning is enough.
  for (const Claim& claim : all_claims()) {
    if (baseline[claim.section].shares(rules[claim.section]) || (warned && *warned == claim.blurb))
      continue;
    const Value& blurb = value_at(rules, claim.blurb);
    // A mod that only repeats the baseline's blurb has not rewritten it.
    if (blurb && (blurb.origin() == from_baseline || blurb == value_at(baseline, claim.blurb)) &&
        test(claim, baseline, rules, report))
      warned = &claim.blurb;
  }
}

}  // namespace rulepack::compiler::tessera4x
