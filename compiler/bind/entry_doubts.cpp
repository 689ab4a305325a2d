#include "compiler/bind/doubts.h"

namespace rulepack::compiler {
namespace {

// "Hemp Rope" cannot be taken for an id where no id has a capital or a space.
bool looks_like_an_id(std::string_view key, const Value& known) {
  const auto has_capital = [](std::string_view text) {
    return folded(first_code_points(text, 1)) != first_code_points(text, 1);
  };
  bool capital_fits = !has_capital(key);
  bool space_fits = !contains(key, " ");
  int left = 100;
  for (const Entry& entry : known.entries()) {
    capital_fits = capital_fits || has_capital(entry.id);
    space_fits = space_fits || contains(entry.id, " ");
    if (--left == 0) break;
  }
  return capital_fits && space_fits;
}

}  // namespace

void doubt_loose_key(const Binding& binding, const Value& known, const Node& key,
                     const Trail& meant) {
  const std::string id(meant.last());
  const bool is_its_name = display_name_of(known.find(id)) == key.text();
  const bool differs_in_case = folded(id) == folded(trimmed(key.text()));
  if ((!differs_in_case || is_its_name) && !looks_like_an_id(key.text(), known)) return;
  binding.report_at(
      codes::doubtful_entry, key, meant,
      formatted("{} changes the entry {}, {}; write that id, or to add a new entry, {}",
                describe(key), in_quotes(id),
                differs_in_case ? "whose id differs only in case" : "which has that name",
                as_written(Mode::new_entry)),
      respelling(key, id));
}

void doubt_new_entry(const Binding& binding, const Value& known, const Value& entry,
                     const Node& key, std::string_view near, const Trail& at) {
  const std::string_view twin = binding.earlier->names.with_same_accents(known, at.last());
  const auto is_set = [&](const Field& field) { return entry.fields()[field.index].is_written(); };
  std::string problem;
  if (!twin.empty()) {
    problem =
        formatted(", since it stores its accents differently from the id {}.", in_quotes(twin));
  } else if (!near.empty()) {
    problem = did_you_mean(near);
  } else if (looks_like_pattern(at.last())) {
    problem = formatted(", since * is no pattern here; name several entries as \"a, b\" or {}.",
                        directives::all.name);
  } else if (entry && sets_only_cosmetic(entry.type(), is_set)) {
    problem = " that sets only cosmetic fields, so it may be meant for an entry that is gone.";
  } else {
    return;
  }
  binding.report_at(codes::doubtful_entry, key, at,
                    formatted("{} adds a new entry{} If it is new, say so with {}", describe(key),
                              problem, as_written(Mode::new_entry)),
                    respelling(key, std::string(twin.empty() ? near : twin)));
}

void doubt_group_key(const Binding& binding, const Position& collection, const Member& member,
                     const Trail& at) {
  if (dialect_of(member.key).has_groups || !is_group_key(collection, member)) return;
  binding.report_at(codes::doubtful_entry, member.key, at,
                    formatted("{} adds a new entry, since only a YAML mod can name several entries "
                              "at once. If it is new, say so with {}",
                              describe(member.key), as_written(Mode::new_entry)));
}

void doubt_replacement(const Binding& binding, const Value& old, const Value& now, const Node& key,
                       const Trail& at) {
  if (old.kind() != Kind::table || !dialect_of(key).doubts_entries) return;
  std::vector<std::string> lost;
  for (const Field& field : old.type().fields) {
    const Value& was = old.fields()[field.index];
    const Value& is = now.fields()[field.index];
    const bool is_written = is.is_written() && is.origin() == binding.origin;
    if (!field.position && !field.is_derived() && !is_written && was != is)
      lost.push_back(field.name);
  }
  if (lost.empty()) return;
  binding.report_at(
      codes::doubtful_entry, key, at,
      formatted(
          "this replaces {} whole, and so drops its {}; to keep the rest, write {}, or else {}",
          at.name(), some_of(lost, "other fields"), as_written(Mode::edit),
          as_written(Mode::replace)));
}

}  // namespace rulepack::compiler
