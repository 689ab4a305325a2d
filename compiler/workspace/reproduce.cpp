// Nothing here runs bounds, blurbs or game code on a patch: a later release may change any of them,
// and the result must keep its hash.
#include "compiler/workspace/reproduce.h"

#include "compiler/games/registry.h"
#include "compiler/model/canonical.h"
#include "compiler/pack/buffer.h"
#include "compiler/pack/built_in.h"
#include "compiler/pack/exact.h"
#include "compiler/pack/stored.h"
#include "compiler/pack/writer.h"
#include "compiler/schema/schema_reader.h"
#include "compiler/syntax/formats.h"
#include "compiler/syntax/mod_limits.h"
#include "compiler/syntax/reader.h"
#include "compiler/workspace/baseline.h"
#include "compiler/workspace/identify.h"
#include "compiler/workspace/save_scan.h"

namespace rulepack::compiler {
namespace {

constexpr FailureContext damaged_patch{codes::bad_stamp, "", "the stamp's patch is damaged"};

class Finder {
 public:
  Finder(const Files& files, const Options& options, Report& report)
      : files_(files), options_(options), report_(report) {}

  Pack find(const Hash& hash) {
    if (auto pack = find_unpatched(hash)) return *pack;
    throw missing(formatted("the ruleset {}", hash.hex()),
                  "; a portable stamp would need only its baseline");
  }

  Pack find(const Stamp& stamp) {
    if (!stamp.baseline) return agreeing(find(stamp.ruleset), stamp);
    if (auto pack = find_unpatched(stamp.ruleset)) return agreeing(*pack, stamp);
    const auto stored = from_store(*stamp.baseline);
    const Ruleset* baseline = stored ? &stored->ruleset() : at_hand(*stamp.baseline);
    if (!baseline) {
      throw missing(formatted("the baseline {} of the ruleset {}", stamp.baseline->hex(),
                              stamp.ruleset.hex()),
                    "; give that version of the game's rules as the baseline");
    }
    return agreeing(patched(*baseline, *stamp.baseline, stamp.patch), stamp);
  }

  Hash complete(std::string_view prefix) {
    std::vector<Hash> matches =
        options_.store.empty() ? std::vector<Hash>() : list_store(files_, options_.store, prefix);
    for (const auto& [hash, ruleset] : baselines()) {
      if (hash.hex().starts_with(prefix) && std::ranges::find(matches, hash) == matches.end())
        matches.push_back(hash);
    }
    if (matches.empty()) throw missing(formatted("a ruleset that begins with {}", prefix), "");
    if (matches.size() == 1) return matches.front();
    throw Failure(codes::not_reproducible, "",
                  formatted("{} begins both {} and {}; give more digits", prefix, matches[0].hex(),
                            matches[1].hex()));
  }

 private:
  std::optional<Pack> find_unpatched(const Hash& hash) {
    if (const auto stored = from_store(hash)) return stored->pack();
    const Ruleset* ruleset = at_hand(hash);
    if (!ruleset) return std::nullopt;
    return pack_of(*ruleset, hash);
  }

  std::optional<Unpacked> from_store(const Hash& hash) {
    return usable_entry(files_, options_.store, hash, report_, &is_store_out_of_reach_);
  }

  // The built-in baselines, and the one that the user gave.
  const std::vector<std::pair<Hash, Ruleset>>& baselines() {
    if (!baselines_.empty()) return baselines_;
    for (const Game* game : built_in_games()) {
      for (int release = 1; release <= built_in_releases(game->id); ++release) {
        Ruleset ruleset = built_in_baseline(game->id, release);
        const Hash hash = hashes_of(game->id, ruleset.rules).ruleset;
        baselines_.emplace_back(hash, std::move(ruleset));
      }
    }
    if (!options_.baseline.empty()) add_given_baseline();
    if (options_.loaded) add(*options_.loaded);
    return baselines_;
  }

  void add(const Baseline& baseline) {
    baselines_.emplace_back(baseline.hashes.ruleset, baseline.finished());
    for (const SharedBaseline& other : baseline.alternatives) add(*other);
  }

  // A pack counts three times: as it is, without its mods, and under today's schema.
  void add_given_baseline() {
    const Input input = open_input(files_, options_.baseline, Expect::baseline);
    const bool is_pack = input.kind == InputKind::pack;
    if (is_pack) {
      const Unpacked given(adopt_pack(input.bytes, input.name), input.name);
      baselines_.emplace_back(given.pack().ruleset_hash(), given.ruleset());
      baselines_.emplace_back(given.pack().baseline_hash(), given.baseline({}));
    }
    Report ignored;
    if (const auto given = read_baseline(
            files_,
            {.game = options_.game, .baseline = options_.baseline, .include = options_.include},
            is_pack ? ignored : report_))
      add(*given);
  }

