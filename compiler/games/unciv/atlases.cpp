#include "compiler/games/unciv/atlases.h"

#include "compiler/games/unciv/unciv.h"
#include "compiler/syntax/fixes.h"
#include "compiler/syntax/reader.h"

namespace rulepack::compiler::unciv {
namespace {

constexpr std::string_view repacking = "start the game on a desktop, which packs the images again";

// An atlas has pages, with a blank line between them. A page begins with the name of its picture.
// Each further line without a colon names an image in that picture.
void check_atlas(const Input& mod, const std::string& path, Report& report) {
  const std::string text = mod.files->read(path, json_limit);
  bool is_in_page = false;
  bool has_images = false;
  for (const std::string_view whole : split(text, "\n")) {
    const std::string_view line = trimmed(whole);
    if (contains(line, ":")) continue;
    has_images = has_images || (is_in_page && !line.empty());
    if (!is_in_page && !line.empty() && fault_in_packed_path(line).empty() &&
        !mod.files->exists(join_path(mod.path, line))) {
      report.add(ignored_file, path,
                 formatted("the game skips this atlas, since its picture {} is not beside it; {}",
                           in_quotes(line), repacking));
    }
    is_in_page = !line.empty();
  }
  if (!has_images)
    report.add(game_refuses, path,
               formatted("this atlas has no images; delete it, or {}", repacking));
}

// The files of the atlases that the list names, of those in `present`.
std::set<std::string> listed_atlases(const Input& mod, const std::vector<std::string>& present,
                                     Report& report) {
  const std::string path = join_path(mod.path, "Atlases.json");
  if (mod.files->kind(path) != FileKind::regular) return {};
  const auto file = std::make_shared<const SourceFile>(
      path, with_invalid_utf8_replaced(mod.files->read(path, json_limit)));
  const auto source = read_gdx_json(file, report);
  if (!source || !source->is_complete()) return {};
  const Node& list = source->root;
  if (!list.is_list() && list.form() != Form::empty && !list.is_null()) {
    report.add(game_refuses, start_of(list.place()), {},
               R"(this must be a list of atlases, such as ["game"])");
  } else if (list.items().empty()) {
    report.add(game_warns, path, "this lists no atlas; delete it");
  }
  std::set<std::string> found;
  for (const Node& name : list.items()) {
    if (std::ranges::count(present, name.text()) > 0) {
      found.emplace(name.text());
      continue;
    }
    const std::string nearest = report.speller().nearest(name.text(), present);
    report.add(game_refuses, name.place(), {},
               formatted("there is no atlas {} beside this file{}",
                         in_quotes(formatted("{}.atlas", name.text())),
                         nearest.empty() ? formatted("; {}", repacking) : did_you_mean(nearest)),
               respelling(name.place(), name.text(), nearest));
  }
  return found;
}

}  // namespace

void check_atlases(const Input& mod, Report& report) {
  std::vector<std::string> present;
  for (const FolderItem& item : mod.files->list(mod.path)) {
    if (item.kind == FileKind::regular && item.name.ends_with(".atlas"))
      present.emplace_back(stem_of(item.name));
  }
  const std::set<std::string> listed = listed_atlases(mod, present, report);
  for (const std::string& name : present) {
    // The game loads game.atlas even if no list names it.
    if (name == "game" || listed.contains(name))
      check_atlas(mod, join_path(mod.path, name + ".atlas"), report);
  }
}

}  // namespace rulepack::compiler::unciv
