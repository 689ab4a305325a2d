#include "compiler/syntax/fixes.h"

#include "compiler/model/canonical.h"
#include "compiler/syntax/formats.h"

namespace rulepack::compiler {
namespace {

bool is_quoted(std::string_view source) {
  return source.size() >= 2 && source.front() == source.back() &&
         (source.front() == '"' || source.front() == '\'');
}

// Whether the text means the same without quotes, in YAML and in the loose dialects of JSON.
bool needs_no_quotes(std::string_view text) {
  const auto is_plain = [](char c) {
    return is_name_character(c) || !is_ascii(c) || contains(" -.$", {&c, 1});
  };
  return std::ranges::all_of(text, is_plain) && !contains(" -.", text.substr(0, 1)) &&
         !text.ends_with(' ') && !is_one_of(folded(text), {"null", "true", "false"});
}

}  // namespace

Hints respelling(Place place, std::string_view written, std::string suggestion) {
  const std::string_view source = place.text();
  const bool has_quotes = is_quoted(source) && source.substr(1, source.size() - 2) == written;
  if (suggestion.empty() || !place.file || (!has_quotes && source != written))
    return {std::move(suggestion)};
  if (!has_quotes && needs_no_quotes(suggestion)) return rewriting(place, std::move(suggestion));
  // A CSV file has other rules for quotes and escapes.
  if (is_sheet_name(place.file->name()) && !needs_no_quotes(suggestion))
    return {std::move(suggestion)};
  if (has_quotes && source.front() == '\'' && !has_controls(suggestion) &&
      suggestion.find_first_of("'\\") == npos)
    return {suggestion, {}, {{place, "'" + suggestion + "'"}}};
  // Quotes cannot be put around a part of a longer text, such as one name in a list of them.
  const std::string_view after = place.file->text().substr(place.end(), 1);
  if (!has_quotes && !contains(":]} \r\n", after)) return {std::move(suggestion)};
  std::string quoted;
  append_json_text(quoted, suggestion);
  return {std::move(suggestion), {}, {{place, std::move(quoted)}}};
}

Hints rewriting(Place place, std::string suggestion) {
  if (suggestion.empty()) return {};
  Replacement replacement{place, suggestion};
  return {std::move(suggestion), {}, {std::move(replacement)}};
}

Place place_within(Place scalar, std::string_view text, std::string_view part) {
  const std::size_t start = is_quoted(scalar.text()) ? 1 : 0;
  if (!scalar.file || scalar.text().substr(start, text.size()) != text) return scalar;
  const auto offset = static_cast<std::size_t>(part.data() - text.data());
  return place_in(*scalar.file, scalar.offset + start + offset, part.size());
}

Place place_of_word(Place place, std::string_view word) {
  // Each item of a cell may be looked for, so a long cell would take quadratic time.
  constexpr std::size_t longest_searched = 4096;
  const std::string_view text = place.length <= longest_searched ? place.text() : "";
  const auto ends_word = [&](std::size_t at) {
    return at >= text.size() ||
           (is_ascii(text[at]) && !is_name_character(text[at]) && text[at] != '-');
  };
  for (std::size_t at = text.find(word); at != npos && !word.empty();
       at = text.find(word, at + 1)) {
    if (ends_word(at - 1) && ends_word(at + word.size()))
      return place_in(*place.file, place.offset + at, word.size());
  }
  return place;
}

Hints respelling_within(Place scalar, std::string_view text, std::string_view part,
                        std::string suggestion) {
  const Place place = place_within(scalar, text, part);
  const std::string unsafe =
      is_quoted(scalar.text()) ? formatted("\\{}", scalar.text().front()) : "\\\"':#,[]{}";
  if (part.size() < text.size() && place.text() == part && suggestion.find_first_of(unsafe) == npos)
    return rewriting(place, std::move(suggestion));
  if (suggestion.empty()) return {};
  // The whole scalar is written again, in quotes of its own.
  std::string whole(text);
  whole.replace(static_cast<std::size_t>(part.data() - text.data()), part.size(), suggestion);
  Hints hints = respelling(scalar, text, std::move(whole));
  hints.suggestion = std::move(suggestion);
  return hints;
}

}  // namespace rulepack::compiler