  const Ruleset* at_hand(const Hash& hash) {
    const auto& all = baselines();
    const auto found = std::ranges::find(all, hash, &std::pair<Hash, Ruleset>::first);
    return found == all.end() ? nullptr : &found->second;
  }

  static Pack patched_with(const Ruleset& baseline, const Hash& baseline_hash,
                           std::string_view patch) {
    const Schema& schema = *baseline.schema;
    const Lineage& lineage = baseline.lineage;
    Arena arena;
    arena.limit_to(memory_limit_for(patch.size() + schema.binary.size()));
    const std::array states{baseline.rules,
                            patch_document(baseline.rules, patch, arena, damaged_patch)};
    // The save's mods may have taken a former id. Their own renames are in no stamp.
    Lineage left = lineage;
    for (const Rename& rename : lineage.renames.all()) {
      if (states.back().find(rename.collection).find(rename.from))
        left.renames.erase(rename.collection, rename.from);
    }
    return write_pack(
        {schema, baseline_hash, states, {}, std::move(left), &baseline.content, &lineage.renames});
  }

  Pack patched(const Ruleset& baseline, const Hash& baseline_hash, std::string_view patch) {
    if (patch.size() > most_mod_values)
      enforce_value_count("the stamp's patch", estimate_values(patch));
    try {
      return patched_with(baseline, baseline_hash, patch);
    } catch (const Failure&) {
      // A mod may have set a field that the schema gained after this baseline was packed.
      Ruleset grown = baseline;
      grown.schema = todays_schema(baseline.schema->game);
      if (!grown.schema) throw;
      Arena arena;
      grown.rules = in_type(*grown.schema->root, baseline.rules, arena, damaged_patch);
      return patched_with(grown, baseline_hash, patch);
    }
  }

  std::shared_ptr<const Schema> todays_schema(std::string_view game) {
    if (is_schema_name(options_.game))
      return read_fbs(files_, options_.game, options_.include, report_);
    return find_built_in(game) ? built_in_schema(game) : nullptr;
  }

  static Pack agreeing(Pack pack, const Stamp& stamp) {
    if (pack.match(stamp) == Match::exact && pack.gameplay_hash() == stamp.gameplay) return pack;
    throw Failure(codes::bad_stamp, "",
                  formatted("the stamp is damaged: it names the ruleset {}, but leads to {}",
                            stamp.ruleset.hex(), pack.stamp()));
  }

  Failure missing(std::string_view what, std::string_view cure) const {
    if (is_store_out_of_reach_)
      return {codes::cannot_read, "",
              formatted("the store {} cannot be read, so {} may well be in it; try again",
                        options_.store, what)};
    std::vector<std::string> places{"the built-in baselines"};
    if (!options_.store.empty())
      places.insert(places.begin(), formatted("the store {}", options_.store));
    if (!options_.baseline.empty()) places.push_back(options_.baseline);
    return {codes::not_reproducible, "",
            formatted("{} is not in {}{}{}", what, joined(places, " or "),
                      options_.store.empty() ? ", and no store was given" : "", cure)};
  }

  const Files& files_;
  const Options& options_;
  Report& report_;
  std::vector<std::pair<Hash, Ruleset>> baselines_;
  bool is_store_out_of_reach_ = false;
};

}  // namespace

Stamp stamp_in(std::string_view save, std::string_view file) {
  const auto stamp = Stamp::find(save);
  if (stamp) return *stamp;
  if (stamp.error().code != ErrorCode::no_stamp) throw failure_of(stamp.error(), file);
  const auto wrapped = Stamp::find(scan_save(save, file).outermost_stamps());
  if (wrapped) return *wrapped;
  if (!has_other_compression(save)) throw failure_of(wrapped.error(), file);
  throw Failure(
      codes::bad_stamp, file,
      "the save is compressed in a way that rulepack cannot undo; unpack it and pipe it in, as in: "
      "zstdcat SAVE | rulepack reproduce - -o PACK");
}

Pack reproduce_stamp(const Files& files, const Options& options, const Stamp& stamp,
                     Report& report) {
  return Finder(files, options, report).find(stamp);
}

std::vector<std::optional<Summary>> reproduce_each(const Files& files, const Options& options,
                                                   std::span<const Stamp> stamps, Report& report) {
  Finder finder(files, options, report);
  std::vector<std::optional<Summary>> found(stamps.size());
  for (std::size_t index = 0; index < stamps.size(); ++index) {
    try {
      found[index] = summary_of(finder.find(stamps[index]));
    } catch (const Failure& failure) {
      if (!failure.is(codes::not_reproducible) && !failure.is(codes::bad_stamp)) throw;
    }
  }
  return found;
}

Pack reproduce_hash(const Files& files, const Options& options, std::string_view digits,
                    Report& report) {
  Finder finder(files, options, report);
  const auto hash = Hash::parse(digits);
  return finder.find(hash ? *hash : finder.complete(digits));
}

}  // namespace rulepack::compiler
