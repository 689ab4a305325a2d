#include "compiler/model/diff.h"

#include <algorithm>
#include <unordered_map>

#include "compiler/model/canonical.h"

namespace rulepack::compiler {
namespace {

class Differ {
 public:
  explicit Differ(Path prefix) : path_(std::move(prefix)) {}

  void compare(const Value& before, const Value& after, bool cosmetic) {
    if (before.kind() == Kind::table && after.kind() == Kind::table) {
      compare_tables(before, after, cosmetic);
    } else if (before.kind() == Kind::collection && after.kind() == Kind::collection) {
      for_each_unshared(before.entries(), after.entries(),
                        [&](std::string_view id, const Value& old, const Value& now) {
                          descend(id, old, now, cosmetic);
                        });
    } else if (before != after && !differs_only_in_names(before, after)) {
      constexpr JsonStyle gameplay{.gameplay_only = true};
      const bool only_wording = after.kind() == Kind::list &&
                                after.type().element->kind == Kind::table &&
                                json_of(before, gameplay) == json_of(after, gameplay);
      changes_.push_back({path_, before, after, cosmetic || only_wording});
    }
  }

  std::vector<Change> take() { return std::move(changes_); }

 private:
  // Values compare by the names of their fields, which two versions of a schema need not share.
  static bool differs_only_in_names(const Value& before, const Value& after) {
    if (before.kind() != Kind::list || after.kind() != Kind::list ||
        &before.type() == &after.type())
      return false;
    return std::ranges::equal(
        before.items(), after.items(),
        [](const Value& old, const Value& now) { return diff(old, now).empty(); });
  }

  void descend(std::string_view key, const Value& before, const Value& after, bool cosmetic) {
    if (before.shares(after)) return;
    path_.emplace_back(key);
    compare(before, after, cosmetic);
    path_.pop_back();
  }

  void compare_field(const Field& field, const Value& before, const Value& after, bool cosmetic) {
    cosmetic = cosmetic || field.cosmetic;
    if (field.type->kind == Kind::collection && before.kind() != after.kind() &&
        !(before && after)) {
      // An absent collection is an empty one, so its entries come and go one by one.
      const Value none = Value::of_entries(*field.type, Entries());
      descend(field.name, before ? before : none, after ? after : none, cosmetic);
    } else {
      const std::size_t earlier = changes_.size();
      descend(field.name, before, after, cosmetic);
      if (field.position && changes_.size() > earlier) changes_.back().is_position = true;
    }
  }

  void compare_tables(const Value& before, const Value& after, bool cosmetic) {
    const bool same_type = &before.type() == &after.type();
    for (const Field& field : after.type().fields) {
      const Field* old = same_type ? &field : counterpart_in(before.type(), field);
      compare_field(field, old ? before.fields()[old->index] : absent_value,
                    after.fields()[field.index], cosmetic);
    }
    if (same_type) return;
    for (const Field& field : before.type().fields) {
      if (!counterpart_in(after.type(), field))
        compare_field(field, before[field.name], {}, cosmetic);
    }
  }

  Path path_;
  std::vector<Change> changes_;
};

// The paths are sorted, and share their first `depth` steps, which lead to `after`.
void append_patch(std::string& out, std::span<const Path* const> paths, std::size_t depth,
                  const Value& after) {
  if (!after || paths.front()->size() == depth) return append_json(out, after);
  for (char separator = '{'; !paths.empty(); separator = ',') {
    const std::string& key = (*paths.front())[depth].key;
    const auto end =
        std::ranges::find_if(paths, [&](const Path* path) { return (*path)[depth].key != key; });
    out += separator;
    append_json_text(out, key);
    out += ':';
    append_patch(out, {paths.begin(), end}, depth + 1, after.find(key));
    paths = {end, paths.end()};
  }
  out += '}';
}

}  // namespace

std::vector<Change> diff(const Value& before, const Value& after, Path prefix) {
  Differ differ(std::move(prefix));
  if (!before.shares(after)) differ.compare(before, after, false);
  return differ.take();
}

ListChange diff_items(const Value& before, const Value& after) {
  const auto only_in = [](const Value& list, const Value& other) {
    std::unordered_map<Value, long, ValueHash> unmatched;
    for (const Value& item : other.items()) ++unmatched[item];
    std::vector<Value> items;
    for (const Value& item : list.items()) {
      if (--unmatched[item] < 0) items.push_back(item);
    }
    return items;
  };
  return {only_in(after, before), only_in(before, after)};
}

std::pair<std::string, std::string> word_list_change(const Change& change,
                                                     const ListWording& words) {
  const auto [added, removed] = diff_items(change.before, change.after);
  if (added.empty() && removed.empty()) return {"", std::string(words.reordered)};
  return {removed.empty() ? "" : std::string(words.removed) + words.items(removed),
          added.empty() ? "" : std::string(words.added) + words.items(added)};
}

std::string merge_patch(const Value& before, const Value& after) {
  return merge_patch(diff(before, after), after);
}

std::string merge_patch(const std::vector<Change>& changes, const Value& after) {
  if (changes.empty()) return "{}";
  std::vector<const Path*> paths;
  paths.reserve(changes.size());
  for (const Change& change : changes) paths.push_back(&change.path);
  std::ranges::stable_sort(paths, [](const Path* a, const Path* b) {
    const auto [in_a, in_b] = std::ranges::mismatch(*a, *b);  // No path is a prefix of another.
    return in_a != a->end() && canonical_less(in_a->key, in_b->key);
  });
  std::string patch = "{\"rules\":";
  append_patch(patch, paths, 0, after);
  patch += '}';
  return patch;
}

}  // namespace rulepack::compiler
