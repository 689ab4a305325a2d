// The Language Server Protocol, a message at a time. Whoever owns the streams does the framing.
#pragma once

#include "compiler/lsp/checker.h"
#include "compiler/lsp/protocol.h"

namespace rulepack::compiler {

class LanguageServer {
 public:
  // Files that are not open come from `disk`, which may be null. `home` is the folder that ~ stands
  // for in the editor's settings.
  LanguageServer(const Files* disk, Options settings, std::string home = "")
      : checker_(disk, std::move(settings)), home_(std::move(home)) {}

  // Gives the messages to send back. Whatever the text is, it does not throw.
  std::vector<std::string> handle(std::string_view message);
  // The status to end with, once the client has asked for that.
  std::optional<int> exit_status() const { return exit_status_; }

 private:
  struct OpenFile {
    std::string uri;
    Lines lines;
  };

  // Gives nothing if the server has no such method.
  std::optional<Json> answer(const std::string& method, const Json& params);
  void handle_notification(const std::string& method, const Json& params);
  Json initialize(const Json& params);
  void take_settings(const Json& settings);
  std::string expanded(std::string setting) const;
  void ask_to_watch();
  void handle_document(const std::string& method, const Json& params);
  Json code_actions(const std::string& path, const Json& params);
  Json quick_fixes(const std::string& path, const Json& range);
  // Gives null if the file has nothing that is safe to fix.
  Json fix_all(const std::string& path);
  Json location_json(const Location& at);

  // The client gets the marks that have changed, and in any case those of the file at `uri`.
  void refresh(const std::string& uri = "");
  // Tells the user which settings the files are checked with, or why they cannot be checked.
  void announce();
  std::vector<Diagnostic> marks_from(const std::string& path, const CheckedFile& file) const;
  Json diagnostic_json(const Diagnostic& diagnostic);

  void send(Json message);
  std::string uri_of(const std::string& file) const;
  const Lines& lines_of(const std::string& file);

  Checker checker_;
  std::string home_;
  std::string root_;  // The editor's folder, where its settings' paths start.
  std::map<std::string, std::string> paths_;   // Of the open files, by their URIs.
  std::map<std::string, OpenFile> open_;       // By path.
  std::map<std::string, Lines> closed_lines_;  // Kept only while one message is handled.
  std::map<std::string, Json> published_;      // By URI.
  std::set<std::string> announced_;            // What the user has been told, and is still true.
  std::vector<std::string> outbox_;
  bool can_watch_ = false;
  bool is_shut_down_ = false;
  std::optional<int> exit_status_;
};

}  // namespace rulepack::compiler
