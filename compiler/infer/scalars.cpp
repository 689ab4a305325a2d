#include "compiler/infer/scalars.h"

#include <array>
#include <charconv>
#include <cmath>

#include "compiler/base/decimal.h"
#include "compiler/infer/words.h"
#include "compiler/language/resolve.h"
#include "compiler/model/number.h"

namespace rulepack::compiler::infer {
namespace {

// 007 is a code, whose zeros a number would lose.
bool has_leading_zero(std::string_view text) {
  if (text.starts_with('-') || text.starts_with('+')) text.remove_prefix(1);
  return text.size() > 1 && text[0] == '0' && is_digit(text[1]);
}

Look look_of_number(std::string_view text) {
  if (is_digits(text.substr(text.starts_with('-') ? 1 : 0))) return Look::integer;
  // A baseline may have +5, but not +.5.
  if (text.starts_with('+') && (text.size() < 2 || !is_digit(text[1]))) return Look::text;
  const auto number = Decimal::parse(text);
  if (!number || !std::isfinite(number->to_double())) return Look::text;
  return text.find_first_of(".eE") == npos ? Look::integer : Look::real;
}

double number_in(const Node& node) {
  const std::string_view text = node.text();
  std::int64_t whole = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), whole);
  if (error == std::errc() && end == text.data() + text.size()) return static_cast<double>(whole);
  if (const auto number = Decimal::parse(text)) return number->to_double();
  if (const auto hexadecimal = Integer::parse(text)) return hexadecimal->to_double();
  return non_finite(text).value_or(0);
}

void add_example(ScalarFacts& facts, std::string_view text) {
  if (facts.examples.size() <= ScalarFacts::most_examples &&
      std::ranges::find(facts.examples, text) == facts.examples.end())
    facts.examples.push_back(text);
}

// Gives `text` if no integer type holds them all.
Base base_of_integers(std::span<const Node* const> samples, double least, double most) {
  // A mod may well double a number, so one near the limit of an int gets a long.
  if (least > -1e9 && most < 1e9) return Base::int32;
  if (least > -9e18 && most < 9e18) return Base::int64;
  bool fits_long = true;
  for (const Node* node : samples) {
    const auto number = Integer::parse(node->text());
    if (!number) return Base::text;
    fits_long = fits_long && number->magnitude - (number->is_negative ? 1 : 0) < (1ULL << 63);
  }
  return fits_long ? Base::int64 : least >= 0 ? Base::uint64 : Base::text;
}

bool is_named_as_switch(std::string_view name) {
  const Words words = words_in(name);
  return words.size() > 1 && is_one_of(words.front(), {"is", "has", "can"});
}

}  // namespace

Look look_of(const Node& node) {
  switch (node.form()) {
    case Form::list: return Look::list;
    case Form::object: return Look::object;
    case Form::boolean: return Look::boolean;
    case Form::number: return look_of_number(node.text());
    case Form::plain: break;
    default: return Look::text;
  }
  const std::string_view text = node.text();
  // In a sheet, yes and 0x10 are more often words and codes than a switch and a number.
  const bool is_cell = node.syntax() == Syntax::sheet;
  if (text.empty() || has_leading_zero(text)) return Look::text;
  if (is_letter(text.front())) {
    const bool is_switch = text.size() <= 5 && boolean_in(is_cell ? node.in(Syntax::json) : node);
    return is_switch ? Look::boolean : Look::text;
  }
  if (!is_cell && text.starts_with("0x") && Integer::parse(text)) return Look::integer;
  if (!is_cell && contains(text, ".") && non_finite(text)) return Look::real;
  return look_of_number(text);
}

std::size_t count_commonest_look(std::span<const Node* const> samples) {
  std::array<std::size_t, 6> counts{};
  for (const Node* node : samples) {
    const Look look = look_of(*node);
    ++counts[static_cast<std::size_t>(look == Look::real ? Look::integer : look)];
  }
  return *std::ranges::max_element(counts);
}

void ScalarFacts::add(const ScalarFacts& other) {
  count += other.count;
  numbers += other.numbers;
  cells_with_commas += other.cells_with_commas;
  if (other.least && (!least || number_in(*other.least) < number_in(*least))) least = other.least;
  if (other.most && (!most || number_in(*other.most) > number_in(*most))) most = other.most;
  if (!first_text) first_text = other.first_text;
  for (const std::string_view example : other.examples) add_example(*this, example);
}

Base base_of_scalars(std::span<const Node* const> samples, std::string_view name,
                     ScalarFacts& facts) {
  std::size_t switches = 0;
  std::size_t integers = 0;
  double least = HUGE_VAL;
  double most = -HUGE_VAL;
  bool could_be_text = true;  // A number in JSON cannot, but one in YAML or a cell can.
  bool has_huge_integer = false;
  for (const Node* node : samples) {
    const Look look = look_of(*node);
    could_be_text = could_be_text && node->is_text();
    add_example(facts, node->text());
    switches += look == Look::boolean ? 1 : 0;
    if (look != Look::integer && look != Look::real) {
      if (!facts.first_text) facts.first_text = node;
      if (node->syntax() == Syntax::sheet && contains(node->text(), ",") &&
          !contains(node->text(), " "))
        ++facts.cells_with_commas;
      continue;
    }
    const double number = number_in(*node);
    if (number < least) std::tie(least, facts.least) = std::pair(number, node);
    if (number > most) std::tie(most, facts.most) = std::pair(number, node);
    ++facts.numbers;
    integers += look == Look::integer ? 1 : 0;
    has_huge_integer =
        has_huge_integer || (look == Look::integer && std::abs(number) > largest_number);
  }
  facts.count = samples.size();
  if (samples.empty()) return Base::unknown;
  if (switches == samples.size()) return Base::boolean;

  Base base = Base::text;
  if (integers == samples.size()) {
    const bool is_cell = samples.front()->syntax() == Syntax::sheet;
    const auto is_bit = [](std::string_view text) { return is_one_of(text, {"0", "1"}); };
    if (is_cell && is_named_as_switch(name) && std::ranges::all_of(facts.examples, is_bit))
      return Base::boolean;
    base = base_of_integers(samples, least, most);
  } else if (facts.numbers == samples.size() && !has_huge_integer) {
    // As a number, the version 1.10 would become 1.1.
    base = could_be_text && contains(folded(name), "version") ? Base::text : Base::real;
  }
  return base == Base::text && !could_be_text ? Base::json : base;
}

}  // namespace rulepack::compiler::infer
