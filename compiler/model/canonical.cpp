#include "compiler/model/canonical.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstring>
#include <utility>

#include "compiler/base/format.h"
#include "compiler/model/number.h"

namespace rulepack::compiler {
namespace {

// The shortest digits that read back the same, laid out by ECMAScript's Number::toString.
template <typename Binary>
std::string real_text(Binary number) {
  std::array<char, 32> buffer{};
  if (std::abs(number) > 1e-5 && std::abs(number) < 1e7) {  // Most numbers need no layout.
    return {buffer.data(), std::to_chars(buffer.data(), buffer.data() + buffer.size(), number,
                                         std::chars_format::fixed)
                               .ptr};
  }
  const char* end = std::to_chars(buffer.data(), buffer.data() + buffer.size(), std::abs(number),
                                  std::chars_format::scientific)
                        .ptr;
  const std::string_view scientific(buffer.data(), static_cast<std::size_t>(end - buffer.data()));
  const std::string_view mantissa = scientific.substr(0, scientific.find('e'));
  const int exponent = std::stoi(std::string(scientific.substr(mantissa.size() + 1)));
  std::string digits(mantissa);
  std::erase(digits, '.');

  std::string out = number < 0 ? "-" : "";
  if (exponent < -6 || exponent >= 21) {
    out += formatted("{}e{:+}", mantissa, exponent);
  } else if (exponent < 0) {
    out.append("0.").append(static_cast<std::size_t>(-exponent - 1), '0').append(digits);
  } else if (const auto whole = static_cast<std::size_t>(exponent) + 1; whole < digits.size()) {
    out += digits.insert(whole, ".");
  } else {
    out.append(digits).append(whole - digits.size(), '0');
  }
  return out;
}

// The length of the prefix that needs no escapes. This is the hottest loop of a build, so it tests
// eight bytes at a time for a control character, a quote or a backslash.
std::size_t plain_length(std::string_view text) {
  constexpr std::uint64_t ones = 0x0101010101010101;
  const auto any_below = [](std::uint64_t word, std::uint64_t limit) {
    return (word - ones * limit) & ~word & ones * 0x80;
  };
  std::size_t at = 0;
  for (std::uint64_t word = 0; at + sizeof word <= text.size(); at += sizeof word) {
    std::memcpy(&word, &text[at], sizeof word);
    if ((any_below(word, 0x20) | any_below(word ^ ones * '"', 1) |
         any_below(word ^ ones * '\\', 1)) != 0)
      break;
  }
  while (at < text.size() && static_cast<unsigned char>(text[at]) >= 0x20 && text[at] != '"' &&
         text[at] != '\\')
    ++at;
  return at;
}

// Byte ranges of a compact document, in order. Cutting them out leaves the gameplay hash's input.
using Cuts = std::vector<std::pair<std::size_t, std::size_t>>;

// Writes through a pointer into the string's spare room, since most pieces are a few bytes long.
class Writer {
 public:
  Writer(std::string& out, JsonStyle style, std::size_t depth, Cuts* cosmetic = nullptr)
      : out_(out),
        start_(out.size()),
        used_(start_),
        style_(style),
        depth_(depth),
        cosmetic_(cosmetic) {}
  Writer(const Writer&) = delete;
  Writer& operator=(const Writer&) = delete;
  ~Writer() { out_.resize(used_); }

  void write(const Value& value) {
    switch (value.kind()) {
      case Kind::absent: return put("null");
      case Kind::boolean: return put(value.is_true() ? "true" : "false");
      case Kind::real: return write_real(value);
      case Kind::integer:
      case Kind::enumeration:
        if (value.text().empty() && Bounds().contains(value.number()))
          return write_number(value.number(), Storage::i64);
        return value.text().empty() ? write_text(id_of(value)) : write_text(value.text());
      case Kind::text: return write_text(value.text());
      case Kind::list: return write_list(value.items());
      case Kind::table: return write_table(value.type(), value.fields());
      case Kind::collection: return write_collection(value.entries());
    }
  }

  void write_number(double number, Storage storage) {
    if (number == 0) return put('0');  // Most fields of most entries.
    // Up to this limit, a whole number's own digits are its shortest form.
    const double exact = storage == Storage::f32 ? 1 << 24 : largest_number;
    if (std::abs(number) > exact ||
        number != static_cast<double>(static_cast<std::int64_t>(number))) {
      return put(storage == Storage::f32 ? real_text(static_cast<float>(number))
                                         : real_text(number));
    }
    constexpr std::size_t most = 20;
    char* start = room(most);
    used_ += static_cast<std::size_t>(
        std::to_chars(start, start + most, static_cast<std::int64_t>(number)).ptr - start);
  }

  void write_text(std::string_view text) {
    put('"');
    for (std::size_t run = plain_length(text); run < text.size(); run = plain_length(text)) {
      const std::size_t known = std::string_view("\"\\\b\f\n\r\t").find(text[run]);
      put(text.substr(0, run));
      put(known == std::string_view::npos ? formatted("\\u{:04x}", static_cast<int>(text[run]))
                                          : std::string{'\\', "\"\\bfnrt"[known]});
      text.remove_prefix(run + 1);
    }
    put(text);
    put('"');
  }

