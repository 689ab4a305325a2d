#include "compiler/workspace/baseline.h"

#include "compiler/bind/bind.h"
#include "compiler/content/listing.h"
#include "compiler/content/translations.h"
#include "compiler/games/registry.h"
#include "compiler/language/documents.h"
#include "compiler/language/part_names.h"
#include "compiler/merge/renaming.h"
#include "compiler/pack/built_in.h"
#include "compiler/pack/exact.h"
#include "compiler/schema/schema_reader.h"
#include "compiler/syntax/formats.h"
#include "compiler/syntax/po.h"
#include "compiler/syntax/reader.h"
#include "compiler/syntax/unread.h"
#include "compiler/validate/derived_values.h"
#include "compiler/validate/schema_rules.h"
#include "compiler/workspace/folders.h"
#include "compiler/workspace/identify.h"
#include "compiler/workspace/installations.h"

namespace rulepack::compiler {
namespace {

class BaselineReader {
 public:
  BaselineReader(const Files& files, const Options& options, FromPack which, Report& report)
      : files_(files), options_(options), which_(which), report_(report) {}

  // The options for a folder that holds a whole game may not lead to another such folder.
  std::shared_ptr<Baseline> read(bool is_within_game = false) {
    if (!options_.game.empty()) {
      ruleset_.schema = read_schema(files_, options_, report_);
      if (!ruleset_.schema) return nullptr;
      game_ = game_named_in(options_);
    }
    const std::string& path = options_.baseline;
    if (path.empty() || (path == "built-in" && !files_.exists(path))) {
      take_latest();
    } else if (Input input = open_input(files_, path, Expect::baseline, options_);
               input.kind == InputKind::game && !is_within_game) {
      Options own = game_in(input).value();
      if (own.phrasebook.empty() && !input.archive) own.phrasebook = options_.phrasebook;
      if (!options_.assets.empty()) own.assets.clear();
      return with_game_files(BaselineReader(*input.files, own, which_, report_).read(true));
    } else if (std::vector<Input> rulesets = rulesets_in(input); !rulesets.empty()) {
      return read_installed(std::move(rulesets));
    } else {
      take(std::move(input));
    }
    return finish();
  }

 private:
  std::shared_ptr<Baseline> read_installed(std::vector<Input> rulesets) {
    std::shared_ptr<Baseline> usual;
    for (Input& ruleset : rulesets) {
      // Only the usual ruleset is ever checked by itself.
      Report of_other;
      BaselineReader reader(files_, options_, which_, usual ? of_other : report_);
      reader.take(std::move(ruleset));
      if (usual) reader.phrasebook_ = usual->phrasebook;
      const std::shared_ptr<Baseline> baseline = reader.finish();
      if (!baseline) {
        report_.absorb(std::move(of_other));
        return nullptr;
      }
      baseline->is_chosen = true;
      if (usual) usual->alternatives.push_back(baseline);
      if (!usual) usual = baseline;
    }
    return usual;
  }

  std::shared_ptr<Baseline> finish() {
    if (report_.error_count() == 0 && !is_trusted_)
      ruleset_.rules = with_derived_values(*ruleset_.schema, ruleset_.rules, absent_value,
                                           from_baseline, *arena_, report_);
    if (report_.error_count() > 0) return nullptr;
    ruleset_.arena = arena_;
    auto baseline = std::make_shared<Baseline>(*game_, ruleset_, hashes_);
    baseline->phrasebook = phrasebook_ ? phrasebook_ : read_phrasebook();
    baseline->is_from_pack = is_from_pack_;
    baseline->is_trusted = is_trusted_;
    if (source_) read_languages(*source_, *baseline);
    return report_.error_count() > 0 ? nullptr : with_game_files(std::move(baseline));
  }

  std::shared_ptr<Baseline> with_game_files(std::shared_ptr<Baseline> baseline) const {
    if (baseline && !options_.assets.empty())
      baseline->unfinished.content.game_files =
          list_game_files(files_, options_.assets, baseline->schema());
    return baseline;
  }

