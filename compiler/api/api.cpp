#include "compiler/api/api.h"

#include <map>

#include "compiler/lsp/protocol.h"
#include "compiler/syntax/formats.h"
#include "compiler/workbench/queries.h"
#include "compiler/workspace/operations.h"
#include "compiler/workspace/results_json.h"

namespace rulepack::compiler {
namespace {

Options options_in(const Json& arguments) {
  Options options;
  for (const auto& option : all_options()) {
    const std::string key(option.key);
    if (key.empty() || !arguments.contains(key)) continue;
    std::visit([&](auto member) { arguments[key].get_to(options.*member); }, option.member);
  }
  return options;
}

// The errors in half-typed text are of no interest to completion and hover.
Json ask_at_cursor(Workspace& workspace, const Options& options, const Json& arguments,
                   Report& report, const char* member,
                   Json (*ask)(const Document&, const Lines&, const Json&)) {
  const std::string path = arguments.at("file");
  const Lines lines(workspace.files().read(path, limit_for(path)));
  Report ignored;
  if (const auto stack = workspace.stack(options, ignored))
    return {{member, ask({*stack, path, lines.text()}, lines, arguments.at("position"))}};
  report.absorb(std::move(ignored));
  return Json::object();
}

Json query_complete(Workspace& workspace, const Options& options, const Json& arguments,
                    Report& report) {
  return ask_at_cursor(workspace, options, arguments, report, "completions", completion_list);
}

Json query_hover(Workspace& workspace, const Options& options, const Json& arguments,
                 Report& report) {
  return ask_at_cursor(workspace, options, arguments, report, "hover", hover_json);
}

Json query_fix(Workspace& workspace, const Options& options, const Json& /*arguments*/,
               Report& report) {
  const auto fixes = fix_mods(workspace, options, report);
  return fixes ? to_json(*fixes) : Json::object();
}

Json members_for(Workspace& workspace, std::string_view name, const Json& arguments, Reply& reply,
                 Report& report) {
  // All but the first three are the workbench's own, and no part of the npm package's interface.
  static const std::map<std::string_view, Query*> queries{
      {"complete", query_complete}, {"hover", query_hover},   {"fix", query_fix},
      {"open", query_open},         {"tables", query_tables}, {"review", query_review},
      {"edit", query_edit},         {"digest", query_digest}, {"form", query_form},
      {"file", query_file},         {"share", query_share},   {"copy", query_copy},
      {"fileName", query_file_name}};
  const Options options = options_in(arguments);
  report = report_for(options);
  if (report.failed()) return Json::object();
  const Operation* operation = find_operation(name);
  if (!operation) {
    Json json = queries.at(name)(workspace, options, arguments, report);
    if (json.contains("bytes"))
      reply.bytes.emplace(json["bytes"].get_binary().begin(), json["bytes"].get_binary().end());
    json.erase("bytes");
    return json;
  }
  auto result = perform(*operation, workspace, options, report);
  if (!result) return Json::object();
  Json json = to_json(*result);
  if (result->pack) reply.bytes = result->pack->bytes();
  if (result->document && operation->document_member.empty()) {
    reply.bytes = std::move(result->document);
  } else if (result->document) {
    append_member(json, std::string(operation->document_member), std::move(*result->document));
  }
  return json;
}

}  // namespace

Reply answer(Workspace& workspace, std::string_view name, std::string_view arguments) {
  Report report;
  Json json = Json::object();
  Reply reply;
  report.attempt([&] {
    try {
      json = members_for(workspace, name, Json::parse(arguments), reply, report);
    } catch (const Json::exception& error) {
      throw Failure(codes::usage, "",
                    formatted("the arguments are not as the types say: {}", error.what()));
    }
  });
  append_member(json, "ok", !report.failed());
  reply.json = with_diagnostics(std::move(json), report.sorted());
  return reply;
}

}  // namespace rulepack::compiler
