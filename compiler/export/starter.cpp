// In the output, "# " starts YAML that the user may uncomment, and "##" starts an explanation.
#include "compiler/export/starter.h"

#include "compiler/export/yaml.h"
#include "compiler/language/directives.h"
#include "compiler/language/permissions.h"
#include "compiler/model/number.h"

namespace rulepack::compiler {
namespace {

constexpr std::string_view introduction = R"(
## Below is all that the game has, with today's values. To change something, take the "# " off
## the front of its line, edit the values, and delete those that you keep. Then run:
##
##   rulepack check THIS_FILE
##
## Besides a plain number, a value may be relative: += 2, -= 2, += 10% or -= 10%.
## A list may be changed rather than set, so that other mods can too: {add: [...], remove: [...]}
## Besides an id, a key may be an entry's name, several with commas between them, or: all
)";

class StarterWriter {
 public:
  explicit StarterWriter(const Game& game) : game_(game) {}

  std::string write(const Schema& schema, const Value& baseline) {
    text_ = formatted(
        "{}: {}\n{}: My mod\n# {}: Your name\n# {}: What it changes, in a sentence or two.\n# {}: "
        "my-mod\n# {}: 1.0.0\n",
        directives::format.name, schema.mod_format(), directives::name.name,
        directives::author.name, directives::description.name, directives::id.name,
        directives::version.name);
    is_editing_ = std::ranges::count(schema.root->fields, ModPolicy::replace, &Field::mods) > 0;
    if (is_editing_)
      text_ += formatted(
          "## Without this line, an entry that you name would lose all that you leave out.\n{}\n",
          as_written(Mode::edit));
    text_ += introduction;
    for (const Field& field : schema.root->fields) {
      if (!is_for_mods(field)) continue;
      text_ += '\n';
      const Value& value = baseline.fields()[field.index];
      field.type->kind == Kind::collection ? write_collection(field, value)
                                           : write_field(field, value);
    }
    return std::move(text_);
  }

 private:
  void write_field(const Field& field, const Value& value) {
    explain(field, "", "", 0);
    if (value) return write_line("", field.name, value);
    if (field.type->kind == Kind::enumeration)
      text_ += formatted("# {}: {}\n", field.name, field.type->enumerators.front().name);
  }

  void write_collection(const Field& field, const Value& value) {
    if (!field.help.empty()) text_ += formatted("## {}\n", printable(field.help));
    text_ += field.name + ":\n";
    if (field.mods != ModPolicy::edit) {
      text_ += formatted(
          "  ## A new id {}adds an entry, which {}: ID starts as a copy. null removes one.\n",
          is_editing_ ? formatted("with {} ", as_written(Mode::new_entry)) : "",
          directives::from.name);
    }
    for (const Field& inner : field.type->row->fields) explain(inner, "  ", "", 0);
    for (const Entry& entry : value.entries()) write_line("  ", entry.id, entry.value);
  }

  void explain(const Field& field, std::string_view indent, const std::string& prefix, int depth) {
    if (!is_for_mods(field) || field.position) return;
    const std::string help = field.help.empty() ? "" : " " + printable(field.help);
    text_ += formatted("{}## {}{}: {}.{}\n", indent, prefix, field.name,
                       describe_field(field, *field.type, field.bounds), help);
    if (depth == 2) return;  // Tables may hold themselves.
    for (const Field& inner : field.type->fields)
      explain(inner, indent, prefix + field.name + '.', depth + 1);
  }

  void write_line(std::string_view indent, std::string_view key, const Value& value) {
    Json json = to_mod_json(value);
    std::string aside;
    for (const Field& field : value.type().fields) {
      // A derived text that a mod sets no longer follows the numbers. So it goes in a trailing
      // comment, which stays a comment when the user uncomments the line.
      if (json.contains(field.name) && (field.fixed || game_.rules->derives(field)))
        aside += formatted("  # {}{}", field.fixed ? "Fixed " : "",
                           yaml_line(field.name, json[field.name]));
      if (field.fixed || field.position || game_.rules->derives(field)) json.erase(field.name);
    }
    std::string line = yaml_line(std::string(key), json);
    // A very long key takes a line of its own.
    for (std::size_t at = line.find('\n'); at != npos; at = line.find('\n', at + 1))
      line.insert(at + 1, formatted("{}# ", indent));
    text_ += formatted("{}# {}{}\n", indent, line, aside);
  }

  const Game& game_;
  std::string text_;
  bool is_editing_ = false;
};

}  // namespace

std::string starter_mod(const Game& game, const Schema& schema, const Value& baseline) {
  return StarterWriter(game).write(schema, baseline);
}

std::string describe_field(const Field& field, const Type& type, Bounds bounds) {
  if (field.is_derived()) return formatted("what the formula {} gives", printable(field.derive));
  if (type.is_json) return "any value, which is kept as JSON";
  std::vector<std::string> names;
  switch (type.kind) {
    case Kind::boolean: return "true or false";
    case Kind::enumeration:
      for (const Enumerator& each : type.enumerators) names.push_back(each.name);
      return joined(names, " or ");
    case Kind::text:
      if (!field.ref.empty()) return formatted("an id from {}", field.ref);
      if (field.mark == Mark::file)
        return formatted("the path of a {} file", joined(field.extensions, " or "));
      return field.max_length == Field::unlimited
                 ? "text"
                 : formatted("text of at most {}", counted(field.max_length, "character"));
    case Kind::list: {
      const std::string count = field.max_items == Field::unlimited ? ""
                                : field.min_items == field.max_items
                                    ? formatted(" of {}", field.max_items)
                                    : formatted(" of {} to {}", field.min_items, field.max_items);
      return formatted("a list{}, each {}", count, describe_field(field, *type.element, bounds));
    }
    case Kind::table:
      return type.is_union ? "one of its members, as {Member: {...}}" : "a group of fields";
    case Kind::collection: return "entries by id";
    default: {
      const std::string range = describe_bounds(type, bounds);
      return formatted("{}{}{}", type.kind == Kind::integer ? "a whole number" : "a number",
                       range.empty()             ? ""
                       : range.starts_with("at") ? " of "
                                                 : " ",
                       range);
    }
  }
}

}  // namespace rulepack::compiler
