#include "compiler/model/json_writer.h"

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

}  // namespace

inline char* JsonWriter::room(std::size_t size) {
  if (used_ + size > out_.size()) [[unlikely]]
    out_.resize(used_ + size + std::min<std::size_t>(used_ - start_ + 32, 8192));
  return &out_[used_];
}

inline void JsonWriter::put(char c) {
  *room(1) = c;
  ++used_;
}

inline void JsonWriter::put(std::string_view text) {
  std::memcpy(room(text.size()), text.data(), text.size());
  used_ += text.size();
}

inline void JsonWriter::open(char bracket) {
  put(bracket);
  ++depth_;
  is_empty_ = true;
}

inline void JsonWriter::next() {
  if (used_ >= std::size_t{16} << 10 && sink_) [[unlikely]]
    flush();
  if (!std::exchange(is_empty_, false)) put(',');
  if (style_.indented) break_line();
}

inline void JsonWriter::close(char bracket) {
  --depth_;
  if (!std::exchange(is_empty_, false) && style_.indented) break_line();
  put(bracket);
}

void JsonWriter::break_line() {
  put('\n');
  for (std::size_t level = 0; level < depth_; ++level) put("  ");
}

inline void JsonWriter::write_colon() {
  put(':');
  if (style_.indented) put(' ');
}

inline void JsonWriter::begin_cosmetic() {
  if (cosmetic_depth_++ == 0 && sink_) gameplay_.append(out_.data() + copied_, used_ - copied_);
}

inline void JsonWriter::end_cosmetic() {
  if (--cosmetic_depth_ == 0) copied_ = used_;
}

void JsonWriter::flush() {
  begin_cosmetic();
  sink_({out_.data(), used_}, gameplay_);
  used_ = 0;
  gameplay_.clear();
  end_cosmetic();
}

void JsonWriter::write(const Value& value) {
  switch (value.kind()) {
    case Kind::absent: return put("null");
    case Kind::boolean: return value.bits() != 0 ? put("true") : put("false");
    case Kind::integer: return write_integer(value);
    case Kind::real: return write_real(value);
    case Kind::enumeration:
      return value.text().empty() ? write_integer(value) : write_text(value.text());
    case Kind::text: return write_text(value.text());
    case Kind::table: return write_table(value.type(), value.fields());
    case Kind::collection: return write_collection(value.entries());
    case Kind::list: break;
  }
  open('[');
  for (const Value& item : value.items()) {
    next();
    write(item);
  }
  close(']');
}

// An integer that a double cannot hold goes in quotes, since JSON readers would disagree on it.
void JsonWriter::write_integer(const Value& value) {
  if (value.bits() < 10) return put(static_cast<char>('0' + value.bits()));
  const double number = value.number();
  Bounds().contains(number) ? write_number(number, Storage::i64) : write_text(id_of(value));
}

// JSON has no number for an infinity or a NaN.
void JsonWriter::write_real(const Value& value) {
  const double number = value.number();
  if (std::isfinite(number)) return write_number(number, value.type().storage);
  write_text(std::isnan(number) ? "nan" : number < 0 ? "-inf" : "inf");
}

void JsonWriter::write_number(double number, Storage storage) {
  // Up to this limit, a whole number's own digits are its shortest form.
  const double exact = storage == Storage::f32 ? 1 << 24 : largest_number;
  if (std::abs(number) > exact || number != static_cast<double>(static_cast<std::int64_t>(number)))
    return put(storage == Storage::f32 ? real_text(static_cast<float>(number)) : real_text(number));
  constexpr std::size_t most = 20;
  char* start = room(most);
  used_ += static_cast<std::size_t>(
      std::to_chars(start, start + most, static_cast<std::int64_t>(number)).ptr - start);
}

void JsonWriter::write_text(std::string_view text) {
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

void JsonWriter::write_table(const Type& type, std::span<const Value> values) {
  open('{');
  bool has_gameplay = false;
  for (const std::size_t index : type.by_name) {
    if (!values[index]) continue;
    const Field& field = type.fields[index];
    if (field.cosmetic && style_.gameplay_only) continue;
    // Without the cosmetic fields, the first gameplay field must not have a comma before it.
    const bool is_comma_cosmetic =
        field.cosmetic || (!std::exchange(has_gameplay, true) && !is_empty_);
    if (is_comma_cosmetic) begin_cosmetic();
    next();
    if (is_comma_cosmetic && !field.cosmetic) end_cosmetic();
    put('"');
    put(field.name);  // A field's name is an identifier, so it needs no escapes.
    put('"');
    write_colon();
    write(values[index]);
    if (field.cosmetic) end_cosmetic();
  }
  close('}');
}

void JsonWriter::write_collection(Entries entries) {
  open('{');
  if (!entries.empty() && entries.root()->has_astral_ids) {
    std::vector<Entry> sorted(entries.begin(), entries.end());
    std::ranges::sort(sorted, canonical_less, &Entry::id);
    for (const Entry& entry : sorted) write_entry(entry);
  } else {
    entries.for_each_leaf([this](const EntryNode& leaf) { write_leaf(leaf); });
  }
  close('}');
}

void JsonWriter::write_leaf(const EntryNode& leaf) {
  if (leaf.json.empty() || style_.indented) {
    scan_leaf(leaf, [this](const Entry& entry) { write_entry(entry); });
  } else {
    next();
    begin_cosmetic();
    put(style_.gameplay_only ? leaf.gameplay_json : leaf.json);
    end_cosmetic();
    if (sink_ && cosmetic_depth_ == 0) gameplay_ += leaf.gameplay_json;
  }
}

void JsonWriter::write_entry(const Entry& entry) {
  next();
  write_text(entry.id);
  write_colon();
  write(entry.value);
}

void JsonWriter::write_members(std::span<const Entry> entries) {
  is_empty_ = true;
  for (const Entry& entry : entries) write_entry(entry);
}

void JsonWriter::write_document(std::string_view game, const Value& rules) {
  open('{');
  next();
  put("\"game\"");
  write_colon();
  write_text(game);
  next();
  put("\"rules\"");
  write_colon();
  write(rules);
  close('}');
  if (style_.indented) put('\n');
}

}  // namespace rulepack::compiler
