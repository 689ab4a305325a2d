#include "compiler/syntax/yaml_workarounds.h"

#include "compiler/syntax/tree_builder.h"
#include "compiler/syntax/yaml_errors.h"
#include "compiler/syntax/yaml_scalars.h"

namespace rulepack::compiler {
namespace {

class YamlScanner {
 public:
  YamlScanner(const SourceFile& file, ScannedYaml& scanned)
      : file_(file), scanned_(scanned), text_(scanned.text) {}

  void scan() {
    refuse_control_characters();
    for (; skip_space(); token_end_ = at_) take_token();
  }

 private:
  char at(std::size_t offset) const { return offset < text_.size() ? text_[offset] : '\n'; }
  std::size_t past_spaces(std::size_t offset) const {
    return std::min(text_.find_first_not_of(" \t", offset), text_.size());
  }
  // Whether the colon, dash or question mark there is YAML's own rather than text.
  bool is_indicator(std::size_t offset) const {
    return is_blank(at(offset + 1)) ||
           (depth_ > 0 && contains(",[]{}", text_.substr(offset + 1, 1)));
  }
  bool is_document_mark(std::size_t offset) const {
    return (offset == 0 || text_[offset - 1] == '\n') && is_blank(at(offset + 3)) &&
           is_one_of(text_.substr(offset, 3), {"---", "..."});
  }
  long column_of(std::size_t offset) const { return static_cast<long>(offset - line_); }
  void cover(std::size_t start, std::size_t end, char with) {
    scanned_.text.replace(start, end - start, end - start, with);
  }

  // yaml-cpp skips a byte order mark at the start, and takes byte 4 for the end of the file.
  void refuse_control_characters() const {
    const auto odd = std::ranges::find_if(
        text_, [](char c) { return static_cast<unsigned char>(c) < 0x20 && !is_blank(c); });
    if (odd == text_.end() && !text_.starts_with("\uFEFF")) return;
    const auto offset = odd == text_.end() ? 0 : static_cast<std::size_t>(odd - text_.begin());
    throw Failure(codes::bad_encoding, place_in(file_, offset),
                  "YAML cannot hold this invisible character; delete it");
  }

  // Skips blanks and comments, and returns whether a token follows.
  bool skip_space() {
    while (true) {
      const std::size_t next = past_spaces(at_);
      const bool is_comment = at(next) == '#' && (next == 0 || is_blank(text_[next - 1]));
      // A tab is an error only as indentation. yaml-cpp trips on other tabs, so they become spaces.
      if (at_ != line_ || depth_ > 0 || at(next) == '\n' || is_comment) cover(at_, next, ' ');
      starts_line_ = at_ == line_;
      at_ = is_comment ? line_end(text_, next) : next;
      if (at(at_) != '\n') return true;
      if (at_ >= text_.size()) return false;
      line_ = ++at_;
    }
  }

  void take_token() {
    const char c = text_[at_];
    if (starts_line_ || !has_properties_) node_column_ = column_of(at_);
    has_properties_ = false;
    const bool follows_value = std::exchange(after_value_, false);
    if (starts_line_ && text_.substr(at_, 2) == no_break_space) throw no_break_space_at(at_);
    if (is_document_mark(at_)) {
      at_ += 3;
      owner_column_ = -1;
    } else if (c == '%' && at_ == line_) {
      at_ = line_end(text_, at_);
    } else if ((contains("-?:", {&c, 1}) && is_indicator(at_)) ||
               (c == ':' && depth_ > 0 && follows_value)) {
      if (depth_ > 0 && c == ':' && token_end_ < line_) pull_up_colon();
      if (depth_ == 0) owner_column_ = c == ':' && !starts_line_ ? key_column_ : column_of(at_);
      ++at_;
    } else if (c == '&' || c == '!' || c == '*') {
      has_properties_ = c != '*';
      key_column_ = node_column_;
      at_ = std::min(text_.find_first_of(depth_ > 0 ? " \t\n,[]{}" : " \t\n[{", at_), text_.size());
    } else {
      if (depth_ == 0) key_column_ = node_column_;
      take_content(c);
    }
  }

  // Inside braces a key's colon may be on a later line, but yaml-cpp wants it on the key's own.
  void pull_up_colon() {
    cover(token_end_, at_ + 1, ' ');
    cover(token_end_, token_end_ + 1, ':');
  }

  void take_content(char c) {
    if (c == '[' || c == '{') {
      // yaml-cpp spends 240 bytes on each bracket before it notices.
      if (++depth_ > max_depth) throw nested_too_deep(place_in(file_, at_));
      if (depth_ == 1) opener_ = at_;
      ++at_;
    } else if (depth_ > 0 && (c == ']' || c == '}' || c == ',')) {
      ++at_;
      if (c != ',' && --depth_ == 0) refuse_text_after(opener_);
    } else if (c == '"' || c == '\'') {
      take_quoted();
    } else if (depth_ == 0 && (c == '|' || c == '>')) {
      take_block();
    } else {
      take_plain();
    }
  }

  // As in `blurb: [draft] text`, where the author meant one text.
  void refuse_text_after(std::size_t start) const {
    const char next = at(past_spaces(at_));
    if (owner_column_ < 0 || start < line_ || contains("\n#:,]}", {&next, 1})) return;
    const Place whole = place_in(file_, start, line_end(text_, at_) - start);
    throw Failure(
        codes::syntax, whole,
        formatted("YAML ends this value at its closing {}; if it is all one text, put it in "
                  "{} quotes",
                  text_[at_ - 1], text_[start] == '"' ? "single" : "double"));
  }

