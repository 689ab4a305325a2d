#include "compiler/lsp/cursor.h"

#include "compiler/base/report.h"
#include "compiler/base/text.h"
#include "compiler/model/schema.h"
#include "compiler/syntax/yaml_scalars.h"

namespace rulepack::compiler {
namespace {

class CursorScanner {
 public:
  CursorScanner(std::string_view text, Syntax syntax, std::size_t cursor)
      : text_(text), cursor_(cursor), is_yaml_(syntax == Syntax::yaml) {}

  std::optional<Cursor> find() {
    at_ = is_yaml_ ? (text_.starts_with("\uFEFF") ? 3 : 0)
                   : std::min(text_.find_first_of("{["), text_.size());
    line_start_ = at_;
    is_past_cursor_ = !is_yaml_ && cursor_ <= at_;
    // It reads on past the cursor, for the keys that come later.
    while (std::ssize(open_) <= max_depth) {
      skip_space();
      if (at_ == text_.size()) break;
      read_token();
    }
    return std::move(found_);
  }

 private:
  struct Frame {
    bool is_list;
    bool is_flow;
    std::size_t indent;
    std::optional<std::string> key = {};
    std::shared_ptr<Siblings> siblings = std::make_shared<Siblings>();
  };

  bool in_flow() const { return !open_.empty() && open_.back().is_flow; }
  bool wants_key() const { return in_flow() && !open_.back().is_list && !open_.back().key; }
  bool is_break(std::size_t at) const { return at >= text_.size() || is_blank(text_[at]); }
  std::size_t column() const { return at_ - line_start_; }
  std::size_t end_of_line() const {
    return std::min(text_.find_first_of("\r\n", at_), text_.size());
  }

  void open(Frame frame) {
    const bool follows_cursor = found_ && !open_.empty() &&
                                open_.back().siblings == found_->siblings &&
                                open_.back().key == found_->meant;
    if (follows_cursor && !found_->inner) found_->inner = frame.siblings;
    open_.push_back(std::move(frame));
  }

  void skip_to(std::size_t end) {
    at_ = std::min(end, text_.size());
    if (cursor_ <= at_) is_past_cursor_ = true;
  }

  void skip_space() {
    while (true) {
      const std::string_view rest = text_.substr(at_);
      const bool starts_scalar =
          !rest.empty() && !is_blank(rest.front()) && !contains("[]{},#", rest.substr(0, 1));
      if (at_ == cursor_ && !is_past_cursor_ && !starts_scalar)
        take_scalar({.text = rest.substr(0, 0)}, at_);
      if (rest.empty()) return;
      if (is_blank(rest.front())) {
        ++at_;
        if (rest.front() == '\n' || rest.front() == '\r')
          std::tie(line_start_, is_fresh_) = std::pair(at_, true);
      } else if (rest.starts_with(is_yaml_ ? "#" : "//") ||
                 (column() == 0 && (rest.starts_with("---") || rest.starts_with("```")))) {
        skip_to(end_of_line());
      } else if (!is_yaml_ && rest.starts_with("/*")) {
        skip_to(std::min(text_.find("*/", at_), text_.size()) + 2);
      } else {
        return;
      }
    }
  }

  // At the first token of a line, closes the blocks that are indented further.
  void dedent(bool is_dash) {
    if (!is_yaml_ || !is_fresh_) return;
    // A bracket that was never closed ends with the block that it stands in.
    const auto flow = std::ranges::find_if(open_, &Frame::is_flow);
    if (flow != open_.begin() && column() <= (flow - 1)->indent) open_.erase(flow, open_.end());
    while (!open_.empty() && !in_flow() &&
           (open_.back().indent > column() ||
            (open_.back().is_list && open_.back().indent == column() && !is_dash)))
      open_.pop_back();
  }

  bool is_in_block(bool is_list) const {
    return !open_.empty() && open_.back().is_list == is_list && open_.back().indent == column();
  }

  void read_token() {
    const char first = text_[at_];
    if (first == '}' || first == ']') {
      if (in_flow()) open_.pop_back();
      end_value();
    } else if (first == '{' || first == '[') {
      dedent(false);
      open({first == '[', true, column()});
    } else if (first == ',') {
      end_value();
    } else if (is_yaml_ && !in_flow() && is_fresh_ && first == '-' && is_break(at_ + 1)) {
      dedent(true);
      if (!is_in_block(true)) open_.push_back({true, false, column()});
      return skip_to(at_ + 1);  // A key may follow, as at the start of a line.
    } else if (is_yaml_ && first == '&') {
      return skip_to(text_.find_first_of(" \r\n", at_));
    } else if (is_yaml_ && !in_flow() && (first == '|' || first == '>') && !open_.empty()) {
      return skip_block_of_text();
    } else if (first != ':') {
      return read_scalar();
    }
    if (cursor_ == at_++) is_past_cursor_ = true;
    is_fresh_ = false;
  }

