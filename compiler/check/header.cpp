#include "compiler/check/header.h"

namespace rulepack::compiler {

const Type& header_type() {
  static const Type text = [] {
    Type type;
    type.kind = Kind::text;
    return type;
  }();
  static const Type header = [] {
    Type type;
    type.kind = Kind::table;
    const auto add = [&](std::string name, std::size_t max_length, std::string help) -> Field& {
      Field& field = type.fields.emplace_back();
      field.name = std::move(name);
      field.help = std::move(help);
      field.type = &text;
      field.index = type.fields.size() - 1;
      field.max_length = max_length;
      field.line = true;
      return field;
    };
    add("format", Field::unlimited, "The game that the mod is for.");
    add("name", 40, "The mod's title.");
    add("author", 40, "Who made it.");
    add("description", 300, "What it changes, in a sentence or two.").line = false;
    return type;
  }();
  return header;
}

}  // namespace rulepack::compiler
