// fmt::format, compiled once. Debian has no static fmt, and its header-only form costs every file
// that uses it seconds of compile time.
#pragma once

#define FMT_ASSERT(condition, message) ((void)0)  // fmt's handler is not linked in.
#if __has_include(<fmt/base.h>)
#include <fmt/base.h>
#else
#include <fmt/core.h>
#endif

#include <string>

namespace rulepack::compiler {

std::string vformatted(fmt::string_view pattern, fmt::format_args arguments);

template <typename... Arguments>
std::string formatted(fmt::format_string<const Arguments&...> pattern,
                      const Arguments&... arguments) {
#if FMT_VERSION >= 110100
  return vformatted(pattern.get(), fmt::make_format_args(arguments...));
#else
  return vformatted(pattern, fmt::make_format_args(arguments...));
#endif
}

}  // namespace rulepack::compiler
