#include "compiler/syntax/reader.h"

namespace rulepack::compiler {

Syntax syntax_of(std::string_view name, std::string_view text) {
  if (const auto named = syntax_of_name(name)) return *named;
  // The first character is not enough to tell, since a chat reply has prose around the mod.
  text = trimmed(text);
  if (contains(text, "```yaml") || contains(text, "```yml")) return Syntax::yaml;
  if (text.starts_with('{') || text.starts_with('[') || text.starts_with('/')) return Syntax::json;
  if (contains(text, "\n{") || contains(text, "```json")) return Syntax::json;
  for (const std::string_view key : {"\"format\"", "“format”"}) {
    const std::size_t at = text.find(key);
    if (at != npos && trimmed(text.substr(0, at)).ends_with('{')) return Syntax::json;
  }
  return Syntax::yaml;
}

std::optional<Source> read_source(const std::string& name, std::string bytes, Report& report) {
  const SharedFile file = decode_text(name, std::move(bytes), report);
  return file ? read_source(file, report) : std::nullopt;
}

std::optional<Source> read_source(const SharedFile& file, Report& report) {
  if (syntax_of(file->name(), file->text()) == Syntax::json)
    return read_forgiving_json(file, report);
  yaml_limit.enforce(file->name(), file->text().size());
  return read_yaml(file, report);
}

}  // namespace rulepack::compiler
