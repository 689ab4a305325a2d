#include "compiler/bind/binding.h"

#include "compiler/syntax/fixes.h"

namespace rulepack::compiler {
namespace {

std::string_view cause_of(const Binding& binding, const Node& node, std::string_view wanted) {
  const std::string_view text = node.text();
  if (node.is_null()) return binding.is_mod() ? "; to keep it as it is, leave it out" : "";
  if (wanted.ends_with("number")) {
    if (text.starts_with("–") || text.starts_with("−")) return "; write its minus as a plain -";
    if (!text.empty() && is_digit(text.front()) && contains(text, ","))
      return "; write it without a comma";
  }
  if (!binding.is_yaml()) return "";
  if (node.is_list() && node.place().text().starts_with('-')) return "; leave out the dashes";
  if (node.form() == Form::plain && contains(text, ":"))
    return "; YAML needs a space after a colon";
  return node.form() == Form::plain && contains(text, " = ") ? "; YAML has a colon in place of ="
                                                             : "";
}

}  // namespace

std::string describe(const Node& node) {
  switch (node.form()) {
    case Form::empty: return "empty";
    case Form::null: return "null";
    case Form::list: return "a list";
    case Form::object: return "an object";
    case Form::boolean:
    case Form::number:
      return compose("{}{}", first_code_points(node.text(), 40),
                     node.text().size() > 40 ? "..." : "");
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
    return binding.fault(
        codes::empty_value, node, at,
        compose("{} has no value, but must be {}{}", at.name(), wanted,
                rest.starts_with(": #") ? "; # starts a comment, so put such text in quotes" : ""));
  }
  binding.fault(codes::wrong_type, node, at,
                compose("{} is {}, but must be {}{}", at.name(), describe(node), wanted,
                        cause_of(binding, node, wanted)));
}

}  // namespace rulepack::compiler
