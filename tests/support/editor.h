// A client of the language server.
#pragma once

#include "compiler/host/disk.h"
#include "compiler/lsp/language_server.h"
#include "tests/support/support.h"

namespace rulepack::testing {

using compiler::Json;

// In a text that it opens, "¦" marks the cursor.
class Editor {
 public:
  explicit Editor(const Json& settings = {}, bool can_watch = false,
                  const compiler::Files& disk = compiler::disk())
      : server_(&disk, {}, compiler::disk().absolute("home")) {
    Json capabilities;
    if (can_watch) capabilities["workspace"]["didChangeWatchedFiles"]["dynamicRegistration"] = true;
    ask("initialize", {{"rootUri", uri_of(".")},
                       {"initializationOptions", settings},
                       {"capabilities", capabilities}});
  }

  static std::string uri_of(const std::string& file) {
    return compiler::uri_of_path(compiler::disk().absolute(file));
  }

  void open(const std::string& file, std::string text) {
    const std::size_t mark = std::min(text.find("¦"), text.size());
    text.erase(mark, 2);
    document_ = {{"uri", uri_of(file)}};
    cursor_ = compiler::Lines(text).range_of(mark, mark)["start"];
    const bool is_open = texts_.contains(document_["uri"]);
    texts_[document_["uri"]] = text;
    Json params = {{"textDocument", document_}};
    (is_open ? params["contentChanges"][0] : params["textDocument"])["text"] = text;
    exchange({{"method", is_open ? "textDocument/didChange" : "textDocument/didOpen"},
              {"params", params}});
  }

  void close(const std::string& file) {
    texts_.erase(uri_of(file));
    exchange({{"method", "textDocument/didClose"},
              {"params", {{"textDocument", {{"uri", uri_of(file)}}}}}});
  }

  // Gives what the server asks in return, if anything.
  Json tell(const std::string& method, const Json& params) {
    return exchange({{"method", method}, {"params", params}});
  }

  Json ask(const std::string& method, const Json& params) {
    return exchange({{"id", 1}, {"method", method}, {"params", params}})["result"];
  }

  Json at_cursor(const std::string& what) {
    return ask("textDocument/" + what, {{"textDocument", document_},
                                        {"position", cursor_},
                                        {"range", {{"start", cursor_}, {"end", cursor_}}}});
  }

  // The open text after that edit.
  std::string edited(const Json& edit) {
    std::string text = texts_[document_["uri"]];
    const compiler::Lines lines(text);
    const std::size_t start = lines.offset_of(edit["range"]["start"]);
    return text.replace(start, lines.offset_of(edit["range"]["end"]) - start,
                        edit["newText"].get<std::string>());
  }

  // The text after choosing that completion, or "" if it is not offered.
  std::string completed(const std::string& file, const std::string& text,
                        const std::string& label) {
    open(file, text);
    Json list = at_cursor("completion");
    for (const Json& item : list["items"]) {
      if (item["label"] == label) return edited(item["textEdit"]);
    }
    return "";
  }

  std::string hover(const std::string& file, const std::string& text) {
    open(file, text);
    return at_cursor("hover")["contents"]["value"];
  }

  Json marks(const std::string& file) { return marks_[uri_of(file)]; }

  // Of every file that has any, open or not.
  std::map<std::string, Json> all_marks() const {
    std::map<std::string, Json> all = marks_;
    std::erase_if(all, [](const auto& each) { return each.second.empty(); });
    return all;
  }

  Words codes(const std::string& file) {
    Words found;
    for (const Json& mark : marks(file)) found.push_back(mark["code"]);
    return found;
  }

  Json exchange(const Json& message) {
    Json answer;
    for (const std::string& text : server_.handle(message.dump())) {
      const Json reply = Json::parse(text);
      if (reply.value("method", "") == "textDocument/publishDiagnostics")
        marks_[reply["params"]["uri"]] = reply["params"]["diagnostics"];
      if (reply.value("method", "") == "window/showMessage")
        shown.push_back(reply["params"]["message"]);
      if (reply.contains("id")) answer = reply;
    }
    return answer;
  }

  Words shown;  // What the server has asked to show to the user.

 private:
  compiler::LanguageServer server_;
  std::map<std::string, std::string> texts_;
  std::map<std::string, Json> marks_;
  Json document_;
  Json cursor_;
};

}  // namespace rulepack::testing
