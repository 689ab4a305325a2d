// The Language Server Protocol, a message at a time. Whoever owns the streams does the framing.
#pragma once

#include "compiler/lsp/protocol.h"
#include "compiler/lsp/units.h"
#include "compiler/workspace/session.h"

namespace rulepack::compiler {

class LanguageServer {
 public:
  // Files that are not open come from `disk`, which may be null. `settings` are as for unit_of.
  LanguageServer(const Files* disk, Options settings)
      : session_(disk), settings_(std::move(settings)) {}

  // Gives the messages to send back. Whatever the text is, it does not throw.
  std::vector<std::string> handle(std::string_view message);
  // The status to end with, once the client has asked for that.
  std::optional<int> exit_status() const { return exit_status_; }

 private:
  struct OpenFile {
    std::string uri;
    Lines lines;
    std::optional<Unit> unit = {};
    std::optional<Stack> stack = {};
    std::vector<Diagnostic> diagnostics = {};
  };

  // Gives nothing if the server has no such method.
  std::optional<Json> answer(const std::string& method, const Json& params);
  void handle_notification(const std::string& method, const Json& params);
  Json initialize(const Json& params);
  void take_settings(const Json& settings);
  Json code_actions(const OpenFile& file, const Json& range);
  Json location_json(const Location& at);

  // Checks again each open file that this one may bear on, or with "" all of them.
  void refresh(const std::string& changed);
  void check(const std::string& path, OpenFile& file);
  void publish();
  Json diagnostic_json(const Diagnostic& diagnostic);

  void send(Json message);
  std::string uri_of(const std::string& file) const;
  const Lines& lines_of(const std::string& file);

  Session session_;
  Options settings_;
  std::string root_;  // The editor's folder, where its settings' paths start.
  std::map<std::string, std::string> paths_;   // Of the open files, by their URIs.
  std::map<std::string, OpenFile> open_;       // By path.
  std::map<std::string, Lines> closed_lines_;  // Kept only while one message is handled.
  std::map<std::string, Json> published_;      // By URI.
  std::set<std::string> announced_;            // What has been said in the log.
  std::vector<std::string> outbox_;
  bool can_watch_ = false;
  bool is_shut_down_ = false;
  std::optional<int> exit_status_;
};

}  // namespace rulepack::compiler
