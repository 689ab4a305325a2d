// A workspace over files that change: an editor's unsaved text, or all the files of a web page.
#pragma once

#include "compiler/base/memory_files.h"
#include "compiler/workspace/workspace.h"

namespace rulepack::compiler {

class Session {
 public:
  // A path that it does not hold is looked for in `behind`, which must outlive it.
  explicit Session(const Files* behind = nullptr) : files_(held_, behind) {}
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;

  void write(const std::string& path, std::string bytes) {
    remove(path);
    files_.add(path, held_[normal_path(path)] = std::move(bytes));
  }

  void remove(const std::string& path) {
    files_.remove(path);
    held_.erase(normal_path(path));
    workspace_.forget(path);
  }

  const Files& files() const { return files_; }
  Workspace& workspace() { return workspace_; }

 private:
  FilesInMemory held_;
  MemoryFiles files_;
  Workspace workspace_{files_};
};

}  // namespace rulepack::compiler
