#include "compiler/syntax/yaml_traps.h"

#include "compiler/model/schema.h"

namespace rulepack::compiler {
namespace {

std::size_t line_start(std::string_view text, std::size_t at) {
  return at == 0 ? 0 : text.rfind('\n', at - 1) + 1;
}

std::size_t line_end(std::string_view text, std::size_t at) {
  return std::min(text.find('\n', at), text.size());
}

std::size_t indent_at(std::string_view text, std::size_t start) {
  return std::min(text.find_first_not_of(' ', start), text.size()) - start;
}

bool blank_follows(std::string_view text, std::size_t at) {
  return at + 1 >= text.size() || is_blank(text[at + 1]);
}

// The end of the lines after `at` that are indented deeper than its own.
std::size_t end_of_block(std::string_view text, std::size_t at) {
  const std::size_t indent = indent_at(text, line_start(text, at));
  for (at = line_end(text, at); at < text.size(); at = line_end(text, at + 1)) {
    const std::size_t next = indent_at(text, at + 1);
    if (next <= indent && at + 1 + next < line_end(text, at + 1)) break;
  }
  return at;
}

bool looks_like_key_or_item(std::string_view line) {
  const std::size_t colon = line.find(':');
  return line.starts_with("- ") || (colon != npos && blank_follows(line, colon));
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

// The colon in a line such as "cost:9".
std::size_t tight_colon(std::string_view text, std::size_t start) {
  const std::size_t first = start + indent_at(text, start);
  std::size_t at = first;
  while (at < text.size() && (is_letter(text[at]) || is_digit(text[at]) || text[at] == '_')) ++at;
  return at > first && text.substr(at, 1) == ":" && !blank_follows(text, at) ? at : npos;
}

// Whether such a colon stands just before `at`. It looks no further back than a key is long.
bool ends_first_key(std::string_view text, std::size_t at) {
  const std::size_t from = at - std::min<std::size_t>(at, 100);
  const std::string_view near = text.substr(from, at - from + 1);
  return at > 0 && tight_colon(near, line_start(near, at - from)) == at - from - 1;
}

}  // namespace

std::size_t end_of_quoted(std::string_view text, std::size_t start) {
  const char quote = text[start];
  for (std::size_t at = start + 1; at < text.size(); ++at) {
    if (quote == '"' ? text[at] == '\\' : text.substr(at, 2) == "''") {
      ++at;
    } else if (text[at] == quote) {
      return at + 1;
    }
  }
  return npos;
}

std::size_t end_of_plain(std::string_view text, std::size_t start, std::string_view value) {
  std::size_t end = std::min(start, text.size());
  for (const char c : value) {
    if (is_blank(c)) continue;
    const std::size_t next = text.find_first_not_of(" \t\n", end);
    if (next == npos || text[next] != c) break;
    end = next + 1;
  }
  return end;
}

std::optional<Failure> runaway_quote(const SourceFile& file, std::string_view text,
                                     std::size_t start) {
  const std::size_t end = end_of_quoted(text, start);
  bool runs_away = end == npos;
  if (!runs_away && contains(text.substr(start, end - start), "\n")) {
    const std::size_t indent = indent_at(text, line_start(text, start));
    for (std::size_t at = line_end(text, start) + 1; at < end && !runs_away;
         at = line_end(text, at) + 1) {
      runs_away = indent_at(text, at) <= indent &&
                  looks_like_key_or_item(trimmed(text.substr(at, line_end(text, at) - at)));
    }
  }
  if (!runs_away) return std::nullopt;
  return Failure{codes::unclosed_quote, place_in(file, start),
                 compose("this quote is not closed; end the text with {}", text[start])};
}

std::optional<Failure> scan_ahead(const SourceFile& file, std::string_view text) {
  std::optional<Failure> suspect;
  int depth = 0;
  bool fresh = true;  // Whether a value may start here. Within plain text, brackets are text.
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (is_blank(c)) {
      fresh = fresh || (c == '\n' && depth == 0);
    } else if (text.substr(at, 2) == "\u00A0" && (fresh || ends_first_key(text, at))) {
      throw Failure{codes::bad_encoding, place_in(file, at, 2),
                    "this is a no-break space, as web pages use; YAML needs ordinary spaces here"};
    } else if (c == '#' && (at == 0 || is_blank(text[at - 1]))) {
      at = line_end(text, at) - 1;
    } else if (fresh && (c == '"' || c == '\'')) {
      if (!suspect) suspect = runaway_quote(file, text, at);
      at = std::min(end_of_quoted(text, at), text.size()) - 1;
    } else if (fresh && depth == 0 && (c == '|' || c == '>')) {
      at = end_of_block(text, at) - 1;
    } else if (fresh && (c == '&' || c == '!')) {
      at = std::min(text.find_first_of(" \t\n[{", at), text.size()) - 1;
    } else if ((fresh || depth > 0) && (c == '[' || c == '{')) {
      if (++depth > max_depth) throw nested_too_deep(place_in(file, at));
      fresh = true;
    } else if (depth > 0 && (c == ']' || c == '}' || c == ',')) {
      if (c != ',') --depth;
      fresh = true;
    } else if (c == ':') {
      fresh = fresh || blank_follows(text, at);
    } else if (text.substr(at, 4) == "--- ") {
      at += 2;
    } else {
      fresh = fresh && (c == '-' || c == '?') && blank_follows(text, at);
    }
  }
  return suspect;
}

Failure explain_yaml_error(const SourceFile& file, std::string_view text, std::size_t at,
                           std::string_view complaint) {
  at = std::min(at, text.size());
  const auto fault = [&](std::size_t where, std::string message, const Code& code = codes::syntax) {
    return Failure{code, place_in(file, where), std::move(message)};
  };
  if (const std::size_t tab = indenting_tab(text, at); tab != npos) {
    return fault(tab, "YAML cannot be indented with tabs; use spaces");
  }
  if (contains(complaint, "anchor") || contains(complaint, "alias")) {
    return fault(at,
                 text.substr(at).starts_with("*=")
                     ? "there is no *=; to double a value, write += 100%"
                     : "this names no anchor (&name) above it; if it is text that starts with * or "
                       "&, put it in quotes",
                 codes::bad_alias);
  }
  const std::size_t line = line_start(text, at);
  for (const std::size_t start : {line_start(text, line - (line > 0 ? 1 : 0)), line}) {
    if (const std::size_t colon = tight_colon(text, start); colon != npos)
      return fault(colon, "YAML needs a space after this colon");
  }
  if (contains(complaint, "flow")) {
    return fault(std::min(at, file.text().find_last_not_of(" \n")),
                 "a { or [ before this is not closed, or a comma is missing; text with a comma, "
                 "colon or bracket needs quotes");
  }
  if (contains(complaint, "map value") && contains(text.substr(line, at - line), ": ")) {
    return fault(at,
                 "a second colon on one line; put text that holds a colon in quotes, and each "
                 "field on its own line");
  }
  if (contains(complaint, "map") || contains(complaint, "sequence") ||
      contains(complaint, "block entry")) {
    return fault(at,
                 "this line does not fit the one above; check its indentation, and that each key "
                 "ends in a colon");
  }
  if (contains(complaint, "escape") || contains(complaint, "hex")) {
    return fault(at, R"(YAML has no such escape; write a backslash as \\, or use single quotes)");
  }
  return fault(at,
               compose("this is not valid YAML ({}); text that starts with a symbol needs quotes",
                       with_invalid_utf8_replaced(complaint)));
}

}  // namespace rulepack::compiler
