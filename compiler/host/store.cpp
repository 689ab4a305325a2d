#include "compiler/host/store.h"

#include "compiler/export/comparison.h"
#include "compiler/host/atomic_file.h"
#include "compiler/host/disk.h"
#include "compiler/pack/stored.h"
#include "compiler/pack/writer.h"

namespace rulepack::compiler {
namespace {

std::string labels_of(const Pack& pack) {
  std::vector<std::string> labels;
  for (const Title& mod : titles_of(pack))
    labels.push_back(in_quotes(label_of(mod)) +
                     (mod.author.empty() ? "" : " by " + in_quotes(mod.author)));
  return joined(labels, " and ");
}

// The hash covers only the rules, so different mods may share one entry.
void warn_of_titles(const std::string& folder, const Pack& stored, const Pack& pack,
                    Report& report) {
  const std::string first = labels_of(stored);
  const std::string own = labels_of(pack);
  if (first.empty() || own.empty() || first == own) return;
  report.add(codes::other_titles, Store(folder).path(pack.ruleset_hash()),
             formatted("the rules of {} were first stored as {}, and the store keeps that title",
                       own, first));
}

// The game's own translations are not compared, since each update of them would warn for every mod.
void warn_of_content(const Unpacked& stored, const Pack& pack, Report& report) {
  const Content& first = stored.ruleset().content;
  const Content own = content_of(pack);
  std::vector<std::string> names;
  for (const ContentChange& each : diff_files(first, own)) names.push_back(in_quotes(each.name));
  for (const ContentChange& each :
       diff_languages(first.catalogues_of_mods(), own.catalogues_of_mods()))
    names.push_back("the translation for " + each.name);
  if (names.empty()) return;
  const std::string mods = labels_of(pack);
  report.add(codes::other_files, stored.file(),
             formatted("the rules of {} were first stored with other files or translations, which "
                       "the store keeps; the two differ in {}",
                       mods.empty() ? "the baseline" : mods, some_of(std::move(names))));
}

bool is_damaged(const std::string& folder, const Pack& pack, Report& report) {
  try {
    // The usual case, a rebuild, needs no decoding.
    const auto entry = open_entry(disk(), folder, pack.ruleset_hash());
    if (entry && entry->bytes() == pack.bytes()) return false;
    const auto verified = verified_entry(disk(), folder, pack.ruleset_hash());
    if (!verified) return true;
    warn_of_titles(folder, verified->pack(), pack, report);
    warn_of_content(*verified, pack, report);
    return false;
  } catch (const Failure& failure) {
    if (failure.is(codes::cannot_read)) throw;
    // An entry written by a later rulepack may well be valid.
    return !failure.is(codes::newer_format);
  }
}

}  // namespace

Stored add_to_store(const std::string& folder, const Pack& pack, Report& report) {
  const std::string path = Store(folder).path(pack.ruleset_hash());
  const FileKind kind = disk().kind(path);
  if (kind == FileKind::special)
    throw Failure(codes::cannot_write, path,
                  "a pipe or device stands in this entry's place; delete it");
  if (kind == FileKind::missing) {
    make_folder(path.substr(0, path.rfind('/')), Durability::synced);
    if (AtomicFile(path, pack.bytes(), Durability::synced).commit_if_new()) return Stored::added;
  }
  if (!is_damaged(folder, pack, report)) return Stored::already_there;
  AtomicFile(path, pack.bytes(), Durability::synced).commit();
  return Stored::mended;
}

std::pair<Hash, Stored> add_file_to_store(const std::string& folder, const std::string& path,
                                          Report& report) {
  const Unpacked checked(read_pack(disk(), path), display_name(path));
  checked.verify();
  const Pack pack = checked.pack();
  const Ruleset baseline = checked.baseline({});
  const Stored of_baseline = add_to_store(folder, pack_of(baseline, pack.baseline_hash()), report);
  const Stored own = add_to_store(folder, pack, report);
  return {pack.ruleset_hash(), pack.ruleset_hash() == pack.baseline_hash() ? of_baseline : own};
}

}  // namespace rulepack::compiler
