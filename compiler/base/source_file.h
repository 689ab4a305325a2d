// A user's file in memory, and places in it.
#pragma once

#include <rulepack/compiler.h>

#include <cstdint>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

namespace rulepack::compiler {

class SourceFile {
 public:
  static constexpr int baseline = -1;

  // `mod` is the position in the stack of the mod that this file is part of, or `baseline`.
  SourceFile(std::string name, std::string text, int mod = baseline)
      : name_(std::move(name)), text_(std::move(text)), mod_(mod) {}

  const std::string& name() const { return name_; }
  std::string_view text() const { return text_; }
  int mod() const { return mod_; }

  Location locate(std::size_t offset, std::size_t length) const;

 private:
  struct Position {
    int line = 1;
    int column = 1;
    void advance(std::string_view text);
  };

  std::string name_;
  std::string text_;
  int mod_;
  // The position at every 256th byte, so that many faults in one long line take linear time.
  mutable std::vector<Position> checkpoints_;
  mutable std::once_flag indexed_;
};

// Places point into their files, so whatever holds places holds these too.
using SourceFiles = std::vector<std::shared_ptr<const SourceFile>>;

// A span of bytes. With no file, it is nowhere: the place of a default, or of a value from a pack.
struct Place {
  const SourceFile* file = nullptr;
  std::uint32_t offset = 0;
  std::uint32_t length = 0;

  int mod() const { return file ? file->mod() : SourceFile::baseline; }
  std::string_view text() const { return file ? file->text().substr(offset, length) : ""; }
};

inline Place place_in(const SourceFile& file, std::size_t offset, std::size_t length = 1) {
  offset = std::min(offset, file.text().size());
  length = std::min(length, file.text().size() - offset);
  return {&file, static_cast<std::uint32_t>(offset), static_cast<std::uint32_t>(length)};
}

}  // namespace rulepack::compiler