  // The folder lang lies in the baseline's folder, or else beside its file or folder.
  void read_languages(Input folder, Baseline& baseline) const {
    if (!baseline.schema().root->holds_translatable) return;
    const auto has_them = [&] {
      return folder.files->is_folder(join_path(folder.path, language_folder));
    };
    if (!folder.is_folder || !has_them()) folder.path = normal_path(join_path(folder.path, ".."));
    // If the baseline lies in a mod's folder, the translations there are the mod's.
    if (!has_them() || !mod_files_in(folder).empty()) return;
    std::vector<std::string> paths;
    for (const FolderItem& item : folder.files->list(join_path(folder.path, language_folder))) {
      if (item.kind == FileKind::regular && looks_like_po(item.name))
        paths.push_back(join_path(language_folder, item.name));
    }
    Translations read =
        read_translations(*folder.files, folder.path, std::move(paths),
                          {*game_, baseline.rules, baseline.lineage().renames}, report_);
    warn_of_unread(read.unread, report_);
    baseline.unfinished.content.catalogues = std::move(read.catalogues);
    std::ranges::copy(read.files, std::back_inserter(baseline.unfinished.files));
  }

  // The phrasebook of the checkout that the path lies in, or "".
  std::string find_phrasebook(const Files& files, const std::string& path) const {
    for (std::string folder = files.absolute(path);; folder = folder_of(folder)) {
      std::string found = join_path(folder, game_->phrasebook_path);
      if (files.kind(found) == FileKind::regular) return found;
      if (folder_of(folder) == folder) return {};
    }
  }

  std::shared_ptr<const Phrasebook> read_phrasebook(const Files& files, const std::string& path) {
    if (path.empty()) return nullptr;
    const SharedFile file = decode_text(path, files.read(path, {8, "such a list"}), report_);
    return file ? game_->rules->read_phrasebook(files, *file) : nullptr;
  }

  std::shared_ptr<const Phrasebook> read_phrasebook() {
    const std::string& given = options_.phrasebook;
    if (game_->phrasebook_path.empty()) {
      if (!given.empty())
        throw Failure(codes::usage, given, "this game has no use for such a list");
      return nullptr;
    }
    if (!given.empty() && files_.is_folder(given)) {
      const std::string inside = join_path(given, file_name(game_->phrasebook_path));
      return read_phrasebook(
          files_, files_.exists(inside) ? inside : join_path(given, game_->phrasebook_path));
    }
    if (!given.empty()) return read_phrasebook(files_, given);
    if (!source_ || !source_->is_folder) return nullptr;
    if (source_->archive) {
      if (auto inside =
              read_phrasebook(*source_->files, find_phrasebook(*source_->files, source_->path)))
        return inside;
    }
    return read_phrasebook(files_, find_phrasebook(files_, source_->path));
  }

  // Sets the game, unless an earlier clue has set it already. Tells whether it did.
  bool choose(const Game* built_in) {
    if (!built_in || ruleset_.schema) return false;
    game_ = built_in;
    ruleset_.schema = built_in_schema(built_in->id);
    return true;
  }

  void take_latest() {
    choose(built_in_games().front());
    const int latest = built_in_releases(game_->id);
    if (latest == 0) {
      throw Failure(codes::usage, "",
                    formatted("the game {} has no built-in baseline; give {} as the baseline",
                              ruleset_.schema->game, game_->baseline_advice));
    }
    take_built_in(latest);
  }

  void take_built_in(int release) {
    const Ruleset built_in = built_in_baseline(game_->id, release, ruleset_.schema);
    arena_->retain(built_in.arena);
    ruleset_.rules = built_in.rules;
    is_trusted_ = true;
  }

  void take(Input input) {
    if (input.kind == InputKind::pack) return take_pack(std::move(input));
    if (input.kind == InputKind::hash) return take_release(input.bytes);
    if (!input.path.empty())
      source_ = {input.kind,  input.name,      {},           input.path,
                 input.files, input.is_folder, input.archive};
    if (input.native_game) {
      choose(input.native_game);
      if (game_->installation)
        ruleset_.lineage.game_version = game_->installation->version_of(input);
      return game_->format->read_baseline(input, ruleset_, *arena_, report_);
    }
    if (input.is_folder && game_->has_users_schema && ruleset_.schema) {
      const auto is_named_in_schema = [&](const std::string& path) {
        return is_text_by_another_name(path) && is_named_by_path(*ruleset_.schema->root, path);
      };
      return take_parts(read_folder_of_parts(*input.files, input.path, is_named_in_schema, report_),
                        input.name);
    }
    if (is_sheet_name(input.name) && ruleset_.schema)
      return take_parts(read_sheet_parts(input.name, std::move(input.bytes), report_), input.name);
    if (is_sheet_name(input.name))
      throw Failure(codes::usage, input.name,
                    "a sheet does not say its game; give that game's .fbs file as the game");
    if (input.is_folder || input.kind != InputKind::baseline) {
      throw Failure(
          codes::usage, input.name,
          formatted("this is not a baseline; give {}{}", game_->baseline_advice,
                    options_.game.empty()
                        ? ", or if it is your own game's data, give its .fbs file as the game"
                        : ""));
    }
    take_document(std::move(input));
  }

