#include "compiler/bind/binding.h"

#include "compiler/base/decimal.h"
#include "compiler/syntax/fixes.h"

namespace rulepack::compiler {
namespace {

// The text with plain digits for full-width ones, such as １２.
std::string with_plain_digits(std::string_view text) {
  constexpr char32_t to_full_width = U'０' - U'0';
  std::string plain;
  for (std::size_t at = 0; at < text.size(); at += code_point_at(text, at).size) {
    const char32_t c = code_point_at(text, at).value;
    append_utf8(plain, c >= U'＋' && c <= U'９' ? c - to_full_width : c);
  }
  return plain;
}

// Takes the mark out of the text if each one stands before just three digits, as in 1 234 567.
void drop_thousands_mark(std::string& text, std::string_view mark) {
  const std::vector<std::string_view> groups = split(text, mark);
  std::string whole(groups.front());
  for (const std::string_view group : std::span(groups).subspan(1)) {
    if (std::min(group.find_first_not_of("0123456789"), group.size()) != 3) return;
    whole += group;
  }
  text = whole;
}

// How to write a number that is spelt as people write it, or "".
std::string number_advice(std::string_view text) {
  if (text.starts_with("–") || text.starts_with("−")) return "write its minus as a plain -";
  if (is_one_of(text.substr(0, 1), {"*", "/"}) || text.starts_with("×"))
    return "a relative value adds or takes away, so write += 100% to double and -= 50% to halve";
  if (text.size() > 80) return "";
  std::string plain = with_plain_digits(text);
  for (const char* mark : {" ", "_", "'", "’", "\u00A0", "\u2009", "\u202F"})
    drop_thousands_mark(plain, mark);
  // Of a comma and a point, the later is the decimal mark: 1,234.75 and 1.234,75.
  if (contains(plain, ",") && contains(plain, ".")) {
    drop_thousands_mark(plain, plain.rfind(',') < plain.rfind('.') ? "," : ".");
    std::ranges::replace(plain, ',', '.');
  }
  if (plain != text && Decimal::parse(plain))
    return formatted("write it with plain digits and no thousands separator, as {}", plain);
  return comma_advice(plain);
}

std::string cause_of(const Binding& binding, const Node& node, std::string_view wanted) {
  const std::string_view text = node.text();
  if (node.is_null()) return binding.is_mod() ? "; to keep it as it is, leave it out" : "";
  if (wanted.ends_with("number")) {
    const std::string cure = number_advice(trimmed(text));
    return cure.empty() ? "" : "; " + cure;
  }
  if (!dialect_of(node).has_yaml_traps) return "";
  if (node.is_list() && node.place().text().starts_with('-')) return "; leave out the dashes";
  if (!dialect_of(node).has_exact_places && !wanted.starts_with("an ")) return "";
  if (node.form() == Form::plain && contains(text, ":"))
    return "; YAML needs a space after a colon";
  return node.form() == Form::plain && contains(text, " = ") ? "; YAML has a colon in place of ="
                                                             : "";
}

}  // namespace

void Binding::warn_unless_plain(const Node& key, const Trail& at) const {
  if (!game_reads(key)) return;
  report_at(codes::not_plain, key, at,
            formatted("the game will refuse {}, which only rulepack knows; converting the mod to "
                      "JSON gives the plain form",
                      describe(key)));
}

void Binding::note_effect(const Node& node, bool has_effect,
                          const std::function<Diagnostic()>& warning) const {
  const auto [miss, is_new] =
      state->misses.try_emplace({node.place().file->serial(), node.place().offset});
  if (has_effect) miss->second.reset();
  if (!has_effect && is_new) miss->second = warning();
}

std::string comma_advice(std::string_view text) {
  const std::vector<std::string_view> groups =
      split(text.substr(text.starts_with('-') ? 1 : 0), ",");
  if (groups.size() < 2 || text.size() > 40 || !std::ranges::all_of(groups, is_digits)) return "";
  std::string decimal(text);
  std::string integer(text);
  std::ranges::replace(decimal, ',', '.');
  std::erase(integer, ',');
  const bool may_be_thousands = groups.front() != "0" && groups.back().size() == 3;
  if (groups.size() > 2) return formatted("write it without commas, as {}", integer);
  if (!may_be_thousands) return formatted("write a point for its comma, as {}", decimal);
  return formatted("write it without a comma, as {}{}", integer,
                   groups.back() == "000" ? "" : " or " + decimal);
}

bool is_left_blank(const Node& empty) {
  const std::string_view rest = empty.place().file->text().substr(empty.place().end(), 4);
  return rest.starts_with(':') && (!rest.starts_with(": #") || rest == ": # ");
}

std::string describe(const Node& node) {
  switch (node.form()) {
    case Form::empty: return "empty";
    case Form::null: return "null";
    case Form::list: return "a list";
    case Form::object: return "an object";
    case Form::boolean:
    case Form::number: return shortened(node.text(), 40);
    default: return in_quotes(node.text());
  }
}

Hints respelling(const Node& node, std::string suggestion) {
  return respelling(node.place(), node.text(), std::move(suggestion));
}

void refuse_form(const Binding& binding, const Node& node, const Trail& at,
                 std::string_view wanted) {
  if (node.form() == Form::empty) {
    const Place key = node.place();
    const std::string_view rest = key.file->text().substr(key.offset + key.length, 8);
    return binding.report_at(
        codes::empty_value, node, at,
        formatted(
            "{} has no value, but must be {}{}", at.name(), wanted,
            rest.starts_with(": #") ? "; # starts a comment, so put such text in quotes" : ""));
  }
  binding.report_at(codes::wrong_type, node, at,
                    formatted("{} is {}, but must be {}{}", at.name(), describe(node), wanted,
                              cause_of(binding, node, wanted)));
}

}  // namespace rulepack::compiler
