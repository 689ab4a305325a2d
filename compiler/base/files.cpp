#include "compiler/base/files.h"

#include "compiler/base/report.h"

namespace rulepack::compiler {

void SizeLimit::enforce(std::string_view file, std::uintmax_t size) const {
  if (size <= std::uintmax_t{mebibytes} << 20) return;  // A size_t may have 32 bits.
  const std::string figure = mebibytes % 1024 == 0 ? formatted("{} GiB", mebibytes / 1024)
                                                   : formatted("{} MiB", mebibytes);
  throw Failure(codes::too_large, file,
                formatted("it is too large: {} may be {} at most", kind, figure));
}

}  // namespace rulepack::compiler
