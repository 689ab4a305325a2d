#include "compiler/workspace/options.h"

#include <array>

namespace rulepack::compiler {

std::span<const Option<Options>> all_options() {
  static constexpr std::array<Option<Options>, 23> table{{
      {"inputs", "", &Options::inputs},
      {"game", "--game", &Options::game,
       "A built-in game, or your own schema (default: what the baseline or mod says)",
       "NAME|FILE.fbs", AsSetting::game_or_path},
      {"baseline", "--baseline", &Options::baseline,
       "The game's rules: a dump, a pack or the game's own files (default: built in)", "PATH",
       AsSetting::baseline_or_path},
      {"include", "-I", &Options::include, "A folder of .fbs files to include; may be repeated",
       "DIR", AsSetting::path},
      {"uniques", "--uniques", &Options::phrasebook,
       "The game's list of uniques (default: that of the checkout with the baseline)", "FILE",
       AsSetting::path},
      {"assets", "--assets", &Options::assets,
       "The folder of the game's own pictures and sounds (default: as the baseline's pack lists "
       "them)",
       "DIR", AsSetting::path},
      {"allow", "--allow", &Options::allow, "Silence the warning with this code; may be repeated",
       "CODE", AsSetting::word},
      {"strict", "--strict", &Options::strict, "Fail on warnings too"},
      {"looseFilesInclude", "", &Options::loose_files_include},
      {"store", "--store", &Options::store,
       "A folder of packs by hash, or for reading its web address (default: $RULEPACK_STORE)",
       "DIR"},
      {"since", "--since", &Options::since,
       "Compare with an earlier baseline: the mods' fields, and for a pack or a whole game the "
       "schema",
       "PATH"},
      {"against", "--against", &Options::against, "The rules to compare each save's with",
       "PACK|MOD"},
      {"to", "--to", &Options::to,
       "The form to write, as listed above (default: by the extension of -o)", "FORM"},
      {"name", "--name", &Options::name,
       "The game's id, of a-z, 0-9 and - (default: the working folder's name)", "ID"},
      {"seed", "--seed", &Options::seed,
       "For a link, the seed of its world (default: made of the ruleset hash)", "N"},
      {"language", "--language", &Options::language,
       "Show the texts in this language, such as de or pt-BR", "TAG"},
      {"", "-o,--output", &Options::output, "Where to write; - is standard output", "PATH"},
      {"format", "", &Options::format},
      {"canonical", "--canonical", &Options::canonical,
       "Print the exact bytes that are hashed (RFC 8785)"},
      {"gameplay", "--gameplay", &Options::gameplay, "Leave out names and other wording"},
      {"portable", "--portable", &Options::portable,
       "Carry the changes too, so that the stamp needs only the baseline"},
      {"mods", "--mods", &Options::mod_list,
       "Also print the list of mods, to put beside the stamp"},
      {"yaml", "--yaml", &Options::yaml, "Allow the friendly forms of YAML mods"},
  }};
  return table;
}

}  // namespace rulepack::compiler
