#include "compiler/workspace/explain.h"

namespace rulepack::compiler {
namespace {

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

[[noreturn]] void refuse_path(const Query& query, const Value& rules) {
  Path known;
  for (const std::string& key : query.path) {
    const Value& parent = value_at(rules, known);
    if (!parent.find(key)) {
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

// The path of the entry that the mod copied, if the query leads into that copy. Otherwise "".
std::string parent_in(const Unpacked& pack, std::size_t mod, Path path) {
  for (; !path.empty(); path.pop_back()) {
    if (const std::string_view parent = pack.parent_of(mod, path); !parent.empty()) {
      path.back() = parent;
      return to_text(path);
    }
  }
  return "";
}

}  // namespace

Explanation explain_path(const Unpacked& pack, std::string_view path) {
  const Query query = query_of(path);
  const std::vector<ModTitle> mods = pack.pack().mods();
  std::vector<Explanation::Step> steps;
  std::optional<std::string> added_by;
  const Value item = query.item ? query.in(pack.rules()) : Value();
  const auto take_step = [&](std::optional<std::size_t> mod, const Value& before,
                             const Value& after) {
    const std::string name(mod ? mods[*mod].name : "(unnamed mods)");
    const ListChange items = diff_items(value_at(before, query.path), value_at(after, query.path));
    if (item && !added_by && std::ranges::count(items.added, item) > 0) added_by = name;
    if (query.in(before) == query.in(after)) return;
    steps.push_back({name, query.in(after), query.item ? ListChange() : items,
                     mod ? parent_in(pack, *mod, query.path) : ""});
  };
  const Value baseline = pack.baseline(take_step);
  if (steps.empty() && !query.in(baseline)) refuse_path(query, baseline);
  steps.push_back({std::nullopt, query.in(baseline)});
  std::ranges::reverse(steps);
  return {to_text(query.path) + (query.item ? compose("[{}]", *query.item) : ""), std::move(steps),
          pack.ruleset().schema, added_by};
}

}  // namespace rulepack::compiler
