#include "compiler/bind/key_faults.h"

namespace rulepack::compiler {

bool holds_members(const Binding& binding, const Node& node, const Trail& at,
                   std::string_view wanted) {
  if (node.is_object() || (node.form() == Form::empty && binding.is_yaml())) return true;
  refuse_form(binding, node, at, wanted);
  return false;
}

void tolerate_spelling(const Binding& binding, const Node& key, const Trail& meant) {
  if (binding.is_yaml()) return;
  binding.fault(codes::loose_name, key, meant,
                compose("rulepack reads {} as {}{}", describe(key), in_quotes(meant.last()),
                        binding.unless_game_refuses()),
                respelling(key, std::string(meant.last())));
}

void refuse_repeat(const Binding& binding, const Node& key, const Node& first, const Trail& at) {
  const std::string spellings =
      key.text() == first.text() ? "" : compose(", as {} and {}", describe(first), describe(key));
  binding.fault(codes::repeated_key, key, at,
                compose("{} is written twice{}; join them into one", at.name(), spellings),
                {.related = {first.place(), "it is first written here"}});
}

std::string_view yaml_cause(const Binding& binding, const Member& member) {
  if (!binding.is_yaml() || member.value.form() != Form::empty || member.key.form() != Form::plain)
    return "";
  if (contains(member.key.text(), ":")) return "; YAML needs a space after a colon";
  const Place key = member.key.place();
  const bool after_comma =
      trimmed(last_code_points(key.file->text().substr(0, key.offset), 80)).ends_with(',');
  return after_comma ? "; inside { }, text with a comma needs quotes" : "";
}

}  // namespace rulepack::compiler
