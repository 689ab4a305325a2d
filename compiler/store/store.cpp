#include "compiler/store/store.h"

#include "compiler/base/atomic_file.h"

namespace rulepack::compiler {
namespace {

bool is_damaged(const std::string& folder, const Pack& pack) {
  try {
    // The usual case, a rebuild, needs no decoding.
    if (read_file(Store(folder).path(pack.ruleset_hash()), pack_limit) == pack.bytes())
      return false;
    return !read_from_store(folder, pack.ruleset_hash());
  } catch (const Failure& failure) {
    if (failure.code().name == codes::cannot_read.name) throw;
    // A later rulepack's entry may be perfectly sound.
    return failure.code().name != codes::newer_format.name;
  }
}

}  // namespace

Stored add_to_store(const std::string& folder, const Pack& pack) {
  const std::string path = Store(folder).path(pack.ruleset_hash());
  if (!path_exists(path)) {
    make_folder(path.substr(0, path.rfind('/')), Durability::synced);
    if (AtomicFile(path, pack.bytes(), Durability::synced).commit_if_new()) return Stored::added;
  }
  if (!is_damaged(folder, pack)) return Stored::already_there;
  AtomicFile(path, pack.bytes(), Durability::synced).commit();
  return Stored::mended;
}

std::optional<Unpacked> read_from_store(const std::string& folder, const Hash& ruleset) {
  const std::string path = Store(folder).path(ruleset);
  if (!path_exists(path)) return std::nullopt;
  Unpacked entry(read_pack(path), path);
  if (entry.pack().ruleset_hash() != ruleset) {
    throw Failure(codes::bad_pack, path,
                  "the entry holds another ruleset, " + entry.pack().ruleset_hash().hex());
  }
  entry.verify();
  return entry;
}

std::vector<Hash> list_store(const std::string& folder, std::string_view prefix) {
  std::vector<Hash> hashes;
  if (!path_exists(folder)) return hashes;
  for (const FolderItem& shelf : list_folder(folder)) {
    if (!shelf.is_folder || shelf.name.size() != 2 || !shelf.name.starts_with(prefix.substr(0, 2)))
      continue;
    for (const FolderItem& item : list_folder(join_path(folder, shelf.name))) {
      const auto hash = Hash::parse(std::string_view(item.name).substr(0, 32));
      if (hash && item.name.substr(32) == ".rulepack" && item.name.starts_with(shelf.name) &&
          item.name.starts_with(prefix)) {
        hashes.push_back(*hash);
      }
    }
  }
  return hashes;
}

}  // namespace rulepack::compiler
