#include "compiler/games/unciv/kotlin_lists.h"

#include <optional>
#include <span>

#include "compiler/base/text.h"

namespace rulepack::compiler::unciv {
namespace {

// A word, a sign, or the value of a string. A string that cannot be evaluated is a sign.
struct Token {
  std::string text;
  bool is_string = false;

  bool is(std::string_view word) const { return !is_string && text == word; }
};

using Tokens = std::span<const Token>;

// A template, or an escape that no unique needs, makes the string unknown.
Token take_string(std::string_view& source) {
  Token token{"", true};
  source.remove_prefix(1);
  while (!source.empty() && !source.starts_with('\n')) {
    const std::string_view character = take_prefix(source, 1);
    if (character == "\"") return token.is_string ? token : Token{"\""};
    const bool is_escape = character == "\\";
    const std::string_view meant = is_escape ? take_prefix(source, 1) : character;
    if (is_escape ? !contains(R"("\$')", meant) : meant == "$") token.is_string = false;
    token.text += meant;
  }
  return {"\""};
}

void skip_past(std::string_view& source, std::string_view start, std::string_view end) {
  const std::size_t found = source.find(end, start.size());
  take_prefix(source, found == npos ? npos : found + end.size());
}

std::vector<Token> tokens_of(std::string_view source) {
  std::vector<Token> tokens;
  while (!source.empty()) {
    const auto word = std::ranges::find_if_not(source, is_name_character) - source.begin();
    if (source.starts_with("//")) {
      skip_past(source, "//", "\n");
    } else if (source.starts_with("/*")) {
      skip_past(source, "/*", "*/");
    } else if (source.starts_with(R"(""")")) {
      skip_past(source, R"(""")", R"(""")");
      tokens.push_back({"\""});
    } else if (source.starts_with('"')) {
      tokens.push_back(take_string(source));
    } else if (is_blank(source.front())) {
      source.remove_prefix(1);
    } else {
      tokens.push_back(
          {std::string(take_prefix(source, word > 0 ? static_cast<std::size_t>(word) : 1))});
    }
  }
  return tokens;
}

// Takes a call such as `Name(a, b = c)`, and gives the tokens of each argument without its name.
std::vector<Tokens> take_call(Tokens& tokens) {
  std::vector<Tokens> arguments;
  if (tokens.size() < 2 || !tokens[1].is("(")) return {};
  std::size_t start = 2;
  int depth = 0;
  for (std::size_t at = 1; at < tokens.size() && !tokens[at].is("@"); ++at) {
    depth += tokens[at].is("(") ? 1 : tokens[at].is(")") ? -1 : 0;
    if (depth == 1 && tokens[at].is("=") && at == start + 1) start = at + 1;
    if (depth > 1 || (depth == 1 && !tokens[at].is(","))) continue;
    arguments.push_back(tokens.subspan(start, at - start));
    start = at + 1;
    if (depth > 0) continue;
    tokens = tokens.subspan(start);
    return arguments;
  }
  return {};
}

// The value of the first argument, if that is a string or several with + between them.
std::optional<std::string> first_text(const std::vector<Tokens>& arguments) {
  if (arguments.empty() || arguments.front().size() % 2 == 0) return std::nullopt;
  std::string text;
  for (std::size_t at = 0; at < arguments.front().size(); ++at) {
    const Token& token = arguments.front()[at];
    if (at % 2 == 0 ? !token.is_string : !token.is("+")) return std::nullopt;
    if (token.is_string) text += token.text;
  }
  return text;
}

// The tokens begin with the word Deprecated.
std::optional<Retirement> retirement_at(Tokens tokens) {
  const std::vector<Tokens> annotation = take_call(tokens);
  while (tokens.size() > 1 && tokens.front().is("@")) {  // Such as @Suppress("unused").
    tokens = tokens.subspan(1);
    if (take_call(tokens).empty()) tokens = tokens.subspan(1);
  }
  const auto text = first_text(take_call(tokens));
  if (annotation.empty() || !text) return std::nullopt;
  Retirement retirement{*text, "", first_text(annotation).value_or(""), true};
  for (Tokens argument : annotation) {
    if (argument.empty()) continue;
    if (argument.back().is("ERROR") || argument.back().is("HIDDEN")) retirement.still_works = false;
    if (!argument.front().is("ReplaceWith")) continue;
    const auto replacement = first_text(take_call(argument));
    if (!replacement) return std::nullopt;
    retirement.replacement = *replacement;
  }
  return retirement;
}

}  // namespace

KotlinList read_kotlin_list(std::string_view source) {
  KotlinList list;
  const std::vector<Token> tokens = tokens_of(source);
  for (std::size_t at = 1; at < tokens.size(); ++at) {
    if (!tokens[at - 1].is("@") || !tokens[at].is("Deprecated")) continue;
    if (auto retirement = retirement_at(std::span(tokens).subspan(at))) {
      list.retirements.push_back(std::move(*retirement));
    } else {
      ++list.passed_over;
    }
  }
  return list;
}

}  // namespace rulepack::compiler::unciv
