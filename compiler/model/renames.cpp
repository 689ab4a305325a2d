#include "compiler/model/renames.h"

#include "compiler/base/text.h"

namespace rulepack::compiler {

std::vector<Rename> Renames::all() const {
  std::vector<Rename> renames;
  renames.reserve(by_former_id_.size());
  for (const auto& [key, rename] : by_former_id_) renames.push_back(rename);
  return renames;
}

const Rename* Renames::find(std::string_view collection, std::string_view id) const {
  if (empty()) return nullptr;
  const auto found = by_former_id_.find(Key(collection, id));
  return found == by_former_id_.end() ? nullptr : &found->second;
}

const Rename* Renames::find_in_any_case(std::string_view collection, std::string_view id) const {
  if (empty()) return nullptr;
  const auto found = by_folded_id_.find(Key(collection, folded(trimmed(id))));
  return found == by_folded_id_.end() ? nullptr : find(collection, found->second);
}

bool Renames::operator==(const Renames& other) const {
  const auto ids_of = [](const auto& each) { return std::tie(each.first, each.second.to); };
  return std::ranges::equal(by_former_id_, other.by_former_id_, {}, ids_of, ids_of);
}

void Renames::put(Rename rename) {
  by_folded_id_[{rename.collection, folded(rename.from)}] = rename.from;
  Rename& slot = by_former_id_[{rename.collection, rename.from}];
  slot = std::move(rename);
}

void Renames::erase(std::string_view collection, std::string_view id) {
  if (by_former_id_.erase(Key(collection, id)) > 0)
    by_folded_id_.erase(Key(collection, folded(id)));
}

}  // namespace rulepack::compiler
