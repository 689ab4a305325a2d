// Finds the stamps in a save, however it is wrapped. Errors throw Failure.
#pragma once

#include <rulepack/rulepack.h>

#include "compiler/base/files.h"
#include "compiler/syntax/wrappings.h"

namespace rulepack::compiler {

struct SaveScan {
  struct Found {
    Stamp stamp;
    std::shared_ptr<const Wrapping> wrapping;  // The outermost that it was found in.
  };

  std::vector<Found> stamps;  // One for each ruleset, and of two forms the portable one.
  std::string damaged;        // The start of something that looks like a stamp and is none.
  std::string mod_lists;      // Each different text that begins as a list of mods does.

  // The text for Stamp::find: the outermost stamps and the lists of mods, or else the damaged
  // stamp. Deeper stamps may belong to what the save keeps of earlier turns.
  std::string outermost_stamps() const;
};

SaveScan scan_save(const Files& files, const std::string& path);
SaveScan scan_save(std::string_view bytes, std::string_view file);

}  // namespace rulepack::compiler
