// A pack read back into values, using only its own schema. Errors throw Failure.
#pragma once

#include <rulepack/rulepack.h>

#include <functional>
#include <optional>

#include "compiler/base/files.h"
#include "compiler/base/report.h"
#include "compiler/model/edit.h"
#include "compiler/model/ruleset.h"

namespace rulepack::compiler {

inline constexpr SizeLimit pack_limit{1024, "a pack or save"};

// Converts an error of the runtime to a Failure.
Failure failure_of(const Error& error, std::string_view file);

Pack adopt_pack(std::string bytes, std::string_view file);
Pack read_pack(const Files& files, const std::string& path);

std::vector<Title> titles_of(const Pack& pack);

class Unpacked {
 public:
  // Checks the structure and recomputes both hashes, so the rules are the ones that the pack names.
  // If the pack's schema equals `likely`, the rules use the types of `likely`.
  Unpacked(Pack pack, std::string file, const std::shared_ptr<const Schema>& likely = nullptr);

  const Pack& pack() const { return pack_; }
  const std::string& file() const { return file_; }
  const Ruleset& ruleset() const { return ruleset_; }
  const Value& rules() const { return ruleset_.rules; }

  // Receives a mod's index, if the pack lists mods, and the rules before and after that mod.
  using Step = std::function<void(std::optional<std::size_t>, const Value&, const Value&)>;
  // Undoes the mods, last first, and returns the baseline after checking its hash.
  Value baseline(const Step& on_step = {}) const;

  // The id of the entry that the mod copied to make `entry`, or "" if it is not a copy.
  std::string_view parent_of(std::size_t mod, const Path& entry) const;

  // Checks what the constructor does not: the history and the patch.
  void verify() const;

 private:
  void require(bool is_valid, std::string_view problem) const;

  Pack pack_;
  std::string file_;
  Ruleset ruleset_;
};

}  // namespace rulepack::compiler