  void take_release(std::string_view digits) {
    for (const Game* each : built_in_games()) {
      for (int release = 1; release <= built_in_releases(each->id); ++release) {
        const Hash hash = hashes_of(each->id, built_in_baseline(each->id, release).rules).ruleset;
        if (!hash.hex().starts_with(digits) || (!choose(each) && game_ != each)) continue;
        return take_built_in(release);
      }
    }
    throw Failure(codes::cannot_read, digits,
                  "there is no such file, and no such built-in baseline");
  }

  // Mods are checked against today's schema, which may have grown since the pack's.
  void take_pack(Input input) {
    is_from_pack_ = true;
    const Pack packed = adopt_pack(std::move(input.bytes), input.name);
    choose(find_built_in(packed.game()));
    const Unpacked pack(packed, input.name, ruleset_.schema);
    if (!ruleset_.schema) ruleset_.schema = pack.ruleset().schema;
    if (ruleset_.schema->game != packed.game()) {
      throw Failure(
          codes::wrong_format, input.name,
          formatted("this pack is for the game {}, not {}", packed.game(), ruleset_.schema->game));
    }
    std::set<const Field*> lost;
    std::function<void(const Field&, const Trail&)> warn_of_loss;
    // A built-in schema never loses a field. A pack with an unknown field is then no real pack of
    // that game, and is refused.
    if (game_->has_users_schema) {
      warn_of_loss = [&](const Field& field, const Trail& at) {
        if (!lost.insert(&field).second) return;
        report_.add(
            codes::dropped_field, input.name,
            formatted("the schema no longer has the field {}, so {} and its like are left out",
                      field.name, at.name()));
      };
    }
    const Ruleset taken = which_ == FromPack::without_mods ? pack.baseline({}) : pack.ruleset();
    arena_->retain(taken.arena);
    ruleset_.rules = in_type(*ruleset_.schema->root, taken.rules, *arena_,
                             of_another_version(input.name), warn_of_loss);
    Lineage& lineage = ruleset_.lineage = taken.lineage;
    lineage.renames = with_collections_renamed(lineage.renames, *ruleset_.schema);
    if (which_ == FromPack::with_mods)
      std::ranges::copy(pack.titles(), std::back_inserter(lineage.baseline_mods));
    ruleset_.content = taken.content;
    ruleset_.content.from_mods = 0;
    if (ruleset_.schema != taken.schema)
      follow_renames(ruleset_.content.catalogues, {*game_, ruleset_.rules, lineage.renames});
    is_trusted_ = ruleset_.rules.shares(pack.rules());
    if (is_trusted_) hashes_ = {packed.ruleset_hash(), packed.gameplay_hash()};
  }

  void take_document(Input input) {
    baseline_limit.enforce(input.name, input.bytes.size());
    auto source = read_source(input.name, std::move(input.bytes), report_);
    if (!source || !source->is_complete()) return;
    choose(find_built_in(game_named_by(source->root)));
    choose(built_in_games().front());
    take_parts(read_parts(std::move(*source), input.path.empty() ? nullptr : &files_, report_),
               input.name);
  }

  void take_parts(Parts parts, std::string_view name) {
    warn_of_unread(parts.unread, report_);
    if (parts.is_complete && parts.sources.empty())
      throw Failure(codes::cannot_read, name,
                    "this folder has no JSON or YAML files, and no spreadsheets");
    for (const Source& source : parts.sources) ruleset_.files.push_back(source.file);
    bind_baseline(std::move(parts), *game_, !options_.game.empty(), ruleset_, *arena_, report_);
  }

