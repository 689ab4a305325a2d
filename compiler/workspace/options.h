// What a front asks of the workspace. The command line, the npm package, rulepack.yaml and an
// editor's settings all fill in this one struct, by the one table of options.
#pragma once

#include <rulepack/compiler.h>

#include <memory>
#include <span>
#include <string>
#include <variant>
#include <vector>

namespace rulepack::compiler {

// Empty members take their defaults, and an operation ignores those that it has no use for.
struct Options {
  std::vector<std::string> inputs = {};
  std::string game = {};
  std::string baseline = {};
  std::vector<std::string> include = {};
  std::string phrasebook = {};  // With none, it is sought in the checkout that has the baseline.
  std::string assets = {};
  std::vector<std::string> allow = {};
  bool strict = false;
  // A mod that is a folder may always include and pack what is in it. A loose file may lie among
  // anything.
  bool loose_files_include = false;
  std::string store = {};
  std::string since = {};
  std::string against = {};
  std::string to = {};
  std::string name = {};
  std::string seed = {};
  std::string language = {};
  std::string output = {};  // The core writes nothing, but goes by this file's extension.
  std::string format = {};
  bool canonical = false;
  bool gameplay = false;
  bool portable = false;
  bool mod_list = false;
  bool yaml = false;
  std::shared_ptr<const Baseline> loaded = {};  // If given, it stands for `game` and `baseline`.

  // The command's JSON has the size of a pack. Otherwise a check has no need to encode one.
  bool wants_pack_size() const { return format == "json"; }
};

// How rulepack.yaml and an editor give an option, if they can.
enum class AsSetting : std::uint8_t { never, word, path, game_or_path, baseline_or_path };

// The command has a second table of these, for the options that only a process can have.
template <typename Holder>
struct Option {
  std::string_view key;   // Its name in JSON and in rulepack.yaml.
  std::string_view flag;  // Its names on the command line, with a comma between them.
  std::variant<std::string Holder::*, std::vector<std::string> Holder::*, bool Holder::*> member;
  std::string_view help = {};
  std::string_view value_name = {};
  AsSetting as_setting = AsSetting::never;
};

std::span<const Option<Options>> all_options();

}  // namespace rulepack::compiler
