#define FMT_HEADER_ONLY
#include "compiler/base/compose.h"

#include <fmt/format.h>

namespace rulepack::compiler {

std::string compose_erased(fmt::string_view pattern, fmt::format_args arguments) {
  return fmt::vformat(pattern, arguments);
}

}  // namespace rulepack::compiler