 private:
  // JSON has no number for an infinity or a NaN.
  void write_real(const Value& value) {
    const double number = value.number();
    if (std::isfinite(number)) return write_number(number, value.type().storage);
    write_text(std::isnan(number) ? "nan" : number < 0 ? "-inf" : "inf");
  }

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
    bool has_gameplay = false;
    for (const std::size_t index : type.by_name) {
      const Field& field = type.fields[index];
      if (!values[index] || (field.cosmetic && style_.gameplay_only)) continue;
      const std::size_t start = used_;
      next();
      // Once cosmetic fields are cut, the first gameplay field must not have a comma before it.
      if (!field.cosmetic && !std::exchange(has_gameplay, true)) cut_from(start);
      put('"');
      put(field.name);  // A field's name is an identifier, so it needs no escapes.
      put('"');
      write_after_key(values[index]);
      if (field.cosmetic) cut_from(start);
    }
    close('}');
  }

  void cut_from(std::size_t start) {
    if (!cosmetic_ || start == used_) return;
    while (!cosmetic_->empty() && cosmetic_->back().first >= start) cosmetic_->pop_back();
    cosmetic_->emplace_back(start, used_);
  }

  void write_collection(Entries entries) {
    std::vector<const Entry*> order;
    order.reserve(entries.size());
    for (const Entry& entry : entries) order.push_back(&entry);
    const auto less = [](const Entry* a, const Entry* b) { return canonical_less(a->id, b->id); };
    if (!std::ranges::is_sorted(order, less)) std::ranges::sort(order, less);
    open('{');
    for (const Entry* entry : order) {
      next();
      write_text(entry->id);
      write_after_key(entry->value);
    }
    close('}');
  }

  void write_after_key(const Value& value) {
    put(':');
    if (style_.indented) put(' ');
    write(value);
  }

  void open(char bracket) {
    put(bracket);
    ++depth_;
    empty_ = true;
  }

  void next() {
    if (!empty_) put(',');
    empty_ = false;
    if (style_.indented) break_line();
  }

  void close(char bracket) {
    --depth_;
    if (!empty_ && style_.indented) break_line();
    empty_ = false;
    put(bracket);
  }

  void break_line() {
    put('\n');
    for (std::size_t level = 0; level < depth_; ++level) put("  ");
  }

  char* room(std::size_t size) {
    if (used_ + size > out_.size()) [[unlikely]]
      out_.resize(used_ + size + std::min<std::size_t>(used_ - start_ + 32, 8192));
    return &out_[used_];
  }

  void put(char c) {
    *room(1) = c;
    ++used_;
  }

  void put(std::string_view text) {
    std::memcpy(room(text.size()), text.data(), text.size());
    used_ += text.size();
  }

  std::string& out_;
  std::size_t start_;
  std::size_t used_;
  JsonStyle style_;
  std::size_t depth_;
  Cuts* cosmetic_;
  bool empty_ = true;  // Whether the innermost open bracket has nothing in it yet.
};

std::string write_document(std::string_view game, const Value& rules, JsonStyle style,
                           Cuts* cosmetic) {
  std::string out;
  out.reserve(std::size_t{32} << 10);
  out += style.indented ? "{\n  \"game\": " : "{\"game\":";
  append_json_text(out, game);
  out += style.indented ? ",\n  \"rules\": " : ",\"rules\":";
  Writer(out, style, 1, cosmetic).write(rules);
  out += style.indented ? "\n}\n" : "}";
  return out;
}

}  // namespace

void append_json_text(std::string& out, std::string_view text) {
  Writer(out, {}, 0).write_text(text);
}

void append_json(std::string& out, const Value& value) {
  Writer(out, {}, 0).write(value);
}

std::string json_of(const Value& value, JsonStyle style) {
  std::string out;
  Writer(out, style, 0).write(value);
  return out;
}

std::string document_of(std::string_view game, const Value& rules, JsonStyle style) {
  return write_document(game, rules, style, nullptr);
}

Hash ruleset_hash(std::string_view game, const Value& rules) {
  return Hash::of(document_of(game, rules));
}

Hashes hashes_of(std::string_view game, const Value& rules) {
  Cuts cuts;
  std::string text = write_document(game, rules, {}, &cuts);
  const Hash ruleset = Hash::of(text);
  cuts.emplace_back(text.size(), text.size());
  std::size_t kept = 0;
  std::size_t from = 0;
  for (const auto& [start, end] : cuts) {
    std::memmove(text.data() + kept, text.data() + from, start - from);
    kept += start - std::exchange(from, end);
  }
  return {ruleset, Hash::of({text.data(), kept})};
}

std::string number_text(double number) {
  if (!std::isfinite(number)) return number < 0 ? "-infinity" : "infinity";
  std::string out;
  Writer(out, {}, 0).write_number(number, Storage::f64);
  return out;
}

bool canonical_less(std::string_view a, std::string_view b) {
  // In UTF-16, U+E000 to U+FFFF (lead bytes EE and EF) come after all that needs surrogates.
  const auto rank = [](char byte) {
    const auto value = static_cast<unsigned char>(byte);
    return value == 0xEE || value == 0xEF ? value + 0x10 : value;
  };
  const auto [in_a, in_b] = std::mismatch(a.begin(), a.end(), b.begin(), b.end());
  return in_b != b.end() && (in_a == a.end() || rank(*in_a) < rank(*in_b));
}

}  // namespace rulepack::compiler
