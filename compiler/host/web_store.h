// A store on a web server, for reading. It is the only thing in rulepack that uses the network, and
// it leaves that to the system's curl.
#pragma once

#include <mutex>
#include <optional>

#include "compiler/base/files.h"

namespace rulepack::compiler {

// Serves the store entries under one address, and passes every other path to `behind`. It requests
// no other address, so a link among the inputs is never fetched.
class WebStore final : public Files {
 public:
  // Throws Failure if the address is malformed.
  WebStore(std::string_view address, const Files& behind);

  FileKind kind(std::string_view path) const override;
  std::vector<FolderItem> list(std::string_view folder) const override;
  std::string read(std::string_view path, SizeLimit limit) const override;
  void stream(std::string_view path,
              const std::function<void(std::string_view)>& take) const override {
    behind_.stream(path, take);
  }
  std::string read_part(std::string_view path, std::uint64_t offset,
                        std::size_t size) const override {
    return behind_.read_part(path, offset, size);
  }
  std::uintmax_t size(std::string_view path) const override { return behind_.size(path); }
  std::string peek(std::string_view path, std::size_t size) const override {
    return behind_.peek(path, size);
  }
  std::string absolute(std::string_view path) const override { return behind_.absolute(path); }

 private:
  bool is_entry(std::string_view path) const;
  // Returns nothing if the server has no such entry.
  std::optional<std::string> entry(std::string_view path) const;

  std::string address_;  // It ends in a slash.
  const Files& behind_;
  // The last entry is cached, so that `kind` followed by `read` fetches it only once.
  mutable std::mutex mutex_;
  mutable std::string last_path_;
  mutable std::optional<std::string> last_entry_;
};

}  // namespace rulepack::compiler
