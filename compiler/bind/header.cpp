#include "compiler/bind/header.h"

#include "compiler/bind/values.h"

namespace rulepack::compiler {
namespace {

class HeaderReader {
 public:
  HeaderReader(const Binding& binding, const Node& root, std::span<const Member> members)
      : binding_(binding), root_(root), type_(header_type(binding.game.title_limits)) {
    const Setting all_members{root, Node(root.place(), members)};
    by_field_ = settings_by_field(binding, type_, nullptr, {&all_members, 1}, top_);
  }

  // Whether the rest is worth reading as a mod of this game.
  bool check_format(const Schema& schema) const {
    const std::string wanted = schema.mod_format();
    const Value format = read("format");
    if (!has("format") && !binding_.is_yaml()) require("format", wanted);
    if (!format || format.text() == wanted) return true;
    binding_.report.add(codes::wrong_format, format.place(), "format",
                        compose("format is {}, but must be {} for this game",
                                in_quotes(format.text()), in_quotes(wanted)),
                        respelling(settings_of("format").front().value, wanted));
    return !contains(format.text(), "-mod/") || format.text().starts_with(schema.game + "-mod/");
  }

  Title title() const {
    if (!has("name")) require("name", "My mod");
    return {std::string(read("name").text()), optional("author"), optional("description")};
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
        compose("{} is empty; rulepack leaves it out{}", name, binding_.unless_game_refuses()));
    return "";
  }

  void require(std::string_view name, std::string_view example) const {
    const std::string line = binding_.is_yaml() ? compose("{}: {}", name, example)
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

Header header_of(const Binding& binding, const Node& root, const Schema& schema) {
  if (!holds_object(binding, root, "a mod: an object with a name and changes")) return {};
  if (is_document(root)) {
    binding.report.add(codes::wrong_format, start_of(root.place()), "",
                       "this is a whole ruleset, not a mod; give it as the baseline");
    return {};
  }
  Header header;
  std::vector<Member> own;
  for (const Member& member : root.members()) {
    if (member.key.text() == "$schema") continue;
    const bool is_own = std::ranges::count(header_keys, folded(trimmed(member.key.text()))) > 0;
    (is_own ? own : header.body).push_back(member);
  }
  const HeaderReader reader(binding, root, own);
  header.title = reader.title();
  if (!reader.check_format(schema)) header.body.clear();
  return header;
}

}  // namespace

Type header_type(TitleLimits limits) {
  static const Type text = [] {
    Type type;
    type.kind = Kind::text;
    return type;
  }();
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

Header read_header(const Source& source, const Game& game, const Schema& schema, Report& report) {
  Header header;
  with_report_for(source, report, [&](Report& own) {
    header = header_of({game, own, source.syntax}, source.root, schema);
  });
  return header;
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

void with_report_for(const Source& source, Report& report,
                     const std::function<void(Report&)>& bind) {
  if (source.is_complete()) return bind(report);
  Report own;
  bind(own);
  report.absorb(std::move(own), [&](const Diagnostic& diagnostic) {
    return diagnostic.location.end_line < source.broken_line &&
           !is_one_of(diagnostic.code, {codes::missing_field.name, codes::wrong_count.name,
                                        codes::empty_value.name, codes::wrong_type.name});
  });
}

}  // namespace rulepack::compiler
