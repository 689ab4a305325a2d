// The operation that writes mods or a pack as one mod. What it writes is read back first, and must
// give the same ruleset.

#include "compiler/workspace/convert.h"

#include "compiler/content/differences.h"
#include "compiler/export/mod.h"
#include "compiler/export/pot.h"
#include "compiler/export/smallest_edits.h"
#include "compiler/export/yaml.h"
#include "compiler/games/registry.h"
#include "compiler/model/canonical.h"
#include "compiler/model/diff.h"
#include "compiler/syntax/formats.h"
#include "compiler/workspace/convert_native.h"
#include "compiler/workspace/folders.h"
#include "compiler/workspace/operations.h"
#include "compiler/workspace/rulesets.h"

namespace rulepack::compiler {
namespace {

std::string fitted(const std::string& text, std::size_t most) {
  return count_code_points(text) <= most
             ? text
             : std::string(trimmed(first_code_points(text, most - 1))) + "…";
}

Title joint_title(std::span<const Title> titles, const Hash& ruleset, TitleLimits limits) {
  if (titles.empty()) return {"Ruleset " + ruleset.hex().substr(0, 8), "", ""};
  std::string names;
  std::vector<std::string> authors;
  for (const Title& title : titles) {
    names += (names.empty() ? "" : " + ") + title.name;
    if (!title.author.empty() && std::ranges::find(authors, title.author) == authors.end())
      authors.push_back(title.author);
  }
  Title joint = titles.size() == 1 ? titles.front() : Title();
  joint.name = fitted(names, limits.name);
  joint.author = fitted(joined(authors), limits.name);
  return joint;
}

// It tries ways of writing the mod, the most natural first, until one reads back as the same rules.
class Converter {
 public:
  // `merged` is the target without the values that the game derives, or absent if that is unknown.
  Converter(const SharedBaseline& baseline, const Value& target, const Value& merged, ModForm form,
            Faults faults = Faults::refused)
      : baseline_(baseline), target_(target), merged_(merged), form_(form), faults_(faults) {}

  // `mod` has the header, and the edits as its author wrote them if `has_edits`.
  std::string convert(Mod mod, bool has_edits) {
    if (mod.is_foundation && !has_edits) mod.start = start_for_target();
    if (has_edits) {
      if (fits(mod, {.keeps_operations = true}) || fits(mod, {}) ||
          fits(mod, {.with_positions = true}))
        return text_;
    }
    const Game& game = baseline_->game;
    if (form_ == ModForm::yaml || mod.is_foundation) {
      const Value& before = mod.start_or(merged_ ? baseline_->unfinished.rules : baseline_->rules);
      mod.edits = smallest_edits(game, before, merged_ ? merged_ : target_, Grain::patch, arena_);
      if (fits(mod, {.keeps_operations = true})) return text_;
      state_missed_positions(mod.edits);
      if (fits(mod, {.keeps_operations = true})) return text_;
    }
    // A derived value, such as a blurb that follows its numbers, need not be written if it comes
    // out right by itself. So the first trial writes no derived value, and the second adds each one
    // that came out wrong.
    mod.edits = smallest_edits(game, mod.start_or(baseline_->rules), target_, Grain::whole, arena_);
    if (fits(mod, {})) return text_;
    const std::size_t count = mod.edits.size();
    bool with_positions = false;
    for (const Change& miss : misses_) {
      const bool is_derived = is_derived_by_game(game, target_.type(), miss);
      if (is_derived) mod.edits.push_back({miss.path, miss.after});
      with_positions = with_positions || !is_derived;
    }
    if (mod.edits.size() > count) std::ranges::stable_sort(mod.edits, {}, &Edit::path);
    if (fits(mod, {.with_positions = with_positions})) return text_;
    throw Failure(codes::cannot_convert, "",
                  formatted("no single mod can give these rules: {}", reason_));
  }

 private:
  void state_missed_positions(std::vector<Edit>& edits) {
    std::set<Path> misplaced;
    for (const Change& miss : misses_) {
      if (miss.is_position) misplaced.emplace(miss.path.begin(), miss.path.end() - 1);
    }
    for (Edit& edit : edits) {
      if (!misplaced.contains(edit.path)) continue;
      const std::string& name = edit.value.type().position->name;
      edit.value = arena_.with(edit.value, name, edit.value[name].by({.is_written = true}));
    }
  }

  // A foundation need not write a section that it would inherit as it is.
  Value start_for_target() {
    const auto differs = [&](const Field& field) {
      return target_.fields()[field.index] != baseline_->rules.fields()[field.index];
    };
    return baseline_->game.rules->start_of_foundation(baseline_->unfinished.rules, differs, arena_);
  }

