#include "compiler/model/canonical.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "compiler/base/compose.h"
#include "compiler/model/schema.h"

namespace rulepack::compiler {
namespace {

// The shortest digits that read back the same, laid out by ECMAScript's Number::toString. Numbers
// in a ruleset are too small for its exponent form to apply at the large end.
template <typename Binary>
void append_real(std::string& out, Binary number) {
  std::array<char, 32> buffer{};
  const char* end = std::to_chars(buffer.data(), buffer.data() + buffer.size(), std::abs(number),
                                  std::chars_format::scientific)
                        .ptr;
  const std::string_view scientific(buffer.data(), static_cast<std::size_t>(end - buffer.data()));
  const std::string_view mantissa = scientific.substr(0, scientific.find('e'));
  const int exponent = std::stoi(std::string(scientific.substr(mantissa.size() + 1)));
  std::string digits(mantissa);
  std::erase(digits, '.');

  if (number < 0) out += '-';
  if (exponent < -6) {
    out += compose("{}e{}", mantissa, exponent);
  } else if (exponent < 0) {
    out.append("0.").append(static_cast<std::size_t>(-exponent - 1), '0').append(digits);
  } else if (const auto whole = static_cast<std::size_t>(exponent) + 1; whole < digits.size()) {
    out += digits.insert(whole, ".");
  } else {
    out.append(digits).append(whole - digits.size(), '0');
  }
}

void append_number(std::string& out, double number, Storage storage) {
  // Up to here, a whole number's own digits are its shortest.
  const double exact = storage == Storage::f32 ? 1 << 24 : largest_number;
  if (std::abs(number) <= exact &&
      number == static_cast<double>(static_cast<std::int64_t>(number))) {
    std::array<char, 24> digits{};
    char* end = std::to_chars(digits.data(), digits.data() + digits.size(),
                              static_cast<std::int64_t>(number))
                    .ptr;
    out.append(digits.data(), end);
  } else if (storage == Storage::f32) {
    append_real(out, static_cast<float>(number));
  } else {
    append_real(out, number);
  }
}

class Writer {
 public:
  Writer(std::string& out, JsonStyle style, std::size_t depth)
      : out_(out), style_(style), depth_(depth) {}

  void write(const Value& value) {
    switch (value.kind()) {
      case Kind::absent: out_ += "null"; break;
      case Kind::boolean: out_ += value.is_true() ? "true" : "false"; break;
      case Kind::integer:
      case Kind::real: append_number(out_, value.number(), value.type().storage); break;
      case Kind::enumeration:
      case Kind::text: append_json_text(out_, value.text()); break;
      case Kind::list: write_list(value.items()); break;
      case Kind::table: write_table(value.type(), value.fields()); break;
      case Kind::collection: write_collection(value.entries()); break;
    }
  }

 private:
  void write_list(std::span<const Value> items) {
    open('[');
    for (const Value& item : items) {
      next();
      write(item);
    }
    close(']');
  }

  void write_table(const Type& type, std::span<const Value> values) {
    open('{');
    for (const std::size_t index : type.by_name) {
      const Field& field = type.fields[index];
      if (values[index] && !(field.cosmetic && style_.gameplay_only)) {
        write_member(field.name, values[index]);
      }
    }
    close('}');
  }

  void write_collection(std::span<const Entry> entries) {
    std::vector<const Entry*> order;
    order.reserve(entries.size());
    for (const Entry& entry : entries) order.push_back(&entry);
    const auto less = [](const Entry* a, const Entry* b) { return canonical_less(a->id, b->id); };
    if (!std::ranges::is_sorted(order, less)) std::ranges::sort(order, less);
    open('{');
    for (const Entry* entry : order) write_member(entry->id, entry->value);
    close('}');
  }

  void write_member(std::string_view key, const Value& value) {
    next();
    append_json_text(out_, key);
    out_ += ':';
    if (style_.indented) out_ += ' ';
    write(value);
  }

  void open(char bracket) {
    out_ += bracket;
    ++depth_;
    empty_ = true;
  }

  void next() {
    if (!empty_) out_ += ',';
    empty_ = false;
    break_line();
  }

  void close(char bracket) {
    --depth_;
    if (!empty_) break_line();
    empty_ = false;
    out_ += bracket;
  }

  void break_line() {
    if (style_.indented) out_.append(1, '\n').append(2 * depth_, ' ');
  }

  std::string& out_;
  JsonStyle style_;
  std::size_t depth_;
  bool empty_ = true;  // Whether the innermost open bracket has nothing in it yet.
};

}  // namespace

void append_json_text(std::string& out, std::string_view text) {
  const auto needs_escape = [](char c) {
    return static_cast<unsigned char>(c) < 0x20 || c == '"' || c == '\\';
  };
  out += '"';
  while (true) {
    const auto run =
        static_cast<std::size_t>(std::ranges::find_if(text, needs_escape) - text.begin());
    out.append(text.data(), run);
    if (run == text.size()) break;
    const std::size_t known = std::string_view("\"\\\b\f\n\r\t").find(text[run]);
    out += known == std::string_view::npos ? compose("\\u{:04x}", static_cast<int>(text[run]))
                                           : std::string{'\\', "\"\\bfnrt"[known]};
    text.remove_prefix(run + 1);
  }
  out += '"';
}

void append_json(std::string& out, const Value& value, JsonStyle style) {
  Writer(out, style, 0).write(value);
}

std::string json_of(const Value& value, JsonStyle style) {
  std::string out;
  append_json(out, value, style);
  return out;
}

std::string document_of(std::string_view game, const Value& rules, JsonStyle style) {
  std::string out;
  out.reserve(std::size_t{32} << 10);
  out += style.indented ? "{\n  \"game\": " : "{\"game\":";
  append_json_text(out, game);
  out += style.indented ? ",\n  \"rules\": " : ",\"rules\":";
  Writer(out, style, 1).write(rules);
  out += style.indented ? "\n}\n" : "}";
  return out;
}

Hash ruleset_hash(std::string_view game, const Value& rules) {
  return Hash::of(document_of(game, rules));
}

Hash gameplay_hash(std::string_view game, const Value& rules) {
  return Hash::of(document_of(game, rules, {.gameplay_only = true}));
}

std::string number_text(double number) {
  if (!std::isfinite(number)) return number < 0 ? "-infinity" : "infinity";
  std::string out;
  append_number(out, number, Storage::f64);
  return out;
}

bool canonical_less(std::string_view a, std::string_view b) {
  // In UTF-16, U+E000 to U+FFFF (lead bytes EE and EF) come after all that needs surrogates.
  const auto rank = [](char byte) {
    const auto value = static_cast<unsigned char>(byte);
    return value == 0xEE || value == 0xEF ? value + 0x10 : value;
  };
  return std::ranges::lexicographical_compare(a, b, {}, rank, rank);
}

}  // namespace rulepack::compiler
