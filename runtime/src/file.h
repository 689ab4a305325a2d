// A file's bytes, mapped or copied. This is the runtime's only use of the operating system.
#pragma once

#include <rulepack/rulepack.h>

namespace rulepack::detail {

struct FileBytes {
  std::shared_ptr<const void> owner;
  std::string_view bytes;  // Aligned for a pack.
};

enum class Access { map, copy };

// A file that does not exist gives `if_missing`.
Result<FileBytes> load_file(const std::string& path, Access access,
                            ErrorCode if_missing = ErrorCode::cannot_read);

FileBytes aligned_copy(std::string_view bytes);

}  // namespace rulepack::detail
