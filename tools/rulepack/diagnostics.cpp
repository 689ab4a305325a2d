#include "tools/rulepack/diagnostics.h"

#include "compiler/base/compose.h"
#include "compiler/base/text.h"

namespace rulepack::cli {
namespace {

using namespace compiler;

std::string_view name_of(Severity severity) {
  return severity == Severity::error ? "error" : "warning";
}

Json location_json(const Location& at) {
  const auto known = [](int number) { return number > 0 ? Json(number) : Json(); };
  return {{"file", at.file.empty() ? Json() : Json(at.file)},
          {"line", known(at.line)},
          {"column", known(at.column)}};
}

// With line breaks shown as escapes, no text can start a command of its own.
std::string escaped(std::string_view text, std::string_view reserved) {
  std::string out;
  for (const char c : printable(text))
    out +=
        contains(reserved, {&c, 1}) ? compose("%{:02X}", static_cast<int>(c)) : std::string(1, c);
  return out;
}

Json diagnostic_json(const Diagnostic& diagnostic) {
  Json json = {{"severity", name_of(diagnostic.severity)},
               {"code", diagnostic.code},
               {"message", diagnostic.message},
               {"path", diagnostic.path}};
  json.update(location_json(diagnostic.location));
  if (!diagnostic.suggestion.empty()) json["suggestion"] = diagnostic.suggestion;
  for (const Location& other : diagnostic.related) json["related"].push_back(location_json(other));
  return json;
}

}  // namespace

// Each is printed on its own, since one tree of them all would take kilobytes for every fault.
std::string with_diagnostics(Json result, std::span<const Diagnostic> diagnostics) {
  append_member(result, "diagnostics", Json::array());
  std::string text = json_text(result);
  if (diagnostics.empty()) return text;
  text.resize(text.rfind(']'));
  for (const Diagnostic& diagnostic : diagnostics)
    text.append("\n    ").append(json_text(diagnostic_json(diagnostic), false)).append(",");
  text.pop_back();
  text += "\n  ]\n}\n";
  return text;
}

std::string diagnostic_annotation(const Diagnostic& diagnostic) {
  const Location& at = diagnostic.location;
  std::string line = compose("::{} ", name_of(diagnostic.severity));
  if (!at.file.empty())
    line += compose("file={},",
                    escaped(at.file.starts_with("./") ? at.file.substr(2) : at.file, "%:,"));
  if (at.line > 0) line += compose("line={},col={},", at.line, at.column);
  line += compose("title={}::{}", diagnostic.code, escaped(diagnostic.message, "%"));
  for (const Location& other : diagnostic.related)
    line += compose(" (see {}:{})", escaped(other.file, "%"), other.line);
  return line + '\n';
}

}  // namespace rulepack::cli
