// The operation that writes mods or a pack as one mod. What it writes is read back first, and must
// give the same ruleset.

#include "compiler/content/differences.h"
#include "compiler/export/mod.h"
#include "compiler/export/pot.h"
#include "compiler/export/yaml.h"
#include "compiler/games/registry.h"
#include "compiler/language/permissions.h"
#include "compiler/model/canonical.h"
#include "compiler/model/derived_parts.h"
#include "compiler/model/diff.h"
#include "compiler/syntax/formats.h"
#include "compiler/workspace/convert_native.h"
#include "compiler/workspace/operations.h"
#include "compiler/workspace/rulesets.h"

namespace rulepack::compiler {
namespace {

enum class ModForm { json, yaml, link, pot };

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

// The part of the rules that a mod must write whole to make that change. Inside an entry that mods
// replace whole, it is that entry. For what cannot be added or removed where it stands, it is the
// nearest entry around it that can be replaced.
Path settable_path(Position at, const Change& change) {
  const Path& path = change.path;
  std::size_t replaceable = path.size();
  const auto first = [&](std::size_t count) {
    return Path(path.begin(), path.begin() + static_cast<std::ptrdiff_t>(count));
  };
  for (std::size_t length = 1; length <= path.size(); ++length) {
    const auto inside = at.of_step(path[length - 1]);
    if (!inside) break;
    const bool is_entry = at.type->kind == Kind::collection;
    if (is_entry && at.policy == ModPolicy::replace) return first(length);
    const bool comes_or_goes = length == path.size() && (!change.before || !change.after);
    if (comes_or_goes && !may_add(at) && (is_entry || !inside->type->is_container()))
      return first(replaceable);
    if (is_entry && may_add(at) && inside->type->kind != Kind::collection) replaceable = length;
    at = *inside;
  }
  return path;
}

// Whether the two have the same values in the fields that a mod cannot set.
bool has_same_fixed(const Value& a, const Value& b) {
  return std::ranges::all_of(a.type().fields, [&](const Field& field) {
    return !field.fixed || a.fields()[field.index] == b.find(field.name);
  });
}

// It tries ways of writing the mod, the most natural first, until one reads back as the same rules.
class Converter {
 public:
  Converter(const SharedBaseline& baseline, const Value& target, ModForm form)
      : baseline_(baseline), target_(target), form_(form) {}

  // `mod` has the header, and the edits as its author wrote them if `has_edits`.
  std::string convert(Mod mod, bool has_edits) {
    if (has_edits) {
      if (fits(mod, {.keeps_operations = true}) || fits(mod, {}) ||
          fits(mod, {.with_positions = true}))
        return text_;
    }
    // A derived value, such as a blurb that follows its numbers, need not be written if it comes
    // out right by itself. So the first trial writes no derived value, and the second adds each one
    // that came out wrong.
    mod.edits = smallest_edits();
    if (fits(mod, {})) return text_;
    const std::size_t count = mod.edits.size();
    bool with_positions = false;
    for (const Change& miss : misses_) {
      if (is_derived(miss)) mod.edits.push_back({miss.path, miss.after});
      with_positions = with_positions || !is_derived(miss);
    }
    if (mod.edits.size() > count) std::ranges::stable_sort(mod.edits, {}, &Edit::path);
    if (fits(mod, {.with_positions = with_positions})) return text_;
    throw Failure(codes::cannot_convert, "",
                  formatted("no single mod can give these rules: {}", reason_));
  }

 private:
  bool is_derived(const Change& change) const {
    const auto slot = slot_at(*baseline_->schema().root, change.path);
    return slot && baseline_->game.rules->derives(*slot->field);
  }

  std::vector<Edit> smallest_edits() const {
    std::vector<Edit> edits;
    Names names;
    const Position root = root_of_mod(baseline_->game, baseline_->rules, names);
    std::vector<Path> paths;
    Arena scratch;
    for (const Change& change : diff(without_derived_values(baseline_->rules, scratch),
                                     without_derived_values(target_, scratch))) {
      if (is_derived(change)) continue;
      Path path = settable_path(root, change);
      while (!paths.empty() && is_within(paths.back(), path)) paths.pop_back();
      if (paths.empty() || !is_within(path, paths.back())) paths.push_back(std::move(path));
    }
    for (const Path& path : paths) {
      const Value& value = value_at(target_, path);
      if (!add_as_copy(path, value, edits)) edits.push_back({path, value});
    }
    return edits;
  }

