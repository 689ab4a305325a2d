#include "compiler/validate/text_limits.h"

#include "compiler/base/format.h"
#include "compiler/base/text.h"

namespace rulepack::compiler {

std::string misfit_of_text(const Field& field, std::string_view text) {
  if (text.size() > field.max_length && count_code_points(text) > field.max_length)
    return formatted("it would have more than {}", counted(field.max_length, "character"));
  if (field.line && (text.empty() || trimmed(text) != text || has_controls(text)))
    return "it must be one line of text, with no spaces around it";
  return "";
}

}  // namespace rulepack::compiler
