#include "compiler/lsp/language_server.h"

#include "compiler/syntax/formats.h"
#include "compiler/syntax/reader.h"
#include "compiler/workspace/project.h"
#include "compiler/workspace/safe_fixes.h"

namespace rulepack::compiler {
namespace {

// The protocol's codes.
constexpr int parse_error = -32700;
constexpr int invalid_request = -32600;
constexpr int method_not_found = -32601;
constexpr int invalid_params = -32602;

constexpr const char* quick_fix_kind = "quickfix";
constexpr const char* fix_all_kind = "source.fixAll.rulepack";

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

// Why nothing of the file's unit can be checked, or null.
const Diagnostic* obstacle_of(const CheckedFile& file) {
  const auto& faults = file.unit->project_faults;
  const auto first_error = [](const std::vector<Diagnostic>& all) {
    const auto found = std::ranges::find(all, Severity::error, &Diagnostic::severity);
    return found == all.end() ? nullptr : &*found;
  };
  if (const Diagnostic* fault = first_error(faults)) return fault;
  return file.build->stack ? nullptr : first_error(file.build->diagnostics);
}

std::string with_file(const Diagnostic& diagnostic) {
  const std::string& file = diagnostic.location.file;
  return file.empty() ? diagnostic.message : formatted("{}: {}", file, diagnostic.message);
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
  Json folders = params.value("workspaceFolders", Json());
  for (const Json& uri : {folders[0]["uri"], params.value("rootUri", Json())}) {
    if (uri.is_string()) root_ = path_of_uri(uri.get<std::string>());
  }
  Json capabilities = params.value("capabilities", Json());
  can_watch_ = capabilities["workspace"]["didChangeWatchedFiles"]["dynamicRegistration"] == true;
  take_settings(params.value("initializationOptions", Json()));
  return {{"capabilities",
           {{"textDocumentSync", {{"openClose", true}, {"change", 1}, {"save", true}}},
            {"completionProvider", {{"triggerCharacters", {"\"", "$", "[", "{", "<"}}}},
            {"hoverProvider", true},
            {"definitionProvider", true},
            {"codeActionProvider",
             {{"codeActionKinds", Json::array({quick_fix_kind, fix_all_kind})}}}}},
          {"serverInfo", {{"name", "rulepack"}}}};
}

// Editors leave ~ and ${workspaceFolder} to the server.
std::string LanguageServer::expanded(std::string setting) const {
  for (const auto& [word, folder] : {std::pair<std::string_view, const std::string*>("~", &home_),
                                     {"${userHome}", &home_},
                                     {"${workspaceFolder}", &root_}}) {
    if (!folder->empty() && (setting + '/').starts_with(word) &&
        contains("/\\", (setting + '/').substr(word.size(), 1)))
      return setting.replace(0, word.size(), *folder);
  }
  return setting;
}

void LanguageServer::take_settings(const Json& settings) {
  Options options = checker_.settings();
  for (const auto& option : all_options()) {
    const auto* member = std::get_if<std::string Options::*>(&option.member);
    const std::string key(option.key);
    if (option.as_setting == AsSetting::never || !member || !settings.contains(key) ||
        !settings[key].is_string())
      continue;
    const std::string text = expanded(settings[key]);
    options.** member =
        text.empty()
            ? ""
            : normal_path(value_of_setting(checker_.files(), option.as_setting, text, root_));
  }
  checker_.change_settings(std::move(options));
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
  if (method.ends_with("codeAction")) return code_actions(path->second, params);
  const CheckedFile& checked = checker_.open_files().at(path->second);
  if (!checked.last_whole || !checked.last_whole->stack || !syntax_of_name(path->second) ||
      path->second == checked.unit->project_file)
    return Json();
  const Document document{*checked.last_whole->stack, path->second, file.lines.text()};
  const Json& position = params.at("position");
  if (method.ends_with("completion")) return completion_list(document, file.lines, position);
  if (checked.unit->is_guess) return Json();
  if (method.ends_with("hover")) return hover_json(document, file.lines, position);
  const Location at = definition(document, file.lines.offset_of(position)).locate();
  return at.file.empty() ? Json() : location_json(at);
}

void LanguageServer::ask_to_watch() {
  constexpr int creations_and_deletions = 1 | 4;
  std::string extensions;
  for (const FileFormat& format : file_formats())
    extensions.append(format.extension.substr(1)).append(",");
  // Of a picture only the name counts. When a folder is deleted, the client tells only of that
  // folder.
  const Json watchers =
      Json::array({Json{{"globPattern", formatted("**/*.{{{}fbs,md,po,rulepack}}", extensions)}},
                   Json{{"globPattern", "**/*"}, {"kind", creations_and_deletions}}});
  const Json watch = {{"id", "files"},
                      {"method", "workspace/didChangeWatchedFiles"},
                      {"registerOptions", {{"watchers", watchers}}}};
  send({{"id", "watch"},
        {"method", "client/registerCapability"},
        {"params", {{"registrations", Json::array({watch})}}}});
}

void LanguageServer::handle_notification(const std::string& method, const Json& params) {
  if (method == "exit") exit_status_ = is_shut_down_ ? 0 : 1;
  if (method == "initialized" && can_watch_) ask_to_watch();
  if (method == "workspace/didChangeConfiguration")
    take_settings(params.at("settings").value("rulepack", Json()));
  if (method == "workspace/didChangeWatchedFiles") {
    for (const Json& change : params.at("changes"))
      checker_.note_change_on_disk(path_of_uri(change.at("uri").get<std::string>()));
  }
  if (method.starts_with("workspace/didChange")) refresh();
  if (method.starts_with("textDocument/did")) handle_document(method, params);
}

void LanguageServer::handle_document(const std::string& method, const Json& params) {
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
  if (method.ends_with("Close")) {
    checker_.close(path);
    open_.erase(path);
    paths_.erase(uri);
  } else if (method.ends_with("Save")) {
    checker_.note_change_on_disk(path);
  } else {
    checker_.write(path, std::string(lines.text()));
  }
  refresh(uri);
}

void LanguageServer::announce() {
  constexpr int as_warning = 2;
  constexpr int as_information = 3;
  std::set<std::string> earlier = std::exchange(announced_, {});
  const auto say = [&](const char* method, int type, const std::string& text) {
    if (!text.empty() && announced_.insert(text).second && !earlier.contains(text))
      send({{"method", method}, {"params", {{"type", type}, {"message", text}}}});
  };
  for (const auto& [path, file] : checker_.open_files()) {
    if (!file.unit) continue;
    if (!file.unit->project_file.empty())
      say("window/logMessage", as_information, "Using " + file.unit->project_file);
    if (const auto& stack = file.build->stack) {
      say("window/logMessage", as_information,
          "Checking for the game " + stack->baseline->schema().game);
      say("window/logMessage", as_information, stack->baseline->caveat());
    }
    for (const Diagnostic& fault : file.unit->project_faults) {
      if (fault.code == codes::unread_file.name)
        say("window/showMessage", as_warning, with_file(fault));
    }
    // Whoever has the faulty file open sees its marks, and would get a message for each keystroke.
    const Diagnostic* obstacle = obstacle_of(file);
    if (obstacle && !open_.contains(checker_.files().absolute(obstacle->location.file)))
      say("window/showMessage", as_warning,
          "rulepack cannot check any mod here: " + with_file(*obstacle));
  }
}

std::vector<Diagnostic> LanguageServer::marks_from(const std::string& path,
                                                   const CheckedFile& file) const {
  if (!file.unit || file.unit->is_guess) return {};
  const auto is_in_file = [&](const Diagnostic& each) {
    return checker_.files().kind(each.location.file) == FileKind::regular;
  };
  Location whole_file;
  whole_file.file = path;
  const Diagnostic* obstacle = obstacle_of(file);
  std::vector<Diagnostic> marks = file.unit->project_faults;
  // With faulty settings, the game may be the wrong one, and then so would the marks be.
  if (std::ranges::count(marks, Severity::error, &Diagnostic::severity) == 0)
    marks.insert(marks.end(), file.build->diagnostics.begin(), file.build->diagnostics.end());
  // An unread file beside the mod may have nothing to do with rulepack.
  std::erase_if(marks, [](const Diagnostic& each) { return each.code == codes::unread_file.name; });
  for (Diagnostic& mark : marks) {
    if (is_in_file(mark)) continue;
    mark.message = with_file(mark);
    mark.location = whole_file;
  }
  // Otherwise a faulty mod would look clean.
  if (obstacle && is_in_file(*obstacle) && !file.unit->options.inputs.empty()) {
    Diagnostic& mark = marks.emplace_back();
    mark.code = obstacle->code;
    mark.message =
        "this file is not checked, since the game cannot be loaded: " + with_file(*obstacle);
    mark.location = whole_file;
    mark.related.emplace_back(obstacle->location).message = obstacle->message;
  }
  return marks;
}

void LanguageServer::refresh(const std::string& uri) {
  checker_.update();
  announce();
  std::map<std::string, Json> now;
  // Open files of one mod each have all of its diagnostics, and the client is to get them once.
  std::set<std::tuple<std::string, int, int, std::string>> seen;
  for (const auto& [path, file] : checker_.open_files()) {
    now.try_emplace(open_.at(path).uri, Json::array());

    for (const Diagnostic& mark : marks_from(path, file)) {
      const Location& at = mark.location;
      if (seen.emplace(at.file, at.line, at.column, mark.message).second)
        now[uri_of(at.file)].push_back(diagnostic_json(mark));
    }
  }
  const auto tell = [&](const std::string& about, const Json& list) {
    send({{"method", "textDocument/publishDiagnostics"},
          {"params", {{"uri", about}, {"diagnostics", list}}}});
  };
  for (const auto& [about, list] : published_) {
    if (!now.contains(about) && !list.empty()) tell(about, Json::array());
  }
  for (const auto& [about, list] : now) {
    if (about == uri || published_[about] != list) tell(about, list);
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

Json LanguageServer::code_actions(const std::string& path, const Json& params) {
  // Kinds form a hierarchy, so whoever asks for "source" gets "source.fixAll" too.
  const Json context = params.value("context", Json::object());
  const Json only = context.value("only", Json());
  const auto wants = [&](const std::string& kind) {
    return only.is_null() || std::ranges::any_of(only, [&](const std::string& each) {
             return (kind + '.').starts_with(each + '.');
           });
  };
  Json actions = wants(quick_fix_kind) ? quick_fixes(path, params.at("range")) : Json::array();
  // An editor asks by itself whenever the cursor moves, which is too often to prove the fixes.
  constexpr int automatic = 2;
  const bool is_idle = only.is_null() && context.value("triggerKind", 0) == automatic;
  if (Json action = wants(fix_all_kind) && !is_idle ? fix_all(path) : Json(); !action.is_null())
    actions.push_back(std::move(action));
  return actions;
}

Json LanguageServer::fix_all(const std::string& path) {
  const OpenFile& file = open_.at(path);
  const CheckedFile& checked = checker_.open_files().at(path);
  const auto is_safe_here = [&](const Diagnostic& each) {
    return each.safe && uri_of(each.location.file) == file.uri;
  };
  if (std::ranges::none_of(marks_from(path, checked), is_safe_here) || !checked.build->stack)
    return {};
  Options options = checked.unit->options;
  options.loaded = checked.build->stack->baseline;
  const Fixes fixes = safe_fixes(checker_.files(), options, {&options.inputs, 1}, path);
  if (fixes.files.empty()) return {};
  // Only the lines that change are replaced, so the editor keeps its cursor and its folds.
  const std::vector<std::string_view> old_lines = split(file.lines.text(), "\n");
  const std::vector<std::string_view> lines = split(fixes.files.begin()->second, "\n");
  Json edits = Json::array();
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (lines[i] == old_lines[i]) continue;
    const std::size_t carriage_return = lines[i].ends_with('\r') ? 1 : 0;
    const auto start = static_cast<std::size_t>(old_lines[i].data() - file.lines.text().data());
    edits.push_back(
        {{"range", file.lines.range_of(start, start + old_lines[i].size() - carriage_return)},
         {"newText", lines[i].substr(0, lines[i].size() - carriage_return)}});
  }
  return {{"title", "Fix all that is safe to fix"},
          {"kind", fix_all_kind},
          {"edit", {{"changes", {{file.uri, std::move(edits)}}}}}};
}

Json LanguageServer::quick_fixes(const std::string& path, const Json& range) {
  const OpenFile& file = open_.at(path);
  Json actions = Json::array();
  for (const Diagnostic& diagnostic : marks_from(path, checker_.open_files().at(path))) {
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
         {"kind", quick_fix_kind},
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
  const std::string path = checker_.files().absolute(file);
  const auto found = open_.find(path);
  return found == open_.end() ? uri_of_path(path) : found->second.uri;
}

const Lines& LanguageServer::lines_of(const std::string& file) {
  const std::string path = checker_.files().absolute(file);
  if (const auto found = open_.find(path); found != open_.end()) return found->second.lines;
  const auto [found, is_new] = closed_lines_.try_emplace(path, "");
  Lines& lines = found->second;
  if (is_new)
    Report().attempt([&] { lines = Lines(checker_.files().read(path, limit_for(path))); });
  return lines;
}

}  // namespace rulepack::compiler
