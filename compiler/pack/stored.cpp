#include "compiler/pack/stored.h"

namespace rulepack::compiler {

std::optional<Pack> open_entry(const Files& files, const std::string& store, const Hash& ruleset) {
  const std::string path = Store(store).path(ruleset);
  const FileKind kind = files.kind(path);
  if (kind == FileKind::missing) return std::nullopt;
  // Reading a pipe would wait for ever.
  if (kind != FileKind::regular) throw Failure(codes::bad_pack, path, "the entry is not a file");
  Pack pack = read_pack(files, path);
  if (pack.ruleset_hash() == ruleset) return pack;
  throw Failure(codes::bad_pack, path,
                "the entry holds another ruleset, " + pack.ruleset_hash().hex());
}

std::optional<Unpacked> verified_entry(const Files& files, const std::string& store,
                                       const Hash& ruleset) {
  const auto pack = open_entry(files, store, ruleset);
  if (!pack) return std::nullopt;
  Unpacked entry(*pack, Store(store).path(ruleset));
  entry.verify();
  return entry;
}

std::optional<Unpacked> usable_entry(const Files& files, const std::string& store,
                                     const Hash& ruleset, Report& report, bool* is_out_of_reach) {
  try {
    return store.empty() ? std::nullopt : verified_entry(files, store, ruleset);
  } catch (const Failure& failure) {
    const bool is_unreadable = failure.is(codes::cannot_read);
    if (is_unreadable && is_out_of_reach) *is_out_of_reach = true;
    report.add(is_unreadable ? codes::missing_store : codes::damaged_entry, failure.file(),
               failure.what());
    return std::nullopt;
  }
}

std::vector<Hash> list_store(const Files& files, const std::string& store,
                             std::string_view prefix) {
  std::vector<Hash> hashes;
  if (!files.exists(store)) return hashes;
  for (const FolderItem& subfolder : files.list(store)) {
    if (!subfolder.is_folder() || subfolder.name.size() != 2 ||
        !subfolder.name.starts_with(prefix.substr(0, 2)))
      continue;
    for (const FolderItem& item : files.list(join_path(store, subfolder.name))) {
      const auto hash = Hash::parse(std::string_view(item.name).substr(0, 32));
      if (hash && item.name.substr(32) == ".rulepack" && item.name.starts_with(subfolder.name) &&
          item.name.starts_with(prefix)) {
        hashes.push_back(*hash);
      }
    }
  }
  return hashes;
}

}  // namespace rulepack::compiler
