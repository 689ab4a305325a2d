#include "compiler/workspace/convert_native.h"

#include "compiler/base/memory_files.h"
#include "compiler/content/differences.h"
#include "compiler/content/listing.h"
#include "compiler/model/canonical.h"
#include "compiler/model/diff.h"
#include "compiler/syntax/mod_limits.h"

namespace rulepack::compiler {
namespace {

// The rules to write. Where they can, `before` and `after` lack the derived values, which the game
// works out itself.
struct NativeTarget {
  const Value& before;
  const Value& after;
  const Value& finished;
  std::optional<bool> is_foundation;  // A pack does not tell.
};

// A mod in the game's format, and how it falls short once it is read back.
struct NativeTrial {
  FilesInMemory files;
  std::string error = {};  // Empty if the game would play by the same rules.
  bool has_same_hash = true;
  std::set<std::string> moves = {};  // The changes of order that a player would notice.
};

std::string told(const Value& value) {
  return std::string(first_code_points(json_of(value), 80));
}

std::string inexpressible(const Change& miss) {
  const std::string path = to_text(miss.path);
  if (is_of_list(miss) && !diff_items(miss.before, miss.after).removed.empty())
    return formatted("it cannot remove items from {}; to add some, write {{{}: [...]}}", path,
                     directives::add.name);
  if (is_of_list(miss)) return formatted("it can only add to the end of {}", path);
  return miss.after ? formatted("it cannot make {} {}", path, told(miss.after))
                    : formatted("it cannot remove {}", path);
}

NativeTrial try_native(const SharedBaseline& baseline, const NativeTarget& target,
                       bool is_foundation) {
  NativeTrial trial{baseline->game.format->write_mod(target.before, target.after, is_foundation)};
  FilesInMemory in_folder;
  for (const auto& [path, bytes] : trial.files) in_folder.emplace("mod/" + path, bytes);
  const MemoryFiles files(in_folder);
  Report report;
  const ModInput input = open_mod(files, "mod", {.loaded = baseline}, report);
  const Stack read_back = compile(baseline, {&input, 1}, report);

  const Format& format = *baseline->game.format;
  for (const Change& miss : diff(read_back.rules(), target.finished)) {
    trial.has_same_hash = false;
    const Value& owner = value_at(target.finished, parent_of(miss.path));
    const Field* field = owner ? owner.type().field(miss.path.back().key) : nullptr;
    if (miss.is_position) {
      trial.moves.insert(format.explain_move(parent_of(miss.path)));
    } else if (const bool is_filled_in = field && miss.after == field->default_value &&
                                         format.fills_in(owner.type(), *field);
               !is_filled_in && trial.error.empty()) {
      trial.error = inexpressible(miss);
    }
  }
  trial.moves.erase("");
  if (trial.error.empty() && report.error_count() > 0) trial.error = report.first_error().message;
  return trial;
}

FilesInMemory rule_files_of(const SharedBaseline& baseline, const NativeTarget& target,
                            Report& report) {
  NativeTrial trial = try_native(baseline, target, target.is_foundation.value_or(false));
  if (!target.is_foundation && (!trial.error.empty() || !trial.has_same_hash)) {
    if (NativeTrial whole = try_native(baseline, target, true);
        whole.error.empty() && whole.has_same_hash)
      trial = std::move(whole);
  }
  if (!trial.error.empty()) {
    throw Failure(codes::cannot_convert, "",
                  formatted("the game's format cannot express these rules: {}", trial.error));
  }
  for (const std::string& move : trial.moves) report.add(codes::not_exact, "", move);
  return std::move(trial.files);
}

// Where two mods have a file at one path, the later wins unless the two can be joined.
ModFile one_of_both(const Stack& stack, const ModFile& earlier, ModFile later, Report& report) {
  if (have_same_bytes(earlier, later)) return later;
  if (auto both =
          stack.baseline->game.format->joined_asset(later.path, earlier.bytes(), later.bytes())) {
    later.size = both->size();
    later.stream = [bytes = std::move(*both)](const ModFile::Take& take) { take(bytes); };
  } else {
    report.add(codes::conflict, join_path(stack.whereabouts[later.mod].argument, later.path),
               formatted("in the converted mod, this file replaces the one from {}",
                         in_quotes(stack.mods[earlier.mod].title.name)));
  }
  return later;
}

std::vector<ModFile> assets_of(const Stack& stack, Report& report) {
  std::map<std::string, ModFile> by_path;
  for (std::size_t index = 0; index < stack.mods.size(); ++index) {
    const std::optional<Input>& folder = stack.whereabouts[index].folder;
    if (!folder) continue;
    std::uint64_t size = 0;
    for (ModFile& file : list_assets(*folder, *stack.baseline->game.format, index, report)) {
      mod_limit.enforce(folder->name, size += file.size);
      const auto [slot, is_new] = by_path.try_emplace(file.path, file);
      if (!is_new) slot->second = one_of_both(stack, slot->second, std::move(file), report);
    }
  }
  std::vector<ModFile> assets;
  assets.reserve(by_path.size());
  for (auto& [path, file] : by_path) assets.push_back(std::move(file));
  return assets;
}

NativeMod fitted_to(const Input& output, NativeMod mod, const Baseline& baseline, Report& report) {
  if (output.path.empty()) return mod;
  if (const std::string name(file_name(normal_path(output.path)));
      !name.empty() && mod.rules.begin()->first.starts_with(join_path(name, ""))) {
    throw Failure(codes::usage, output.path,
                  formatted("the output is the mod's top folder, in which {} is made; give the "
                            "folder above this one",
                            name));
  }
  const Format& format = *baseline.game.format;
  mod.old_rules = format.rule_files_in(output, *baseline.schema().root);
  std::vector<std::string> paths;
  for (const auto& [path, text] : mod.rules) paths.push_back(path);
  for (const ModFile& file : mod.assets) paths.push_back(file.path);
  if (std::string doubt = format.why_download_would_fail(output, paths); !doubt.empty())
    report.add(codes::doubtful_input, output.path, std::move(doubt));
  return mod;
}

}  // namespace

NativeMod native_mod_of(const Stack& stack, const Input& output, Report& report) {
  const NativeTarget target{stack.merged.front(), stack.merged.back(), stack.rules(),
                            has_foundation(stack.mods)};
  return fitted_to(output,
                   {.rules = rule_files_of(stack.baseline, target, report),
                    .assets = assets_of(stack, report),
                    .caveat = stack.caveat()},
                   *stack.baseline, report);
}

NativeMod native_mod_of(const SharedBaseline& baseline, const Value& rules, const Input& output,
                        Report& report) {
  return fitted_to(output, {rule_files_of(baseline, {baseline->rules, rules, rules, {}}, report)},
                   *baseline, report);
}

}  // namespace rulepack::compiler
