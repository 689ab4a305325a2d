// What a game's schema cannot say. A studio's own game needs only the defaults here; a built-in one
// fills in the parts that it needs. Nothing here holds state that changes, so threads share it.
#pragma once

#include <functional>
#include <optional>
#include <span>

#include "compiler/base/report.h"
#include "compiler/model/edit.h"
#include "compiler/model/input.h"
#include "compiler/model/ruleset.h"

namespace rulepack::compiler {

// The game's own files. Each reader gets only an input that its test has claimed.
class Format {
 public:
  virtual ~Format() = default;

  virtual bool is_baseline(const Input& /*input*/) const { return false; }
  // Fills in the rules and files of a ruleset that has its schema. `arena` is the ruleset's.
  virtual void read_baseline(const Input& /*input*/, Ruleset& /*ruleset*/, Arena& /*arena*/,
                             Report& /*report*/) const {}

  // A folder that may be a mod of this format is one only if it has no mod file of rulepack's.
  enum class Claim { no, maybe, yes };
  virtual Claim is_mod(const Input& /*input*/) const { return Claim::no; }
  // `before` is the rules after the earlier mods.
  virtual Mod read_mod(const Input& /*input*/, Origin /*origin*/, const Value& /*before*/,
                       Arena& /*arena*/, Report& /*report*/) const {
    return {};
  }

  // The part of the ruleset that a file of such a mod holds, or nothing if it is no file of rules.
  virtual std::optional<Path> part_in(std::string_view /*file*/, const Type& /*root*/) const {
    return std::nullopt;
  }

  virtual bool writes_mods() const { return false; }
  // The files of a mod that makes `after` of `before`, as nearly as the format allows. With
  // `is_foundation`, it is a mod that stands in for the baseline. Throws Failure.
  virtual FilesInMemory write_mod(const Value& /*before*/, const Value& /*after*/,
                                  bool /*is_foundation*/) const {
    return {};
  }
  // Whether the game gives that field of an entry a value of its own where a mod leaves it out.
  virtual bool fills_in(const Type& /*entry*/, const Field& /*field*/) const { return false; }
  // Tells a modder that the game puts that entry in another position than was wanted, or gives ""
  // if no player would notice.
  virtual std::string explain_move(PathView /*entry*/) const { return {}; }

  // The files in and below a folder that the game would read as a mod's rules. These and the next
  // functions give paths within the folder.
  virtual std::vector<std::string> rule_files_in(const Input& /*folder*/,
                                                 const Type& /*root*/) const {
    return {};
  }
  // Whether the game uses that file of a mod, or files in that folder, beside the rules.
  virtual bool is_asset(const Input& /*folder*/, std::string_view /*path*/) const { return false; }
  virtual void check_assets(const Input& /*folder*/, Report& /*report*/) const {}
  // One file with the content of both, if two mods' files at that path can be joined.
  virtual std::optional<std::string> joined_asset(std::string_view /*path*/,
                                                  const std::string& /*earlier*/,
                                                  const std::string& /*later*/) const {
    return std::nullopt;
  }
  // Why players could not install the folder once those files are added to it, or "".
  virtual std::string why_download_would_fail(const Input& /*folder*/,
                                              std::span<const std::string> /*added*/) const {
    return {};
  }
};

// How a copy of the game, as a player has it, holds the rulesets that can be a baseline.
struct Installation {
  // Where the rulesets may lie within the folder or archive that a user names.
  std::span<const std::string_view> folders;
  std::span<const std::string_view>
      rulesets;  // The names of their folders. The first is the usual.
  std::span<const std::string_view> archive_extensions;
  // The version of the game that the ruleset in that folder belongs to, or "".
  std::string (*version_of)(const Input& ruleset);
};

// What an editor may put in place of a part of a text.
struct Offers {
  struct Offer {
    std::string text;
    std::string detail = {};  // A few words on what it is.
    std::string help = {};
  };

  std::string_view part;
  std::vector<Offer> offers = {};
};

// The sentences that a game understands in its rules, such as "Gain a free [Library]". They change
// with each release of the game, so they are read from its own documents at run time.
class Phrasebook {
 public:
  virtual ~Phrasebook() = default;

  // These are for a text in the list at that path, with the cursor at that offset in it. They give
  // nothing if the list is not one of sentences.
  virtual std::optional<Offers> complete(const Value& rules, const Path& list,
                                         std::string_view text, std::size_t cursor) const = 0;
  virtual std::string explain(const Value& rules, const Path& list, std::string_view text,
                              std::size_t cursor) const = 0;

  // Whether the game has retired a part of the sentence `old`, and `now` says the same today.
  virtual bool is_successor(std::string_view old, std::string_view now) const = 0;
  // What could not be read of the game's documents, or "".
  virtual std::string caveat() const = 0;
};

// Addresses that start the game with a mod in them. Both functions throw Failure.
class Links {
 public:
  virtual ~Links() = default;

