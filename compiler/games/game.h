// What a game's attributes cannot say. The defaults here are all that a studio's own game needs.
#pragma once

#include <optional>
#include <span>

#include "compiler/base/report.h"
#include "compiler/model/edit.h"
#include "compiler/model/ruleset.h"

namespace rulepack::compiler {

// Implementations hold no state that changes, so threads share them.
class Game {
 public:
  virtual ~Game() = default;

  // The game's own files. Each reader is asked only for a path that its test has claimed.

  virtual bool is_own_baseline(const std::string& /*path*/) const { return false; }
  // Fills in the rules and files of a ruleset that has its schema.
  virtual void read_baseline(const std::string& /*path*/, Ruleset& /*ruleset*/,
                             Report& /*report*/) const {}
  virtual bool is_own_mod(const std::string& /*path*/) const { return false; }
  // `index` is the mod's place in the stack, from 0.
  virtual Mod read_mod(const std::string& /*path*/, int /*index*/, const Value& /*before*/,
                       Report& /*report*/) const {
    return {};
  }
  // Whether a key that means nothing else is a comment.
  virtual bool is_comment(std::string_view /*key*/) const { return false; }
  // For a game with no built-in baseline: what to give to --baseline.
  virtual std::string_view baseline_advice() const {
    return "a ruleset document in JSON or YAML, or a pack";
  }
  // Whether the baseline is someone else's work, whose warnings would only bury the mods'.
  virtual bool has_foreign_baseline() const { return false; }

  // A link that starts the game with this mod. Throws Failure if the mod does not fit in one.
  virtual std::optional<std::string> play_link(std::string_view /*mod_json*/,
                                               const Hash& /*ruleset*/) const {
    return std::nullopt;
  }

  // Rules across fields.

  // The bounds of a field in one table of the ruleset.
  virtual Bounds bounds(const Field& field, const Value& /*table*/) const { return field.bounds; }
  // Whether `finish` may rewrite the field. Such a text may outgrow its max_length.
  virtual bool derives(const Field& /*field*/) const { return false; }
  // Works out derived values. It gets the baseline and the rules after each mod, none of them
  // finished, and gives the last of them finished.
  virtual Value finish(std::span<const Value> states) const { return states.back(); }
  // Both are finished. After errors in a mod, any value may be absent.
  virtual void check(const Value& /*baseline*/, const Value& /*rules*/, Report& /*report*/) const {}
  // The diagnostics that only this game gives.
  virtual std::span<const Code> codes() const { return {}; }
};

}  // namespace rulepack::compiler