  void end_value() {
    if (in_flow()) open_.back().key.reset();
  }

  void skip_block_of_text() {
    for (skip_to(end_of_line()); at_ < text_.size();) {
      const std::size_t start = at_ + 1;
      const std::size_t word = std::min(text_.find_first_not_of(' ', start), text_.size());
      if (word - start <= open_.back().indent && (!is_break(word) || word == cursor_)) return;
      at_ = start;
      skip_to(end_of_line());
    }
  }

  std::size_t end_of_quoted(char quote) const {
    std::size_t end = at_ + 1;
    for (; end < text_.size() && text_[end] != '\n' && text_[end] != '\r'; ++end) {
      const bool escapes = quote == '"' ? text_[end] == '\\' : text_.substr(end).starts_with("''");
      if (!escapes && text_[end] == quote) break;
      if (escapes) ++end;
    }
    return std::min(end, text_.size());
  }

  std::size_t end_of_plain() const {
    std::size_t end = at_ + 1;
    for (; end < text_.size() && text_[end] != '\n' && text_[end] != '\r'; ++end) {
      if ((in_flow() && contains(",]}", text_.substr(end, 1))) ||
          (is_yaml_ ? text_.substr(end, 2) == " #"
                    : is_one_of(text_.substr(end, 2), {"//", "/*"})) ||
          (text_[end] == ':' && (in_flow() ? wants_key() : is_fresh_ && is_break(end + 1))))
        break;
    }
    while (end != cursor_ && is_blank(text_[end - 1])) --end;
    return end;
  }

  void read_scalar() {
    dedent(false);
    Cursor scalar;
    const char first = text_[at_];
    if (first == '"' || (is_yaml_ && first == '\'')) scalar.quote = first;
    const std::size_t start = at_ + (scalar.quote ? 1 : 0);
    std::size_t end = scalar.quote ? end_of_quoted(first) : end_of_plain();
    scalar.is_closed = !scalar.quote || (end < text_.size() && text_[end] == first);
    if (!scalar.is_closed && cursor_ >= start) end = std::min(end, cursor_);
    scalar.text = text_.substr(start, end - start);
    if (scalar.quote && scalar.is_closed) ++end;
    scalar.meant = scalar.text;
    if (scalar.quote && scalar.is_closed && scalar.text.find_first_of("\\'") != npos) {
      const SourceFile quoted("", std::string(text_.substr(at_, end - at_)));
      Report().attempt([&] { scalar.meant = decode_scalar(place_in(quoted, 0, npos)); });
    }
    const std::size_t next = text_.find_first_not_of(" \t", end);
    scalar.has_colon = next != npos && text_[next] == ':';
    take_scalar(std::move(scalar), end);
    at_ = end;
    is_fresh_ = false;
  }

  void take_scalar(Cursor scalar, std::size_t end) {
    dedent(false);
    const bool starts_line = is_yaml_ && is_fresh_ && !in_flow();
    const bool is_here = !is_past_cursor_ && cursor_ <= end;
    const bool is_key = in_flow() ? wants_key() : starts_line && (scalar.has_colon || is_here);
    scalar.may_be_key = is_key;
    scalar.may_be_value = !is_key || (starts_line && !scalar.has_colon && !is_in_block(false));
    if (is_key && starts_line && !is_in_block(false)) open({false, false, column()});
    if (is_here) mark(scalar);
    if (open_.empty() || (scalar.text.empty() && !scalar.quote)) return;
    Frame& top = open_.back();
    if (is_key) {
      if (scalar.has_colon || !in_flow()) top.key = scalar.meant;
      if (!is_here) top.siblings->try_emplace(scalar.meant);
    } else if (top.key) {
      (*top.siblings)[*top.key] = scalar.meant;
      end_value();
    }
  }

  void mark(Cursor scalar) {
    is_past_cursor_ = true;
    for (const Frame& frame : std::span(open_).first(open_.size() - (scalar.may_be_key ? 1 : 0)))
      scalar.steps.push_back({frame.key, frame.siblings});
    if (scalar.may_be_key) scalar.siblings = open_.back().siblings;
    found_ = std::move(scalar);
  }

  std::string_view text_;
  std::size_t cursor_;
  bool is_yaml_;
  std::size_t at_ = 0;
  std::size_t line_start_ = 0;
  bool is_fresh_ = true;  // No token has stood on this line yet, but for dashes.
  bool is_past_cursor_ = false;
  std::vector<Frame> open_;
  std::optional<Cursor> found_;
};

}  // namespace

std::optional<Cursor> scan_cursor(std::string_view document, Syntax syntax, std::size_t offset) {
  return CursorScanner(document, syntax, offset).find();
}

}  // namespace rulepack::compiler
