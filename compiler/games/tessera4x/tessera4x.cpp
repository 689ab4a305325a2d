#include "compiler/games/tessera4x/tessera4x.h"

#include "compiler/games/tessera4x/blurbs.h"
#include "compiler/games/tessera4x/brief.h"
#include "compiler/games/tessera4x/claims.h"
#include "compiler/games/tessera4x/links.h"
#include "compiler/model/diff.h"
#include "compiler/syntax/reader.h"

namespace rulepack::compiler::tessera4x {
namespace {

// Warns of edits to the wonder of a victory that is off. The wonder's id is the victory's name.
void warn_of_idle_wonders(const Value& baseline, const Value& rules, Report& report) {
  const Value& victories = rules["victories"];
  for (const Field& victory : victories.type().fields) {
    if (victories.fields()[victory.index].is_true()) continue;
    const Path wonder{"wonders", victory.name};
    for (const Change& change : diff(value_at(baseline, wonder), value_at(rules, wonder), wonder)) {
      if (change.cosmetic) continue;
      report.add(
          codes::no_effect, change.after.place(), change.path,
          formatted("{} changes nothing: victories.{} is off, so that wonder can never be built",
                    to_text(change.path), victory.name),
          {.related = {victories.fields()[victory.index].place(), "the victory is off here"}});
    }
  }
}

// Players cannot tell two entries of one name apart, and blurbs cannot follow a rename of either.
void warn_of_shared_names(const Value& baseline, const Value& rules, Report& report) {
  for (const Field& section : rules.type().fields) {
    const Value& entries = rules.fields()[section.index];
    if (entries.kind() != Kind::collection || entries.shares(baseline.fields()[section.index]))
      continue;
    bool is_renamed = false;
    for_each_unshared(baseline[section.name].entries(), entries.entries(),
                      [&](std::string_view, const Value& old, const Value& now) {
                        is_renamed = is_renamed || old["name"] != now["name"];
                      });
    if (!is_renamed) continue;
    std::map<std::string_view, const Entry*> by_name;
    for (const Entry& entry : entries.entries()) {
      const auto [first, is_new] = by_name.emplace(entry.value["name"].text(), &entry);
      if (is_new) continue;
      const Entry* later = &entry;
      const Entry* earlier = first->second;
      if (later->value["name"].origin() < earlier->value["name"].origin())
        std::swap(later, earlier);
      const Value& name = later->value["name"];
      if (name == baseline[section.name][later->id]["name"]) continue;
      const Path path{section.name, later->id, "name"};
      report.add(shared_name, name.place(), path,
                 formatted("{} is {}, and so is the name of {}", to_text(path),
                           in_quotes(name.text()), earlier->id),
                 {.related = {earlier->value["name"].place(), "the other name is here"}});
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
           (contains(start, " ==") || input.kind == InputKind::unknown);
  }

  void read_baseline(const Input& input, Ruleset& ruleset, Arena& arena,
                     Report& report) const override {
    SizeLimit{8, "a brief"}.enforce(input.name, input.bytes.size());
    // Fixes are turned off: a value in the brief includes its comma, which a fix would overwrite.
    if (const SharedFile file = decode_text(input.name, input.bytes, report, false))
      read_brief(file, ruleset, arena, report);
  }
};

class TesseraRules final : public GameRules {
 public:
  Bounds bounds(const Field& field, const Value& table) const override {
    // An aircraft is a unit with a range and no moves.
    if (field.name == "range" && table["moves"]) return {field.bounds.min, longest_ground_range};
    return field.bounds;
  }

  bool derives(const Field& field) const override { return field.name == "blurb"; }

  Value finish(std::span<const Value> merged, Arena& arena) const override {
    return with_blurbs_following(merged, arena);
  }

  void check(const Validation& validation, Report& report) const override {
    const Value& baseline = validation.baseline;
    const Value& rules = validation.rules;
    if (baseline.shares(rules)) return;
    warn_of_idle_wonders(baseline, rules, report);
    // These checks compare values, and after an error a value may not be the one the mod meant.
    if (validation.follows_errors) return;
    warn_of_stale_claims(baseline, rules, report);
    warn_of_wrong_numbers(baseline, rules, report);
    warn_of_shared_names(baseline, rules, report);
  }
};

}  // namespace

const Game& game() {
  static const BriefFormat format;
  static const TesseraRules rules;
  static const PlayLinks links;
  static constexpr std::array own_codes{stale_blurb, shared_name, brief_differs};
  static constexpr std::array<std::pair<std::string_view, std::string_view>, 10> synonyms{
      {{"description", "blurb"},
       {"desc", "blurb"},
       {"text", "blurb"},
       {"title", "name"},
       {"speed", "moves"},
       {"vision", "sight"},
       {"upkeep", "maintenance"},
       {"price", "cost"},
       {"civilizations", "civs"},
       {"cities", "cityNames"}}};
  static const Game instance{
      .id = "tessera4x",
      .format = &format,
      .rules = &rules,
      .links = &links,
      .codes = own_codes,
      .baseline_advice = "the game's mod brief, a ruleset document or a pack",
      .synonyms = synonyms,
      .title_limits = {40, 300},
      .reads_json = true};
  return instance;
}

}  // namespace rulepack::compiler::tessera4x
