#include "compiler/games/tessera4x/claims.h"

#include "compiler/games/tessera4x/tessera4x.h"
#include "compiler/model/canonical.h"
#include "compiler/model/path.h"
#include "compiler/syntax/reader.h"

namespace rulepack::compiler::tessera4x {
namespace {

// A constant, a field, or with +field% the bonus that the field gives.
struct Factor {
  double constant = 0;
  Path field = {};
  bool of_other = false;
  bool is_bonus = false;
};

struct Claim {
  Path blurb;
  std::string says;
  Path subject;
  std::vector<std::string> others;  // Ids in the subject's section. Just "*" means all of them.
  std::array<std::vector<Factor>, 2> sides;
  std::string relation;

  bool is_against_all() const { return others.front() == "*"; }
};

Path path_of(std::string_view text) {
  const auto steps = split(text, ".");
  return {steps.begin(), steps.end()};
}

Factor factor_of(std::string_view word) {
  if (is_digit(word.front())) return {std::stod(std::string(word))};
  const bool is_bonus = word.ends_with('%');
  if (is_bonus) word = word.substr(1, word.size() - 2);
  const bool of_other = word.starts_with("other.");
  return {0, path_of(word.substr(of_other ? 6 : 0)), of_other, is_bonus};
}

Claim claim_of(const Node& node, const Node& groups) {
  const auto text = [&](std::string_view key) {
    return node.member(key) ? node.member(key)->value.text() : "";
  };
  Claim claim{path_of(text("entry")),
              std::string(text("says")),
              path_of(text(node.member("of") ? "of" : "entry")),
              {},
              {},
              {}};
  claim.blurb.emplace_back("blurb");
  if (const Member* group = groups.member(text("others"))) {
    for (const Node& id : group->value.items()) {
      if (id.text() != claim.subject.back()) claim.others.emplace_back(id.text());
    }
  } else {
    for (const std::string_view id : split(text("others"), " ")) claim.others.emplace_back(id);
  }
  if (claim.others.empty()) claim.others.emplace_back();
  for (const std::string_view word : split(text("test"), " ")) {
    if (is_one_of(word, {"<", "<=", "==", ">=", ">"})) {
      claim.relation = word;
    } else if (word != "*") {
      claim.sides[claim.relation.empty() ? 0 : 1].push_back(factor_of(word));
    }
  }
  return claim;
}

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

// A claim about its subject and one other entry.
struct Comparison {
  const Claim& claim;
  const Value& subject;
  const Value& other;

  const Value& operand(const Factor& factor) const {
    return value_at(factor.of_other ? other : subject, factor.field);
  }

  // False also where an entry lacks a field.
  bool holds() const {
    std::array<double, 2> products{1,
                                   1};  // Whole numbers throughout, so that they compare exactly.
    for (const std::size_t side : {0U, 1U}) {
      for (const Factor& factor : claim.sides[side]) {
        if (!factor.field.empty() && !operand(factor)) return false;
        products[side] *= factor.field.empty()
                              ? factor.constant
                              : operand(factor).number() + (factor.is_bonus ? 100 : 0);
        if (factor.is_bonus) products[1 - side] *= 100;
      }
    }
    return contains(claim.relation, products[0] < products[1]   ? "<"
                                    : products[0] > products[1] ? ">"
                                                                : "=");
  }
};

void warn(const Comparison& was, const Comparison& now, std::string_view other_id, Report& report) {
  std::vector<std::string> numbers;
  Provenance cause;  // The number that was changed last.
  for (const auto& side : now.claim.sides) {
    for (const Factor& factor : side) {
      if (factor.field.empty()) continue;
      const Value& value = now.operand(factor);
      const bool changed = value != was.operand(factor);
      if (changed && value.origin() >= cause.origin) cause = value.provenance();
      numbers.push_back(compose("{}.{} is {}{}",
                                factor.of_other ? other_id : now.claim.subject.back(),
                                to_text(factor.field), json_of(value),
                                changed ? compose(" (was {})", json_of(was.operand(factor))) : ""));
    }
  }
  const std::string path = to_text(now.claim.blurb);
  report.add(stale_blurb, cause.place, path,
             compose("{} says that {}, but now {}; write it a new blurb", path, now.claim.says,
                     joined(numbers, " and ")));
}

// Tells whether it warned.
bool test(const Claim& claim, const Value& baseline, const Value& rules, Report& report) {
  const Value& old_section = baseline[claim.subject.front()];
  const Value& section = rules[claim.subject.front()];
  if (old_section.shares(section)) return false;
  const Value& old_subject = old_section[claim.subject.back()];
  const Value& subject = section[claim.subject.back()];
  const auto breaks = [&](std::string_view id, const Value& old_other, const Value& other) {
    if (id == claim.subject.back() || (old_subject.shares(subject) && old_other.shares(other)))
      return false;
    const Comparison was{claim, old_subject, old_other};
    const Comparison now{claim, subject, other};
    if (now.holds() || !was.holds()) return false;
    warn(was, now, id, report);
    return true;
  };
  if (!claim.is_against_all()) {
    return std::ranges::any_of(claim.others, [&](const std::string& id) {
      return breaks(id, old_section[id], section[id]);
    });
  }
  return std::ranges::any_of(section.entries(), [&](const Entry& other) {
    return breaks(other.id, old_section[other.id], other.value);
  });
}

}  // namespace

void warn_of_stale_claims(const Value& baseline, const Value& rules, Report& report) {
  const Path* warned = nullptr;  // A blurb's claims stand together, and one warning is enough.
  for (const Claim& claim : all_claims()) {
    if (baseline[claim.subject.front()].shares(rules[claim.subject.front()]) ||
        (warned && *warned == claim.blurb))
      continue;
    const Value& blurb = value_at(rules, claim.blurb);
    // A mod that only repeats the baseline's blurb has not rewritten it.
    if (blurb && (blurb.origin() == from_baseline || blurb == value_at(baseline, claim.blurb)) &&
        test(claim, baseline, rules, report))
      warned = &claim.blurb;
  }
}

std::vector<std::string> untrue_claims(const Value& rules) {
  std::vector<std::string> untrue;
  for (const Claim& claim : all_claims()) {
    const Value& section = rules[claim.subject.front()];
    const auto holds = [&](const Value& other) {
      return Comparison{claim, section[claim.subject.back()], other}.holds();
    };
    const bool is_true = claim.is_against_all()
                             ? std::ranges::any_of(section.entries(), holds, &Entry::value)
                             : std::ranges::all_of(claim.others, [&](const std::string& id) {
                                 return holds(section[id]);
                               });
    if (!is_true || !value_at(rules, claim.blurb))
      untrue.push_back(compose("{}: {}", to_text(claim.blurb), claim.says));
  }
  return untrue;
}

}  // namespace rulepack::compiler::tessera4x
