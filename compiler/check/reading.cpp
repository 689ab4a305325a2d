#include "compiler/check/reading.h"

namespace rulepack::compiler {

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

void refuse_form(const Reading& reading, const Node& node, const Trail& at,
                 std::string_view wanted) {
  if (node.form() == Form::empty) {
    const Place key = node.place();
    const std::string_view rest = key.file->text().substr(key.offset + key.length, 8);
    return reading.fault(
        codes::empty_value, node, at,
        compose("{} has no value, but must be {}{}", at.name(), wanted,
                rest.starts_with(": #") ? "; # starts a comment, so put such text in quotes" : ""));
  }
  const std::string_view text = node.text();
  const std::size_t colon = text.find(':');
  std::string_view cause;
  if (node.form() == Form::plain && reading.is_friendly() && colon != npos)
    cause = "; YAML needs a space after a colon";
  if (node.is_null()) cause = reading.is_mod() ? "; to keep it as it is, leave it out" : "";
  reading.fault(codes::wrong_type, node, at,
                compose("{} is {}, but must be {}{}", at.name(), describe(node), wanted, cause));
}

}  // namespace rulepack::compiler
