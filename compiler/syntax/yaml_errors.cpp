#include "compiler/syntax/yaml_errors.h"

namespace rulepack::compiler {
namespace {

bool blank_follows(std::string_view text, std::size_t at) {
  return at + 1 >= text.size() || is_blank(text[at + 1]);
}

// A tab among the blanks that start a line, at or before `at`.
std::size_t indenting_tab(std::string_view text, std::size_t at) {
  for (std::size_t start = 0; start <= at && start < text.size();
       start = line_end(text, start) + 1) {
    const std::size_t first = start + indent_at(text, start);
    const std::string_view rest = text.substr(first, line_end(text, start) - first);
    if (rest.starts_with('\t') && !trimmed(rest).empty() && !trimmed(rest).starts_with('#'))
      return first;
  }
  return npos;
}

}  // namespace

std::size_t line_start(std::string_view text, std::size_t at) {
  return at == 0 ? 0 : text.rfind('\n', at - 1) + 1;
}

std::size_t line_end(std::string_view text, std::size_t at) {
  return std::min(text.find('\n', at), text.size());
}

std::size_t indent_at(std::string_view text, std::size_t start) {
  return std::min(text.find_first_not_of(' ', start), text.size()) - start;
}

bool looks_like_key_or_item(std::string_view line) {
  const std::size_t colon = line.find(':');
  return line.starts_with("- ") || (colon != npos && blank_follows(line, colon));
}

std::size_t tight_colon(std::string_view text, std::size_t start) {
  const std::size_t first = start + indent_at(text, start);
  std::size_t at = first;
  while (at < text.size() && is_name_character(text[at])) ++at;
  return at > first && text.substr(at, 1) == ":" && !blank_follows(text, at) ? at : npos;
}

Failure explain_yaml_error(const SourceFile& file, std::string_view text, std::size_t at,
                           std::string_view complaint) {
  at = std::min(at, text.size());
  const auto error = [&](std::size_t where, std::string message, const Code& code = codes::syntax) {
    return Failure{code, place_in(file, where), std::move(message)};
  };
  if (const std::size_t tab = indenting_tab(text, at); tab != npos) {
    return error(tab, "YAML cannot be indented with tabs; use spaces");
  }
  if (contains(complaint, "anchor") || contains(complaint, "alias")) {
    return error(at,
                 text.substr(at).starts_with("*=")
                     ? "there is no *=; to double a value, write += 100%"
                     : "this names no anchor (&name) above it; if it is text that starts with * or "
                       "&, put it in quotes",
                 codes::bad_alias);
  }
  const std::size_t line = line_start(text, at);
  for (const std::size_t start : {line_start(text, line - (line > 0 ? 1 : 0)), line}) {
    if (const std::size_t colon = tight_colon(text, start); colon != npos)
      return {codes::syntax,
              place_in(file, colon),
              "YAML needs a space after this colon",
              {.fix = {{place_in(file, colon), ": "}}}};
  }
  if (contains(complaint, "flow")) {
    return error(std::min(at, file.text().find_last_not_of(" \n")),
                 "a { or [ before this is not closed, or a comma is missing; text with a comma, "
                 "colon or bracket needs quotes");
  }
  if (contains(complaint, "map value") && contains(text.substr(line, at - line), ": ")) {
    return error(at,
                 "a second colon on one line; put text that holds a colon in quotes, and each "
                 "field on its own line");
  }
  if (contains(complaint, "map") || contains(complaint, "sequence") ||
      contains(complaint, "block entry")) {
    return error(at,
                 "this line does not fit the one above; check its indentation, and that each key "
                 "ends in a colon");
  }
  return error(at,
               formatted("this is not valid YAML ({}); text that starts with a symbol needs quotes",
                         with_invalid_utf8_replaced(complaint)));
}

}  // namespace rulepack::compiler
