// Warns where a mod sets what someone else has also set: an earlier mod, or a game update.
#pragma once

#include <span>

#include "compiler/base/report.h"
#include "compiler/model/edit.h"

namespace rulepack::compiler {

// The earlier mods that a mod should not overrule without a warning. It overrules on purpose those
// that it follows, directly or indirectly.
class Rivals {
 public:
  Rivals(const Mod& mod, std::span<const Mod> earlier);

  // Null if the mod of that origin is no rival.
  const Mod* at(Origin origin) const;

 private:
  std::span<const Mod> earlier_;
  std::set<Origin> followed_;
};

// `before` and `removals` are what the earlier mods left.
void warn_of_conflicts(const Mod& mod, std::span<const Mod> earlier, const Value& before,
                       const Removals& removals, Report& report);

// The two baselines may be of different versions of a schema.
void warn_of_moved_baseline(const Mod& mod, const Value& old_baseline, const Value& baseline,
                            Report& report);

}  // namespace rulepack::compiler
