#include "compiler/model/canonical.h"

#include <algorithm>
#include <cmath>

#include "compiler/model/json_writer.h"

namespace rulepack::compiler {

void append_json_text(std::string& out, std::string_view text) {
  JsonWriter(out, JsonStyle()).write_text(text);
}

void append_json(std::string& out, const Value& value) {
  JsonWriter(out, JsonStyle()).write(value);
}

std::string json_of(const Value& value, JsonStyle style) {
  std::string out;
  JsonWriter(out, style).write(value);
  return out;
}

std::string document_of(std::string_view game, const Value& rules, JsonStyle style) {
  std::string out;
  JsonWriter(out, style).write_document(game, rules);
  return out;
}

std::string number_text(double number) {
  if (!std::isfinite(number)) return number < 0 ? "-infinity" : "infinity";
  std::string out;
  JsonWriter(out, JsonStyle()).write_number(number, Storage::f64);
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
