// A ruleset together with the mods that made it. A pack has recorded that, and a stack of mods that
// was just compiled still has it at hand, so no pack need be made only to be read.
#pragma once

#include <rulepack/rulepack.h>

#include <functional>
#include <optional>

#include "compiler/model/edit.h"
#include "compiler/model/ruleset.h"

namespace rulepack::compiler {

// Its functions throw Failure if a pack turns out to be damaged.
class History {
 public:
  virtual ~History() = default;

  virtual const Ruleset& ruleset() const = 0;
  const Value& rules() const { return ruleset().rules; }
  virtual std::vector<Title> titles() const = 0;
  virtual Stamp stamp() const = 0;  // It has the baseline's hash, but no patch.
  virtual Pack pack() const = 0;

  // Receives a mod's index, if the mods are known, and the rules before and after that mod.
  using Step = std::function<void(std::optional<std::size_t>, const Value&, const Value&)>;
  // Undoes the mods, last first, and returns the baseline. Its arena also holds each step's rules.
  virtual Ruleset baseline(const Step& on_step) const = 0;
  // The id of the entry that the mod copied to make `entry`, or "" if it is not a copy.
  virtual std::string_view parent_of(std::size_t mod, const Path& entry) const = 0;
  // The merge patch from the baseline to the rules. A pack's own is checked against its history.
  virtual std::string patch() const = 0;
};

}  // namespace rulepack::compiler