  void take_quoted() {
    const std::size_t start = at_;
    const std::size_t end = end_of_quoted(text_, start);
    if (end == npos || runs_away(start, end)) {
      throw Failure(codes::unclosed_quote, place_in(file_, start),
                    formatted("this quote is not closed; end the text with {}", text_[start]));
    }
    ScannedScalar& scalar = scanned_.scalars[start] = {end, std::nullopt};
    if (text_.substr(start, end - start).find_first_of("\\\n") != npos) {
      scalar.value = decode_scalar(place_in(file_, start, end - start));
      cover(start + 1, end - 1, 'x');
    }
    at_ = end;
    after_value_ = true;
    if (depth_ == 0) refuse_text_after(start);
  }

  // A quote that was left open runs on to the next one, over keys that are no part of the text.
  bool runs_away(std::size_t start, std::size_t end) const {
    const std::string_view quoted = text_.substr(0, end);
    for (std::size_t line = line_end(quoted, start) + 1; line < end;
         line = line_end(quoted, line) + 1) {
      if (static_cast<long>(indent_at(text_, line)) <= std::max(owner_column_, 0L) &&
          looks_like_key_or_item(trimmed(text_.substr(line, line_end(text_, line) - line))))
        return true;
    }
    return false;
  }

  // Skips a | or > scalar, whose lines are indented deeper than the key or dash that owns it.
  void take_block() {
    const std::size_t start = at_;
    std::size_t end = at_ = line_end(text_, at_);
    std::optional<std::size_t> indent;
    const std::string_view header = text_.substr(start, std::min<std::size_t>(end - start, 3));
    if (const std::size_t digit = header.find_first_of("123456789"); digit != npos)
      indent = static_cast<std::size_t>(std::max(owner_column_, 0L) + header[digit] - '0');
    for (; at_ < text_.size(); at_ = line_end(text_, at_ + 1)) {
      const std::size_t own = indent_at(text_, at_ + 1);
      if (at(at_ + 1 + own) == '\n') continue;
      if (static_cast<long>(own) <= owner_column_ || own < indent.value_or(0)) break;
      if (!indent) indent = own;
      end = line_end(text_, at_ + 1);
    }
    scanned_.scalars[start] = {end, std::nullopt};
  }

  // Where the part of a plain scalar on one line stops.
  std::size_t end_of_words(std::size_t from) const {
    std::size_t end = from;
    for (std::size_t next = from; at(next) != '\n'; ++next) {
      const char c = text_[next];
      if ((c == ':' && is_indicator(next)) || (c == '#' && next > 0 && is_blank(text_[next - 1])) ||
          (depth_ > 0 && (c == ',' || c == '[' || c == ']' || c == '{' || c == '}')))
        break;
      if (!is_blank(c)) end = next + 1;
    }
    return end;
  }

  void take_plain() {
    const std::size_t start = at_;
    std::size_t end = std::max(end_of_words(start), start + 1);
    if (const std::size_t colon = starts_line_ ? tight_colon(text_, line_) : npos;
        colon != npos && text_.substr(colon + 1, 2) == no_break_space)
      throw no_break_space_at(colon + 1);
    while (at(past_spaces(end)) == '\n') {
      const std::size_t next = text_.find_first_not_of(" \t\n", end);
      if (next == npos || is_document_mark(next) || end_of_words(next) == next) break;
      const std::size_t line = line_start(text_, next);
      const std::size_t words_end = end_of_words(next);
      // Outside brackets, a key on a later line is a mistake that yaml-cpp should see and report.
      if (depth_ == 0 && (static_cast<long>(indent_at(text_, line)) <= owner_column_ ||
                          at(past_spaces(words_end)) == ':'))
        break;
      end = words_end;
      line_ = line;
    }
    const std::string_view source = text_.substr(start, end - start);
    if (source.find_first_of(depth_ > 0 ? "?\n" : "\n") != npos) {
      scanned_.scalars[start] = {end, decode_scalar(place_in(file_, start, end - start))};
      cover(start, end, 'x');
    }
    at_ = end;
  }

  Failure no_break_space_at(std::size_t offset) const {
    return {codes::bad_encoding, place_in(file_, offset, no_break_space.size()),
            "this is a no-break space, as web pages use; YAML needs ordinary spaces here"};
  }

  static constexpr std::string_view no_break_space = "\u00A0";

  const SourceFile& file_;
  ScannedYaml& scanned_;
  std::string_view text_;  // `cover` never resizes the text, so this view stays valid.
  std::size_t at_ = 0;
  std::size_t token_end_ = 0;  // Of the token before the current one.
  std::size_t line_ = 0;       // Where the current line starts.
  std::size_t opener_ = 0;     // The outermost open bracket.
  int depth_ = 0;              // Of brackets.
  long node_column_ = 0;       // Where the current node starts, with its anchor or tag.
  long key_column_ = 0;        // The same for the last node that a colon would make a key.
  long owner_column_ = -1;     // Of the key or dash that the next value belongs to.
  bool starts_line_ = true;
  bool has_properties_ = false;
  bool after_value_ = false;
};

}  // namespace

ScannedYaml scan_yaml(const SourceFile& file, std::string text) {
  ScannedYaml scanned{std::move(text)};
  try {
    YamlScanner(file, scanned).scan();
  } catch (const Failure& error) {
    scanned.error = error;
    scanned.text.resize(line_start(scanned.text, error.offset()));
  }
  return scanned;
}

}  // namespace rulepack::compiler
