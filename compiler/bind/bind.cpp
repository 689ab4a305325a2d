#include "compiler/bind/bind.h"

#include "compiler/bind/edits.h"
#include "compiler/bind/lists.h"
#include "compiler/bind/values.h"

namespace rulepack::compiler {
namespace {

// Anything else is taken for a document, and told what it lacks as one.
bool is_bare(const Node& root, const Type& type) {
  if (root.member("game") && root.member("rules")) return false;
  const auto is_foreign = [&](std::string_view key) {
    return root.member(key) && !type.field(key);
  };
  return !is_foreign("game") && !is_foreign("rules") && !is_foreign("name");
}

std::optional<Node> rules_of_document(const Binding& binding, const Node& root,
                                      const Schema& schema) {
  const Trail top;
  const Member* named = root.member("game");
  const Member* rules = root.member("rules");
  if (!named || (!rules && !root.member("$include"))) {
    binding.report.add(
        codes::wrong_format, start_of(root.place()), "",
        root.member("name")
            ? "this is a mod, not a baseline"
            : compose("a baseline needs two members: game, which is {}, and rules", schema.game));
    return std::nullopt;
  }
  for (const Member& member : root.members()) {
    const std::string_view key = member.key.text();
    if (!is_one_of(key, {"game", "rules", "$include", "$schema"})) {
      binding.fault(
          codes::unknown_field, member.key, top / key,
          compose("a baseline has only game and rules; put {} inside rules", in_quotes(key)));
    } else if (const Member* last = root.member(key); last != &member) {
      binding.fault(codes::repeated_key, last->key, top / key, compose("{} is written twice", key),
                    {.related = {member.key.place(), "it is first written here"}});
      return std::nullopt;
    }
  }
  if (named->value.text() == schema.game) return rules ? rules->value : root.with({});
  binding.fault(
      codes::wrong_format, named->value, top / "game",
      compose("this baseline is for the game {}, not {}; give that game's .fbs file as the game",
              describe(named->value), in_quotes(schema.game)));
  return std::nullopt;
}

}  // namespace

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

Value bind_baseline(const Parts& parts, const Game& game, const Schema& schema, bool is_game_named,
                    Report& report) {
  const Binding binding{game, report};
  const std::size_t errors = report.error_count();
  std::deque<std::vector<Member>> bare_members;
  Settings settings;
  for (const Source& source : parts.sources) {
    const Node& root = source.root;
    if (root.form() == Form::empty && parts.sources.size() > 1) continue;
    if (!holds_object(binding, root, "a ruleset document: an object with game and rules")) continue;
    const bool may_be_bare = is_game_named || &source != parts.sources.data();
    if (may_be_bare && is_bare(root, *schema.root)) {
      std::vector<Member>& members =
          bare_members.emplace_back(root.members().begin(), root.members().end());
      std::erase_if(members, [](const Member& member) {
        return is_one_of(member.key.text(), {"$include", "$schema"});
      });
      settings.push_back({root, root.with(members)});
    } else if (const auto rules = rules_of_document(binding, root, schema)) {
      settings.push_back({*rules, *rules});
    }
  }
  if (settings.empty() && report.error_count() > errors) return {};
  if (settings.empty()) settings.push_back({{}, Node().with({})});
  return bind_rules(binding, *schema.root, settings);
}

std::string_view game_named_by(const Source& source) {
  if (is_document(source.root) || (source.root.member("game") && source.root.member("$include")))
    return source.root.member("game")->value.text();
  const Member* format = source.root.member("format");
  const std::size_t end = format ? format->value.text().rfind("-mod/") : npos;
  return end == npos ? "" : format->value.text().substr(0, end);
}

}  // namespace rulepack::compiler
