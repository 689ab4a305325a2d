#include "compiler/bind/scalars.h"

#include "compiler/bind/doubts.h"
#include "compiler/bind/former_names.h"
#include "compiler/model/canonical.h"
#include "compiler/model/number.h"
#include "compiler/syntax/fixes.h"

namespace rulepack::compiler {
namespace {

constexpr std::size_t widest_operand = 100;

class ScalarReader {
 public:
  ScalarReader(const Binding& binding, const Position& position, const Node& node, const Trail& at)
      : binding_(binding), position_(position), type_(*position.type), node_(node), at_(at) {}

  Value read() const {
    if (type_.kind == Kind::text) return text();
    if (binding_.game.takes_flatc_forms) {
      if (const Value value = in_flatc_spelling(type_, trimmed(node_.text())))
        return spelt_for_flatc(value);
    }
    if (type_.kind == Kind::boolean) return boolean();
    if (type_.kind == Kind::enumeration) return choice();
    if (type_.kind == Kind::integer) doubt_integer(binding_, node_, at_);
    return is_relative(type_, node_) ? relative() : number();
  }

 private:
  Value fail(const Code& code, const std::string& problem, Hints hints = {}) const {
    binding_.report_at(code, node_, at_, formatted("{} {}", at_.name(), problem), std::move(hints));
    return {};
  }

  Value refuse(std::string_view wanted) const {
    refuse_form(binding_, node_, at_, wanted);
    return {};
  }

  void tolerate(std::string_view problem, const Hints& meant) const {
    if (!dialect_of(node_).is_for_programs) return;
    fail(codes::loose_value,
         formatted("{}; rulepack reads it as {}{}", problem, meant.suggestion,
                   binding_.unless_game_refuses(node_)),
         as_safe(meant));
  }

  bool is_in_yaml_file() const {
    return dialect_of(node_).has_yaml_traps && dialect_of(node_).has_exact_places;
  }

  Value made(const Value& value) const { return value.by(binding_.written_at(node_)); }

  // Beyond ±2^53 a pack needs format 2, which the built-in games cannot read.
  bool is_allowed(const Value& value) const {
    return value &&
           (binding_.game.takes_flatc_forms ? type_.allows(position_.bounds, value.number())
                                            : position_.bounds.contains(value.number()));
  }

  std::string must_be_within(double number) const {
    const Bounds bounds = position_.bounds;
    const bool is_past_type =
        number < bounds.min ? type_.has_no_min(bounds) : type_.has_no_max(bounds);
    return "must be " +
           (is_past_type ? describe_limits(type_, bounds) : describe_bounds(type_, bounds));
  }

  Value spelt_for_flatc(const Value& value) const {
    if (type_.is_number() && !is_allowed(value))
      return fail(codes::out_of_range,
                  formatted("is {}, but {}", describe(node_), must_be_within(value.number())));
    return refuse_risky(binding_, *position_.field, value, node_, at_) ? Value() : made(value);
  }

  Value number() const {
    const std::string_view wanted = type_.kind == Kind::integer ? "a whole number" : "a number";
    if (!node_.is_word()) return refuse(wanted);
    const std::string_view text = trimmed(node_.text());
    if (half_relative(text)) return {};
    const auto number = number_as(type_, text);
    if (!number && !Decimal::parse(text)) return refuse(wanted);
    const auto shown = [&] {
      return describe(node_.is_text() ? Node(Form::number, {}, text) : node_);
    };
    if (!number)
      return fail(codes::not_whole, formatted("is {}, but must be a whole number", shown()));
    const Value value = type_.range.contains(*number) ? Value::of_number(type_, *number)
                                                      : value_of(type_, *Decimal::parse(text));
    if (!is_allowed(value))
      return fail(codes::out_of_range,
                  formatted("is {}, but {}", shown(), must_be_within(*number)));
    // A program may well put so long a number in quotes, as a dump does.
    const bool needs_quotes =
        binding_.game.takes_flatc_forms && (text.size() > 15 || !type_.range.contains(*number));
    if (node_.is_text() && !needs_quotes)
      tolerate("is a number in quotes", rewriting(node_.place(), number_text(type_, *number)));
    return made(value);
  }

