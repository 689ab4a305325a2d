#include "compiler/read/reader.h"

#include "compiler/base/embedded.h"
#include "compiler/read/relaxed_json.h"

namespace rulepack::compiler {
namespace {

std::optional<Syntax> syntax_of_name(std::string_view name) {
  const std::string extension = extension_of(name);
  if (extension == ".json") return Syntax::json;
  if (extension == ".yaml" || extension == ".yml") return Syntax::yaml;
  return std::nullopt;
}

// Chat may stand around either, so the first character does not settle it.
Syntax syntax_of_text(std::string_view text) {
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

}  // namespace

// Every run pays for this, and our reader takes a third of the time of nlohmann/json's.
Source read_built_in(std::string_view name) {
  return RelaxedJson(std::make_shared<const SourceFile>("", std::string(embedded(name))),
                     Dialect::gdx)
      .read();
}

std::optional<Source> read_source(const std::string& argument, int mod, Report& report) {
  if (is_link(argument)) return read_source("<link>", argument, mod, report);
  const SizeLimit limit = syntax_of_name(argument) == Syntax::yaml ? yaml_limit : json_limit;
  return read_source(display_name(argument), read_file(argument, limit), mod, report);
}

std::optional<Source> read_source(const std::string& name, std::string bytes, int mod,
                                  Report& report) {
  report.note_file(name);
  SharedFile file = decode_text(name, std::move(bytes), mod, report);
  if (!file) return std::nullopt;
  if (is_link(trimmed(file->text()))) {
    auto json = mod_in_link(name, trimmed(file->text()), report);
    file = json ? decode_text(name, std::move(*json), mod, report) : nullptr;
    return file ? read_forgiving_json(file, report) : std::nullopt;
  }
  const auto named = syntax_of_name(name);
  if ((named ? *named : syntax_of_text(file->text())) == Syntax::json)
    return read_forgiving_json(file, report);
  yaml_limit.enforce(name, file->text().size());
  return read_yaml(file, report);
}

}  // namespace rulepack::compiler
