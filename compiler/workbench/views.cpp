// The queries that show the draft and its rules, and change nothing.
#include "compiler/syntax/reader.h"
#include "compiler/workbench/form.h"
#include "compiler/workbench/tables.h"
#include "compiler/workspace/operations.h"
#include "compiler/workspace/prompt.h"

namespace rulepack::compiler {
namespace {

using ErrorsByPlace = std::map<std::pair<int, int>, const Diagnostic*>;

// A value that was refused is not in the rules, so only the text can tell what was written.
void gather_refused(const Node& node, const ErrorsByPlace& errors, Json& refused) {
  for (const Node& item : node.items()) gather_refused(item, errors, refused);
  for (const Member& member : node.members()) {
    // An alias has the place of its anchor, whose values have been seen already.
    if (member.value.place().offset > member.key.place().offset)
      gather_refused(member.value, errors, refused);
  }
  if (!node.is_word()) return;
  const Location at = node.place().locate();
  if (const auto error = errors.find({at.line, at.column}); error != errors.end())
    refused.push_back({{"path", json_of_path(error->second->steps)}, {"text", node.text()}});
}

Json refused_values(const Source* source, std::span<const Diagnostic> diagnostics) {
  ErrorsByPlace errors;
  for (const Diagnostic& each : diagnostics) {
    if (source && each.severity == Severity::error && each.location.file == source->file->name())
      errors.emplace(std::pair(each.location.line, each.location.column), &each);
  }
  Json refused = Json::array();
  if (!errors.empty()) gather_refused(source->root, errors, refused);
  return refused;
}

// The page asks for the tables again only when this text changes.
std::string basis_of(const Draft& draft) {
  const Baseline& baseline = draft.baseline();
  return draft.before().shares(baseline.rules)
             ? baseline.hashes.ruleset.hex()
             : hashes_of(baseline.schema().game, draft.before()).ruleset.hex();
}

}  // namespace

Json query_review(Workspace& workspace, const Options& options, const Json& arguments,
                  Report& report) {
  const Draft draft(workspace, options, arguments, report);
  const std::vector<Diagnostic> diagnostics = report.sorted();
  Comparison comparison{Match::exact, "", "", diff(draft.before(), draft.after())};
  comparison.match = match_of(comparison.changes);
  comparison.rules = {draft.before(), draft.after()};
  Json order = Json::array();
  for (const Stack::Whereabouts& each : draft.stack().whereabouts) order.push_back(each.argument);
  Json languages = Json::array();
  for (const auto& catalogues : by_language(draft.stack().content.catalogues))
    languages.push_back(catalogues.front()->language);
  const Title& title = draft.mod().title;
  Json json = {
      {"prompt", prompt_text(diagnostics, &draft.baseline())},
      {"title",
       {{"name", title.name}, {"author", title.author}, {"description", title.description}}},
      {"basis", basis_of(draft)},
      {"order", std::move(order)},
      {"languages", std::move(languages)},
      {"refused", refused_values(draft.source(), diagnostics)}};
  append_member(json, "rows", changed_rows_json(draft));
  append_member(json, "digest", digest_json(comparison));
  return json;
}

Json query_tables(Workspace& workspace, const Options& options, const Json& arguments,
                  Report& /*report*/) {
  Report of_mods;
  const Draft draft(workspace, options, arguments, of_mods);
  const Baseline& baseline = draft.baseline();
  Json json = {{"game", baseline.schema().game},
               {"ruleset", baseline.unfinished.name},
               {"linkLimit", baseline.game.links ? baseline.game.links->limit() : 0},
               {"hasOwnFormat", baseline.game.format->writes_mods()},
               {"lacksList", baseline.phrasebook ? "" : file_name(baseline.game.phrasebook_path)}};
  const auto is_general = [](const Field& field) { return field.type->kind != Kind::collection; };
  json["hasGeneral"] = std::ranges::any_of(baseline.schema().root->fields, is_general);
  append_member(json, "tables", tables_json(draft));
  return json;
}

Json query_form(Workspace& workspace, const Options& options, const Json& arguments,
                Report& /*report*/) {
  Report of_mods;
  const Draft draft(workspace, options, arguments, of_mods);
  const Path path = path_in(arguments.at("path"));
  if (!path.empty() && path.size() != 2) throw Failure(codes::usage, "", "a form is of an entry");
  return {{"form", form_json(draft, path)},
          {"mentions", path.empty() ? Json::array() : mentions_json(draft, path)}};
}

Json query_file(Workspace& workspace, const Options& options, const Json& arguments,
                Report& /*report*/) {
  Report of_mods;
  const Draft draft(workspace, options, arguments, of_mods);
  const std::string path = arguments.at("path");
  const std::vector<ModFile>& files = draft.stack().content.files;
  if (const auto found = std::ranges::find(files, path, &ModFile::path); found != files.end())
    return {{"bytes", binary(found->bytes())}};
  if (options.assets.empty() || !draft.stack().content.game_has(path)) return Json::object();
  return {
      {"bytes", binary(workspace.files().read(join_path(options.assets, path), {64, "a file"}))}};
}

Json query_file_name(Workspace& /*workspace*/, const Options& /*options*/, const Json& arguments,
                     Report& /*report*/) {
  const auto& text = arguments.at("text").get_ref<const std::string&>();
  return {{"name", syntax_of("", text) == Syntax::json ? "mod.json" : "mod.yaml"}};
}

Json query_digest(Workspace& workspace, const Options& options, const Json& /*arguments*/,
                  Report& report) {
  const auto result = perform(*find_operation("diff"), workspace, options, report);
  return result ? digest_json(std::get<Comparison>(result->data)) : Json::object();
}

}  // namespace rulepack::compiler
