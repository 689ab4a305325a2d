#include "compiler/check/lower.h"

#include "compiler/check/edits.h"
#include "compiler/check/header.h"
#include "compiler/check/values.h"

namespace rulepack::compiler {
namespace {

class HeaderReader {
 public:
  HeaderReader(const Reading& reading, const Node& root, std::span<const Member> members)
      : reading_(reading), root_(root) {
    const Setting whole{root, Node(root.place(), members)};
    by_field_ = settings_by_field(reading, header_type(), nullptr, {&whole, 1}, top_);
  }

  // Whether the rest is worth reading as a mod of this game.
  bool check_format(const Schema& schema) const {
    const std::string wanted = schema.mod_format();
    const Value format = read("format");
    if (!has("format") && !reading_.is_friendly()) require("format", wanted);
    if (!format || format.text() == wanted) return true;
    reading_.report.add(codes::wrong_format, format.place(), "format",
                        compose("format is {}, but must be {} for this game",
                                in_quotes(format.text()), in_quotes(wanted)),
                        {wanted});
    return !contains(format.text(), "-mod/") || format.text().starts_with(schema.game + "-mod/");
  }

  Title title() const {
    if (!has("name")) require("name", "My mod");
    return {std::string(read("name").text()), optional("author"), optional("description")};
  }

 private:
  const Settings& settings_of(std::string_view name) const {
    return by_field_[header_type().field(name)->index];
  }
  bool has(std::string_view name) const { return !settings_of(name).empty(); }

  Value read(std::string_view name) const {
    const Field& field = *header_type().field(name);
    return has(name) ? read_scalar(reading_, {field, *field.type, {}},
                                   settings_of(name).front().value, top_ / name)
                     : Value();
  }

  // Templates leave these blank, and that can only mean none.
  std::string optional(std::string_view name) const {
    if (!has(name)) return "";
    const Node& node = settings_of(name).front().value;
    if (!node.is_text() || !trimmed(node.text()).empty()) return std::string(read(name).text());
    reading_.fault(
        codes::loose_value, node, top_ / name,
        compose("{} is empty; rulepack leaves it out, but the game may refuse it", name));
    return "";
  }

  void require(std::string_view name, std::string_view example) const {
    const std::string line = reading_.is_friendly() ? compose("{}: {}", name, example)
                                                    : compose(R"("{}": "{}")", name, example);
    reading_.report.add(codes::missing_field, root_.place(), std::string(name),
                        compose("the mod needs a {}; add {}", name, line));
  }

  const Reading& reading_;
  const Node& root_;
  const Trail top_;
  std::vector<Settings> by_field_;
};

bool is_document(const Node& root) {
  return root.member("game") && root.member("rules") && !root.member("name");
}

bool is_object(const Reading& reading, const Node& root, std::string_view wanted) {
  if (root.form() == Form::empty) {
    reading.report.add(codes::empty_value, root.place(), "",
                       compose("the file is empty, but must hold {}", wanted));
  } else if (!root.is_object()) {
    refuse_form(reading, root, {}, wanted);
  }
  return root.is_object();
}

}  // namespace

Mod lower_mod(const Source& source, const Game& game, const Schema& schema, const Value& before,
              Report& report) {
  const Reading reading{game, report, source.syntax, &before};
  Mod mod{{}, {}, {source.file}};
  if (!is_object(reading, source.root, "a mod: an object with a name and changes")) return mod;
  if (is_document(source.root)) {
    report.add(codes::wrong_format, source.root.place(), "",
               "this is a whole ruleset, not a mod; give it with --baseline");
    return mod;
  }
  std::vector<Member> header;
  std::vector<Member> body;
  for (const Member& member : source.root.members()) {
    if (member.key.text() == "$schema") continue;
    (header_type().field(folded(trimmed(member.key.text()))) ? header : body).push_back(member);
  }
  const HeaderReader reader(reading, source.root, header);
  mod.title = reader.title();
  if (reader.check_format(schema))
    mod.edits = edits_of(reading, before, Node(source.root.place(), std::span<const Member>(body)));
  return mod;
}

Value lower_document(const Source& source, const Game& game, const Schema& schema, Report& report) {
  const Reading reading{game, report, source.syntax};
  const Node& root = source.root;
  const Trail top;
  if (!is_object(reading, root, "a ruleset document: an object with game and rules")) return {};
  if (!root.member("game") || !root.member("rules")) {
    report.add(
        codes::wrong_format, root.place(), "",
        root.member("name")
            ? "this is a mod, not a baseline; give it without --baseline"
            : compose("a baseline needs two members: game, which is {}, and rules", schema.game));
    return {};
  }
  for (const Member& member : root.members()) {
    const std::string_view key = member.key.text();
    if (!is_one_of(key, {"game", "rules", "$schema"})) {
      reading.fault(
          codes::unknown_field, member.key, top / key,
          compose("a baseline has only game and rules; put {} inside rules", in_quotes(key)));
    } else if (const Member* last = root.member(key); last != &member) {
      reading.fault(codes::repeated_key, last->key, top / key, compose("{} is written twice", key),
                    {.related = member.key.place()});
      return {};
    }
  }
  const Node& named = root.member("game")->value;
  if (named.text() == schema.game)
    return make_rules(reading, *schema.root, root.member("rules")->value);
  reading.fault(
      codes::wrong_format, named, top / "game",
      compose(
          "this baseline is for the game {}, not {}; give that game's schema with --game FILE.fbs",
          describe(named), in_quotes(schema.game)));
  return {};
}

std::string_view game_named_by(const Source& source) {
  if (is_document(source.root)) return source.root.member("game")->value.text();
  const Member* format = source.root.member("format");
  const std::size_t end = format ? format->value.text().rfind("-mod/") : npos;
  return end == npos ? "" : format->value.text().substr(0, end);
}

}  // namespace rulepack::compiler
