#include "compiler/syntax/sheets.h"

#include "compiler/syntax/archive.h"
#include "compiler/syntax/mod_limits.h"
#include "compiler/syntax/reader.h"

namespace rulepack::compiler {

std::vector<Source> read_csv(const std::string& path, std::string bytes, Report& report) {
  if (looks_like_zip(bytes)) return read_xlsx(path, std::move(bytes), report);
  const auto cells = static_cast<std::size_t>(std::ranges::count_if(
      bytes, [](char c) { return c == ',' || c == ';' || c == '\t' || c == '\n'; }));
  enforce_value_count(path, cells);
  // Fixes are written in YAML or JSON syntax, so a CSV file is marked as not editable.
  const SharedFile file = decode_text(path, std::move(bytes), report, false);
  if (!file) return {};
  const auto sheet = std::make_shared<const Sheet>(Sheet{std::string(stem_of(path)), true});
  return {{file, {}, {}, 0, cells, sheet}};
}

Row CsvRows::next() {
  const std::string_view text = file_.text();
  const std::array ends{separator_, '\n'};
  Row row;
  std::size_t column = 0;
  do {
    const std::size_t start = at_;
    // People who write by hand put a space after the separator.
    const std::size_t first = std::min(text.find_first_not_of(' ', at_), text.size());
    std::string content;
    if (text.substr(first).starts_with('"')) {
      at_ = first;
      content = take_quoted();
    }
    const std::size_t end =
        std::min(text.find_first_of(ends.data(), at_, ends.size()), text.size());
    // In `"Big" Ben` the quotes are part of the text.
    if (at_ == start || !trimmed(text.substr(at_, end - at_)).empty())
      content = text.substr(start, end - start);
    if (!trimmed(content).empty())
      row.push_back({column, place_in(file_, start, end - start), std::move(content)});
    width_ = ++column;
    at_ = end + 1;
  } while (at_ <= text.size() && text[at_ - 1] == separator_);
  return row;
}

std::string CsvRows::take_quoted() {
  const std::string_view text = file_.text();
  const Place opening = place_in(file_, at_);
  std::string content;
  while (true) {
    const std::size_t quote = text.find('"', at_ + 1);
    if (quote == npos) {
      throw Failure(codes::unclosed_quote, opening,
                    "this cell's quote is never closed; the file may be cut off");
    }
    content += text.substr(at_ + 1, quote - at_ - 1);
    at_ = quote + 1;
    if (!text.substr(at_).starts_with('"')) return content;
    content += '"';
  }
}

}  // namespace rulepack::compiler
