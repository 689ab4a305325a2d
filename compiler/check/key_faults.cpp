#include "compiler/check/key_faults.h"

namespace rulepack::compiler {

bool holds_members(const Reading& reading, const Node& node, const Trail& at,
                   std::string_view wanted) {
  if (node.is_object() || (node.form() == Form::empty && reading.is_friendly())) return true;
  refuse_form(reading, node, at, wanted);
  return false;
}

void tolerate_spelling(const Reading& reading, const Node& key, const Trail& meant) {
  if (reading.is_friendly()) return;
  reading.fault(codes::loose_name, key, meant,
                compose("rulepack reads {} as {}, but the game may refuse it", describe(key),
                        in_quotes(meant.last())),
                {std::string(meant.last())});
}

void refuse_repeat(const Reading& reading, const Node& key, const Node& first, const Trail& at) {
  const std::string spellings =
      key.text() == first.text() ? "" : compose(", as {} and {}", describe(first), describe(key));
  reading.fault(codes::repeated_key, key, at,
                compose("{} is written twice{}; join them into one", at.name(), spellings),
                {.related = first.place()});
}

std::string_view yaml_cause(const Reading& reading, const Member& member) {
  if (!reading.is_friendly() || member.value.form() != Form::empty ||
      member.key.form() != Form::plain)
    return "";
  if (contains(member.key.text(), ":")) return "; YAML needs a space after a colon";
  const Place key = member.key.place();
  const bool after_comma =
      trimmed(last_code_points(key.file->text().substr(0, key.offset), 80)).ends_with(',');
  return after_comma ? "; inside { }, text with a comma needs quotes" : "";
}

}  // namespace rulepack::compiler