  // A foundation inherits some sections unless it writes them, so it must write even an empty one.
  void add_empty_sections(const Value& start, Json& json) {
    const Value inherited = baseline_->game.rules->start_of_foundation(
        baseline_->rules, [](const Field&) { return false; }, arena_);
    for (const Field& field : start.type().fields) {
      if (start.fields()[field.index] != inherited.fields()[field.index] &&
          !json.contains(field.name))
        json[field.name] = Json::object();
    }
  }

  bool fits(const Mod& mod, ModStyle style) {
    const bool is_yaml = form_ == ModForm::yaml;
    style.syntax = is_yaml ? Syntax::yaml : Syntax::json;
    Json json = mod_json(baseline_->game, baseline_->schema(), mod.start_or(baseline_->rules),
                         baseline_->lineage().renames, mod, style);
    if (mod.start) add_empty_sections(mod.start, json);
    text_ = is_yaml ? yaml_text(json) : json_text(json, form_ == ModForm::json);
    Report report;
    const ModInput input =
        open_mod({InputKind::mod, is_yaml ? "mod.yaml" : "mod.json", text_}, {}, report);
    Report found;
    trial_ = compile(baseline_, {&input, 1}, found);
    // The trial has none of the mods' files beside it.
    report.absorb(std::move(found),
                  [](const Diagnostic& each) { return each.code != codes::missing_file.name; });
    misses_ = diff(trial_->rules(), target_);
    if (!misses_.empty()) reason_ = formatted("it would lose {}", to_text(misses_.front().path));
    if (report.error_count() == 0 || faults_ == Faults::carried_over) return misses_.empty();
    reason_ = report.first_error().message;
    return false;
  }

