#include "compiler/games/unciv/countables.h"

#include "compiler/base/decimal.h"
#include "compiler/base/text.h"
#include "compiler/games/unciv/uniques.h"
#include "compiler/model/schema.h"

namespace rulepack::compiler::unciv {
namespace {

// The slots of the pattern with that form, or null.
const std::vector<Slot>* pattern_slots(const std::string& form) {
  static const auto patterns = [] {
    std::unordered_map<std::string, std::vector<Slot>> by_form;
    for (const std::string_view text : countable_patterns) {
      const Unique pattern(text);
      for (const std::string_view name : pattern.parameters)
        by_form[pattern.form].push_back(slot_named(name));
    }
    return by_form;
  }();
  const auto found = patterns.find(form);
  return found == patterns.end() ? nullptr : &found->second;
}

const Slot& countable_slot() {
  static const Slot slot = slot_named("countable");
  return slot;
}

// Checks only that an expression is well formed, so it ignores operator precedence.
class ExpressionReader {
 public:
  ExpressionReader(Vocabulary& vocabulary, std::string_view text, int depth = 0)
      : vocabulary_(vocabulary), rest_(text), depth_(depth) {}

  bool read() { return read_sum() && trimmed(rest_).empty(); }
  // After `read` fails: the text in brackets that is not a countable, if that was the cause.
  std::string_view unknown_operand() const { return unknown_operand_; }

 private:
  bool take(std::initializer_list<std::string_view> tokens) {
    rest_ = trimmed(rest_);
    const auto* found = std::ranges::find_if(
        tokens, [&](std::string_view token) { return rest_.starts_with(token); });
    if (found != tokens.end()) rest_.remove_prefix(found->size());
    return found != tokens.end();
  }

  bool read_sum() {
    if (++depth_ > max_depth) return false;
    do {
      if (!read_operand()) return false;
    } while (take({"+", "-", "*", "/", "%", "^"}));
    --depth_;
    return true;
  }

  bool read_operand() {
    while (take({"-", "√", "sqrt", "abs", "floor", "ceil"})) continue;
    if (take({"pi", "π", "e"})) return true;
    if (take({"("})) return read_sum() && take({")"});
    if (take({"max", "min"})) return take({"("}) && read_sum() && read_more_arguments();
    if (take({"["})) return read_countable();
    const std::string_view digits = rest_.substr(0, rest_.find_first_not_of("0123456789."));
    rest_.remove_prefix(digits.size());
    return Decimal::parse(digits).has_value();
  }

  bool read_more_arguments() {
    if (!take({","})) return false;
    do {
      if (!read_sum()) return false;
    } while (take({","}));
    return take({")"});
  }

  // As in the game, a countable here need only match a pattern. Its parameters are not checked.
  bool read_countable() {
    std::size_t end = 0;
    for (int open = 1; end < rest_.size(); ++end) {
      open += rest_[end] == '[' ? 1 : rest_[end] == ']' ? -1 : 0;
      if (open == 0) break;
    }
    if (end == rest_.size()) return false;
    const std::string_view inner = rest_.substr(0, end);
    rest_.remove_prefix(end + 1);
    if (java_int(inner) || vocabulary_.knows(*countable_slot().front(), inner) ||
        pattern_slots(Unique(inner).form) || ExpressionReader(vocabulary_, inner, depth_).read())
      return true;
    unknown_operand_ = inner;
    return false;
  }

  Vocabulary& vocabulary_;
  std::string_view rest_;
  int depth_;
  std::string_view unknown_operand_;
};

}  // namespace

std::optional<Misfit> countable_misfit(Vocabulary& vocabulary, std::string_view text) {
  if (java_int(text)) return std::nullopt;
  const Unique countable(text);
  if (const std::vector<Slot>* slots = pattern_slots(countable.form)) {
    for (std::size_t index = 0; index < countable.parameters.size(); ++index) {
      if (const auto misfit = vocabulary.misfit(slots->at(index), countable.parameters[index]))
        return misfit;
    }
    return std::nullopt;
  }
  ExpressionReader expression(vocabulary, text);
  if (expression.read()) return std::nullopt;
  // Without an operator, blame the whole text: "[Melee] Unit" is a typo for "[Melee] Units".
  const bool is_arithmetic = countable.form.find_first_of("+-*/%^(") != npos;
  const std::string_view operand = is_arithmetic ? expression.unknown_operand() : "";
  return Misfit{Strictness::name, operand.empty() ? text : operand, &countable_slot()};
}

}  // namespace rulepack::compiler::unciv
