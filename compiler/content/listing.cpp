#include "compiler/content/listing.h"

#include "compiler/content/translations.h"
#include "compiler/syntax/po.h"
#include "compiler/syntax/unread.h"

namespace rulepack::compiler {
namespace {

constexpr std::string_view link_refusal =
    "is a symbolic link, which could lead outside the mod; put a copy in its place";

// Receives a path from the top folder. For a folder, it tells whether to look inside.
using Visit = std::function<bool(const std::string& path, const FolderItem& item)>;

// With `unreadable`, a folder that cannot be listed is noted there and passed over.
void walk(const Files& files, const std::string& top, const Visit& visit,
          std::map<std::string, std::string>* unreadable = nullptr) {
  constexpr std::size_t most_names = 1'000'000;
  constexpr int deepest = 32;
  std::size_t names = 0;
  for (std::vector<std::string> waiting{""}; !waiting.empty();) {
    const std::string folder = std::move(waiting.back());
    waiting.pop_back();
    std::vector<FolderItem> items;
    try {
      items = files.list(folder.empty() ? top : join_path(top, folder));
    } catch (const Failure&) {
      if (!unreadable) throw;
      unreadable->emplace(folder, "cannot be opened");
    }
    for (const FolderItem& item : items) {
      const std::string path = join_path(folder, item.name);
      if (++names > most_names || std::ranges::count(path, '/') > deepest)
        throw Failure(codes::too_large, top,
                      formatted("this folder may hold at most {}, in folders at most {} deep",
                                counted(most_names, "file"), deepest));
      if (!is_tools_folder(item.name) && visit(path, item) && item.is_folder())
        waiting.push_back(path);
    }
  }
}

ModFile file_in(const Input& input, const std::string& folder, const std::string& path,
                std::size_t number, bool is_listed) {
  std::string source = join_path(folder, path);
  const std::uint64_t size = input.files->size(source);
  auto stream = [files = input.files, owner = input.archive, source = std::move(source),
                 size](const ModFile::Take& take) {
    std::uint64_t seen = 0;
    files->stream(source, [&](std::string_view piece) {
      if ((seen += piece.size()) <= size) take(piece);
    });
    if (seen != size)
      throw Failure(codes::cannot_read, source, "it changed while it was being read");
  };
  return {path, size, number, is_listed, std::move(stream)};
}

}  // namespace

SharedPaths list_game_files(const Files& files, const std::string& folder, const Schema& schema) {
  if (!files.is_folder(folder))
    throw Failure(codes::cannot_read, folder, "there is no such folder of assets");
  if (schema.extensions.empty()) return nullptr;
  std::vector<std::string> paths;
  // The folder is the studio's own, so its links are followed.
  walk(files, folder, [&](const std::string& path, const FolderItem& item) {
    if (item.kind == FileKind::regular && schema.extensions.contains(extension_of(path)) &&
        fault_in_packed_path(path).empty())
      paths.push_back(path);
    return true;
  });
  std::ranges::sort(paths);
  return std::make_shared<const std::vector<std::string>>(std::move(paths));
}

std::vector<ModFile> list_assets(const Input& folder, const Format& format, std::size_t number,
                                 Report& report) {
  std::vector<ModFile> assets;
  walk(*folder.files, folder.path, [&](const std::string& path, const FolderItem& item) {
    if (!format.is_asset(folder, path)) return false;
    const std::string_view fault = item.is_link ? link_refusal : fault_in_packed_path(path);
    if (!fault.empty()) {
      report.add(codes::unread_file, with_invalid_utf8_replaced(join_path(folder.path, path)),
                 formatted("this is not copied, since its path {}", fault));
    } else if (item.kind == FileKind::regular) {
      assets.push_back(file_in(folder, folder.path, path, number, true));
    }
    return fault.empty();
  });
  return assets;
}

std::vector<std::string> list_mod_files(const Input& input, const Parts& parts,
                                        const Schema& schema, std::size_t number, Mod& mod,
                                        Report& report) {
  std::map<std::string, bool> offered;  // Each path, and whether the mod lists it.
  for (const auto& [part, listed] : parts.listed) {
    if (mod.skipped_parts.contains(part)) continue;
    for (const std::string& file : listed) {
      const std::string path = path_within(parts.folder, file);
      const std::string_view fault = fault_in_packed_path(path);
      if (fault.empty()) {
        offered.emplace(path, true);
      } else {
        report.add(codes::bad_path, with_invalid_utf8_replaced(file),
                   formatted("the path of this file {}", fault));
      }
    }
  }
  std::vector<std::string> translations;
  const bool has_languages = schema.root->holds_translatable;
  if (mod.has_folder && (has_languages || !schema.extensions.empty())) {
    walk(
        *input.files, parts.folder,
        [&](const std::string& path, const FolderItem& item) {
          const bool is_translation = has_languages && looks_like_po(path);
          if (!item.is_folder() && !is_translation &&
              !schema.extensions.contains(extension_of(path)))
            return false;
          if (item.is_link) {
            mod.unusable_paths.emplace(path, link_refusal);
            if (is_translation || (has_languages && path == language_folder))
              mod.unread.emplace(join_path(parts.folder, path), formatted("it {}", link_refusal));
          } else if (item.kind == FileKind::regular && is_translation) {
            translations.push_back(path);
          } else if (item.kind == FileKind::regular) {
            offered.emplace(path, false);
          }
          return !item.is_link;
        },
        &mod.unusable_paths);
  }
  for (const auto& [path, is_listed] : offered)
    mod.offered_files.push_back(file_in(input, parts.folder, path, number, is_listed));
  return translations;
}

}  // namespace rulepack::compiler
