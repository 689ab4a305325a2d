#include "compiler/workspace/baseline.h"

#include "compiler/bind/bind.h"
#include "compiler/bind/sheets.h"
#include "compiler/games/registry.h"
#include "compiler/pack/built_in.h"
#include "compiler/pack/exact.h"
#include "compiler/schema/schema_reader.h"
#include "compiler/syntax/archive.h"
#include "compiler/syntax/reader.h"
#include "compiler/syntax/sheets.h"
#include "compiler/workspace/identify.h"
#include "compiler/workspace/mod_input.h"

namespace rulepack::compiler {
namespace {

Blame of_another_version(std::string_view file) {
  return {codes::wrong_format, file, "this pack is of another version of the game"};
}

class BaselineReader {
 public:
  BaselineReader(const Files& files, const BaselineChoice& choice, Report& report)
      : files_(files), choice_(choice), report_(report) {}

  std::shared_ptr<Baseline> read() {
    if (!choice_.game.empty() && !choose_named_game()) return nullptr;
    if (choice_.path.empty() || (choice_.path == "built-in" && !files_.exists(choice_.path))) {
      take_latest();
    } else {
      take(open_input(files_, choice_.path, Expect::baseline));
    }
    if (report_.error_count() > 0) return nullptr;
    auto baseline = std::make_shared<Baseline>(*game_, std::move(ruleset_), hashes_);
    baseline->phrasebook = read_phrasebook();
    return report_.error_count() > 0 ? nullptr : baseline;
  }

 private:
  std::string find_phrasebook() const {
    if (game_->phrasebook_path.empty() || !files_.is_folder(choice_.path)) return {};
    for (std::string folder = files_.absolute(choice_.path);; folder = folder_of(folder)) {
      std::string path = join_path(folder, game_->phrasebook_path);
      if (files_.kind(path) == FileKind::regular) return path;
      if (folder_of(folder) == folder) return {};
    }
  }

  std::shared_ptr<const Phrasebook> read_phrasebook() {
    const std::string path = choice_.phrasebook.empty() ? find_phrasebook() : choice_.phrasebook;
    if (path.empty()) return nullptr;
    if (game_->phrasebook_path.empty())
      throw Failure(codes::usage, path, "this game has no uniques to check");
    const SharedFile file = decode_text(path, files_.read(path, {8, "a list of uniques"}), report_);
    return file ? game_->rules->read_phrasebook(*file) : nullptr;
  }
  // The first choice stands.
  bool choose(const Game* built_in) {
    if (!built_in || ruleset_.schema) return false;
    game_ = built_in;
    ruleset_.schema = built_in_schema(built_in->id);
    return true;
  }

  bool choose_named_game() {
    if (extension_of(choice_.game) == ".fbs") {
      report_.note_file(choice_.game);
      ruleset_.schema = read_fbs(files_, choice_.game, choice_.include, report_);
      if (ruleset_.schema && ruleset_.schema->is_named_by_file &&
          find_built_in(ruleset_.schema->game)) {
        throw Failure(
            codes::bad_schema, choice_.game,
            R"(its name is a built-in game's; name yours on the root table: (game: "my-game"))");
      }
      return ruleset_.schema != nullptr;
    }
    if (choose(find_built_in(choice_.game))) return true;
    std::vector<std::string> names;
    for (const Game* each : built_in_games()) names.emplace_back(each->id);
    names.emplace_back("a .fbs file");
    throw Failure(
        codes::usage, "",
        compose("the game is {}, but must be {}", in_quotes(choice_.game), joined(names, " or ")));
  }

  void take_latest() {
    choose(built_in_games().front());
    const int latest = built_in_releases(game_->id);
    if (latest == 0) {
      throw Failure(codes::usage, "",
                    compose("the game {} has no built-in baseline; give {} as the baseline",
                            ruleset_.schema->game, game_->baseline_advice));
    }
    ruleset_ = built_in_baseline(game_->id, latest, ruleset_.schema);
  }

  void take(Input input) {
    if (input.kind == InputKind::pack) return take_pack(std::move(input));
    if (input.kind == InputKind::hash) return take_release(input.bytes);
    if (input.kind == InputKind::archive) {
      const auto archive = open_archive(input.name, std::move(input.bytes));
      return take(folder_in(*archive, input.name));
    }
    for (const Game* each : built_in_games()) {
      if (!ruleset_.schema && each->format->is_baseline(input)) choose(each);
    }
    if (game_->format->is_baseline(input))
      return game_->format->read_baseline(input, ruleset_, report_);
    const bool is_own_game = game_ == &studio_game && ruleset_.schema;
    if (input.kind == InputKind::folder && is_own_game)
      return take_parts(read_folder_of_parts(*input.files, input.path, report_), input.name);
    if (is_sheet_name(input.name) && ruleset_.schema)
      return take_parts(read_sheet_parts(input.name, std::move(input.bytes), report_), input.name);
    if (is_sheet_name(input.name))
      throw Failure(codes::usage, input.name,
                    "a sheet does not say its game; give that game's .fbs file as the game");
    if (input.kind == InputKind::folder || input.kind == InputKind::link) {
      throw Failure(codes::usage, input.name,
                    compose("this is not a baseline; give {}", game_->baseline_advice));
    }
    take_document(std::move(input));
  }

  void take_release(std::string_view digits) {
    for (const Game* each : built_in_games()) {
      for (int release = 1; release <= built_in_releases(each->id); ++release) {
        const Hash hash = ruleset_hash(each->id, built_in_baseline(each->id, release).rules);
        if (!hash.hex().starts_with(digits) || (!choose(each) && game_ != each)) continue;
        ruleset_ = built_in_baseline(each->id, release, ruleset_.schema);
        return;
      }
    }
    throw Failure(codes::cannot_read, digits,
                  "there is no such file, and no such built-in baseline");
  }

