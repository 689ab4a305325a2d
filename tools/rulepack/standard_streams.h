// The console of a process, as far as it is the same on every system.
#pragma once

#include <cerrno>
#include <cstdio>

#include "tools/rulepack/console.h"

namespace rulepack::cli {

class StandardStreams : public Console {
 public:
  bool print(std::string_view result) override { return write(stdout, result); }
  void complain(std::string_view diagnostics) override { write(stderr, diagnostics); }

  std::string read(std::size_t size) override {
    std::string bytes(size, '\0');
    bytes.resize(std::fread(bytes.data(), 1, size, stdin));
    return bytes;
  }

 private:
  static bool write(std::FILE* stream, std::string_view text) {
    return text.empty() ||
           (std::fwrite(text.data(), 1, text.size(), stream) == text.size() &&
            std::fflush(stream) == 0) ||
           errno == EPIPE;
  }
};

}  // namespace rulepack::cli
