#include "compiler/syntax/po.h"

#include <charconv>

namespace rulepack::compiler {
namespace {

// Each letter after a backslash stands for the character at the same index.
constexpr std::string_view escape_letters = R"(abfnrtv"\)";
constexpr std::string_view escaped_characters = "\a\b\f\n\r\t\v\"\\";

// As in gettext, a line break counts as a space between keywords and strings.
class PoReader {
 public:
  PoReader(const SourceFile& file, Report& report)
      : file_(file), text_(file.text()), report_(report) {}

  PoFile read() {
    const bool is_whole = report_.attempt([&] {
      for (bool is_fuzzy = skip_comments(); at_ < text_.size(); is_fuzzy = skip_comments())
        read_entry(is_fuzzy);
    });
    return is_whole ? std::move(read_) : PoFile();
  }

 private:
  std::string_view rest() const { return text_.substr(at_); }

  void skip_blanks() {
    while (at_ < text_.size() && (is_blank(text_[at_]) || text_[at_] == '\f' || text_[at_] == '\v'))
      ++at_;
  }

  // Tells whether the comments mark the next entry as fuzzy. An obsolete entry is all comments, and
  // the flags before it are its own.
  bool skip_comments() {
    bool is_fuzzy = false;
    for (skip_blanks(); rest().starts_with('#'); skip_blanks()) {
      const std::string_view line = rest().substr(0, rest().find('\n'));
      at_ += line.size();
      if (line.starts_with("#~")) is_fuzzy = false;
      if (!line.starts_with("#,")) continue;
      for (const std::string_view flags : split(line.substr(2), ",")) {
        is_fuzzy = is_fuzzy || std::ranges::count(split(trimmed(flags), " "), "fuzzy") > 0;
      }
    }
    return is_fuzzy;
  }

  std::string_view next_word() {
    skip_blanks();
    std::size_t end = at_;
    while (end < text_.size() && is_name_character(text_[end])) ++end;
    return text_.substr(at_, end - at_);
  }

  bool take(std::string_view keyword) {
    if (next_word() != keyword) return false;
    at_ += keyword.size();
    return true;
  }

  bool take(char mark) {
    skip_blanks();
    if (!rest().starts_with(mark)) return false;
    ++at_;
    return true;
  }

  [[noreturn]] void fail(std::size_t at, std::size_t length, std::string message) const {
    throw Failure(codes::bad_translation, place_in(file_, at, length), std::move(message));
  }

  [[noreturn]] void fail_for_lack_of(std::string_view wanted) {
    const std::string_view word = next_word();
    if (rest().empty())
      fail(string_end_ - 1, 1, formatted("the file ends where {} must follow", wanted));
    if (is_one_of(rest().substr(0, 7), {"<<<<<<<", "=======", ">>>>>>>"}))
      fail(at_, 7, "this is the mark of a merge conflict; resolve the conflict");
    if (rest().starts_with("“") || rest().starts_with("„") || rest().starts_with('\''))
      fail(at_, code_point_at(text_, at_).size,
           R"(a text must stand in straight double quotes, ")");
    const bool follows_quote = at_ == string_end_ && at_ > 0;
    fail(at_, word.empty() ? code_point_at(text_, at_).size : word.size(),
         follows_quote ? R"(the text ends just before this; to have a quote inside it, write \")"
                       : formatted("{} must come here", wanted));
  }

  void read_entry(bool is_fuzzy) {
    // Domains sort messages into several compiled files, which means nothing to a pack.
    if (take("domain")) return void(read_strings());
    PoEntry entry;
    const bool has_context = take("msgctxt");
    if (has_context) entry.context = read_strings();
    if (!take("msgid")) fail_for_lack_of("msgid");
    entry.source = read_strings();
    entry.text = take("msgid_plural") ? read_plural_forms() : read_single_form();

    if (entry.text.text.empty()) return;
    if (entry.source.text.empty() && !has_context) read_.header = entry.text;
    if (is_fuzzy && !entry.source.text.empty()) ++read_.fuzzy_count;
    if (is_fuzzy) return;
    const auto [first, is_new] =
        seen_.try_emplace({has_context, entry.context.text, entry.source.text}, entry.source.place);
    if (!is_new) {
      report_.add(codes::bad_translation, entry.source.place, {},
                  formatted("{} has two entries with the same context; keep one",
                            in_quotes(entry.source.text)),
                  {.related = {first->second, "the first is here"}});
    }
    if (!entry.source.text.empty()) read_.entries.push_back(std::move(entry));
  }

