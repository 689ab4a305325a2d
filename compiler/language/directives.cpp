#include "compiler/language/directives.h"

#include "compiler/base/format.h"
#include "compiler/base/text.h"

namespace rulepack::compiler {
namespace {

#define RULEPACK_DIRECTIVE(id, name, scopes, takes, help) &directives::id,
constexpr std::array every_directive{
#include "compiler/language/directives.def"
};
#undef RULEPACK_DIRECTIVE

}  // namespace

std::vector<const Directive*> directives_in(Scopes scopes) {
  std::vector<const Directive*> found(every_directive.begin(), every_directive.end());
  std::erase_if(found, [&](const Directive* each) { return (each->scopes & scopes) == 0; });
  return found;
}

const Directive* find_directive(std::string_view key, Scopes scopes) {
  const std::string_view word = trimmed(key);
  for (const Directive* each : every_directive) {
    if ((each->scopes & scopes) == 0 || each->name.size() != word.size()) continue;
    if (each->name == (is_reserved(word) ? std::string(key) : folded(word))) return each;
  }
  return nullptr;
}

Mode mode_named(std::string_view text) {
  return static_cast<Mode>(std::ranges::find(mode_names, folded(text)) - mode_names.begin());
}

std::string as_written(Mode mode) {
  return formatted("{}: {}", directives::mode.name, name_of(mode));
}

}  // namespace rulepack::compiler
