#include "compiler/lsp/language_server.h"

#include "compiler/syntax/formats.h"
#include "compiler/syntax/reader.h"
#include "compiler/workspace/project.h"

namespace rulepack::compiler {
namespace {

// The protocol's codes.
constexpr int parse_error = -32700;
constexpr int invalid_request = -32600;
constexpr int method_not_found = -32601;
constexpr int invalid_params = -32602;

Json refusal(const Json& id, int code, const std::string& message) {
  return {{"id", id}, {"error", {{"code", code}, {"message", message}}}};
}

// Copying and printing JSON recurse, so a message that nests without end is not read.
Json parsed_message(std::string_view text) {
  return Json::parse(
      text, [](int depth, Json::parse_event_t, Json&) { return depth <= max_depth; }, false);
}

bool is_before(const Json& a, const Json& b) {
  const auto key = [](const Json& at) {
    return std::pair<int, int>(at.at("line"), at.at("character"));
  };
  return key(a) < key(b);
}

bool is_made_of(const Stack& stack, const std::string& path) {
  return has_file(stack.baseline->unfinished.files, path) ||
         std::ranges::any_of(stack.mods, [&](const Mod& mod) { return has_file(mod.files, path); });
}

}  // namespace

std::vector<std::string> LanguageServer::handle(std::string_view message) {
  const Json json = parsed_message(message);
  const Json id = json.contains("id") ? json["id"] : Json();
  if (!json.is_object()) send(refusal(id, parse_error, "this is no JSON object"));
  // Anything else is the client's answer to a request of ours, which needs no action.
  if (json.contains("method")) {
    try {
      const std::string method = json["method"];
      const Json params = json.value("params", Json());
      if (id.is_null()) {
        handle_notification(method, params);
      } else if (is_shut_down_) {
        send(refusal(id, invalid_request, "the server has been shut down"));
      } else if (auto result = answer(method, params)) {
        send({{"id", id}, {"result", std::move(*result)}});
      } else {
        send(refusal(id, method_not_found, "there is no such method"));
      }
    } catch (const std::exception& error) {
      if (!id.is_null()) send(refusal(id, invalid_params, error.what()));
    }
  }
  closed_lines_.clear();
  return std::exchange(outbox_, {});
}

void LanguageServer::send(Json message) {
  message["jsonrpc"] = "2.0";
  outbox_.push_back(json_text(message, false));
}

Json LanguageServer::initialize(const Json& params) {
  if (const Json uri = params.value("rootUri", Json()); uri.is_string())
    root_ = path_of_uri(uri.get<std::string>());
  Json capabilities = params.value("capabilities", Json());
  can_watch_ = capabilities["workspace"]["didChangeWatchedFiles"]["dynamicRegistration"] == true;
  take_settings(params.value("initializationOptions", Json()));
  return {{"capabilities",
           {{"textDocumentSync", {{"openClose", true}, {"change", 1}, {"save", true}}},
            {"completionProvider", {{"triggerCharacters", {"\"", "$", "[", "{", "<"}}}},
            {"hoverProvider", true},
            {"definitionProvider", true},
            {"codeActionProvider", {{"codeActionKinds", {"quickfix"}}}}}},
          {"serverInfo", {{"name", "rulepack"}}}};
}

void LanguageServer::take_settings(const Json& settings) {
  for (const auto& option : all_options()) {
    const auto* member = std::get_if<std::string Options::*>(&option.member);
    const std::string key(option.key);
    if (option.as_setting == AsSetting::never || !member || !settings.contains(key) ||
        !settings[key].is_string())
      continue;
    const std::string text = settings[key];
    settings_.** member =
        text.empty()
            ? ""
            : normal_path(value_of_setting(session_.files(), option.as_setting, text, root_));
  }
}

std::optional<Json> LanguageServer::answer(const std::string& method, const Json& params) {
  if (method == "initialize") return initialize(params);
  is_shut_down_ = method == "shutdown";
  if (is_shut_down_) return Json();
  if (!is_one_of(method, {"textDocument/completion", "textDocument/hover",
                          "textDocument/definition", "textDocument/codeAction"}))
    return std::nullopt;
  const auto path = paths_.find(params.at("textDocument").at("uri"));
  if (path == paths_.end()) return Json();
  const OpenFile& file = open_.at(path->second);
  if (method.ends_with("codeAction")) return code_actions(file, params.at("range"));
  if (!file.stack || !syntax_of_name(path->second) || path->second == file.unit->project_file)
    return Json();
  const Document document{*file.stack, path->second, file.lines.text()};
  const Json& position = params.at("position");
  if (method.ends_with("completion")) return completion_list(document, file.lines, position);
  if (file.unit->is_guess) return Json();
  if (method.ends_with("hover")) return hover_json(document, file.lines, position);
  const Location at = definition(document, file.lines.offset_of(position)).locate();
  return at.file.empty() ? Json() : location_json(at);
}

void LanguageServer::handle_notification(const std::string& method, const Json& params) {
  if (method == "exit") exit_status_ = is_shut_down_ ? 0 : 1;
  if (method == "initialized" && can_watch_) {
    std::string extensions;
    for (const FileFormat& format : file_formats())
      extensions.append(format.extension.substr(1)).append(",");
    const Json watchers =
        Json::array({Json{{"globPattern", formatted("**/*.{{{}fbs,md,rulepack}}", extensions)}}});
    const Json watch = {{"id", "files"},
                        {"method", "workspace/didChangeWatchedFiles"},
                        {"registerOptions", {{"watchers", watchers}}}};
    send({{"id", "watch"},
          {"method", "client/registerCapability"},
          {"params", {{"registrations", Json::array({watch})}}}});
  }
  if (method == "workspace/didChangeConfiguration")
    take_settings(params.at("settings").value("rulepack", Json()));
  if (method == "workspace/didChangeWatchedFiles") {
    for (const Json& change : params.at("changes"))
      session_.workspace().forget(path_of_uri(change.at("uri").get<std::string>()));
  }
  if (method.starts_with("workspace/didChange")) refresh("");
  if (!method.starts_with("textDocument/did")) return;

  const Json& document = params.at("textDocument");
  const std::string uri = document.at("uri");
  if (method.ends_with("Open")) {
    Lines lines(document.at("text"));
    open_.insert_or_assign(paths_[uri] = path_of_uri(uri, document.value("languageId", "")),
                           OpenFile{uri, std::move(lines)});
  }
  const std::string path = paths_.at(uri);
  Lines& lines = open_.at(path).lines;
  for (const Json& change : params.value("contentChanges", Json::array())) {
    std::string text = change.at("text");
    if (change.contains("range")) {
      const std::size_t start = lines.offset_of(change["range"].at("start"));
      text = std::string(lines.text())
                 .replace(start, lines.offset_of(change["range"].at("end")) - start, text);
    }
    lines = Lines(std::move(text));
  }
  session_.write(path, std::string(lines.text()));
  if (method.ends_with("Close")) {
    session_.remove(path);
    open_.erase(path);
    paths_.erase(uri);
  }
  // A client that cannot watch files does not tell when the baseline changes on the disk.
  if (method.ends_with("Save") && !can_watch_) session_.workspace().forget_all();
  refresh(method.ends_with("Change") && file_name(path) != project_file_name &&
                  !is_schema_name(path)
              ? path
              : "");
}

void LanguageServer::refresh(const std::string& changed) {
  for (auto& [path, file] : open_) {
    if (changed.empty() || path == changed ||
        (file.unit && (!file.stack || is_made_of(*file.stack, changed))))
      check(path, file);
  }
  publish();
}

void LanguageServer::check(const std::string& path, OpenFile& file) {
  const bool was_mod = file.unit && !file.unit->is_guess && !file.unit->options.inputs.empty();
  Report of_project;
  of_project.attempt([&] {
    file.unit =
        unit_of(session_.files(), session_.workspace(), path, settings_, was_mod, of_project);
  });
  // A file that a loose mod includes does not say so, but that mod may be open.
  for (const auto& [other_path, other] : open_) {
    if (other_path != path && other.stack && other.unit && !other.unit->options.inputs.empty() &&
        other.unit->options.inputs.back() == other_path &&
        has_file(other.stack->mods.back().files, path))
      file.unit = other.unit;
  }
  file.diagnostics.clear();
  if (!file.unit) return file.stack.reset();
  Report report = report_for(file.unit->options);
  report.absorb(std::move(of_project));
  // While a baseline is broken, its last valid version still serves for completion.
  if (auto stack = session_.workspace().stack(file.unit->options, report);
      stack || !file.unit->options.inputs.empty())
    file.stack = std::move(stack);
  if (file.unit->is_guess) return;
  file.diagnostics = report.sorted();
  for (Diagnostic& diagnostic : file.diagnostics) {
    Location& at = diagnostic.location;
    if (session_.files().kind(at.file) == FileKind::regular) continue;
    if (!at.file.empty()) diagnostic.message.insert(0, at.file + ": ");
    at = {};
    at.file = path;
  }
  for (const std::string& note :
       {file.unit->project_file.empty() ? "" : "Using " + file.unit->project_file,
        file.stack ? file.stack->baseline->caveat() : ""}) {
    if (!note.empty() && announced_.insert(note).second)
      send({{"method", "window/logMessage"}, {"params", {{"type", 3}, {"message", note}}}});
  }
}

// Open files of one mod each have all of its diagnostics, and the client is to get them once.
void LanguageServer::publish() {
  std::map<std::string, Json> now;
  std::set<std::tuple<std::string, int, int, std::string_view>> seen;
  for (const auto& [path, file] : open_) {
    now.try_emplace(file.uri, Json::array());
    for (const Diagnostic& diagnostic : file.diagnostics) {
      const Location& at = diagnostic.location;
      // An unread file beside the mod may have nothing to do with rulepack.
      if (diagnostic.code == codes::unread_file.name) continue;
      if (seen.emplace(at.file, at.line, at.column, diagnostic.message).second)
        now[uri_of(at.file)].push_back(diagnostic_json(diagnostic));
    }
  }
  const auto tell = [&](const std::string& uri, const Json& list) {
    send({{"method", "textDocument/publishDiagnostics"},
          {"params", {{"uri", uri}, {"diagnostics", list}}}});
  };
  for (const auto& [uri, list] : published_) {
    if (!now.contains(uri) && !list.empty()) tell(uri, Json::array());
  }
  for (const auto& [uri, list] : now) {
    if (paths_.contains(uri) || published_[uri] != list) tell(uri, list);
  }
  published_ = std::move(now);
}

Json LanguageServer::diagnostic_json(const Diagnostic& diagnostic) {
  Json json = {{"range", lines_of(diagnostic.location.file).range_of(diagnostic.location)},
               {"severity", diagnostic.severity == Severity::error ? 1 : 2},
               {"code", diagnostic.code},
               {"source", "rulepack"},
               {"message", diagnostic.message}};
  for (const Location& other : diagnostic.related) {
    if (!other.file.empty())
      json["relatedInformation"].push_back(
          {{"location", location_json(other)}, {"message", other.message}});
  }
  return json;
}

Json LanguageServer::code_actions(const OpenFile& file, const Json& range) {
  Json actions = Json::array();
  for (const Diagnostic& diagnostic : file.diagnostics) {
    if (diagnostic.fix.empty() || uri_of(diagnostic.location.file) != file.uri) continue;
    const Json marked = file.lines.range_of(diagnostic.location);
    if (is_before(marked["end"], range.at("start")) || is_before(range.at("end"), marked["start"]))
      continue;
    Json changes = Json::object();
    for (const TextEdit& edit : diagnostic.fix)
      changes[uri_of(edit.file)].push_back(
          {{"range", lines_of(edit.file).range_of(edit)}, {"newText", edit.text}});
    actions.push_back(
        {{"title", diagnostic.suggestion.empty() ? "Fix: " + diagnostic.message
                                                 : "Change to " + in_quotes(diagnostic.suggestion)},
         {"kind", "quickfix"},
         {"isPreferred", true},
         {"diagnostics", Json::array({diagnostic_json(diagnostic)})},
         {"edit", {{"changes", std::move(changes)}}}});
  }
  return actions;
}

Json LanguageServer::location_json(const Location& at) {
  return {{"uri", uri_of(at.file)}, {"range", lines_of(at.file).range_of(at)}};
}

std::string LanguageServer::uri_of(const std::string& file) const {
  const std::string path = session_.files().absolute(file);
  const auto found = open_.find(path);
  return found == open_.end() ? uri_of_path(path) : found->second.uri;
}

const Lines& LanguageServer::lines_of(const std::string& file) {
  const std::string path = session_.files().absolute(file);
  if (const auto found = open_.find(path); found != open_.end()) return found->second.lines;
  const auto [found, is_new] = closed_lines_.try_emplace(path, "");
  Lines& lines = found->second;
  if (is_new)
    Report().attempt([&] { lines = Lines(session_.files().read(path, limit_for(path))); });
  return lines;
}

}  // namespace rulepack::compiler
