#include "compiler/workspace/stack_content.h"

#include "compiler/content/glossary.h"
#include "compiler/content/listing.h"
#include "compiler/content/named_files.h"
#include "compiler/content/translations.h"
#include "compiler/pack/buffer.h"
#include "compiler/pack/languages.h"

namespace rulepack::compiler {
namespace {

TranslatedRules rules_so_far(const Stack& stack) {
  return {stack.baseline->game, stack.rules(), stack.lineage.renames};
}

// A file that looks like rules may be one that the rules name, as a dialogue in JSON is.
void warn_of_unused(const Mod& mod, std::span<const ModFile> packed, Report& report) {
  if (mod.unread.empty() || std::ranges::count(mod.allowed, codes::unread_file.name) > 0) return;
  UnreadFiles unused = mod.unread;
  const std::string_view folder = folder_of(mod.files.front()->name());
  std::erase_if(unused, [&](const auto& each) {
    return std::ranges::binary_search(packed, path_within(folder, each.first), {}, &ModFile::path);
  });
  warn_of_unread(unused, report);
}

}  // namespace

void take_content(const ModInput& input, Stack& stack, Report& report) {
  Mod& mod = stack.mods.back();
  mod.unread = input.parts.unread;
  mod.has_folder = input.has_folder;
  std::optional<Input>& folder =
      stack.whereabouts.emplace_back(Stack::Whereabouts{input.input.argument()}).folder;
  if (input.has_folder || mod.is_native) folder = input.input;
  if (input.has_folder) folder->path = input.parts.folder;
  const auto take = [&] {
    if (const Format& format = *stack.baseline->game.format; folder && format.writes_mods()) {
      format.check_assets(*folder, report);
      std::erase_if(mod.unread, [&](const auto& each) {
        return format.is_asset(*folder, path_within(folder->path, each.first));
      });
    }
    const std::size_t number = stack.lineage.baseline_mods.size() + stack.mods.size() - 1;
    std::vector<std::string> paths =
        list_mod_files(input.input, input.parts, stack.baseline->schema(), number, mod, report);
    if (paths.empty()) return;
    Report found;
    Translations read = read_translations(*input.input.files, input.parts.folder, std::move(paths),
                                          rules_so_far(stack), found);
    for (const SharedFile& file : read.files)
      report.note_file(mod.files.emplace_back(file)->name());
    report.allow_in(read.files, mod.allowed);
    // After an error in the rules, each translation of what is missing there would be stale.
    const bool has_errors = report.error_count() > 0;
    report.absorb(std::move(found), [&](const Diagnostic& each) {
      return !has_errors || each.code != codes::stale_translation.name;
    });
    mod.catalogues = std::move(read.catalogues);
    mod.unread.merge(read.unread);
  };
  if (!report.attempt(take, input.input.name)) mod.is_complete = false;
}

void finish_content(Stack& stack, Report& report) {
  Content& content = stack.content;
  content.game_files = stack.baseline->unfinished.content.game_files;
  content.catalogues = stack.baseline->unfinished.content.catalogues;
  for (const Mod& mod : stack.mods)
    std::ranges::copy(mod.catalogues, std::back_inserter(content.catalogues));
  content.from_mods =
      content.catalogues.size() - stack.baseline->unfinished.content.catalogues.size();
  if (!std::ranges::all_of(stack.mods, [](const Mod& mod) { return mod.renames.empty(); }))
    follow_renames(content.catalogues, rules_so_far(stack));

  // With a part unread, the files that it lists would seem to be missing.
  Report ignored;
  content.files =
      files_to_pack(stack.baseline->unfinished, stack.mods, stack.rules(),
                    std::ranges::all_of(stack.mods, &Mod::is_complete) ? report : ignored);
  for (const Mod& mod : stack.mods) warn_of_unused(mod, content.files, report);

  // A check writes no pack, but must refuse what a build would.
  require_language_count(by_language(content.catalogues).size());
  std::uint64_t size = 0;
  for (const ModFile& file : content.files) require_pack_size(size += file.size);
}

}  // namespace rulepack::compiler
