#include "compiler/bind/header.h"

#include "compiler/bind/entry_directives.h"
#include "compiler/bind/key_errors.h"
#include "compiler/bind/relations.h"
#include "compiler/bind/values.h"
#include "compiler/language/documents.h"

namespace rulepack::compiler {
namespace {

class TitleReader {
 public:
  TitleReader(const Binding& binding, const Node& root, std::span<const Member> members)
      : binding_(binding),
        root_(root),
        type_(title_type(binding.game.title_limits)),
        everything_{root, root.with(members)},
        by_field_(
            settings_by_field(binding, binding.position_of(*type_), {&everything_, 1}, top_)) {}

  // Whether the rest is worth reading as a mod of this game.
  bool check_format(const Schema& schema) const {
    const std::string wanted = schema.mod_format();
    const std::string_view key = directives::format.name;
    const Value format = read(key);
    if (!has(key) && dialect_of(root_).is_for_programs) require(key, wanted);
    if (!format || format.text() == wanted) return true;
    binding_.report.add(codes::wrong_format, format.place(), {key},
                        formatted("{} is {}, but must be {} for this game", key,
                                  in_quotes(format.text()), in_quotes(wanted)),
                        respelling(settings_of(key).front().value, wanted));
    const std::string_view named = game_named_by(root_);
    return named.empty() || named == schema.game;
  }

  void read_title(Title& title) const {
    if (!has(directives::name.name)) require(directives::name.name, "My mod");
    title.name = read(directives::name.name).text();
    title.author = optional(directives::author.name);
    title.description = optional(directives::description.name);
  }

 private:
  std::span<const Setting> settings_of(std::string_view name) const {
    return by_field_.of(type_->known_field(name).index);
  }
  bool has(std::string_view name) const { return !settings_of(name).empty(); }

  Value read(std::string_view name) const {
    const Field& field = type_->known_field(name);
    return has(name) ? bind_scalar(binding_, binding_.position_of(*field.type, field),
                                   settings_of(name).front().value, top_ / name)
                     : Value();
  }

  // A mod that began as a form may have `author: ""`, which can only mean that it has no author.
  std::string optional(std::string_view name) const {
    if (!has(name)) return "";
    const Node& node = settings_of(name).front().value;
    if (!node.is_text() || !trimmed(node.text()).empty()) return std::string(read(name).text());
    binding_.report_at(codes::loose_value, node, top_ / name,
                       formatted("{} is empty; rulepack leaves it out{}", name,
                                 binding_.unless_game_refuses(node)));
    return "";
  }

  void require(std::string_view name, std::string_view example) const {
    const std::string line = root_.syntax() != Syntax::json
                                 ? formatted("{}: {}", name, example)
                                 : formatted(R"("{}": "{}")", name, example);
    binding_.report.add(codes::missing_field, start_of(root_.place()), {name},
                        formatted("the mod needs a {}; add {}", name, line));
  }

  const Binding& binding_;
  const Node& root_;
  const std::unique_ptr<const Type> type_;
  const Setting everything_;
  const Trail top_;
  const GroupedSettings by_field_;
};

bool read_base_flag(const Binding& binding, const Member& member, const Trail& at) {
  static const Type flag(Kind::boolean);
  if (game_has_directive(binding.game, directives::base))
    return bind_scalar(binding, binding.position_of(flag), member.value, at).is_true();
  binding.report_at(codes::unknown_field, member.key, at,
                    "in this game a mod cannot take the place of the baseline; give the rules as "
                    "the baseline");
  return false;
}

// Reads the directives of the main file into the mod, and gives the members of its title.
std::vector<Member> read_directives(const Binding& binding, const Node& root,
                                    std::span<const Code> warnings, Mod& mod) {
  std::vector<Member> title;
  const Trail top;
  for (const Member& member : root.members()) {
    const Directive* directive = find_directive(member.key.text(), scope::main_file);
    if (directive && directive->takes == Directive::Takes::title) title.push_back(member);
    if (!directive || directive->is_plain()) continue;
    binding.warn_unless_plain(member.key, top / directive->name);
    check_file_directive(binding, root, member, *directive);
    read_relation(binding, *directive, member.value, warnings, mod);
    if (directive == &directives::base)
      mod.is_foundation = read_base_flag(binding, member, top / directive->name);
  }
  return title;
}

Header header_of(const Binding& binding, const Source& main, const Schema& schema,
                 std::span<const Code> warnings) {
  Header header;
  const Node& root = main.root;
  if (main.sheet) {
    // A spreadsheet has no place for a title, so it goes by its file's name.
    const std::string name = printable(with_invalid_utf8_replaced(stem_of(main.file->name())));
    header.mod.title.name = first_code_points(name, binding.game.title_limits.name);
    header.has_rules = true;
  } else if (is_document(root)) {
    binding.report.add(codes::wrong_format, start_of(root.place()), {},
                       "this is a whole ruleset, not a mod; give it as the baseline");
  } else if (holds_object(binding, root, "a mod: an object with a name and changes")) {
    const std::vector<Member> title = read_directives(binding, root, warnings, header.mod);
    const TitleReader reader(binding, root, title);
    reader.read_title(header.mod.title);
    header.has_rules = reader.check_format(schema);
  }
  return header;
}

void read_conditions(const Binding& binding, const Parts& parts, Relations& relations) {
  for (const Source& part : std::span(parts.sources).subspan(1)) {
    if (const Member* condition = part.root.member(directives::only_if.name))
      relations.conditions.push_back(
          {normal_path(part.file->name()), read_required_mods(binding, condition->value)});
  }
  if (!relations.conditions.empty()) relations.inclusions = parts.inclusions;
}

}  // namespace

Header read_header(const Parts& parts, const Game& game, const Schema& schema,
                   std::span<const Code> warnings, Report& report) {
  Header header;
  Arena scratch;
  with_report_for(parts, report, [&](Report& own) {
    const Binding binding{game, scratch, own};
    header = header_of(binding, parts.sources.front(), schema, warnings);
    read_conditions(binding, parts, header.mod.relations);
  });
  for (const Source& source : parts.sources) header.mod.files.push_back(source.file);
  header.mod.is_complete = parts.is_complete;
  report.allow_in(header.mod.files, header.mod.allowed);
  return header;
}

Relations relations_of(const Parts& parts) {
  Report ignored;
  Arena scratch;
  Mod mod;
  if (parts.sources.empty()) return {};
  const Binding binding{studio_game, scratch, ignored};
  read_directives(binding, parts.sources.front().root, {}, mod);
  read_conditions(binding, parts, mod.relations);
  return std::move(mod.relations);
}

void check_file_directive(const Binding& binding, const Node& root, const Member& member,
                          const Directive& directive) {
  const Trail top;
  if (const Member* last = root.member(directive.name); last != &member)
    refuse_repeat(binding.report, last->key, member.key, top / directive.name);
  if (&directive == &directives::mode) check_mode(binding, member.value, top / directive.name);
}

bool holds_object(const Binding& binding, const Node& root, std::string_view wanted) {
  if (root.form() == Form::empty) {
    binding.report.add(codes::empty_value, root.place(), {},
                       formatted("the file is empty, but must hold {}", wanted));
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
