#include "compiler/driver/inputs.h"

#include "compiler/check/exact.h"
#include "compiler/check/lower.h"
#include "compiler/games/registry.h"
#include "compiler/model/canonical.h"
#include "compiler/pack/unpacked.h"
#include "compiler/read/reader.h"
#include "compiler/schema/schema_reader.h"

namespace rulepack::compiler {
namespace {

// Mods are checked against today's schema, which may have grown since a pack's. A game's own code
// also counts on that schema, and a pack may claim any game.
Value in_schema(const Schema& schema, const Value& rules, std::string_view file) {
  try {
    return read_exact(*schema.root, json_of(rules));
  } catch (const Misfit& misfit) {
    throw Failure(codes::wrong_format, file,
                  compose("this pack is of another version of the game: {}", misfit.what()));
  }
}

class BaselineLoader {
 public:
  BaselineLoader(const BaselineChoice& choice, Report& report)
      : path_(choice.path), report_(report) {
    if (choice.game.empty()) return;
    if (extension_of(choice.game) == ".fbs") {
      report.note_file(choice.game);
      ruleset_.schema = read_fbs(choice.game, report);
      failed_ = !ruleset_.schema;
    } else if (!choose(find_built_in(choice.game))) {
      std::vector<std::string> names;
      for (const BuiltInGame& each : built_in_games()) names.emplace_back(each.id);
      names.emplace_back("a .fbs file");
      throw Failure(
          codes::usage, "",
          compose("--game is {}, but must be {}", in_quotes(choice.game), joined(names, " or ")));
    }
  }

  std::optional<Baseline> load(std::span<const ModInput> mods) {
    const std::size_t errors = report_.error_count();
    if (failed_) return std::nullopt;
    if (path_.empty()) {
      take_built_in(mods);
    } else if (is_pack_file(path_)) {
      take_pack();
    } else if (!take_own_form()) {
      take_document();
    }
    if (report_.error_count() > errors) return std::nullopt;
    const Value finished = game_->finish({&ruleset_.rules, 1});
    return Baseline{game_, ruleset_, finished, ruleset_hash(ruleset_.schema->game, finished)};
  }

 private:
  bool choose(const BuiltInGame* built_in) {
    if (!built_in || ruleset_.schema) return false;
    built_in_ = built_in;
    game_ = &built_in->game;
    ruleset_.schema = built_in->schema();
    return true;
  }

  void take_built_in(std::span<const ModInput> mods) {
    for (const ModInput& mod : mods) {
      if (mod.source) choose(find_built_in(game_named_by(*mod.source)));
      for (const BuiltInGame& each : built_in_games()) {
        if (mod.is_own_form && each.game.is_own_mod(mod.argument)) choose(&each);
      }
    }
    choose(&built_in_games().front());
    if (!built_in_ || built_in_->releases() == 0) {
      throw Failure(codes::usage, "",
                    compose("the game {} has no built-in baseline; give --baseline with {}",
                            ruleset_.schema->game, game_->baseline_advice()));
    }
    ruleset_ = built_in_->baseline(built_in_->releases(), ruleset_.schema);
  }

  void take_pack() {
    const Unpacked pack(read_pack(path_), path_);
    choose(find_built_in(pack.pack().game()));
    if (!ruleset_.schema) ruleset_.schema = pack.ruleset().schema;
    if (ruleset_.schema->game != pack.pack().game()) {
      throw Failure(codes::wrong_format, path_,
                    compose("this pack is for the game {}, not {}", pack.pack().game(),
                            ruleset_.schema->game));
    }
    ruleset_.rules = in_schema(*ruleset_.schema, pack.rules(), path_);
  }

  bool take_own_form() {
    for (const BuiltInGame& each : built_in_games()) {
      if (!ruleset_.schema && each.game.is_own_baseline(path_)) choose(&each);
    }
    if (game_->is_own_baseline(path_)) {
      game_->read_baseline(path_, ruleset_, report_);
      return true;
    }
    if (!is_folder(path_)) return false;
    throw Failure(codes::usage, path_,
                  compose("this folder is not a baseline; give --baseline with {}",
                          game_->baseline_advice()));
  }

  void take_document() {
    const auto source = read_source(path_, SourceFile::baseline, report_);
    if (!source) return;
    choose(find_built_in(game_named_by(*source)));
    choose(&built_in_games().front());
    ruleset_.files = {source->file};
    ruleset_.rules = lower_document(*source, *game_, *ruleset_.schema, report_);
  }

  const std::string& path_;
  Report& report_;
  const BuiltInGame* built_in_ = nullptr;
  const Game* game_ = &plain_game();
  Ruleset ruleset_;
  bool failed_ = false;
};

}  // namespace

std::string mod_file_in(const std::string& folder) {
  std::string found;
  for (const FolderItem& item : list_folder(folder)) {
    if (item.is_folder || !is_one_of(folded(item.name), {"mod.json", "mod.yaml", "mod.yml"}))
      continue;
    if (!found.empty())
      throw Failure(codes::same_name, folder,
                    compose("this folder has both {} and {}; keep one", found, item.name));
    found = item.name;
  }
  return found.empty() ? "" : join_path(folder, found);
}

ModInput open_mod(const std::string& argument, int index, Report& report) {
  ModInput input{argument};
  report.attempt([&] {
    const std::string file =
        !is_link(argument) && is_folder(argument) ? mod_file_in(argument) : argument;
    input.is_own_form = file.empty() && !argument.empty();
    if (!input.is_own_form) input.source = read_source(file, index, report);
  });
  return input;
}

std::vector<ModInput> open_mods(std::span<const std::string> arguments, Report& report) {
  std::vector<ModInput> inputs;
  for (const std::string& argument : arguments)
    inputs.push_back(open_mod(argument, static_cast<int>(inputs.size()), report));
  return inputs;
}

std::optional<Baseline> load_baseline(const BaselineChoice& choice, std::span<const ModInput> mods,
                                      Report& report) {
  return BaselineLoader(choice, report).load(mods);
}

Baseline baseline_of(const Unpacked& pack, std::string_view file) {
  const BuiltInGame* built_in = find_built_in(pack.pack().game());
  const auto schema = built_in ? built_in->schema() : pack.ruleset().schema;
  const Value rules = in_schema(*schema, pack.baseline(), file);
  return {built_in ? &built_in->game : &plain_game(),
          {schema, rules},
          rules,
          ruleset_hash(schema->game, rules)};
}

}  // namespace rulepack::compiler
