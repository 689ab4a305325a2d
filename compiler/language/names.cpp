#include "compiler/language/names.h"

#include "compiler/base/nearest.h"
#include "compiler/base/text.h"

namespace rulepack::compiler {
namespace {

std::string backwards(std::string word) {
  std::ranges::reverse(word);
  return word;
}

// As Names::matching, for a folded word.
std::vector<std::string_view> scan_for(const Value& collection, std::string_view word) {
  std::vector<std::string_view> by_id;
  std::vector<std::string_view> by_name;
  scan_entries(collection.entries(), [&](const Entry& entry) {
    if (by_id.size() < 2 && folded(entry.id) == word)
      by_id.push_back(collection.entries().find(entry.id)->id);
    if (by_name.size() < 2 && !word.empty() && folded(display_name_of(entry.value)) == word)
      by_name.push_back(collection.entries().find(entry.id)->id);
  });
  return by_id.empty() ? by_name : by_id;
}

}  // namespace

std::string_view display_name_of(const Value& entry) {
  const Value& name = entry.kind() == Kind::table ? entry.find(display_name_field) : absent_value;
  return name.kind() == Kind::text ? name.text() : "";
}

const Names::Index& Names::index_of(const Value& collection) {
  Index& index = indexes_[&collection.type()];
  if (index.collection.shares(collection)) return index;
  const auto update = [&](std::string_view id_view, const Value& old, const Value& now) {
    const std::string id(id_view);
    if (!now) {
      index.by_id.erase({folded(id), id});
      index.by_ending.erase({backwards(folded(id)), id});
    } else if (!old) {
      index.by_id.emplace(folded(id), id);
      index.by_ending.emplace(backwards(folded(id)), id);
    }
    if (old) index.by_name.erase({folded(display_name_of(old)), id});
    if (const std::string_view name = display_name_of(now); !name.empty())
      index.by_name.emplace(folded(name), id);
  };
  for_each_unshared(index.collection.entries(), collection.entries(), update);
  index.collection = collection;
  return index;
}

void Names::return_to(const Value& baseline) {
  std::map<const Type*, Index> kept;
  for (const Value& field : baseline.fields()) {
    if (!field || !indexes_.contains(&field.type())) continue;
    index_of(field);
    kept.insert(indexes_.extract(&field.type()));
  }
  indexes_ = std::move(kept);
}

std::string_view Names::near_id(const Value& collection, std::string_view key) {
  constexpr int reach = 12;
  // Short words are one letter away from many others.
  if (!collection || count_code_points(key) < 4) return "";
  const Index& index = index_of(collection);
  const auto without_digits = [](std::string_view id) {
    std::string rest(id);
    std::erase_if(
        rest, [](char c) { return is_digit(c) || c == '_' || c == '-' || c == ' ' || c == '.'; });
    return folded(rest);
  };
  const auto is_typo_of = [&](const std::string& id) {
    const std::size_t typos = typos_between(key, id).value_or(2);
    return typos == 0 ? std::ranges::none_of(key, is_digit)
                      : typos == 1 && without_digits(key) != without_digits(id);
  };
  for (const auto& [lookup, word] : {std::pair(&index.by_id, folded(key)),
                                     std::pair(&index.by_ending, backwards(folded(key)))}) {
    auto at = lookup->lower_bound({word, ""});
    int left = reach;
    for (; left < 2 * reach && at != lookup->begin(); ++left) --at;
    for (; left > 0 && at != lookup->end(); --left, ++at) {
      if (is_typo_of(at->second)) return collection.entries().find(at->second)->id;
    }
  }
  return "";
}

std::vector<std::string_view> Names::matching(const Value& collection, std::string_view key) {
  if (!collection) return {};
  const std::string word = folded(trimmed(key));
  if (scans_left_ > 0 && !indexes_.contains(&collection.type())) {
    --scans_left_;
    return scan_for(collection, word);
  }
  const Index& index = index_of(collection);
  std::vector<std::string_view> ids;
  for (const Lookup* lookup : {&index.by_id, &index.by_name}) {
    for (auto at = lookup->lower_bound({word, ""});
         at != lookup->end() && at->first == word && ids.size() < 2; ++at) {
      ids.push_back(collection.entries()
                        .find(at->second)
                        ->id);  // The collection's own id outlives the index's copy.
    }
    if (!ids.empty()) break;
  }
  return ids;
}

}  // namespace rulepack::compiler