  const SharedBaseline& baseline_;
  const Value& target_;
  const Value& merged_;
  ModForm form_;
  Faults faults_;
  Arena arena_;
  // These four describe the last trial.
  std::string text_;
  std::optional<Stack> trial_;
  std::vector<Change> misses_;
  std::string reason_;
};

// Without `to`, the extension of the output decides.
ModForm form_of(const Options& options) {
  const std::string extension =
      options.to.empty() ? extension_of(options.output) : "." + options.to;
  if (const auto syntax = syntax_of_name("mod" + extension))
    return syntax == Syntax::yaml ? ModForm::yaml : ModForm::json;
  if (extension == ".link") return ModForm::link;
  if (extension == ".pot") return ModForm::pot;
  std::vector<std::string> forms{"json", "yaml", "link", "pot"};
  for (const Game* game : built_in_games()) {
    if (game->format->writes_mods()) forms.emplace_back(game->id);
  }
  throw Failure(codes::usage, "", "convert needs a form to convert to: " + joined(forms, " or "));
}

// The mod's text, or the link that holds it.
std::string in_form(std::string mod, ModForm form, const Baseline& baseline, const Value& rules,
                    const Options& options) {
  if (form != ModForm::link) return mod;
  const std::string& game = baseline.schema().game;
  if (!baseline.game.links)
    throw Failure(codes::usage, "",
                  formatted("the game {} has no links; convert to json or yaml", game));
  return baseline.game.links->link_to(mod, hashes_of(game, rules).ruleset, options.seed) + '\n';
}

// The renames that a mod must state, since the baseline lacks them.
std::vector<Rename> renames_beyond(const Baseline& baseline, const Value& rules,
                                   const Renames& renames) {
  std::vector<Rename> own = renames_into(rules, renames);
  std::erase_if(own, [&](const Rename& each) {
    return baseline.lineage().renames.find(each.collection, each.from) ||
           !baseline.schema().root->field(each.collection);
  });
  return own;
}

void warn_of_omissions(const Stack& stack, Report& report) {
  for (const Mod& mod : stack.mods) {
    for (const std::string& sentence : mod.beyond_rules)
      report.add(codes::not_exact, "", formatted("in {}, {}", in_quotes(mod.title.name), sentence));
    for (const auto& [part, lack] : mod.skipped_parts) {
      report.add(
          codes::not_exact, part,
          formatted(
              "this part is left out, since it depends on an {} that the mods given do not meet",
              directives::only_if.name));
    }
  }
}

void warn_of_content(const Content& content, const Content& of_baseline, Report& report) {
  if (diff_content(of_baseline, content).empty()) return;
  report.add(codes::not_exact, "",
             formatted("only the rules are converted; put the result in a folder with the files "
                       "and translations, and add any {} again",
                       directives::files.name));
}

// The smallest mod that makes the pack's rules of that baseline.
std::string convert_pack(const History& pack, const SharedBaseline& baseline, ModForm form) {
  Mod mod{joint_title(pack.titles(), pack.stamp().ruleset, baseline->game.title_limits)};
  mod.renames = renames_beyond(*baseline, pack.rules(), pack.ruleset().lineage.renames);
  return Converter(baseline, pack.rules(), absent_value, form).convert(std::move(mod), false);
}

// Once the game's files lie in a mod's folder, the folder stands for those files. So a folder that
// is converted into itself must be read by its mod file.
void read_output_by_mod_file(const Files& files, Options& options) {
  for (std::string& input : options.inputs) {
    if (options.output.empty() || !files.is_folder(input) || !files.is_same(input, options.output))
      continue;
    const std::vector<std::string> names = mod_files_in(folder_input(files, input));
    if (names.empty()) {
      throw Failure(codes::usage, input,
                    "this folder is the output, so it cannot be an input too; give the folder with "
                    "the mod.yaml that its rules are made of");
    }
    input = join_path(input, names.front());
  }
}

}  // namespace

std::string as_one_mod(const Stack& stack, ModForm form, const std::optional<Title>& title,
                       Faults faults) {
  const Baseline& baseline = *stack.baseline;
  // The edits of a native mod need not be ones that rulepack's format can spell.
  const bool has_edits = stack.mods.size() == 1 && !stack.mods.front().is_native;
  Mod mod =
      has_edits
          ? stack.mods.front()
          : Mod{joint_title(stack.titles(), baseline.hashes.ruleset, baseline.game.title_limits)};
  if (title) mod.title = *title;
  mod.renames = renames_beyond(baseline, stack.rules(), stack.lineage.renames);
  mod.is_foundation = has_foundation(stack.mods);
  return Converter(stack.baseline, stack.rules(), stack.merged.back(), form, faults)
      .convert(std::move(mod), has_edits);
}

OperationResult perform_convert(Workspace& workspace, const Options& given, Report& report) {
  Options options = given;
  const Game* native = find_built_in(options.to);
  const bool is_native = native && native->format->writes_mods();
  if (is_native) read_output_by_mod_file(workspace.files(), options);
  const ModForm form = is_native ? ModForm::json : form_of(options);
  if (!options.seed.empty() && form != ModForm::link)
    throw Failure(codes::usage, "", "a seed goes only with a link");
  const auto require_native_game = [&](const Baseline& baseline) {
    if (baseline.game.id == options.to) return;
    throw Failure(codes::usage, "",
                  formatted("these rules are for the game {}, so they cannot become a mod for {}",
                            baseline.schema().game, options.to));
  };

  const Input output = folder_input(workspace.files(), options.output);

  std::optional<Input> single;
  if (options.inputs.size() == 1) single = open_any(workspace, options, options.inputs.front());
  if (!single || (single->kind != InputKind::pack && single->kind != InputKind::save &&
                  single->kind != InputKind::hash)) {
    const auto stack = workspace.stack(options, report, std::move(single));
    if (!stack || report.failed()) return {};
    warn_of_omissions(*stack, report);
    if (form == ModForm::pot)
      return {.document =
                  pot_of({stack->rules(), stack->baseline->schema(), stack->baseline->rules})};
    warn_of_content(stack->content, stack->baseline->unfinished.content, report);
    if (!is_native)
      return {.document = in_form(as_one_mod(*stack, form), form, *stack->baseline, stack->rules(),
                                  options)};
    require_native_game(*stack->baseline);
    return {native_mod_of(*stack, output, report)};
  }

  const std::string name = single->argument();
  const auto pack = ruleset_of(workspace, options, std::move(*single), report);
  if (!pack) return {};
  SharedBaseline baseline =
      options.baseline.empty() ? baseline_of(*pack, name) : workspace.baseline(options, {}, report);
  if (!baseline) return {};
  baseline = alternative_or_self(baseline, [&](const Baseline& each) {
    return each.hashes.ruleset == pack->stamp().baseline;
  });
  if (baseline->schema().game != pack->pack().game())
    throw Failure(codes::usage, "", "the baseline is of another game than the pack");
  if (form == ModForm::pot)
    return {.document = pot_of({pack->rules(), baseline->schema(), baseline->rules})};
  warn_of_content(pack->ruleset().content, baseline->unfinished.content, report);
  if (!is_native)
    return {.document = in_form(convert_pack(*pack, baseline, form), form, *baseline, pack->rules(),
                                options)};
  require_native_game(*baseline);
  Arena arena;
  const Value rules =
      in_type(*baseline->schema().root, pack->rules(), arena, of_another_version(name));
  return {native_mod_of(baseline, rules, output, report)};
}

}  // namespace rulepack::compiler
