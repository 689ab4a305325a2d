#include "compiler/bind/header.h"

#include "compiler/bind/key_faults.h"
#include "compiler/bind/relations.h"
#include "compiler/bind/values.h"

namespace rulepack::compiler {
namespace {

class HeaderReader {
 public:
  HeaderReader(const Binding& binding, const Node& root, std::span<const Member> members)
      : binding_(binding), root_(root), type_(header_type(binding.game.title_limits)) {
    const Setting all_members{root, root.with(members)};
    by_field_ = settings_by_field(binding, type_, nullptr, {&all_members, 1}, top_);
  }

  // Whether the rest is worth reading as a mod of this game.
  bool check_format(const Schema& schema) const {
    const std::string wanted = schema.mod_format();
    const Value format = read("format");
    if (!has("format") && !root_.is_yaml()) require("format", wanted);
    if (!format || format.text() == wanted) return true;
    binding_.report.add(codes::wrong_format, format.place(), "format",
                        compose("format is {}, but must be {} for this game",
                                in_quotes(format.text()), in_quotes(wanted)),
                        respelling(settings_of("format").front().value, wanted));
    return !contains(format.text(), "-mod/") || format.text().starts_with(schema.game + "-mod/");
  }

  void read_title(Title& title) const {
    if (!has("name")) require("name", "My mod");
    title.name = read("name").text();
    title.author = optional("author");
    title.description = optional("description");
  }

 private:
  const Settings& settings_of(std::string_view name) const {
    return by_field_[type_.known_field(name).index];
  }
  bool has(std::string_view name) const { return !settings_of(name).empty(); }

  Value read(std::string_view name) const {
    const Field& field = type_.known_field(name);
    return has(name) ? bind_scalar(binding_, {field, *field.type, {}},
                                   settings_of(name).front().value, top_ / name)
                     : Value();
  }

  // Templates leave these blank, and that can only mean none.
  std::string optional(std::string_view name) const {
    if (!has(name)) return "";
    const Node& node = settings_of(name).front().value;
    if (!node.is_text() || !trimmed(node.text()).empty()) return std::string(read(name).text());
    binding_.fault(
        codes::loose_value, node, top_ / name,
        compose("{} is empty; rulepack leaves it out{}", name, binding_.unless_game_refuses(node)));
    return "";
  }

  void require(std::string_view name, std::string_view example) const {
    const std::string line = root_.is_yaml() ? compose("{}: {}", name, example)
                                             : compose(R"("{}": "{}")", name, example);
    binding_.report.add(codes::missing_field, start_of(root_.place()), std::string(name),
                        compose("the mod needs a {}; add {}", name, line));
  }

