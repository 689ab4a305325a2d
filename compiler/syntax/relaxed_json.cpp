#include "compiler/syntax/relaxed_json.h"

#include "compiler/base/decimal.h"
#include "compiler/model/canonical.h"
#include "compiler/syntax/fixes.h"

namespace rulepack::compiler {
namespace {

// No-break, zero-width and other spaces that come along when text is copied from a web page.
bool is_odd_space(char32_t c) {
  return c == 0xA0 || (c >= 0x2000 && c <= 0x200D) || c == 0x2028 || c == 0x202F || c == 0x3000 ||
         c == 0xFEFF;
}

// Keyboards for Chinese and Japanese type these in place of a comma and a colon.
bool starts_with_full_width(std::string_view text) {
  return text.starts_with("，") || text.starts_with("：");
}

Form form_of_word(std::string_view word) {
  if (word == "true" || word == "false") return Form::boolean;
  if (word == "null") return Form::null;
  const bool numeric =
      !word.empty() && (std::ranges::all_of(word, is_digit) || Decimal::parse(word));
  return numeric ? Form::number : Form::plain;
}

bool is_json_number(std::string_view number) {
  if (number.starts_with('-')) number.remove_prefix(1);
  const std::size_t dot = number.find('.');
  return is_digit(number.front()) &&
         !(number.size() > 1 && number[0] == '0' && is_digit(number[1])) &&
         (dot == npos || (dot + 1 < number.size() && is_digit(number[dot + 1])));
}

// 007, .5 and 5. become 7, 0.5 and 5.0.
std::string as_json_number(std::string_view number) {
  const std::string sign(take_prefix(number, number.starts_with('-') ? 1 : 0));
  while (number.size() > 1 && number[0] == '0' && is_digit(number[1])) number.remove_prefix(1);
  std::string digits = (number.starts_with('.') ? "0" : "") + std::string(number);
  if (const std::size_t dot = digits.find('.'); dot != npos && !is_digit(digits[dot + 1]))
    digits.insert(dot + 1, "0");
  return sign + digits;
}

}  // namespace

RelaxedJson::RelaxedJson(const SharedFile& file, JsonFlavor flavor, std::size_t start)
    : file_(*file),
      text_(file->text()),
      chat_(flavor == JsonFlavor::chat),
      at_(start),
      tree_(file, Syntax::json) {}

Source RelaxedJson::read() {
  skip_space();
  try {
    read_value();
  } catch (const Failure&) {
    // libGDX takes a { for the start of a key, and so fails far from the cause, if at all.
    if (!brace_as_key_) throw;
    throw Failure(codes::syntax, *brace_as_key_,
                  "this { stands where a key should; the object before it lacks its }");
  }
  return tree_.finish();
}

// Structure

void RelaxedJson::read_value() {
  if (peek() == '{') return read_container(Form::object, '}');
  if (peek() == '[') return read_container(Form::list, ']');
  const std::size_t quote = quote_at(at_);
  tree_.add(quote > 0 ? read_text(quote) : read_word(false));
}

void RelaxedJson::read_container(Form form, char closer) {
  tree_.open(form, place_at(at_++));
  skip_space();
  if (peek() == ',') {
    const Place comma = place_at(at_++);
    tolerate("a comma before the first item", comma, {{comma, ""}});
    skip_space();
  }
  for (bool more = peek() != closer; more; more = read_separator(closer)) {
    form == Form::object ? read_member() : read_value();
  }
  tree_.add(tree_.close(++at_));
}

void RelaxedJson::read_member() {
  if (peek() == '{' && !brace_as_key_ && (!chat_ || tree_.depth() > 1))
    brace_as_key_ = place_at(at_);
  const std::size_t quote = quote_at(at_);
  const Node key = quote > 0 ? read_text(quote) : read_word(true);
  tree_.add(key);
  skip_space();
  if (peek() != ':') {
    if (chat_ && key.form() == Form::plain && std::ranges::all_of(key.text(), is_digit)) {
      throw Failure{codes::syntax, key.place(), "a number cannot hold a comma; write 1000 or 1.5"};
    }
    throw unexpected(formatted("a colon after {}", in_quotes(key.text())));
  }
  ++at_;
  const bool broke_line = skip_space();
  if (chat_ && (peek() == ',' || peek() == '}')) return tree_.add({Form::empty, key.place()});
  if (peek() == '}' && !broke_line) return tree_.add({Form::plain, key.place()});
  read_value();
}

// Reads what follows an item, and returns whether another item comes next.
bool RelaxedJson::read_separator(char closer) {
  const std::size_t item_end = at_;
  const bool broke_line = skip_space();
  if (peek() == closer) return false;
  if (peek() != ',') {
    const bool item_follows = quote_at(at_) > 0 || peek() == '{' || is_letter(peek());
    const bool parted = chat_ ? item_follows && at_ > item_end : broke_line && !at_end();
    if (!parted || peek() == '}' || peek() == ']')
      throw unexpected(formatted("a comma or {}", closer));
    const Place gap = place_in(file_, item_end, 0);
    tolerate("a missing comma", gap, {{gap, ","}});
    return true;
  }
  const Place comma = place_at(at_++);
  skip_space();
  if (peek() != closer) return true;
  if (!chat_ && broke_line) {
    throw Failure{codes::syntax, comma,
                  "a last comma cannot stand on a line after its item; delete it"};
  }
  tolerate("a comma after the last item", comma, {{comma, ""}});
  return false;
}

bool RelaxedJson::at_member() {
  skip_space();
  const std::size_t quote = quote_at(at_);
  const std::size_t start = at_ += quote;
  const auto in_key = [&] {
    return quote > 0 ? quote_at(at_) == 0 && peek() != '\n'
                     : is_name_character(peek()) || sees("$");
  };
  while (!at_end() && at_ < start + 200 && in_key()) ++at_;
  if (at_ == start) return false;
  at_ += quote_at(at_);
  while (peek() == ' ') ++at_;
  return peek() == ':';
}

// Words without quotes

std::size_t RelaxedJson::end_of_word(bool is_key) const {
  const std::string_view stops = chat_ ? ":,{}[]\n" : is_key ? ":\r\n" : ",}]\r\n";
  std::size_t end = at_;
  for (; end < text_.size(); ++end) {
    const char c = text_[end];
    if (is_digit(c) || is_letter(c)) continue;
    if (stops.find(c) != npos) break;
    if (c == '/' && is_one_of(text_.substr(end, 2), {"//", "/*"})) break;
    if (!chat_) continue;
    if (starts_with_full_width(text_.substr(end))) break;
    if ((c != '\'' && quote_at(end) > 0 && !text_.substr(end).starts_with("’")) ||
        is_odd_space(code_point_at(text_, end).value))
      break;
    // A number ends at a space, whether or not a comma follows.
    if (c == ' ' && end < at_ + 64 && form_of_word(text_.substr(at_, end - at_)) != Form::plain)
      break;
  }
  while (end > at_ && is_blank(text_[end - 1])) --end;
  return end;
}

Node RelaxedJson::read_word(bool is_key) {
  const std::string_view never_first = chat_ ? ":,{}[]/`" : is_key ? ":,}/" : ":,]/";
  const std::size_t start = at_;
  const std::size_t end = never_first.find(peek()) == npos ? end_of_word(is_key) : start;
  if (end == start) throw unexpected(is_key ? "a key" : "a value");
  at_ = end;
  const Place place = place_in(file_, start, end - start);
  const std::string_view word = place.text();
  const Form form = is_key ? Form::plain : form_of_word(word);
  if (!chat_) return {form, place, unescaped(start, end)};

  if (word == "..." || word == "…") {
    throw Failure{codes::syntax, place,
                  "these dots stand for something left out; write it in full, or delete them"};
  }
  // +5 may be meant as a relative value. It stays text, so that the binder can explain the syntax.
  if (form == Form::number && word.front() == '+') return {Form::plain, place, word};
  const Node node(form, place, word);
  if (form == Form::plain)
    tolerate_in(node, is_key ? "a key without quotes" : "a text without quotes", place);
  if (form == Form::number && !is_json_number(word))
    tolerate_in(node, "a number in this form", place);
  return node;
}

// Quoted text

// The size in bytes of the quotation mark at `at`, or 0 if there is none.
std::size_t RelaxedJson::quote_at(std::size_t at) const {
  if (at >= text_.size()) return 0;
  if (text_[at] == '"') return 1;
  if (!chat_) return 0;
  if (text_[at] == '\'') return 1;
  return !is_ascii(text_[at]) && is_one_of(text_.substr(at, 3), {"“", "”", "„", "‘", "’"}) ? 3 : 0;
}

// Whether the text at `at` could follow a key or a value.
bool RelaxedJson::ends_value(std::size_t at) const {
  const std::size_t from = at;
  while (at < text_.size() &&
         (text_[at] == '\t' || text_[at] == ' ' || is_odd_space(code_point_at(text_, at).value))) {
    at += code_point_at(text_, at).size;
  }
  return at == text_.size() || std::string_view(":,}]\n/#").find(text_[at]) != npos ||
         starts_with_full_width(text_.substr(at)) || (at > from && quote_at(at) > 0);
}

std::size_t RelaxedJson::closing_quote(std::size_t from) const {
  if (const std::size_t next = chat_ ? npos : text_.find('"', from);
      next != npos && text_[next - 1] != '\\')
    return next;
  const auto is_single = [&](std::size_t at) {
    return text_[at] == '\'' || is_one_of(text_.substr(at, 3), {"‘", "’"});
  };
  const bool straight = text_[at_] == '"';
  std::size_t curly = npos;  // Editors curl one quote of a pair and leave the other.
  std::size_t at = from;
  for (; at < text_.size() && !(chat_ && text_[at] == '\n'); ++at) {
    if (text_[at] == '\\') {
      ++at;
    } else if (text_[at] == '"' && !is_single(at_)) {
      if (!chat_ || ends_value(at + 1)) return at;
      break;
    } else if (chat_ && curly == npos && quote_at(at) > 0 && is_single(at) == is_single(at_) &&
               ends_value(at + quote_at(at))) {
      if (!straight) return at;
      curly = at;
    }
  }
  if (curly != npos) return curly;
  if (chat_ && trimmed(text_.substr(std::min(at, text_.size()))).empty()) {
    throw Failure{
        codes::cut_off, place_at(at_),
        "the file ends inside this text, so it was probably cut off; copy it again, whole"};
  }
  throw Failure{
      codes::unclosed_quote, place_at(at_),
      !chat_ ? "this quote is never closed"
      : text_[at] == '\n'
          ? "this quote is not closed on its line; close it, and keep the text on one line"
          : R"(this text has no clear end; look for a missing quote or comma, and write a quote inside a text as \")"};
}

Node RelaxedJson::read_text(std::size_t quote_size) {
  const std::size_t start = at_;
  const std::size_t end = closing_quote(start + quote_size);
  at_ = end + quote_at(end);
  if (text_[start] != '"' || text_[end] != '"') {
    mistakes_in_text_.emplace_back(text_[start] == '\'' ? "single quotes" : "curly quotes",
                                   place_at(text_[start] == '"' ? end : start));
  }
  const Node node(Form::quoted, place_in(file_, start, at_ - start),
                  unescaped(start + quote_size, end));
  for (const auto& [what, place] : mistakes_in_text_) tolerate_in(node, what, place);
  mistakes_in_text_.clear();
  return node;
}

std::string_view RelaxedJson::unescaped(std::size_t start, std::size_t end) {
  const std::string_view raw = text_.substr(start, end - start);
  if (chat_ &&
      std::ranges::any_of(raw, [](char c) { return static_cast<unsigned char>(c) < 0x20; })) {
    mistakes_in_text_.emplace_back("a raw tab or control character in a text", place_at(start - 1));
  }
  if (raw.find('\\') == npos && raw.find('\r') == npos) return raw;
  std::string text;
  for (std::size_t at = start; at < end;) {
    if (text_[at] == '\r') {  // The hash must not depend on a checkout's line ends.
      text += '\n';
      at += text_.substr(at, 2) == "\r\n" ? 2U : 1U;
      continue;
    }
    if (text_[at] != '\\') {
      text += text_[at++];
      continue;
    }
    const char letter = at + 1 < end ? text_[at + 1] : ' ';
    if (const auto byte = chat_ && letter == 'x'
                              ? hex_digits(text_.substr(at + 2, end - std::min(end, at + 2)), 2)
                              : std::nullopt) {
      // flatc writes the bytes of UTF-8 so.
      mistakes_in_text_.emplace_back(R"(an escape with \x)", place_at(at));
      text += static_cast<char>(*byte);
      at += 4;
      continue;
    }
    if (letter == 'u') {
      append_utf8(text, read_unicode_escape(at, end));
      continue;
    }
    const std::size_t known = std::string_view(chat_ ? "\"\\/bfnrt'" : "\"\\/bfnrt").find(letter);
    if (known == npos)
      throw Failure{codes::syntax, place_at(at),
                    R"(JSON has no such escape; write a backslash as \\)"};
    if (letter == '\'')
      mistakes_in_text_.emplace_back("a backslash before an apostrophe", place_at(at));
    text += "\"\\/\b\f\n\r\t'"[known];
    at += 2;
  }
  if (chat_ && find_invalid_utf8(text) != npos)
    throw Failure{codes::bad_encoding, place_at(start - 1),
                  R"(this text's \x escapes are not UTF-8; write a backslash as \\)"};
  return tree_.keep(text);
}

char32_t RelaxedJson::read_unicode_escape(std::size_t& at, std::size_t end) const {
  const auto unit = [&](std::size_t from) -> std::optional<char32_t> {
    if (from + 6 > end || text_.substr(from, 2) != "\\u") return std::nullopt;
    return hex_digits(text_.substr(from + 2), 4);
  };
  const auto first = unit(at);
  if (!first)
    throw Failure{codes::syntax, place_at(at),
                  R"(\u needs four hex digits; write a backslash as \\)"};
  const auto pair = joined_surrogates(*first, unit(at + 6).value_or(0));
  const bool is_half = is_surrogate(*first) && !pair;
  if (is_half && chat_)
    throw Failure{codes::syntax, place_in(file_, at, 6),
                  "this escape is half of a character; write the character itself"};
  at += pair ? 12U : 6U;
  return pair.value_or(is_half ? 0xFFFD : *first);
}

// Space

bool RelaxedJson::skip_space() {
  bool broke_line = false;
  while (!at_end()) {
    if (is_blank(text_[at_])) {
      std::size_t at = at_;
      for (; at < text_.size() && is_blank(text_[at]); ++at)
        broke_line |= text_[at] == '\n' || text_[at] == '\r';
      at_ = at;
    } else if (chat_ && is_odd_space(code_point_at(text_, at_).value)) {
      tolerate("a no-break or invisible space", place_at(at_), {{place_at(at_), " "}});
      at_ += code_point_at(text_, at_).size;
    } else if ((peek() != '/' && peek() != '#') || !skip_comment()) {
      break;
    }
  }
  return broke_line;
}

bool RelaxedJson::skip_comment() {
  const bool is_block = sees("/*");
  if (!is_block && !sees("//") && !(chat_ && sees("#"))) return false;
  const Place opener = place_in(file_, at_, sees("#") ? 1 : 2);
  tolerate("a comment", opener);  // No fix may lose a comment.
  const std::size_t end = is_block ? text_.find("*/", at_ + 2) : text_.find('\n', at_);
  at_ = end == npos ? text_.size() : end + (is_block ? 2 : 0);
  if (is_block && end == npos && tree_.depth() > 0) {
    throw Failure{codes::syntax, opener, "this comment is never closed; end it with */"};
  }
  return true;
}

// Findings

Place RelaxedJson::place_at(std::size_t at) const {
  return place_in(file_, at, at < text_.size() ? code_point_at(text_, at).size : 0);
}

void RelaxedJson::tolerate(std::string_view what, Place place, std::optional<Replacement> fix) {
  if (!chat_) return;
  Mistake& mistake = mistakes_.try_emplace(what, Mistake{place}).first->second;
  ++mistake.count;
  if (fix && mistake.fix.size() < Report::most_kept) mistake.fix.push_back(std::move(*fix));
}

void RelaxedJson::tolerate_in(const Node& scalar, std::string_view what, Place place) {
  // One text may have a mistake many times, and is written anew only once.
  const auto known = mistakes_.find(what);
  const bool is_covered =
      known != mistakes_.end() && (known->second.fix.size() == Report::most_kept ||
                                   known->second.fix.back().place.offset == scalar.place().offset);
  if (is_covered) return tolerate(what, place);
  std::string json = scalar.form() == Form::number ? as_json_number(scalar.text()) : "";
  if (json.empty()) append_json_text(json, scalar.text());
  tolerate(what, place, {{scalar.place(), std::move(json)}});
}

void RelaxedJson::warn(Report& report) const {
  for (const auto& [what, mistake] : mistakes_) {
    const std::size_t others = mistake.count - 1;
    const std::string more =
        others > 0 ? formatted(" (here and in {})", counted(others, "other place")) : "";
    report.add(
        codes::loose_json, mistake.first, {},
        formatted("JSON does not allow {}{}; rulepack reads it as meant, but a game may refuse it",
                  what, more),
        {.fix = mistake.fix, .is_safe = true});
  }
}

Failure RelaxedJson::unexpected(std::string_view wanted) const {
  if (tree_.depth() > 0 && (at_end() || (chat_ && sees("```")))) {
    const Place opener = tree_.innermost();
    const std::size_t last = text_.find_last_not_of(" \t\r\n", at_ - 1) + 1;
    return {codes::cut_off,
            place_in(file_, last, 0),
            formatted("the text ends with a {} still open, so it was cut off or lacks a {}",
                      opener.text(), tree_.in_object() ? '}' : ']'),
            {.related = {opener, "it is opened here"}}};
  }
  if (at_end()) return {codes::syntax, place_in(file_, 0, 0), "the file is empty"};
  if (starts_with_full_width(text_.substr(at_))) {
    const char* plain = sees("，") ? "," : ":";
    return {codes::syntax, place_at(at_),
            formatted("this is a full-width {}, but JSON needs a plain {}", place_at(at_).text(),
                      plain),
            rewriting(place_at(at_), plain)};
  }
  return {codes::syntax, place_at(at_),
          formatted("expected {}, but found {}", wanted, in_quotes(place_at(at_).text()))};
}

std::optional<Source> read_gdx_json(const SharedFile& file, Report& report) {
  RelaxedJson reader(file, JsonFlavor::gdx);
  try {
    reader.skip_space();
    if (reader.at_end()) return TreeBuilder(file, Syntax::json).finish();
    Source source = reader.read();
    reader.skip_space();
    if (reader.at_end()) return source;
    report.add(codes::syntax, place_in(*file, reader.position()), {},
               "text follows the file's last bracket; look for a bracket too many above it");
    return std::nullopt;
  } catch (const Failure& error) {
    report.add(error.diagnostic());
    return reader.salvage(error);
  }
}

}  // namespace rulepack::compiler
