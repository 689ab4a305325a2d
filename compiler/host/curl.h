// Runs the system's curl, with no shell and none of the user's curl settings.
#pragma once

#include "compiler/base/files.h"

namespace rulepack::compiler {

struct Response {
  int status;
  std::string body;
};

// The address must have no spaces, quotes or backslashes. Throws Failure if no answer comes, and
// gives up on a long answer whose start is not expected.
Response fetch_with_curl(const std::string& address, SizeLimit limit,
                         bool (*is_expected)(std::string_view start));

}  // namespace rulepack::compiler
