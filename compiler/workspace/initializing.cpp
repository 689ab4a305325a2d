#include "compiler/base/memory_files.h"
#include "compiler/export/yaml.h"
#include "compiler/games/registry.h"
#include "compiler/infer/inference.h"
#include "compiler/schema/schema_reader.h"
#include "compiler/syntax/formats.h"
#include "compiler/syntax/unread.h"
#include "compiler/workspace/operations.h"
#include "compiler/workspace/project.h"
#include "runtime/src/envelope.h"

namespace rulepack::compiler {
namespace {

std::string game_id(const Files& files, const Options& options) {
  if (options.name.empty()) return game_id_for(file_name(files.absolute(".")));
  if (!detail::is_game_id(options.name) || options.name.size() > 100)
    throw Failure(
        codes::usage, "",
        formatted(R"(the name {} may have only a-z, 0-9 and "-")", in_quotes(options.name)));
  if (find_built_in(options.name) || options.name == "attributes")
    throw Failure(
        codes::usage, "",
        formatted("rulepack has its own use for the name {}; choose another", options.name));
  return options.name;
}

Parts read_data(const Files& files, const std::string& path, Report& report) {
  if (files.is_folder(path))
    return read_folder_of_parts(files, path, is_text_by_another_name, report);
  const SizeLimit limit = syntax_of_name(path) == Syntax::json ? baseline_limit : limit_for(path);
  std::string bytes = files.read(path, limit);
  if (!format_of(path) && !is_text_by_another_name(path)) {
    const std::string advice = format_advice(path, {});
    throw Failure(
        codes::usage, path,
        advice.empty() ? "init takes a folder, or one file of JSON, YAML or sheets" : advice);
  }
  return read_sheet_parts(path, std::move(bytes), report);
}

void count_unread(const Files& files, const std::string& folder, const std::set<std::string>& read,
                  std::map<std::string, std::vector<std::string>>& by_extension) {
  for (const FolderItem& item : files.list(folder)) {
    const std::string path = join_path(folder, item.name);
    if (item.is_folder() && !item.is_link) {
      count_unread(files, path, read, by_extension);
    } else if (!read.contains(normal_path(path))) {
      by_extension[extension_of(path)].push_back(item.name);
    }
  }
}

// Pictures and notes may well lie among the data, but so may rules in XML or Lua.
std::string unread_files_in(const Files& files, const std::string& folder, const Parts& parts) {
  std::set<std::string> read;
  for (const Source& source : parts.sources) read.insert(normal_path(source.file->name()));
  std::map<std::string, std::vector<std::string>> by_extension;
  count_unread(files, folder, read, by_extension);
  std::vector<std::string> kinds;
  for (const auto& [extension, names] : by_extension) {
    const std::string noun = formatted("{} file", extension.empty() ? "other" : extension);
    kinds.push_back(printable(names.size() <= 2 ? joined(names) : counted(names.size(), noun)));
  }
  return kinds.empty()
             ? ""
             : formatted("These are left out, since rulepack does not read them as rules: {}.",
                         joined(kinds, " and "));
}

// The data's files are freed when this returns, so that the build does not hold them a second time.
NewProject infer_project(const Files& files, const std::string& data, const std::string& game,
                         Report& report) {
  Report of_reading;  // The build will give its warnings again.
  const Parts parts = read_data(files, data, of_reading);
  std::optional<infer::Inference> inference;
  if (of_reading.error_count() == 0) inference.emplace(parts, of_reading);
  if (of_reading.error_count() > 0 || inference->contents().empty()) {
    warn_of_unread(parts.unread, of_reading);
    if (of_reading.error_count() == 0)
      of_reading.add(codes::cannot_read, data,
                     "there is no data here in JSON, YAML, CSV or a workbook; a table with tabs "
                     "between its cells must end in .tsv");
    report.absorb(std::move(of_reading));
    return {};
  }

  const std::string schema_file = game + ".fbs";
  NewProject project;
  // A name for one file may catch another file too, which the next round then corrects.
  for (bool has_changed = true; has_changed;) {
    project.files[schema_file] = inference->schema_text(game);
    const auto schema = read_fbs(MemoryFiles(project.files), schema_file, {}, report);
    if (!schema) return {};
    has_changed = inference->correct(*schema);
  }
  // rulepack.yaml is shared with the team, so its path is relative if it can be.
  const std::string baseline =
      files.is_same(data, ".") ? "" : path_within(files.absolute(""), data);
  project.files[std::string(project_file_name)] =
      yaml_text({{"game", schema_file}, {"baseline", baseline.empty() ? "." : baseline}});
  project.fields = inference->contents();
  project.advice = inference->advice();
  if (std::string unread = files.is_folder(data) ? unread_files_in(files, data, parts) : "";
      !unread.empty())
    project.advice.insert(project.advice.begin(), std::move(unread));
  return project;
}

}  // namespace

std::string game_id_for(std::string_view name) {
  std::string id = infer::snake_case(infer::words_in(name)).substr(0, 100);
  std::ranges::replace(id, '_', '-');
  return id.empty() || find_built_in(id) || id == "attributes" ? "my-game" : id;
}

OperationResult perform_init(Workspace& workspace, const Options& options, Report& report) {
  const Files& files = workspace.files();
  const std::string& data = options.inputs.front();
  const std::string game = game_id(files, options);
  for (const std::string& name : {game + ".fbs", std::string(project_file_name)}) {
    if (files.exists(name))
      throw Failure(codes::cannot_write, name, "it exists already, and init never overwrites");
  }
  if (data == "-")
    throw Failure(codes::usage, "", "init needs data that stays where it is, so not -");
  NewProject project = infer_project(files, data, game, report);
  if (report.failed()) return {};

  const MemoryFiles with_schema(project.files, &files);
  Workspace trial(with_schema);
  OperationResult built = perform_build(trial, {.game = game + ".fbs", .baseline = data}, report);
  if (!built.pack) return {};
  project.summary = std::get<Summary>(built.data);
  return {std::move(project)};
}

}  // namespace rulepack::compiler