  // "+2" may mean 2 or two more, and "20%" may mean a fifth, a fifth more, or 20.
  bool half_relative(std::string_view text) const {
    if (!text.starts_with('+') && !text.ends_with('%')) return false;
    const bool less = text.starts_with('-');
    const std::string_view amount = trimmed(text.substr(less || text.starts_with('+') ? 1 : 0));
    const std::string_view bare =
        trimmed(amount.substr(0, amount.size() - (amount.ends_with('%') ? 1 : 0)));
    if (bare.size() > 40 || !Decimal::parse(bare)) return false;
    const std::string relative = formatted("{}= {}", less ? '-' : '+', amount);
    fail(codes::bad_relative,
         formatted("is {}, which could mean two things; write {}{} to set it, or{} {} to change it",
                   text, less ? "-" : "", bare,
                   binding_.game_reads(node_) ? ", in a YAML mod," : "", relative),
         {binding_.game_reads(node_) ? "" : relative});
    return true;
  }

  // Counting from zero is sound even where zero means "none". Counting from -1 is not.
  bool is_placeholder(const Value& number) const {
    return number.is_true() && binding_.game.rules->is_unset(*position_.field, number);
  }

  Value relative() const {
    const std::string_view text = trimmed(node_.text());
    if (binding_.game_reads(node_)) {
      return fail(
          codes::bad_relative,
          formatted("is {}, but only a YAML mod can hold a relative value; write the number itself",
                    in_quotes(text)));
    }
    const bool is_percent = text.ends_with('%');
    const auto amount = Decimal::parse(trimmed(text.substr(2, text.size() - (is_percent ? 3 : 2))));
    if (!amount || amount->width() > widest_operand) {
      return fail(codes::bad_relative,
                  formatted("is {}, but a relative value reads += 2, -= 2, += 10% or -= 10%",
                            in_quotes(text)));
    }
    if (type_.kind == Kind::integer && !is_percent && !amount->is_integer()) {
      return fail(codes::not_whole, formatted("is {}, but must be a whole number", text));
    }
    // The remaining errors depend on the old value, so under `all` they are reported for each
    // entry.
    const auto report = [&](const Code& code, const std::string& problem) {
      binding_.report.add(code, node_.place(), at_.path(), formatted("{} {}", at_.name(), problem));
      return Value();
    };
    const Value& start = *position_.finished;
    const std::string old_text = start.kind() == Kind::integer ? id_of(start) : json_of(start);
    const auto old = Decimal::parse(old_text);
    if (!old || is_placeholder(start))
      return report(
          codes::bad_relative,
          formatted("has no value yet for {} to start from; write the number itself", text));

    const Decimal step = is_percent ? *old * amount->percent() : *amount;
    const Decimal exact = *old + (text.front() == '+' ? step : -step);
    const Decimal rounded = type_.kind == Kind::integer ? exact.rounded() : exact;
    const Value result = value_of(type_, rounded);
    if (!is_allowed(result)) {
      const double number = to_binary(type_, rounded);

      return report(codes::out_of_range,
                    formatted("would be {} ({} {}), but {}",
                              type_.kind == Kind::integer && rounded.width() <= 21
                                  ? rounded.digits()
                                  : number_text(type_, number),
                              old_text, text, must_be_within(number)));
    }
    if (is_placeholder(result))
      return report(codes::out_of_range,
                    formatted("would be {} ({} {}), which the game takes for no value at all",
                              json_of(result), old_text, text));
    if (result == start && !amount->is_zero()) {
      fail(codes::no_effect,
           formatted("stays {}: {} gives {}{}", old_text, text, number_text(exact.to_double()),
                     old->is_zero() ? "; add a plain number instead" : ", which rounds back"));
    }
    return made(result);
  }

  Value boolean() const {
    const std::optional<bool> is_true = boolean_in(node_);
    if (!is_true) return refuse("true or false");
    if (node_.form() != Form::boolean)
      tolerate("is text", rewriting(node_.place(), *is_true ? "true" : "false"));
    return made(Value::of_number(type_, *is_true ? 1 : 0));
  }

  Value choice() const {
    const auto& choices = type_.enumerators;
    if (const auto exact = std::ranges::find(choices, node_.text(), &Enumerator::name);
        exact != choices.end() && node_.is_text()) {
      return made(Value::of_bits(type_, exact->bits));
    }
    const std::string word = folded(trimmed(node_.text()));
    const auto matches = [&](const Enumerator& each) { return folded(each.name) == word; };
    if (node_.is_text() && std::ranges::count_if(choices, matches) == 1) {
      const Enumerator& meant = *std::ranges::find_if(choices, matches);
      tolerate(formatted("is spelt {}", describe(node_)), respelling(node_, meant.name));
      return made(Value::of_bits(type_, meant.bits));
    }
    std::vector<std::string> names;
    for (const Enumerator& each :
         std::span(choices).first(std::min<std::size_t>(choices.size(), 12)))
      names.push_back(each.name);
    if (names.size() < choices.size()) names.emplace_back("another of its choices");
    if (!node_.is_text()) return refuse(joined(names, " or "));
    const std::string nearest =
        binding_.report.speller().nearest(node_.text(), choices, &Enumerator::name);
    return fail(codes::unknown_choice,
                formatted("is {}, but must be {}{}", describe(node_), joined(names, " or "),
                          did_you_mean(nearest)),
                respelling(node_, nearest));
  }