  const Binding& binding_;
  const Node& root_;
  const Type type_;
  const Trail top_;
  std::vector<Settings> by_field_;
};

// Reads the file's $ keys into the mod, and gives its other members. A part may have only those
// that concern itself.
Body read_directives_of(const Binding& binding, const Node& root, bool is_main,
                        std::span<const Code> warnings, Mod& mod) {
  Body body{root};
  const Trail top;
  for (const Member& member : root.members()) {
    const std::string_view key = member.key.text();
    if (key == "$schema" || (!is_main && key == "format")) continue;
    if (is_main ? std::ranges::count(header_directives, key) == 0
                : !is_one_of(key, {"$mode", "$include"})) {
      body.members.push_back(member);
      continue;
    }
    if (is_main) binding.warn_unless_plain(member.key, top / key);
    if (const Member* last = root.member(key); last != &member)
      refuse_repeat(binding, last->key, member.key, top / key);
    if (key == "$mode") body.mode = read_mode(binding, member.value, top / key);
    read_relation(binding, member, warnings, mod);
  }
  return body;
}

// A spreadsheet has no place for a title, so it goes by its file's name.
Header header_of_sheets(const Binding& binding, const Parts& parts) {
  Header header;
  const std::string name =
      printable(with_invalid_utf8_replaced(stem_of(parts.sources.front().file->name())));
  header.mod.title.name = first_code_points(name, binding.game.title_limits.name);
  for (const auto& source : parts.sources)
    header.bodies.push_back(
        {source.root, {source.root.members().begin(), source.root.members().end()}});
  return header;
}

Header header_of(const Binding& binding, const Parts& parts, const Schema& schema,
                 std::span<const Code> warnings) {
  if (parts.sources.front().sheet) return header_of_sheets(binding, parts);
  const Node& root = parts.sources.front().root;
  if (!holds_object(binding, root, "a mod: an object with a name and changes")) return {};
  if (is_document(root)) {
    binding.report.add(codes::wrong_format, start_of(root.place()), "",
                       "this is a whole ruleset, not a mod; give it as the baseline");
    return {};
  }
  Header header;
  Body main = read_directives_of(binding, root, true, warnings, header.mod);
  std::vector<Member> own;
  std::erase_if(main.members, [&](const Member& member) {
    const bool is_own = std::ranges::count(header_keys, folded(trimmed(member.key.text()))) > 0;
    if (is_own) own.push_back(member);
    return is_own;
  });
  const HeaderReader reader(binding, root, own);
  reader.read_title(header.mod.title);
  if (!reader.check_format(schema)) return header;
  const Mode mode = header.bodies.emplace_back(std::move(main)).mode;
  for (const Source& part : std::span(parts.sources).subspan(1)) {
    if (!holds_members(binding, part.root, {}, "a part of a mod: an object of changes")) continue;
    Body& body = header.bodies.emplace_back(
        read_directives_of(binding, part.root, false, warnings, header.mod));
    if (body.mode == Mode::unstated) body.mode = mode;
  }
  return header;
}

}  // namespace

Type header_type(TitleLimits limits) {
  static const Type text = scalar_of_kind(Kind::text);
  Type type;
  type.kind = Kind::table;
  const auto add = [&](std::size_t max_length, std::string help) -> Field& {
    Field& field = type.fields.emplace_back();
    field.index = type.fields.size() - 1;
    field.name = header_keys[field.index];
    field.help = std::move(help);
    field.type = &text;
    field.max_length = max_length;
    field.line = true;
    return field;
  };
  add(Field::unlimited, "The game that the mod is for.");
  add(limits.name, "The mod's title.").required = true;
  add(limits.name, "Who made it.");
  add(limits.description, "What it changes, in a sentence or two.").line = false;
  return type;
}

Header read_header(const Parts& parts, const Game& game, const Schema& schema,
                   std::span<const Code> warnings, Report& report) {
  Header header;
  with_report_for(parts, report, [&](Report& own) {
    header = header_of({game, own}, parts, schema, warnings);
  });
  for (const Source& source : parts.sources) header.mod.files.push_back(source.file);
  header.mod.is_complete = parts.is_complete;
  report.allow_in(header.mod.files, header.mod.allowed);
  return header;
}

Relations relations_of(const Source& source) {
  Report ignored;
  Mod mod;
  read_directives_of({studio_game, ignored}, source.root, true, {}, mod);
  return std::move(mod.relations);
}

bool is_document(const Node& root) {
  return root.member("game") && root.member("rules") && !root.member("name");
}

bool holds_object(const Binding& binding, const Node& root, std::string_view wanted) {
  if (root.form() == Form::empty) {
    binding.report.add(codes::empty_value, root.place(), "",
                       compose("the file is empty, but must hold {}", wanted));
  } else if (!root.is_object()) {
    refuse_form(binding, root, {}, wanted);
  }
  return root.is_object();
}

void with_report_for(const Parts& parts, Report& report, const std::function<void(Report&)>& bind) {
  if (parts.is_complete) return bind(report);
  Report own;
  bind(own);
  std::map<std::string_view, int> broken_lines;
  for (const Source& source : parts.sources) {
    if (!source.is_complete()) broken_lines.emplace(source.file->name(), source.broken_line);
  }
  report.absorb(std::move(own), [&](const Diagnostic& diagnostic) {
    if (is_one_of(diagnostic.code, {codes::missing_field.name, codes::bad_copy.name})) return false;
    const auto broken = broken_lines.find(diagnostic.location.file);
    return broken == broken_lines.end() ||
           (diagnostic.location.end_line < broken->second &&
            !is_one_of(diagnostic.code,
                       {codes::wrong_count.name, codes::empty_value.name, codes::wrong_type.name}));
  });
}

}  // namespace rulepack::compiler
