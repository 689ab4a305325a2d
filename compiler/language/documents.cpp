#include "compiler/language/documents.h"

namespace rulepack::compiler {
namespace {

const Member* member_for(const Node& root, const Directive& directive) {
  return root.member(directive.name);
}

}  // namespace

std::unique_ptr<const Type> title_type(TitleLimits limits) {
  static const Type text(Kind::text);
  auto type = std::make_unique<Type>(Kind::table);
  const auto add = [&](const Directive& directive, std::size_t max_length) -> Field& {
    Field& field = type->fields.emplace_back();
    field.index = type->fields.size() - 1;
    field.name = directive.name;
    field.help = directive.help;
    field.type = &text;
    field.max_length = max_length;
    field.line = true;
    return field;
  };
  add(directives::format, Field::unlimited);
  add(directives::name, limits.name).required = true;
  add(directives::author, limits.name);
  add(directives::description, limits.description).line = false;
  return type;
}

Mode default_mode_of(const Node& root, const Node& main) {
  const Member* own = member_for(root, directives::mode);
  const Member* mode = own ? own : member_for(main, directives::mode);
  return mode ? mode_named(mode->value.text()) : Mode::unstated;
}

bool has_title(const Node& root) {
  return std::ranges::any_of(root.members(), [](const Member& member) {
    return find_directive(member.key.text(), scope::main_file) == &directives::name;
  });
}

bool is_document(const Node& root) {
  return member_for(root, directives::game) && member_for(root, directives::rules) &&
         !has_title(root);
}

bool is_bare(const Node& root, const Type& rules) {
  if (member_for(root, directives::game) && member_for(root, directives::rules)) return false;
  const auto is_foreign = [&](const Directive& directive) {
    return member_for(root, directive) && !rules.field(directive.name);
  };
  return !is_foreign(directives::game) && !is_foreign(directives::rules) &&
         !is_foreign(directives::name);
}

std::string_view game_named_by(const Node& root) {
  const Member* game = member_for(root, directives::game);
  if (game && (is_document(root) || member_for(root, directives::include)))
    return game->value.text();
  const Member* format = member_for(root, directives::format);
  const std::size_t end = format ? format->value.text().rfind(mod_format_marker) : npos;
  return end == npos ? "" : format->value.text().substr(0, end);
}

}  // namespace rulepack::compiler
