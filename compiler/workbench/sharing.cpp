// The page's downloads. Each is read back as a player's rulepack would read it, and comes with a
// sentence for each thing that it does not hold.
//
//   text, zip                 the draft as it is written, without and with its other files
//   json, yaml, xlsx          the whole stack as one mod
//   link, address             the same in a link to the game, or to a page that is yet to be named
//   native                    the same in the game's own format, as a zip
//   pack
#include "compiler/base/memory_files.h"
#include "compiler/content/differences.h"
#include "compiler/export/workbook.h"
#include "compiler/model/canonical.h"
#include "compiler/syntax/archive.h"
#include "compiler/syntax/formats.h"
#include "compiler/syntax/mod_limits.h"
#include "compiler/workbench/draft.h"
#include "compiler/workspace/convert.h"
#include "compiler/workspace/convert_native.h"
#include "runtime/src/base64url.h"

namespace rulepack::compiler {
namespace {

struct Download {
  std::string extension;
  std::string bytes;
};

void gather_files(const Files& files, const std::string& top, const std::string& folder,
                  FilesInMemory& found) {
  for (const FolderItem& item : files.list(join_path(top, folder))) {
    const std::string path = join_path(folder, item.name);
    if (item.is_folder()) gather_files(files, top, path, found);
    if (!item.is_folder()) found[path] = files.read(join_path(top, path), mod_limit);
  }
}

Download own_download(const Files& files, const Draft& draft, std::string_view form) {
  FilesInMemory members;
  gather_files(files, draft.argument(), "", members);
  for (const auto& [path, bytes] : members) {
    if (form == "text" && is_main_name(path) && !contains(path, "/"))
      return {extension_of(path), bytes};
  }
  return {".zip", zip_of({members.begin(), members.end()})};
}

Download joint_download(const Files& files, const Draft& draft, std::string_view form,
                        Report& report) {
  const Stack& stack = draft.stack();
  const Baseline& baseline = draft.baseline();
  const auto converted = [&](ModForm to) { return as_one_mod(stack, to, draft.mod().title); };
  if (form == "json") return {".json", converted(ModForm::json)};
  if (form == "yaml") return {".yaml", converted(ModForm::yaml)};
  if (form == "link" && baseline.game.links)
    return {".txt",
            baseline.game.links->link_to(converted(ModForm::link), stack.stamp().ruleset, "")};
  if (form == "address")
    return {".txt", "https://#mod=" + detail::to_base64url(converted(ModForm::link))};
  if (form == "pack") return {".rulepack", std::string(stack.pack().bytes())};
  if (form == "xlsx") {
    return {".xlsx", workbook_of(stack.rules(), renames_into(stack.rules(), stack.lineage.renames),
                                 baseline.schema(), stack.stamp(), LongValues::left_blank)};
  }
  if (form != "native" || !baseline.game.format->writes_mods())
    throw Failure(codes::usage, "", formatted("this game has no form {}", in_quotes(form)));
  const NativeMod mod = native_mod_of(stack, folder_input(files, ""), report);
  std::map<std::string, std::string> members(mod.rules.begin(), mod.rules.end());
  for (const ModFile& file : mod.assets) members[file.path] = file.bytes();
  return {".zip", zip_of(members)};
}

std::vector<std::string> losses_between(const Stack& stack, const Value& rules,
                                        const Content& content) {
  std::vector<std::string> losses;
  for (const ContentChange& file : diff_files(content, stack.content))
    losses.push_back(formatted("it lacks the file {}", file.name));
  for (const ContentChange& language : diff_languages(content.catalogues, stack.content.catalogues))
    losses.push_back(formatted("it lacks the translations into {}", language.name));
  for (const Change& change : diff(stack.rules(), rules)) {
    const std::string path = to_text(change.path);
    losses.push_back(!change.after ? formatted("it lacks {}", path)
                     : !change.before && value_at(stack.baseline->rules, change.path)
                         ? formatted("it does not remove {}", path)
                         : formatted("it makes {} {}", path, shortened(json_of(change.after), 60)));
  }
  return losses;
}

}  // namespace

Json query_share(Workspace& workspace, const Options& options, const Json& arguments,
                 Report& report) {
  Report of_mods;
  const Draft draft(workspace, options, arguments, of_mods);
  const Stack& stack = draft.stack();
  const bool is_own = is_one_of(options.to, {"text", "zip"});
  if (!is_own && of_mods.error_count() > 0) throw Failure(of_mods.first_error());
  const Download download = is_own ? own_download(workspace.files(), draft, options.to)
                                   : joint_download(workspace.files(), draft, options.to, report);
  Json json = {{"extension", download.extension}, {"bytes", binary(download.bytes)}};

  std::vector<std::string> losses;
  for (const Diagnostic& warning : report.sorted()) losses.push_back(warning.message);
  const std::string name = "download" + download.extension;
  if (options.to == "pack") {
    const Unpacked again(adopt_pack(download.bytes, name), name);
    json["ruleset"] = again.stamp().ruleset.hex();
    losses = losses_between(stack, again.rules(), stack.content);
  } else {
    const FilesInMemory downloaded{{name, download.bytes}};
    const MemoryFiles files(downloaded, &workspace.files());
    Options reading{.inputs = is_own ? options.inputs : std::vector{draft.argument()},
                    .loaded = stack.baseline};
    std::ranges::replace(reading.inputs, draft.argument(), name);
    Report found;
    const std::optional<Stack> again = Workspace(files).stack(reading, found);
    if (!again) throw Failure(found.first_error());
    std::ranges::copy(losses_between(stack, again->rules(), again->content),
                      std::back_inserter(losses));
    // A mod with errors can still be saved as it is written, and those errors are no news.
    if (found.error_count() > 0 && of_mods.error_count() == 0)
      losses.insert(losses.begin(),
                    "it has an error when it is read: " + found.first_error().message);
    if (found.error_count() == 0) json["ruleset"] = again->stamp().ruleset.hex();
  }
  json["losses"] = losses;
  return json;
}

}  // namespace rulepack::compiler
