// A .fbs file and all that it includes, as one text for FlatBuffers' parser. Left to find includes
// itself, the parser would read the disk through hooks that the whole process shares.
#pragma once

#include <set>
#include <span>

#include "compiler/base/files.h"
#include "compiler/base/report.h"

namespace rulepack::compiler {

class FbsText {
 public:
  // Throws Failure if a file cannot be found or read.
  FbsText(const Files& files, const std::string& path,
          std::span<const std::string> include_folders);

  const std::string& text() const { return text_; }
  // The files in the order of the text. Each file comes after the files that it includes.
  const SourceFiles& files() const { return sources_; }
  // Maps a line and column of the joined text, both from 1, to a place in the original file.
  Place place_at(std::size_t line, std::size_t column) const;

 private:
  void append(const std::string& path, std::string text, int depth);
  void include(std::string_view name, Place place, int depth);

  const Files& files_;
  std::vector<std::string> folders_;  // Searched after the including file's folder.
  std::set<std::string> seen_;
  std::string text_;
  SourceFiles sources_;
  std::vector<std::size_t> starts_;  // The offset of each source in the text.
};

}  // namespace rulepack::compiler
