#include "compiler/games/tessera4x/tessera4x.h"

#include "compiler/games/tessera4x/blurbs.h"
#include "compiler/games/tessera4x/brief.h"
#include "compiler/games/tessera4x/claims.h"
#include "compiler/games/tessera4x/links.h"
#include "compiler/model/diff.h"
#include "compiler/syntax/reader.h"

namespace rulepack::compiler::tessera4x {
namespace {

// A victory's wonder has the victory's name for its id.
void warn_of_idle_wonders(const Value& baseline, const Value& rules, Report& report) {
  const Value& victories = rules["victories"];
  for (const Field& victory : victories.type().fields) {
    if (victories.fields()[victory.index].is_true()) continue;
    const Path wonder{"wonders", victory.name};
    for (const Change& change : diff(value_at(baseline, wonder), value_at(rules, wonder), wonder)) {
      if (change.cosmetic) continue;
      report.add(
          codes::no_effect, change.after.place(), to_text(change.path),
          compose("{} changes nothing: victories.{} is off, so that wonder can never be built",
                  to_text(change.path), victory.name),
          {.related = {victories.fields()[victory.index].place(), "the victory is off here"}});
    }
  }
}

class BriefFormat final : public Format {
 public:
  bool is_baseline(const Input& input) const override {
    if (syntax_of_name(input.name)) return false;
    std::string start = input.bytes.substr(0, 4096);
    std::erase(start, '\0');  // It may be UTF-16.
    // A mod or a save may name the game too, but has none of the brief's headings.
    return contains(start, "Tessera4X") &&
           (contains(start, " ==") || input.kind == InputKind::other);
  }

  void read_baseline(const Input& input, Ruleset& ruleset, Report& report) const override {
    SizeLimit{8, "a brief"}.enforce(input.name, input.bytes.size());
    // A value in the brief runs on to its comma, so a fix could not simply replace it.
    if (const SharedFile file = decode_text(input.name, input.bytes, report, false))
      read_brief(file, ruleset, report);
  }
};

class TesseraRules final : public Rules {
 public:
  Bounds bounds(const Field& field, const Value& table) const override {
    // An aircraft is a unit with a range and no moves.
    if (field.name == "range" && table["moves"]) return {field.bounds.min, longest_ground_range};
    return field.bounds;
  }

  bool derives(const Field& field) const override { return field.name == "blurb"; }

  Value finish(std::span<const Value> merged) const override {
    return with_blurbs_following(merged);
  }

  void check(const Value& baseline, const Value& rules, Report& report) const override {
    if (baseline.shares(rules)) return;
    warn_of_stale_claims(baseline, rules, report);
    warn_of_idle_wonders(baseline, rules, report);
  }
};

}  // namespace

const Game& game() {
  static const BriefFormat format;
  static const TesseraRules rules;
  static const PlayLinks links;
  static constexpr std::array own_codes{stale_blurb, brief_differs};
  static const Game instance{
      .id = "tessera4x",
      .format = &format,
      .rules = &rules,
      .links = &links,
      .codes = own_codes,
      .baseline_advice = "the game's mod brief, a ruleset document or a pack",
      .title_limits = {40, 300},
      .reads_json = true};
  return instance;
}

}  // namespace rulepack::compiler::tessera4x
