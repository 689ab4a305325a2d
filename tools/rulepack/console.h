// Where the command's words go. Tests put strings in place of the standard streams.
#pragma once

#include <chrono>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

namespace rulepack::cli {

class Console {
 public:
  virtual ~Console() = default;

  // Tells whether all of it arrived, or as much as the reader of a pipe cared to take.
  virtual bool print(std::string_view result) = 0;
  virtual void complain(std::string_view diagnostics) = 0;
  // So many bytes of standard input, or fewer at its end.
  virtual std::string read(std::size_t /*size*/) { return ""; }
  virtual void sleep(std::chrono::milliseconds time) const { std::this_thread::sleep_for(time); }
  // Whether a person is watching the diagnostics.
  virtual bool is_terminal() const { return false; }
  // From now on, Ctrl-C and the like wait for the command to end, which `is_interrupted` asks for.
  virtual void hold_interrupts() {}
  virtual bool is_interrupted() const { return false; }
  // An environment variable, or "".
  virtual std::string environment(const char* /*name*/) const { return ""; }
};

// The whole command, given the words after its name. Gives the exit status.
int run(const std::vector<std::string>& words, Console& console);

}  // namespace rulepack::cli
