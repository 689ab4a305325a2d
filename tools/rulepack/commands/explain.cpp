#include "compiler/model/canonical.h"
#include "compiler/pack/unpacked.h"
#include "tools/rulepack/command.h"

namespace rulepack::cli {
namespace {

struct Step {
  std::optional<std::string> mod;  // Nothing for the baseline.
  Value value;
};

// A path, and the item of a list that may end it.
struct Query {
  Path path;
  std::optional<std::size_t> item;

  Value in(const Value& rules) const {
    const Value& value = value_at(rules, path);
    if (!item) return value;
    return *item < value.items().size() ? value.items()[*item] : Value();
  }
};

Query query_of(std::string_view text) {
  Query query;
  const std::size_t bracket = text.rfind('[');
  if (const std::string_view digits = text.substr(bracket + 1, text.size() - bracket - 2);
      bracket != npos && text.ends_with(']') && !digits.empty() && digits.size() < 10 &&
      std::ranges::all_of(digits, is_digit)) {
    query.item = std::stoul(std::string(digits));
    text = text.substr(0, bracket);
  }
  auto path = parse_path(text);
  if (!path || path->empty())
    throw Failure(codes::unknown_path, "",
                  R"(a path reads units.spearman.cost, or buildings["St. Basil"].cost)");
  query.path = std::move(*path);
  return query;
}

[[noreturn]] void refuse(const Query& query, const Value& rules) {
  Path known;
  for (const std::string& key : query.path) {
    const Value& parent = value_at(rules, known);
    if (!parent[key]) {
      const std::string nearest = parent.kind() == Kind::table
                                      ? Speller().nearest(key, parent.type().fields, &Field::name)
                                      : Speller().nearest(key, parent.entries(), &Entry::id);
      throw Failure(codes::unknown_path, "",
                    compose("{} has no {}{}", known.empty() ? "the ruleset" : to_text(known),
                            in_quotes(key), did_you_mean(nearest == key ? "" : nearest)));
    }
    known.push_back(key);
  }
  throw Failure(codes::unknown_path, "", compose("{} has no such item", to_text(known)));
}

void explain(Invocation& call) {
  const std::string& file = call.arguments.operands[0];
  const Unpacked pack(read_pack(file), display_name(file));
  const Query query = query_of(call.arguments.operands[1]);
  const std::vector<ModTitle> mods = pack.pack().mods();
  std::vector<Step> steps;
  const Value baseline =
      pack.baseline([&](std::optional<std::size_t> mod, const Value& before, const Value& after) {
        if (query.in(before) != query.in(after))
          steps.push_back({std::string(mod ? mods[*mod].name : "(unnamed mods)"), query.in(after)});
      });
  if (steps.empty() && !query.in(baseline)) refuse(query, baseline);
  steps.push_back({std::nullopt, query.in(baseline)});
  std::ranges::reverse(steps);

  const std::string path = to_text(query.path) + (query.item ? compose("[{}]", *query.item) : "");
  const auto shown = [](const Value& value) {
    return value ? printable(json_of(value)) : "(none)";
  };
  call.json = {{"path", path}, {"value", to_json(steps.back().value)}, {"history", Json::array()}};
  call.text = compose("{} is {}\n", printable(path), shown(steps.back().value));
  for (const Step& step : steps) {
    call.json["history"].push_back(
        {{"mod", step.mod ? Json(*step.mod) : Json()}, {"value", to_json(step.value)}});
    call.text +=
        compose("  {}: {}\n", step.mod ? "after " + printable(*step.mod) : "in the baseline",
                shown(step.value));
  }
}

}  // namespace

const Command explain_command{
    "explain",
    "Show a field's value in the baseline and after each mod that changed it",
    {"PACK_AND_PATH", 2, 2, "A pack, and the path of a field in it"},
    "",
    "rulepack explain my-mod.rulepack units.spearman.cost",
    explain};

}  // namespace rulepack::cli