  // Mods are checked against today's schema, which may have grown since the pack's.
  void take_pack(Input input) {
    const Pack packed = adopt_pack(std::move(input.bytes), input.name);
    choose(find_built_in(packed.game()));
    const Unpacked pack(packed, input.name, ruleset_.schema);
    if (!ruleset_.schema) ruleset_.schema = pack.ruleset().schema;
    if (ruleset_.schema->game != packed.game()) {
      throw Failure(
          codes::wrong_format, input.name,
          compose("this pack is for the game {}, not {}", packed.game(), ruleset_.schema->game));
    }
    std::set<const Field*> lost;
    std::function<void(const Field&, const Trail&)> warn_of_loss;
    // A built-in schema never loses a field, so a pack with a strange one only claims that game.
    if (game_ == &studio_game) {
      warn_of_loss = [&](const Field& field, const Trail& at) {
        if (!lost.insert(&field).second) return;
        report_.add(
            codes::dropped_field, input.name,
            compose("the schema no longer has the field {}, so {} and its like are left out",
                    field.name, at.name()));
      };
    }
    ruleset_.rules =
        in_type(*ruleset_.schema->root, choice_.without_mods ? pack.baseline() : pack.rules(),
                of_another_version(input.name), warn_of_loss);
    if (ruleset_.rules.shares(pack.rules()))
      hashes_ = {packed.ruleset_hash(), packed.gameplay_hash()};
  }

  void take_document(Input input) {
    baseline_limit.enforce(input.name, input.bytes.size());
    auto source = read_source(input.name, std::move(input.bytes), report_);
    if (!source || !source->is_complete()) return;
    choose(find_built_in(game_named_by(*source)));
    choose(built_in_games().front());
    take_parts(read_parts(std::move(*source), input.path.empty() ? nullptr : &files_, report_),
               input.name);
  }

  void take_parts(Parts parts, std::string_view name) {
    parts = with_sheets_as_rows(std::move(parts), *game_, *ruleset_.schema->root, absent_value,
                                report_);
    if (!parts.is_complete) return;
    if (parts.sources.empty())
      throw Failure(codes::cannot_read, name, "this folder has no JSON, YAML, CSV or .xlsx files");
    for (const Source& source : parts.sources) ruleset_.files.push_back(source.file);
    ruleset_.rules = bind_baseline(parts, *game_, *ruleset_.schema, !choice_.game.empty(), report_);
  }

  const Files& files_;
  const BaselineChoice& choice_;
  Report& report_;
  const Game* game_ = &studio_game;
  Ruleset ruleset_;
  std::optional<Hashes> hashes_;
};

}  // namespace

Baseline::Baseline(const Game& its_game, Ruleset ruleset, std::optional<Hashes> known)
    : game(its_game),
      unfinished(std::move(ruleset)),
      rules(game.rules->finish({&unfinished.rules, 1})),
      hashes(known && rules.shares(unfinished.rules) ? *known : hashes_of(schema().game, rules)) {}

Memo Baseline::take_memo() const {
  const std::lock_guard lock(memos_lock_);
  if (memos_.empty()) return {};
  Memo memo = std::move(memos_.back());
  memos_.pop_back();
  return memo;
}

void Baseline::give_back(Memo memo) const {
  const std::lock_guard lock(memos_lock_);
  memos_.push_back(std::move(memo));
}

std::string Baseline::caveat() const {
  if (phrasebook || game.phrasebook_path.empty()) return {};
  return compose("Uniques were not checked; give the game's {} with --uniques",
                 game.phrasebook_path);
}

bool Baseline::has_finding(const Diagnostic& diagnostic) const {
  // What points into a mod is the mod's, even if it only copies a fault of the baseline.
  const std::string& file = diagnostic.location.file;
  if (!file.empty() && std::ranges::count(unfinished.files, file, &SourceFile::name) == 0)
    return false;
  std::call_once(checked_, [&] {
    Report report;
    game.rules->check({rules, rules, false, phrasebook.get(), unfinished.name}, report);
    for (Diagnostic& each : report.sorted())
      findings_.emplace(std::move(each.code), std::move(each.path), std::move(each.message));
  });
  return findings_.contains({diagnostic.code, diagnostic.path, diagnostic.message});
}

SharedBaseline read_baseline(const Files& files, const BaselineChoice& choice, Report& report) {
  Report own;
  std::shared_ptr<Baseline> baseline;
  own.attempt([&] { baseline = BaselineReader(files, choice, own).read(); }, choice.path);
  if (baseline) {
    baseline->warnings = own.sorted();
  } else {
    report.absorb(std::move(own));
  }
  return baseline;
}

bool is_native_baseline(const Input& input) {
  return std::ranges::any_of(built_in_games(),
                             [&](const Game* game) { return game->format->is_baseline(input); });
}

SharedBaseline baseline_of(const Unpacked& pack) {
  // A game's own code counts on today's schema, and a pack may claim any game.
  const Game* built_in = find_built_in(pack.pack().game());
  const auto schema = built_in ? built_in_schema(built_in->id) : pack.ruleset().schema;
  return std::make_shared<Baseline>(
      built_in ? *built_in : studio_game,
      Ruleset{schema, in_type(*schema->root, pack.baseline(), of_another_version(pack.file()))});
}

}  // namespace rulepack::compiler
