#include "compiler/games/tessera4x/tessera4x.h"

#include "compiler/base/files.h"
#include "compiler/games/tessera4x/blurbs.h"
#include "compiler/games/tessera4x/brief.h"
#include "compiler/games/tessera4x/claims.h"
#include "compiler/model/diff.h"
#include "runtime/src/base64url.h"

namespace rulepack::compiler::tessera4x {
namespace {

constexpr std::size_t longest_link_mod = 6000;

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
          {.related = victories.fields()[victory.index].place()});
    }
  }
}

class Tessera4X final : public Game {
 public:
  bool is_own_baseline(const std::string& path) const override {
    if (is_one_of(extension_of(path), {".json", ".yaml", ".yml"})) return false;
    std::string start = peek_file(path, 4096);
    std::erase(start, '\0');  // It may be UTF-16.
    return contains(start, "Tessera4X");
  }

  void read_baseline(const std::string& path, Ruleset& ruleset, Report& report) const override {
    read_brief(path, ruleset, report);
  }

  std::string_view baseline_advice() const override {
    return "the game's mod brief, a ruleset document or a pack";
  }

  std::optional<std::string> play_link(std::string_view mod_json,
                                       const Hash& ruleset) const override {
    const std::string encoded = detail::to_base64url(mod_json);
    if (encoded.size() > longest_link_mod) {
      const std::size_t excess = mod_json.size() - longest_link_mod * 3 / 4;
      throw Failure(
          codes::cannot_convert, "",
          compose("the mod takes {} in a link, {} more than the game's limit of {}; cut {} of "
                  "text, or share it as a file",
                  counted(encoded.size(), "character"), encoded.size() - longest_link_mod,
                  counted(longest_link_mod, "character"), counted(excess, "byte")));
    }
    const unsigned long seed = std::stoul(ruleset.hex().substr(0, 8), nullptr, 16);
    return compose("https://tessera4x.com/#world=custom&seed={}&mod={}", seed, encoded);
  }

  Bounds bounds(const Field& field, const Value& table) const override {
    // An aircraft is a unit with a range and no moves.
    if (field.name == "range" && table["moves"]) return {field.bounds.min, longest_ground_range};
    return field.bounds;
  }

  bool derives(const Field& field) const override { return field.name == "blurb"; }

  Value finish(std::span<const Value> states) const override {
    return with_blurbs_following(states);
  }

  void check(const Value& baseline, const Value& rules, Report& report) const override {
    if (baseline.shares(rules)) return;
    warn_of_stale_claims(baseline, rules, report);
    warn_of_idle_wonders(baseline, rules, report);
  }

  std::span<const Code> codes() const override {
    static constexpr std::array all{stale_blurb, brief_differs};
    return all;
  }
};

}  // namespace

const Game& game() {
  static const Tessera4X instance;
  return instance;
}

}  // namespace rulepack::compiler::tessera4x