  Value text() const {
    if (!node_.is_text())
      return refuse(node_.form() == Form::number || node_.form() == Form::boolean
                        ? "text, in quotes"
                        : "text");
    const Field& field = *position_.field;
    const std::string_view written = without_curly_quotes();
    const std::string_view text = field.line ? trimmed(written) : written;
    if (field.line && !is_one_line(text)) return {};
    if (text.size() > field.max_length &&
        (binding_.is_mod() || !binding_.game.rules->derives(field))) {
      if (const std::size_t length = count_code_points(text); length > field.max_length) {
        return fail(codes::too_long, formatted("has {}, but may have at most {}",
                                               counted(length, "character"), field.max_length));
      }
    }
    if (text.size() != written.size()) {
      fail(codes::loose_value,
           formatted("has spaces around it; rulepack drops them{}",
                     binding_.unless_game_refuses(node_)),
           as_safe(respelling(node_, std::string(text))));
    }
    if (node_.form() == Form::plain && is_in_yaml_file()) warn_of_comment();
    doubt_text(binding_, node_, at_);
    return binding_.arena.text(type_, text, binding_.written_at(node_));
  }

  // An editor that curls quotes makes them part of a YAML text.
  std::string_view without_curly_quotes() const {
    const std::string_view text = node_.text();
    constexpr std::size_t size = std::string_view("“").size();
    const bool is_wrapped = node_.form() == Form::plain && text.starts_with("“") &&
                            text.size() > size && text.find("”") == text.size() - size;
    if (!is_wrapped) return text;
    const std::string_view inside = text.substr(size, text.size() - 2 * size);
    fail(codes::loose_value,
         "is in curly quotes, which rulepack drops; to keep them, put straight ones around them",
         respelling(node_, std::string(inside)));
    return inside;
  }

  bool is_one_line(std::string_view text) const {
    if (text.empty()) {
      const bool may_go = !position_.field->required || *position_.old;
      fail(codes::empty_value,
           may_go ? "is empty; write some text, or leave it out" : "is empty; write some text");
    }
    for (std::size_t at = 0; at < text.size(); at += code_point_at(text, at).size) {
      const char32_t character = code_point_at(text, at).value;
      if (!is_control(character)) continue;
      fail(codes::bad_text,
           character != '\n' ? formatted("holds the control character U+{:04X}; delete it",
                                         static_cast<unsigned>(character))
           : is_in_yaml_file()
               ? "must be one line; to wrap a long text in the file, start it with > rather than |"
               : "must be one line, but holds a line break");
      return false;
    }
    return !text.empty();
  }

  // In "Unit #1" the author hardly meant a comment, which has a space after its #.
  void warn_of_comment() const {
    const Place place = node_.place();
    const std::string_view rest = place.file->text().substr(place.offset + place.length, 3);
    if (rest.size() < 3 || !rest.starts_with(" #") || is_blank(rest[2])) return;
    fail(codes::cut_by_comment,
         formatted(
             "is only {}, because # starts a comment; to keep the rest, put the text in quotes",
             describe(node_)));
  }

  const Binding& binding_;
  const Position& position_;
  const Type& type_;
  const Node& node_;
  const Trail& at_;
};

}  // namespace

Value bind_scalar(const Binding& binding, const Position& position, const Node& node,
                  const Trail& at) {
  if (binding.is_mod())
    return with_current_id(binding, *position.field,
                           ScalarReader(binding, position, node, at).read(), node, at);
  // In a mod, +2 might be meant as two more. A baseline has nothing to add it to.
  const std::string_view text = position.type->is_scalar() ? trimmed(node.text()) : "";
  if (text.starts_with('+') && text.size() > 1 && is_digit(text[1]) &&
      binding.game.takes_flatc_forms)
    return bind_scalar(binding, position,
                       Node(node.form(), node.place(), text.substr(1)).in(node.syntax()), at);
  return ScalarReader(binding, position, node, at).read();
}

}  // namespace rulepack::compiler
