#include "compiler/host/web_store.h"

#include "compiler/host/curl.h"
#include "compiler/pack/unpacked.h"
#include "runtime/src/envelope.h"

namespace rulepack::compiler {

WebStore::WebStore(std::string_view address, const Files& behind)
    : address_(join_path(address, "")), behind_(behind) {
  if (std::ranges::any_of(address, [](char c) {
        return !is_ascii(c) || c <= ' ' || contains("\"\\?#", {&c, 1});
      }))
    throw Failure(codes::usage, "",
                  "a store's address must be that of a folder, in ASCII, with no spaces, ? or #");
}

bool WebStore::is_entry(std::string_view path) const {
  const auto hash = Hash::parse(stem_of(path));
  return hash && path == Store(address_).path(*hash);
}

std::optional<std::string> WebStore::entry(std::string_view path) const {
  const std::lock_guard lock(mutex_);
  if (last_path_ == path) return last_entry_;
  Response response = fetch_with_curl(std::string(path), pack_limit, detail::looks_like_pack);
  // Object storage answers 403 for a missing file, unless its listing is public.
  const bool is_missing =
      response.status == 403 || response.status == 404 || response.status == 410;
  if (!is_missing && response.status != 200)
    throw Failure(codes::cannot_read, path, formatted("the server answered {}", response.status));
  last_path_ = path;
  return last_entry_ = is_missing ? std::nullopt : std::optional(std::move(response.body));
}

FileKind WebStore::kind(std::string_view path) const {
  if (join_path(path, "") == address_) return FileKind::folder;
  return !is_entry(path) ? behind_.kind(path) : entry(path) ? FileKind::regular : FileKind::missing;
}

std::vector<FolderItem> WebStore::list(std::string_view folder) const {
  if (join_path(folder, "") != address_) return behind_.list(folder);
  throw Failure(codes::usage, "",
                "a store on a web server cannot be listed, so a hash needs all of its 32 digits");
}

std::string WebStore::read(std::string_view path, SizeLimit limit) const {
  return is_entry(path) ? entry(path).value_or("") : behind_.read(path, limit);
}

}  // namespace rulepack::compiler
