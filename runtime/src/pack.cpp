#include <rulepack/rulepack.h>

#include <algorithm>

#include "envelope.h"
#include "file.h"
#include "mod_list.h"
#include "rules_check.h"

namespace rulepack {
namespace {

using detail::envelope_of;
using detail::view_of;

Hash hash_in(const flatbuffers::String* hex) {
  return Hash::parse(view_of(hex)).value_or(Hash{});
}

Stamp short_stamp(const Pack& pack) {
  return {std::string(pack.game()), pack.ruleset_hash(), pack.gameplay_hash(), std::nullopt, {}};
}

}  // namespace

Result<Pack> Pack::checked(std::shared_ptr<const void> owner, std::string_view bytes) {
  if (reinterpret_cast<std::uintptr_t>(bytes.data()) % detail::pack_alignment != 0) {
    detail::FileBytes copy = detail::aligned_copy(bytes);
    owner = std::move(copy.owner);
    bytes = copy.bytes;
  }
  if (auto error = detail::check_envelope(bytes)) return *error;
  return Pack(std::move(owner), bytes);
}

Result<Pack> Pack::open(const std::string& path) {
  const auto file = detail::load_file(path, detail::Access::map);
  return file ? checked(file->owner, file->bytes) : file.error();
}

Result<Pack> Pack::read(const std::string& path) {
  const auto file = detail::load_file(path, detail::Access::copy);
  return file ? checked(file->owner, file->bytes) : file.error();
}

Result<Pack> Pack::view(const void* data, std::size_t size) {
  return checked(nullptr, {static_cast<const char*>(data), size});
}

Result<Pack> Pack::adopt(std::string bytes) {
  const auto owner = std::make_shared<const std::string>(std::move(bytes));
  return checked(owner, *owner);
}

Result<Pack> Pack::open_unchecked(const std::string& path) {
  const auto file = detail::load_file(path, detail::Access::map);
  if (!file) return file.error();
  if (auto error = detail::check_header(file->bytes)) return *error;
  return Pack(file->owner, file->bytes);
}

std::string_view detail::rules_of(const Pack& pack) {
  return pack.translation_owner_ ? pack.translation_ : view_of(envelope_of(pack).rules());
}

std::optional<Error> Pack::check_rules(const flatbuffers::TypeTable& root, std::string_view renamed,
                                       bool (*verify)(flatbuffers::Verifier&)) const {
  const reflection::Schema* schema = detail::verified_schema(view_of(envelope_of(*this).schema()));
  if (!schema) return detail::damaged("its schema is unsound");
  const auto [field, has_grown] = detail::compare_schemas(root, renamed, *schema);
  if (field) return detail::other_schema(game(), *field);
  const std::string_view buffer = detail::rules_of(*this);
  auto verifier = detail::verifier_for(buffer);
  if (detail::has_bounded_string_lists(root, buffer) && verify(verifier)) return std::nullopt;
  // Generated code does not say which fields it requires. But the checksum has ruled out accidents,
  // so under a schema that has grown, a new required field is the likely cause.
  return has_grown ? detail::older_schema(game()) : detail::damaged("its rules are unsound");
}

std::string_view Pack::game() const {
  return view_of(envelope_of(*this).game());
}

Hash Pack::ruleset_hash() const {
  return hash_in(envelope_of(*this).ruleset());
}

Hash Pack::gameplay_hash() const {
  return hash_in(envelope_of(*this).gameplay());
}

Hash Pack::baseline_hash() const {
  return hash_in(envelope_of(*this).baseline());
}

std::vector<ModTitle> Pack::mods() const {
  std::vector<ModTitle> titles;
  for (const envelope::Mod* mod : *envelope_of(*this).mods()) {
    titles.push_back({view_of(mod->name()), view_of(mod->author()), view_of(mod->description())});
  }
  return titles;
}

std::vector<ModVersion> Pack::mod_versions() const {
  std::vector<ModVersion> versions;
  for (const envelope::Mod* mod : *envelope_of(*this).mods())
    versions.push_back({view_of(mod->id()), view_of(mod->version())});
  return versions;
}

std::string Pack::stamp() const {
  return short_stamp(*this).text();
}

std::string Pack::portable_stamp() const {
  Stamp stamp = short_stamp(*this);
  stamp.baseline = baseline_hash();
  stamp.patch = view_of(envelope_of(*this).patch());
  return stamp.text();
}

std::string Pack::mod_list() const {
  std::vector<ListedMod> listed;
  std::size_t size = 0;
  for (const envelope::Mod* mod : *envelope_of(*this).mods()) {
    // The mods of a forged pack may all share one long name. No reader takes so long a list.
    if (size > detail::longest_mod_list) break;
    const ListedMod& last = listed.emplace_back(ListedMod{std::string(view_of(mod->id())),
                                                          std::string(view_of(mod->version())),
                                                          std::string(view_of(mod->name()))});
    size += last.id.size() + last.version.size() + last.name.size();
  }
  if (listed.empty() && ruleset_hash() != baseline_hash()) return {};
  return detail::format_mod_list(ruleset_hash(), listed);
}

std::string_view Pack::current_id(std::string_view collection, std::string_view id) const {
  const auto* renames = envelope_of(*this).renames();
  if (!renames) return id;
  const auto key_of = [](const envelope::Rename* each) {
    return std::pair(view_of(each->collection()), view_of(each->former()));
  };
  const std::pair wanted(collection, id);
  const auto found =
      std::partition_point(renames->begin(), renames->end(),
                           [&](const envelope::Rename* each) { return key_of(each) < wanted; });
  return found != renames->end() && key_of(*found) == wanted ? view_of(found->current()) : id;
}

std::optional<std::string_view> Pack::file(std::string_view path) const {
  const auto* files = envelope_of(*this).files();
  if (!files) return std::nullopt;
  const auto found = std::partition_point(
      files->begin(), files->end(),
      [&](const envelope::File* each) { return view_of(each->path()) < path; });
  if (found == files->end() || view_of(found->path()) != path) return std::nullopt;
  return view_of(found->bytes());
}

Match Pack::match(const Stamp& saved) const {
  return short_stamp(*this).match(saved);
}

}  // namespace rulepack