  // A new entry can have a fixed field only as a copy of one that has it.
  bool add_as_copy(const Path& path, const Value& entry, std::vector<Edit>& edits) const {
    if (Arena scratch; entry.kind() != Kind::table || value_at(baseline_->rules, path) ||
                       has_same_fixed(entry, scratch.blank(entry.type())))
      return false;
    const PathView collection = parent_of(path);
    for (const auto& [id, old] : value_at(baseline_->rules, collection).entries()) {
      const Value& edited = value_at(target_, collection).find(id);
      const Value& parent = edited ? edited : old;
      if (!has_same_fixed(entry, parent)) continue;
      edits.push_back({path, {}, EditKind::copy, std::string(id)});
      for (Change& change : diff(parent, entry, path)) {
        if (!slot_at(*baseline_->schema().root, change.path)->field->is_derived())
          edits.push_back({std::move(change.path), change.after});
      }
      return true;
    }
    return false;
  }

  bool fits(const Mod& mod, ModStyle style) {
    const bool is_yaml = form_ == ModForm::yaml;
    style.syntax = is_yaml ? Syntax::yaml : Syntax::json;
    const Json json = mod_json(baseline_->game, baseline_->schema(), baseline_->rules,
                               baseline_->lineage().renames, mod, style);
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
    if (report.error_count() == 0) return misses_.empty();
    reason_ = report.first_error().message;
    return false;
  }

  const SharedBaseline& baseline_;
  const Value& target_;
  ModForm form_;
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

void warn_of_skipped_parts(const Stack& stack, Report& report) {
  for (const Mod& mod : stack.mods) {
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

// One mod keeps its own edits, though relative values and copies become plain. Several mods become
// the smallest mod with their effect.
std::string convert_stack(const Stack& stack, ModForm form) {
  const Baseline& baseline = *stack.baseline;
  // The edits of a native mod need not be ones that rulepack's format can spell.
  const bool has_edits = stack.mods.size() == 1 && !stack.mods.front().is_native;
  Mod mod =
      has_edits
          ? stack.mods.front()
          : Mod{joint_title(stack.titles(), baseline.hashes.ruleset, baseline.game.title_limits)};
  mod.renames = renames_beyond(baseline, stack.rules(), stack.lineage.renames);
  return Converter(stack.baseline, stack.rules(), form).convert(std::move(mod), has_edits);
}

// The smallest mod that makes the pack's rules of that baseline.
std::string convert_pack(const History& pack, const SharedBaseline& baseline, ModForm form) {
  Mod mod{joint_title(pack.titles(), pack.stamp().ruleset, baseline->game.title_limits)};
  mod.renames = renames_beyond(*baseline, pack.rules(), pack.ruleset().lineage.renames);
  return Converter(baseline, pack.rules(), form).convert(std::move(mod), false);
}

}  // namespace

OperationResult perform_convert(Workspace& workspace, const Options& options, Report& report) {
  const Game* native = find_built_in(options.to);
  const bool is_native = native && native->format->writes_mods();
  const ModForm form = is_native ? ModForm::json : form_of(options);
  if (!options.seed.empty() && form != ModForm::link)
    throw Failure(codes::usage, "", "a seed goes only with a link");
  const auto require_native_game = [&](const Baseline& baseline) {
    if (baseline.game.id == options.to) return;
    throw Failure(codes::usage, "",
                  formatted("these rules are for the game {}, so they cannot become a mod for {}",
                            baseline.schema().game, options.to));
  };

  std::optional<Input> single;
  if (options.inputs.size() == 1) single = open_any(workspace, options, options.inputs.front());
  if (!single || (single->kind != InputKind::pack && single->kind != InputKind::save &&
                  single->kind != InputKind::hash)) {
    const auto stack = workspace.stack(options, report, std::move(single));
    if (!stack || report.failed()) return {};
    warn_of_skipped_parts(*stack, report);
    if (form == ModForm::pot)
      return {.document =
                  pot_of({stack->rules(), stack->baseline->schema(), stack->baseline->rules})};
    warn_of_content(stack->content, stack->baseline->unfinished.content, report);
    if (!is_native)
      return {.document = in_form(convert_stack(*stack, form), form, *stack->baseline,
                                  stack->rules(), options)};
    require_native_game(*stack->baseline);
    const NativeTarget target{stack->baseline->unfinished.rules, stack->merged.back(),
                              stack->rules(),
                              std::ranges::any_of(stack->mods, &Mod::is_foundation)};
    return {convert_to_native(stack->baseline, target, report)};
  }

  const std::string name = single->argument();
  const auto pack = ruleset_of(workspace, options, std::move(*single), report);
  if (!pack) return {};
  const SharedBaseline baseline =
      options.baseline.empty() ? baseline_of(*pack, name) : workspace.baseline(options, {}, report);
  if (!baseline) return {};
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
  return {convert_to_native(baseline, {baseline->rules, rules, rules, std::nullopt}, report)};
}

}  // namespace rulepack::compiler
