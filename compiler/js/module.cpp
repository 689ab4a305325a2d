// What the WebAssembly module exports. src/module.ts and src/rulepack.ts are the other side.
#include <unistd.h>

#include "compiler/api/api.h"
#include "compiler/export/json.h"
#include "compiler/workspace/session.h"
#include "tools/rulepack/standard_streams.h"

// From host.js.
extern "C" void rulepack_sleep(int milliseconds);
extern "C" unsigned rulepack_user_id();

namespace rulepack::compiler {
namespace {

class NodeConsole final : public cli::StandardStreams {
 public:
  explicit NodeConsole(Json process) : process_(std::move(process)) {}

  bool is_terminal() const override { return process_.at("isTerminal"); }
  std::string environment(const char* name) const override {
    return process_.at("environment").value(name, "");
  }
  // The standard library would spin.
  void sleep(std::chrono::milliseconds time) const override {
    rulepack_sleep(static_cast<int>(time.count()));
  }

 private:
  Json process_;
};

// Each instance of the module has one of these.
struct Instance {
  Session session;
  std::string incoming;
  Reply reply;
};

Instance& instance() {
  static Instance only;
  return only;
}

}  // namespace
}  // namespace rulepack::compiler

using rulepack::compiler::instance;

extern "C" {

#ifdef __EMSCRIPTEN__
// Emscripten's own always gives 0, so every rulepack.yaml would seem another user's.
uid_t geteuid() {
  return rulepack_user_id();
}
#endif

// Room for the bytes that the next call takes.
char* rulepack_reserve(std::size_t size) {
  instance().incoming.assign(size, '\0');
  return instance().incoming.data();
}

void rulepack_write(const char* path) {
  instance().session.write(path, std::exchange(instance().incoming, {}));
}

void rulepack_remove(const char* path) {
  instance().session.remove(path);
}

// The reply lasts until the next one.
const char* rulepack_perform(const char* operation) {
  instance().reply = answer(instance().session.workspace(), operation, instance().incoming);
  return instance().reply.json.c_str();
}

const char* rulepack_bytes() {
  return instance().reply.bytes ? instance().reply.bytes->data() : nullptr;
}

std::size_t rulepack_size() {
  return instance().reply.bytes ? instance().reply.bytes->size() : 0;
}

// The whole command, on the real files. Gives the exit status.
int rulepack_command(const char* process) {
  const auto json = rulepack::compiler::Json::parse(process);
  rulepack::compiler::NodeConsole console(json);
  return rulepack::cli::run(json.at("words"), console);
}
}
