#include "compiler/syntax/base64_runs.h"

#include <array>
#include <charconv>
#include <utility>

#include "compiler/base/text.h"

namespace rulepack::compiler {
namespace {

class Base64Reader final : public Sink {
 public:
  explicit Base64Reader(const std::function<std::unique_ptr<Sink>()>& make_sink) {
    std::ranges::generate(phases_, make_sink);
  }

  void take(std::string_view piece) override {
    std::string_view rest = held_.append(piece);
    while (rest.size() >= longest_escape || (!rest.empty() && !is_escape_start(rest.front()))) {
      if (length_ == 0) skip_short_runs(rest);
      if (const std::size_t count = count_digits(rest); count > 0) {
        take_digits(take_prefix(rest, count));
      } else if (!is_escape_start(rest.front())) {
        take_character(take_prefix(rest, 1)[0]);
      } else if (rest.size() >= longest_escape) {
        take_character(take_escape(rest));
      }
    }
    held_.erase(0, held_.size() - rest.size());
    if (is_midway()) decode();
  }

  void finish() override { take(std::string(longest_escape, '=')); }

  bool is_midway() const override { return length_ >= shortest_run; }

 private:
  static constexpr std::size_t shortest_run = 96;  // A stamp takes more than this.
  static constexpr std::size_t shortest_line = 60;
  static constexpr std::size_t longest_escape = 6;
  static constexpr auto digit_values = [] {
    constexpr std::string_view digits =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::array<int, 256> values{};
    for (std::size_t c = 0; c < values.size(); ++c)
      values[c] = c == '-'   ? 62
                  : c == '_' ? 63
                             : static_cast<int>(digits.find(static_cast<char>(c)));
    return values;
  }();

  static int value_of_digit(char c) { return digit_values[static_cast<unsigned char>(c)]; }

  static std::size_t count_digits(std::string_view text) {
    std::size_t count = 0;
    while (count < text.size() && value_of_digit(text[count]) >= 0) ++count;
    return count;
  }

  // Most bytes are in no long run. This passes over them in strides, for as long as each stride has
  // a byte that no run can have. It leaves at least one byte.
  static void skip_short_runs(std::string_view& text) {
    const auto may_be_in_run = [](char c) {
      return value_of_digit(c) >= 0 || is_blank(c) || contains("\\&#;", {&c, 1});
    };
    while (text.size() > shortest_run) {
      std::size_t end = shortest_run;
      while (end > 0 && may_be_in_run(text[end - 1])) --end;
      if (end == 0) return;
      text.remove_prefix(end);
    }
  }

  static bool is_escape_start(char c) { return c == '\\' || c == '&'; }

  // Removes an escape of JSON (\n, \u002B) or of XML (&#13;, &#x2B;), and returns its character. A
  // backslash that is none of these counts for nothing, since JSON in JSON doubles them.
  static char take_escape(std::string_view& text) {
    constexpr char nothing = '\\';
    const bool is_json = text.starts_with('\\');
    if (is_json && contains("nrt", text.substr(1, 1)))
      return take_prefix(text, 2)[1] == 't' ? '\t' : '\n';
    const std::size_t end = is_json ? longest_escape : text.substr(0, longest_escape).find(';');
    const bool is_hex = text.starts_with("\\u") || text.starts_with("&#x");
    const std::size_t start = is_json || !is_hex ? 2 : 3;
    unsigned char code = 0;
    if (end == npos || (!is_hex && !text.starts_with("&#")) ||
        std::from_chars(&text[start], text.data() + end, code, is_hex ? 16 : 10).ptr !=
            text.data() + end)
      return take_prefix(text, 1)[0] == '&' ? '&' : nothing;
    text.remove_prefix(is_json ? end : end + 1);
    return static_cast<char>(code);
  }

  void take_digits(std::string_view digits) {
    digits_ += digits;
    length_ += digits.size();
    line_length_ = digits.size() + (std::exchange(is_in_gap_, false) ? 0 : line_length_);
  }

  void take_character(char c) {
    if (value_of_digit(c) >= 0) {
      take_digits({&c, 1});
    } else if (c == '\n' || c == '\r' ||
               (is_blank(c) && (is_in_gap_ || line_length_ >= shortest_line))) {
      is_in_gap_ = true;  // A space after a full line is a line break that YAML or XML has folded.
    } else if (c != '\\' && length_ > 0) {
      end_run();
    }
  }

  // Each pair of neighbouring digits gives a byte, in three of the four phases.
  void decode() {
    const std::size_t first = length_ - digits_.size();
    for (std::size_t phase = 0; phase < phases_.size(); ++phase) {
      std::string bytes(digits_.size(), '\0');
      std::size_t size = 0;
      for (std::size_t at = first == 0 ? phase + 1 : 1; at < digits_.size(); ++at) {
        const std::size_t place = (first + at - phase) % 4;
        bytes[size] = static_cast<char>(
            (value_of_digit(digits_[at - 1]) << 6 | value_of_digit(digits_[at])) >>
            (6 - 2 * place));
        size += place > 0 ? 1 : 0;
      }
      phases_[phase]->take({bytes.data(), size});
    }
    digits_.erase(0, digits_.size() - 1);
  }

  void end_run() {
    if (is_midway()) {
      decode();
      for (const auto& phase : phases_) phase->finish();
    }
    digits_.clear();
    length_ = line_length_ = 0;
  }

  std::array<std::unique_ptr<Sink>, 4> phases_;
  std::string held_;    // The start of an escape that the next piece ends.
  std::string digits_;  // The last digit that was decoded, and all after it.
  std::size_t length_ = 0;
  std::size_t line_length_ = 0;
  bool is_in_gap_ = false;
};

}  // namespace

std::unique_ptr<Sink> base64_sink(const std::function<std::unique_ptr<Sink>()>& make_sink) {
  return std::make_unique<Base64Reader>(make_sink);
}

}  // namespace rulepack::compiler
