// The process around the command: its arguments, streams and signals on each system.
#include <array>
#include <atomic>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <utility>

#include "tools/rulepack/standard_streams.h"

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include "compiler/base/file_paths.h"
#else
#include <unistd.h>
#endif
#ifdef __GLIBC__
#include <malloc.h>
#include <sys/mman.h>
#endif

namespace {

#ifdef SIGHUP
constexpr std::array interrupts{SIGINT, SIGTERM, SIGHUP};
#else
constexpr std::array interrupts{SIGINT, SIGTERM};
#endif

std::atomic<int> held_signal = 0;

// A second one ends the process at once.
void hold(int signal) {
  held_signal = signal;
  (void)std::signal(signal, SIG_DFL);
}

class ProcessConsole final : public rulepack::cli::StandardStreams {
 public:
  void hold_interrupts() override {
    if (std::exchange(is_holding_, true)) return;
    for (const int signal : interrupts) {
      if (std::signal(signal, hold) == SIG_IGN) (void)std::signal(signal, SIG_IGN);
    }
  }
  bool is_interrupted() const override { return held_signal != 0; }

#ifdef _WIN32
  bool is_terminal() const override {
    const HANDLE handle = GetStdHandle(STD_ERROR_HANDLE);
    DWORD mode = 0;
    return GetConsoleMode(handle, &mode) &&
           SetConsoleMode(handle, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
  }

  std::string environment(const char* name) const override {
    const wchar_t* value = _wgetenv(rulepack::compiler::native_path(name).c_str());
    return value ? rulepack::compiler::utf8_path(value) : "";
  }
#else
  bool is_terminal() const override {
    return isatty(STDERR_FILENO) != 0 && environment("TERM") != "dumb";
  }

  std::string environment(const char* name) const override {
    const char* value = std::getenv(name);
    return value ? value : "";
  }
#endif

 private:
  bool is_holding_ = false;
};

int run(const std::vector<std::string>& words) {
  ProcessConsole console;
  const int status = rulepack::cli::run(words, console);
  // A shell stops its script only if the command died of the signal.
  if (held_signal != 0) (void)std::raise(held_signal);
  return status;
}

// Page faults are the dearest thing in a short process. So small blocks that are freed are kept for
// reuse, and the heap that any build needs is faulted in by one call rather than a page at a time.
[[maybe_unused]] void prepare_heap() {
#if defined(__GLIBC__) && defined(MADV_POPULATE_WRITE)
  constexpr std::size_t size = std::size_t{448} << 10;
  mallopt(M_MMAP_THRESHOLD, 1 << 20);
  mallopt(M_TRIM_THRESHOLD, 64 << 20);
  if (void* block = valloc(size)) {
    madvise(block, size, MADV_POPULATE_WRITE);
    std::free(block);
  }
#endif
}

}  // namespace

#ifdef _WIN32

// The shells of Windows leave a pattern such as mods\*.yaml to the program. With this, MinGW
// expands it.
int _dowildcard = -1;

int wmain(int count, wchar_t** arguments) {
  for (std::FILE* stream : {stdin, stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
  const UINT code_page = GetConsoleOutputCP();
  SetConsoleOutputCP(CP_UTF8);
  std::vector<std::string> words;
  for (int i = 1; i < count; ++i) words.push_back(rulepack::compiler::utf8_path(arguments[i]));
  const int status = run(words);
  SetConsoleOutputCP(code_page);
  return status;
}

#else

int main(int count, char** arguments) {
  // A closed pipe or a full quota must not end the process before it has cleaned up.
  (void)std::signal(SIGPIPE, SIG_IGN);
  (void)std::signal(SIGXFSZ, SIG_IGN);
  prepare_heap();
  return run({arguments + (count > 0 ? 1 : 0), arguments + count});
}

#endif
