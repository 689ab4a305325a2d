#include "compiler/bind/bind.h"

#include "compiler/bind/edits.h"
#include "compiler/bind/lists.h"
#include "compiler/bind/values.h"

namespace rulepack::compiler {

std::vector<Edit> bind_mod(const Binding& binding, const Parts& parts,
                           std::span<const Body> bodies) {
  Settings settings;
  for (const Body& body : bodies)
    settings.push_back(
        {.key = body.root, .value = body.root.with(body.members), .default_mode = body.mode});
  std::vector<Edit> edits;
  with_report_for(parts, binding.report, [&](Report& report) {
    const Binding own{binding.game, report, binding.origin, binding.earlier, binding.resolutions};
    for (const Source& source : parts.sources) own.tally->weight.values += source.values;
    const Value& rules = binding.earlier->rules;
    edit_value(own, {Field(), rules.type(), rules}, nullptr, settings, {}, std::nullopt, edits);
    report_misses(own);
  });
  return edits;
}

Value bind_document(const Source& source, const Game& game, const Schema& schema, Report& report) {
  const Binding binding{game, report};
  const Node& root = source.root;
  const Trail top;
  if (!holds_object(binding, root, "a ruleset document: an object with game and rules")) return {};
  if (!root.member("game") || !root.member("rules")) {
    report.add(
        codes::wrong_format, start_of(root.place()), "",
        root.member("name")
            ? "this is a mod, not a baseline"
            : compose("a baseline needs two members: game, which is {}, and rules", schema.game));
    return {};
  }
  for (const Member& member : root.members()) {
    const std::string_view key = member.key.text();
    if (!is_one_of(key, {"game", "rules", "$schema"})) {
      binding.fault(
          codes::unknown_field, member.key, top / key,
          compose("a baseline has only game and rules; put {} inside rules", in_quotes(key)));
    } else if (const Member* last = root.member(key); last != &member) {
      binding.fault(codes::repeated_key, last->key, top / key, compose("{} is written twice", key),
                    {.related = {member.key.place(), "it is first written here"}});
      return {};
    }
  }
  const Node& named = root.member("game")->value;
  if (named.text() == schema.game)
    return bind_rules(binding, *schema.root, root.member("rules")->value);
  binding.fault(
      codes::wrong_format, named, top / "game",
      compose("this baseline is for the game {}, not {}; give that game's .fbs file as the game",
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
