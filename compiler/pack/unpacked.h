// A pack read back into values, with nothing but its own schema. Faults throw Failure.
#pragma once

#include <rulepack/rulepack.h>

#include <functional>
#include <optional>

#include "compiler/base/files.h"
#include "compiler/base/report.h"
#include "compiler/model/ruleset.h"

namespace rulepack::compiler {

inline constexpr SizeLimit pack_limit{1024, "a pack or save"};

// The runtime's error as the compiler's.
Failure failure_of(const Error& error, std::string_view file);

Pack adopt_pack(std::string bytes, std::string_view file);
// From a file, or "-".
Pack read_pack(const std::string& path);
bool is_pack_file(const std::string& path);

class Unpacked {
 public:
  // Checks the structure and recomputes both hashes, so the rules are the ones that the pack names.
  Unpacked(Pack pack, std::string file);

  const Pack& pack() const { return pack_; }
  const Ruleset& ruleset() const { return ruleset_; }
  const Value& rules() const { return ruleset_.rules; }

  // Gets the mod, if the pack names one, and the rules before and after it.
  using Step = std::function<void(std::optional<std::size_t>, const Value&, const Value&)>;
  // Undoes the mods, last first, down to the baseline, whose hash it checks.
  Value baseline(const Step& on_step = {}) const;

  // All that is left to check: the history and the patch.
  void verify() const;

 private:
  void require(bool sound, std::string_view problem) const;

  Pack pack_;
  std::string file_;
  Ruleset ruleset_;
};

}  // namespace rulepack::compiler