  const Files& files_;
  const Options& options_;
  FromPack which_;
  Report& report_;
  const Game* game_ = &studio_game;
  Ruleset ruleset_;
  std::shared_ptr<Arena> arena_ = std::make_shared<Arena>();
  std::optional<Input>
      source_;  // The baseline's file or folder, without its bytes. A pack has none.
  std::shared_ptr<const Phrasebook> phrasebook_;  // If another reader has read it already.
  std::optional<Hashes> hashes_;
  bool is_trusted_ = false;
  bool is_from_pack_ = false;
};

}  // namespace

Baseline::Baseline(const Game& its_game, const Ruleset& ruleset, std::optional<Hashes> known)
    : game(its_game), unfinished(ruleset) {
  const auto arena = arena_on(ruleset);
  unfinished.arena = arena;
  unfinished.rules = with_json_kept(ruleset.rules, *arena);
  rules = game.rules->finish({&unfinished.rules, 1}, *arena);
  hashes = known && rules.shares(unfinished.rules) ? *known : hashes_of(schema().game, rules);
}

std::string Baseline::caveat(Choice choice) const {
  std::string chosen = is_chosen ? "The baseline is the game's " + unfinished.name : "";
  for (const SharedBaseline& other : alternatives) {
    if (choice == Choice::open)
      chosen += formatted(", or {} for a mod that belongs there", other->unfinished.name);
  }
  const std::string unchecked =
      phrasebook ? phrasebook->caveat() : game.rules->lack_of_phrasebook(lineage().game_version);
  return chosen + (chosen.empty() || unchecked.empty() ? "" : "\n") + unchecked;
}

bool Baseline::is_valid() const {
  std::call_once(validated_, [&] {
    Report report;
    if (!is_trusted) check_schema_rules(rules, absent_value, {}, {}, report);
    is_valid_ = report.error_count() == 0;
  });
  return is_valid_;
}

Names Baseline::take_names() const {
  const std::lock_guard lock(names_lock_);
  if (spare_names_.empty()) return {};
  Names names = std::move(spare_names_.back());
  spare_names_.pop_back();
  return names;
}

void Baseline::give_back(Names names) const {
  names.return_to(unfinished.rules);
  const std::lock_guard lock(names_lock_);
  spare_names_.push_back(std::move(names));
}

bool Baseline::has_finding(const Diagnostic& diagnostic) const {
  // A diagnostic that points into a mod's file counts against that mod, even if the mod only
  // repeats a mistake of the baseline.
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

SharedBaseline alternative_or_self(const SharedBaseline& baseline,
                                   const std::function<bool(const Baseline&)>& test) {
  for (const SharedBaseline& other : baseline->alternatives) {
    if (test(*other)) return other;
  }
  return baseline;
}

const Game* game_named_in(const Options& options) {
  if (options.loaded) return &options.loaded->game;
  return is_schema_name(options.game) ? &studio_game : find_built_in(options.game);
}

std::shared_ptr<const Schema> read_schema(const Files& files, const Options& options,
                                          Report& report) {
  if (find_built_in(options.game)) return built_in_schema(options.game);
  if (!is_schema_name(options.game)) {
    std::vector<std::string> names;
    for (const Game* each : built_in_games()) names.emplace_back(each->id);
    names.emplace_back("a .fbs file");
    throw Failure(codes::usage, "",
                  formatted("the game is {}, but must be {}", in_quotes(options.game),
                            joined(names, " or ")));
  }
  report.note_file(options.game);
  auto schema = read_fbs(files, options.game, options.include, report);
  if (schema && schema->is_named_by_file && find_built_in(schema->game)) {
    throw Failure(
        codes::bad_schema, options.game,
        R"(its name is a built-in game's; name yours on the root table: (game: "my-game"))");
  }
  return schema;
}

SharedBaseline read_baseline(const Files& files, const Options& options, Report& report,
                             FromPack which) {
  Report own;
  std::shared_ptr<Baseline> baseline;
  own.attempt([&] { baseline = BaselineReader(files, options, which, own).read(); },
              options.baseline);
  if (baseline) {
    baseline->warnings = std::move(own);
  } else {
    report.absorb(std::move(own));
  }
  return baseline;
}

SharedBaseline baseline_of(const History& pack, std::string_view name) {
  // A game's own code counts on today's schema, and a pack may claim any game.
  const Game* built_in = find_built_in(pack.ruleset().schema->game);
  const auto schema = built_in ? built_in_schema(built_in->id) : pack.ruleset().schema;
  const Ruleset undone = pack.baseline({});
  const auto arena = arena_on(undone);
  auto baseline = std::make_shared<Baseline>(
      built_in ? *built_in : studio_game,
      Ruleset{schema, in_type(*schema->root, undone.rules, *arena, of_another_version(name)), arena,
              undone.lineage, undone.content});
  baseline->is_from_pack = true;
  return baseline;
}

}  // namespace rulepack::compiler