  PoString read_single_form() {
    if (!take("msgstr")) fail_for_lack_of("msgstr");
    if (take('[')) fail(at_ - 1, 1, "msgstr has an index only after a msgid_plural");
    return read_strings();
  }

  // A text of the rules has no count to choose a form by, so it gets the first.
  PoString read_plural_forms() {
    read_strings();
    std::vector<PoString> forms;
    while (forms.empty() || next_word() == "msgstr") {
      const std::string index = std::to_string(forms.size());
      if (!take("msgstr") || !take('[') || !take(index) || !take(']'))
        fail_for_lack_of(formatted("msgstr[{}]", index));
      forms.push_back(read_strings());
    }
    return std::move(forms.front());
  }

  PoString read_strings() {
    if (!take('"')) fail_for_lack_of("a text in quotes");
    const std::size_t start = at_ - 1;
    std::string text;
    do {
      append_up_to_quote(text);
    } while (take('"'));
    if (find_invalid_utf8(text) != npos)
      fail(start, string_end_ - start, "the escapes in this text do not spell UTF-8");
    if (!fits_in_po(text))
      fail(start, string_end_ - start,
           R"(this text holds \0 or \4, where gettext would cut it in two)");
    return {std::move(text), place_in(file_, start, string_end_ - start)};
  }

  void append_up_to_quote(std::string& text) {
    const std::size_t quote = at_ - 1;
    while (true) {
      const std::size_t end = text_.find_first_of("\"\\\n", at_);
      if (end == npos || text_[end] == '\n')
        fail(quote, 1, R"(this text has no closing quote on its line; for a line break, write \n)");
      text += text_.substr(at_, end - at_);
      string_end_ = at_ = end + 1;
      if (text_[end] == '"') return;
      append_escape(text);
    }
  }

  void append_escape(std::string& text) {
    const char letter = rest().empty() ? '\0' : rest().front();
    if (const std::size_t index = escape_letters.find(letter); index != npos || letter == '\n') {
      if (index != npos) text += escaped_characters[index];
      ++at_;
      return;
    }
    const std::string_view digits = letter == 'x' ? rest().substr(1) : rest().substr(0, 3);
    unsigned byte = 0;
    const auto [end, error] =
        std::from_chars(digits.data(), digits.data() + digits.size(), byte, letter == 'x' ? 16 : 8);
    if (error != std::errc() || byte > 0xFF)
      fail(
          at_ - 1, 1,
          R"(gettext has no such escape; for a backslash write \\, and write other characters as they are)");
    text += static_cast<char>(byte);
    at_ = static_cast<std::size_t>(end - text_.data());
  }

  const SourceFile& file_;
  std::string_view text_;
  Report& report_;
  std::size_t at_ = 0;
  std::size_t string_end_ = 0;  // Just past the last closing quote.
  std::map<std::tuple<bool, std::string, std::string>, Place> seen_;
  PoFile read_;
};

}  // namespace

PoFile read_po(const SourceFile& file, Report& report) {
  return PoReader(file, report).read();
}

std::string po_quoted(std::string_view text) {
  std::string quoted = "\"";
  for (std::size_t at = 0; at < text.size();) {
    const auto [character, size] = code_point_at(text, at);
    const std::string_view bytes = text.substr(std::exchange(at, at + size), size);
    if (const std::size_t index = escaped_characters.find(bytes); index != npos) {
      quoted.append(1, '\\').append(1, escape_letters[index]);
    } else if (is_control(character)) {
      for (const char byte : bytes)
        quoted += formatted("\\{:03o}", static_cast<unsigned>(static_cast<unsigned char>(byte)));
    } else {
      quoted += bytes;
    }
  }
  return quoted + '"';
}

}  // namespace rulepack::compiler