  // The most characters that a mod may take in a link, as base64url.
  virtual std::size_t limit() const = 0;
  virtual std::size_t length_of(std::string_view mod_json) const = 0;
  virtual std::string mod_in(std::string_view link, std::string_view file) const = 0;
  // The seed is that of the world that the link starts. If it is "", the ruleset's hash gives one.
  virtual std::string link_to(std::string_view mod_json, const Hash& ruleset,
                              std::string_view seed) const = 0;
};

// What the rules are checked on, after the last mod.
struct Validation {
  const Value& baseline;  // This and the rules are finished.
  const Value& rules;
  // Some of what the mods wrote was refused, so any value may be absent or not the one meant.
  bool follows_errors = false;
  const Phrasebook* phrasebook = nullptr;  // One that this game's rules have read.
  std::string_view baseline_name = {};
  std::span<const Mod> mods = {};
};

// Rules across fields.
class GameRules {
 public:
  virtual ~GameRules() = default;

  // The bounds of a field in one table of the ruleset.
  virtual Bounds bounds(const Field& field, const Value& /*table*/) const { return field.bounds; }
  // Whether `finish` may rewrite the field. Such a text may outgrow its max_length.
  virtual bool derives(const Field& /*field*/) const { return false; }
  // Works out derived values. `merged` is the baseline and then the rules after each mod, none of
  // them finished. It gives the last of them finished.
  virtual Value finish(std::span<const Value> merged, Arena& /*arena*/) const {
    return merged.back();
  }
  // Whether the game takes that number to mean that the entry has no such property, as a strength
  // of 0 means that a unit cannot fight.
  virtual bool is_unset(const Field& /*field*/, const Value& /*number*/) const { return false; }
  // For a game with has_foundations: the rules that a foundation starts from. `has_own` tells
  // whether the foundation writes a field of the root.
  virtual Value start_of_foundation(const Value& /*baseline*/,
                                    const std::function<bool(const Field&)>& /*has_own*/,
                                    Arena& /*arena*/) const {
    return {};
  }
  // Whether the mods belong on the installation's ruleset of that name, rather than on the usual
  // one that they have been merged into.
  virtual bool belongs_on(const Validation& /*merged*/, std::string_view /*ruleset*/) const {
    return false;
  }
  virtual void check(const Validation& /*validation*/, Report& /*report*/) const {}
  // The part of a text, around that offset, that may be the id of an entry.
  virtual std::string_view name_at(std::string_view text, std::size_t /*offset*/) const {
    return text;
  }

  // These two are for a game that has a phrasebook_path. The first may read further files near that
  // one, and throws Failure.
  virtual std::shared_ptr<const Phrasebook> read_phrasebook(const Files& /*files*/,
                                                            const SourceFile& /*file*/) const {
    return nullptr;
  }
  // What a result says if no phrasebook was found. The game's version is "" if it is unknown.
  virtual std::string lack_of_phrasebook(std::string_view /*version*/) const { return {}; }
};

inline const Format no_format;
inline const GameRules no_rules;

// The most characters in a mod's header.
struct TitleLimits {
  std::size_t name = 200;  // An author's too.
  std::size_t description = 10'000;
};

struct Game {
  std::string_view id = {};  // Empty for a studio's own game, whose schema has its id.
  const Format* format = &no_format;
  const GameRules* rules = &no_rules;
  const Links* links = nullptr;
  const Installation* installation = nullptr;
  std::span<const Code> codes = {};  // The diagnostics that only this game gives.
  // For a game with no built-in baseline: what to give as one.
  std::string_view baseline_advice = "a ruleset document in JSON or YAML, or a pack";
  // A key that begins so, and means nothing else, is a comment.
  std::string_view comment_prefix = {};
  // Words that people reach for in place of a field's name, each with that name.
  std::span<const std::pair<std::string_view, std::string_view>> synonyms = {};
  TitleLimits title_limits = {};
  // The game loads JSON mods itself, so they must keep to the plain form that it knows.
  bool reads_json = false;
  // Its data may have been written for flatc, which takes more spellings of a number, such as 0x10.
  bool takes_flatc_forms = false;
  // Its data may be in the shapes that language/short_forms.h describes, and may say null or
  // nothing where it has no value.
  bool takes_short_forms = false;
  // The user supplies its schema, which may therefore differ from the schema in an older pack.
  bool has_users_schema = false;
  // The baseline is someone else's work, whose warnings would only bury those of a mod.
  bool has_foreign_baseline = false;
  // A mod may take the place of the baseline.
  bool has_foundations = false;
  // Where its phrasebook lies in a checkout of the game, if it has one.
  std::string_view phrasebook_path = {};

  bool is_comment(std::string_view key) const {
    return !comment_prefix.empty() && key.starts_with(comment_prefix);
  }
};

inline constexpr Game studio_game{
    .takes_flatc_forms = true, .takes_short_forms = true, .has_users_schema = true};

}  // namespace rulepack::compiler
