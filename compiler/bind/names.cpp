#include "compiler/bind/names.h"

#include "compiler/base/text.h"

namespace rulepack::compiler {

std::string_view display_name_of(const Value& entry) {
  const Value& name = entry.kind() == Kind::table ? entry.find("name") : absent_value;
  return name.kind() == Kind::text ? name.text() : "";
}

std::vector<std::string_view> Names::matching(const Value& collection, std::string_view key) {
  if (!collection) return {};
  Index& index = indexes_[&collection.type()];
  if (!index.collection.shares(collection)) {
    for_each_unshared(index.collection.entries(), collection.entries(),
                      [&](const std::string& id, const Value& old, const Value& now) {
                        if (!now) index.by_id.erase({folded(id), id});
                        if (!old) index.by_id.emplace(folded(id), id);
                        if (old) index.by_name.erase({folded(display_name_of(old)), id});
                        if (const std::string_view name = display_name_of(now); !name.empty())
                          index.by_name.emplace(folded(name), id);
                      });
    index.collection = collection;
  }
  const std::string word = folded(trimmed(key));
  std::vector<std::string_view> ids;
  for (const Lookup* lookup : {&index.by_id, &index.by_name}) {
    for (auto at = lookup->lower_bound({word, ""});
         at != lookup->end() && at->first == word && ids.size() < 2; ++at) {
      ids.push_back(collection.entries().find(at->second)->id);  // Which outlives the index's copy.
    }
    if (!ids.empty()) break;
  }
  return ids;
}

}  // namespace rulepack::compiler
