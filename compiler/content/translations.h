// Reads the gettext files of a baseline or a mod, and holds them against its rules.
#pragma once

#include "compiler/base/files.h"
#include "compiler/base/report.h"
#include "compiler/model/edit.h"
#include "compiler/plugin/game.h"

namespace rulepack::compiler {

inline constexpr std::string_view language_folder = "lang";

// The rules at the point where some translations apply.
struct TranslatedRules {
  const Game& game;
  const Value& rules;
  const Renames& renames;
};

struct Translations {
  std::vector<SharedCatalogue> catalogues;
  SourceFiles files;
  UnreadFiles unread;
};

// `paths` lead from `folder` to gettext files. The catalogues have only the translations that fit,
// with the present names and ids in their contexts. Throws Failure past a limit.
Translations read_translations(const Files& files, const std::string& folder,
                               std::vector<std::string> paths, const TranslatedRules& target,
                               Report& report);

// Brings the contexts up to date, after a later mod or schema has renamed something.
void follow_renames(std::vector<SharedCatalogue>& catalogues, const TranslatedRules& target);

}  // namespace rulepack::compiler
