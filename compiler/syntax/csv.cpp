#include "compiler/syntax/archive.h"
#include "compiler/syntax/mod_limits.h"
#include "compiler/syntax/reader.h"
#include "compiler/syntax/sheets.h"

namespace rulepack::compiler {
namespace {

// Excel takes the separator from a first line such as "sep=|".
constexpr std::string_view separator_line = "sep=";

bool has_separator_line(std::string_view text) {
  return text.starts_with(separator_line) && text.find('\n') == separator_line.size() + 1;
}

std::string_view possible_separators(const SourceFile& file) {
  if (has_separator_line(file.text())) return file.text().substr(separator_line.size(), 1);
  return extension_of(file.name()) == ".tsv" ? "\t" : ",;\t";
}

class CsvRows {
 public:
  CsvRows(const SourceFile& file, char separator)
      : file_(file), text_(file.text()), separator_(separator) {
    if (has_separator_line(text_)) at_ = text_.find('\n') + 1;
    // Programs from DOS end a file with Ctrl-Z.
    const std::size_t last = text_.find_last_not_of('\n');
    if (last != npos && text_[last] == '\x1A') text_ = text_.substr(0, last);
  }

  bool at_end() const { return at_ >= text_.size(); }
  std::size_t offset() const { return at_; }

  Row next() {
    const std::array ends{separator_, '\n'};
    Row row;
    do {
      const std::size_t start = at_;
      // People who write by hand put a space after the separator.
      const std::size_t first =
          separator_ == ' ' ? at_ : std::min(text_.find_first_not_of(' ', at_), text_.size());
      std::string content;
      if (text_.substr(first).starts_with('"')) {
        at_ = first;
        content = take_quoted();
      }
      const std::size_t end =
          std::min(text_.find_first_of(ends.data(), at_, ends.size()), text_.size());
      // In `"Big" Ben` the quotes are part of the text.
      if (at_ == start || !trimmed(text_.substr(at_, end - at_)).empty())
        content = text_.substr(start, end - start);
      if (!trimmed(content).empty())
        row.cells.push_back(
            text_cell(row.width, place_in(file_, start, end - start), std::move(content)));
      ++row.width;
      at_ = end + 1;
    } while (at_ <= text_.size() && text_[at_ - 1] == separator_);
    return row;
  }

 private:
  std::string take_quoted() {
    const Place opening = place_in(file_, at_);
    std::string content;
    while (true) {
      const std::size_t quote = text_.find('"', at_ + 1);
      if (quote == npos) {
        throw Failure(codes::unclosed_quote, opening,
                      "this cell's quote is never closed; the file may be cut off");
      }
      content += text_.substr(at_ + 1, quote - at_ - 1);
      at_ = quote + 1;
      if (!text_.substr(at_).starts_with('"')) return content;
      content += '"';
    }
  }

  const SourceFile& file_;
  std::string_view text_;
  char separator_;
  std::size_t at_ = 0;
};

char separator_of(const SourceFile& file, const std::function<bool(const Row&)>& is_header) {
  const std::string_view separators = possible_separators(file);
  char chosen = separators.front();
  std::size_t best_start = npos;
  std::size_t best_width = 0;
  for (const char separator : separators) {
    // With the wrong separator, a quote may seem unclosed.
    Report().attempt([&] {
      for (CsvRows rows(file, separator); !rows.at_end() && rows.offset() <= best_start;) {
        const std::size_t start = rows.offset();
        const Row row = rows.next();
        if (!is_header(row) || (start == best_start && row.width <= best_width)) continue;
        std::tie(chosen, best_start, best_width) = std::tuple(separator, start, row.width);
      }
    });
  }
  return chosen;
}

}  // namespace

std::vector<Source> read_csv(const std::string& path, std::string bytes, Report& report) {
  if (looks_like_zip(bytes)) return read_xlsx(path, std::move(bytes), report);
  const SharedFile file = decode_text(path, std::move(bytes), report);
  if (!file) return {};
  auto cells = static_cast<std::size_t>(std::ranges::count(file->text(), '\n'));
  for (const char separator : possible_separators(*file))
    cells += static_cast<std::size_t>(std::ranges::count(file->text(), separator));
  enforce_value_count(path, cells);
  const auto sheet = std::make_shared<const Sheet>(Sheet{std::string(stem_of(path)), true});
  return {{file, {}, {}, 0, cells, sheet}};
}

CsvTable split_csv(const SourceFile& file, const std::function<bool(const Row&)>& is_header) {
  CsvTable table{separator_of(file, is_header)};
  for (CsvRows rows(file, table.separator); !rows.at_end();) {
    if (Row row = rows.next(); !row.cells.empty()) table.rows.push_back(std::move(row));
  }
  return table;
}

}  // namespace rulepack::compiler
