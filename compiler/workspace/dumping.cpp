// The operation that writes out a whole ruleset.
#include "compiler/bind/bind.h"
#include "compiler/export/mod.h"
#include "compiler/export/pot.h"
#include "compiler/export/workbook.h"
#include "compiler/export/yaml.h"
#include "compiler/games/registry.h"
#include "compiler/model/canonical.h"
#include "compiler/pack/buffer.h"
#include "compiler/pack/built_in.h"
#include "compiler/syntax/formats.h"
#include "compiler/workspace/operations.h"
#include "compiler/workspace/read_back.h"
#include "compiler/workspace/rulesets.h"

namespace rulepack::compiler {
namespace {

// How the rules would differ if the file were given as the baseline.
std::vector<std::string> losses_in(const std::string& file, const std::string& bytes,
                                   const Ruleset& ruleset) {
  constexpr std::size_t most_told = 20;

  const Game* built_in = find_built_in(ruleset.schema->game);
  Report report;
  Parts parts;
  Arena arena;
  Ruleset again{ruleset.schema, {}, nullptr};
  report.attempt([&] {
    parts.sources = read_file(file, bytes, report);
    bind_baseline(parts, built_in ? *built_in : studio_game, true, again, arena, report);
  });
  if (report.error_count() > 0)
    return {"it would be refused as a baseline: " + report.first_error().message};
  std::vector<std::string> losses;
  for (const Change& change : diff(ruleset.rules, again.rules)) {
    if (losses.size() == most_told) break;
    losses.push_back(formatted(
        "{} would {}", to_text(change.path),
        change.after ? "be read back as " + shortened(json_of(change.after), 80) : "be lost"));
  }
  return losses;
}

// A pack's schema has no comments, but that of a built-in game or of the options has.
std::shared_ptr<const Schema> documented_schema(const Workspace& workspace, const Options& options,
                                                const Ruleset& ruleset) {
  if (find_built_in(ruleset.schema->game)) return built_in_schema(ruleset.schema->game);
  std::shared_ptr<const Schema> named;
  Report ignored;
  if (is_schema_name(options.game))
    ignored.attempt([&] { named = read_schema(workspace.files(), options, ignored); });
  return named && named->game == ruleset.schema->game ? named : ruleset.schema;
}

// Unlike the JSON that is hashed, this keeps all that a baseline can say.
Json baseline_document(const Ruleset& ruleset, std::span<const Rename> renames) {
  Json document = {{directives::game.name, ruleset.schema->game}};
  if (const std::string& version = ruleset.lineage.game_version; !version.empty())
    append_member(document, directives::version.name, version);
  add_former_ids(append_member(document, directives::rules.name, to_json(ruleset.rules)),
                 ruleset.rules.type(), renames);
  return document;
}

Ruleset translated(const History& history, const std::string& language, Report& report) {
  Ruleset ruleset = in_language(history, language);
  if (ruleset.rules == history.rules())
    report.add(codes::no_effect, "",
               formatted("no text has a translation for {}", in_quotes(language)));
  return ruleset;
}

// Without `to`, the extension of the output decides. An unknown one, such as .txt, gets JSON.
std::string form_of_dump(const Options& options) {
  const FileFormat* format = format_of(options.output);
  if (options.to.empty() && is_one_of(extension_of(options.output), {".pot", ".po"})) return "pot";
  if (!options.to.empty() || !format) return options.to.empty() ? "json" : options.to;
  return format->syntax == Syntax::yaml ? "yaml" : std::string(format->extension.substr(1));
}

}  // namespace

OperationResult perform_dump(Workspace& workspace, const Options& options, Report& report) {
  const std::string form = form_of_dump(options);
  if (!is_one_of(form, {"json", "yaml", "xlsx", "flatbuffer", "pot", "files"}))
    throw Failure(
        codes::usage, "",
        formatted(
            "a ruleset can be dumped to json, yaml, xlsx, flatbuffer, pot or files, but not to {}",
            in_quotes(form)));
  if (form != "json" && (options.canonical || options.gameplay))
    throw Failure(codes::usage, "", "the options canonical and gameplay go only with JSON");
  if (form == "files" && !options.language.empty())
    throw Failure(codes::usage, "", "the files of a pack are the same in every language");
  const auto history = first_ruleset(workspace, options, report);
  if (!history) return {};
  const Ruleset ruleset = options.language.empty() ? history->ruleset()
                                                   : translated(*history, options.language, report);
  const std::string& game = ruleset.schema->game;
  if (form == "files") return {ruleset.content.files};
  if (form == "pot")
    return {.document = pot_of({history->rules(), *documented_schema(workspace, options, ruleset),
                                absent_value, options.language, ruleset.rules})};
  if (form == "json") {
    std::string json = document_of(
        game, ruleset.rules, {.gameplay_only = options.gameplay, .indented = !options.canonical});
    return {.document = options.canonical ? std::move(json) : printable_json(std::move(json))};
  }
  if (form == "flatbuffer")
    return {.document = std::string(encode_rules(*ruleset.schema, ruleset.rules).bytes())};
  const std::vector<Rename> renames = renames_into(ruleset.rules, ruleset.lineage.renames);
  std::string bytes = form == "xlsx" ? workbook_of(ruleset.rules, renames,
                                                   *documented_schema(workspace, options, ruleset),
                                                   history->stamp())
                                     : yaml_text(baseline_document(ruleset, renames));
  const std::string file = "dump." + form;
  // rulepack would refuse so large a file outright, but other programs may have a use for it.
  if (const SizeLimit limit = limit_for(file); bytes.size() > limit.mebibytes << 20) {
    report.add(
        codes::not_exact, "",
        formatted(
            "the dump is over {} MiB, so rulepack cannot read it back; JSON has a higher limit",
            limit.mebibytes));
  } else {
    require_exact(form == "xlsx" ? "the workbook" : "the YAML", losses_in(file, bytes, ruleset),
                  report);
  }
  return {.document = std::move(bytes)};
}

}  // namespace rulepack::compiler
