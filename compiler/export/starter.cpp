// In the output, "# " starts YAML that the user may uncomment, and "##" starts an explanation.
#include "compiler/export/starter.h"

#include "compiler/export/yaml.h"
#include "compiler/language/directives.h"
#include "compiler/language/permissions.h"
#include "compiler/model/number.h"

namespace rulepack::compiler {
namespace {

constexpr std::string_view introduction = R"(
## Below is {}, with today's values. To change something, take the "# " off
## the front of its line, edit the values, and delete those that you keep. Then run:
##
##   rulepack check THIS_FILE
##
## Besides a plain number, a value may be relative: += 2, -= 2, += 10% or -= 10%.
## A list may be changed rather than set, so that other mods can too: {{add: [...], remove: [...]}}
## Besides an id, a key may be an entry's name, several with commas between them, or: all
)";

// Past this many bytes, nobody would read the whole game, so the mod shows a sample of it.
constexpr std::size_t longest_listing = 48'000;
constexpr std::size_t most_sample_sections = 40;
constexpr std::size_t most_sample_fields = 4;

class StarterWriter {
 public:
  StarterWriter(const Game& game, const Schema& schema, const Value& baseline)
      : game_(game), schema_(schema), baseline_(baseline) {}

  // Gives nothing if the game is too large for that.
  std::optional<std::string> listing() {
    write_header("all that the game has");
    for (const Field& field : schema_.root->fields) {
      if (!is_for_mods(field)) continue;
      text_ += '\n';
      const Value& value = baseline_.fields()[field.index];
      field.type->kind == Kind::collection ? write_collection(field, value)
                                           : write_field(field, value);
      if (is_too_long()) return std::nullopt;
    }
    return std::move(text_);
  }

  std::string sample() {
    write_header("a sample of the game");
    const auto takes_entries = [](const Field& field) { return field.mods != ModPolicy::edit; };
    if (std::ranges::any_of(schema_.root->fields, takes_entries)) text_ += advice_on_adding();
    text_ += "## To see every entry and field, run: rulepack dump BASELINE --to yaml\n";
    std::vector<std::string> others;
    std::size_t sections = 0;
    for (const Field& field : schema_.root->fields) {
      if (!is_for_mods(field)) continue;
      const Entries entries = baseline_.fields()[field.index].entries();
      if (entries.empty() || ++sections > most_sample_sections) {
        others.push_back(field.name);
        continue;
      }
      text_ += formatted("\n{}:  ## {}\n", field.name, counted(entries.size(), "entry", "entries"));
      write_sample(entries);
    }
    if (!others.empty()) text_ += formatted("\n## The game also has {}.\n", some_of(others));
    return std::move(text_);
  }

 private:
  bool is_too_long() const { return text_.size() > longest_listing; }

  void write_header(std::string_view extent) {
    text_ = formatted(
        "{}: {}\n{}: My mod\n# {}: Your name\n# {}: What it changes, in a sentence or two.\n# {}: "
        "my-mod\n# {}: 1.0.0\n",
        directives::format.name, schema_.mod_format(), directives::name.name,
        directives::author.name, directives::description.name, directives::id.name,
        directives::version.name);
    if (is_editing_)
      text_ += formatted(
          "## Without this line, an entry that you name would lose all that you leave out.\n{}\n",
          as_written(Mode::edit));
    text_ += formatted(introduction, extent);
  }

  std::string advice_on_adding() const {
    return formatted(
        "## A new id {}adds an entry, which {}: ID starts as a copy. null removes one.\n",
        is_editing_ ? formatted("with {} ", as_written(Mode::new_entry)) : "",
        directives::from.name);
  }

  // The first few short values of an entry that are not defaults.
  Json sample_of(const Value& entry) const {
    const auto is_short = [](const Json& json) { return yaml_inline(json).size() <= 60; };
    if (entry.kind() != Kind::table)
      return is_short(to_mod_json(entry)) ? to_mod_json(entry) : Json();
    Json sample = Json::object();
    for (const Field& field : entry.type().fields) {
      const Value& value = entry.fields()[field.index];
      if (sample.size() < most_sample_fields && value != field.default_value &&
          is_for_mods(field) && !field.position && !game_.rules->derives(field) &&
          is_short(to_mod_json(value)))
        sample[field.name] = to_mod_json(value);
    }
    return sample;
  }

  // Of the first entries, this shows the one with the most to show.
  void write_sample(Entries entries) {
    std::pair<std::string_view, Json> best;
    std::size_t tried = 0;
    for (const Entry& entry : entries) {
      if (Json sample = sample_of(entry.value); sample.size() > best.second.size())
        best = {entry.id, std::move(sample)};
      if (++tried == 20) break;
    }
    if (!best.second.empty()) write_commented("  ", best.first, best.second, "");
  }

  void write_field(const Field& field, const Value& value) {
    explain(field, "", "", 0);
    if (value) return write_line("", field.name, value);
    if (field.type->kind == Kind::enumeration)
      text_ += formatted("# {}: {}\n", field.name, field.type->enumerators.front().name);
  }

  void write_collection(const Field& field, const Value& value) {
    if (!field.help.empty()) text_ += formatted("## {}\n", printable(field.help));
    text_ += field.name + ":\n";
    if (field.mods != ModPolicy::edit) text_ += "  " + advice_on_adding();
    for (const Field& inner : field.type->row->fields) explain(inner, "  ", "", 0);
    for (const Entry& entry : value.entries()) {
      if (is_too_long()) return;
      write_line("  ", entry.id, entry.value);
    }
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
    write_commented(indent, key, json, aside);
  }

  void write_commented(std::string_view indent, std::string_view key, const Json& json,
                       std::string_view aside) {
    std::string line = yaml_line(std::string(key), json);
    // A very long key takes a line of its own.
    for (std::size_t at = line.find('\n'); at != npos; at = line.find('\n', at + 1))
      line.insert(at + 1, formatted("{}# ", indent));
    text_ += formatted("{}# {}{}\n", indent, line, aside);
  }

  const Game& game_;
  const Schema& schema_;
  const Value& baseline_;
  const bool is_editing_ =
      std::ranges::count(schema_.root->fields, ModPolicy::replace, &Field::mods) > 0;
  std::string text_;
};

}  // namespace

std::string starter_mod(const Game& game, const Schema& schema, const Value& baseline) {
  StarterWriter writer(game, schema, baseline);
  const std::optional<std::string> listing = writer.listing();
  return listing ? *listing : writer.sample();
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
