#include <rulepack/rulepack.h>

#include "file.h"

namespace rulepack {

std::string Store::path(const Hash& ruleset) const {
  const std::string hex = ruleset.hex();
  const bool needs_slash = !folder_.empty() && folder_.back() != '/';
  return folder_ + (needs_slash ? "/" : "") + hex.substr(0, 2) + '/' + hex + ".rulepack";
}

Result<Pack> Store::open(const Hash& ruleset) const {
  const std::string entry = path(ruleset);
  const auto file = detail::load_file(entry, detail::Access::copy, ErrorCode::not_in_store);
  if (!file && file.error().code == ErrorCode::not_in_store) {
    return Error{ErrorCode::not_in_store,
                 "the store " + folder_ + " has no ruleset " + ruleset.hex()};
  }
  if (!file) return file.error();

  auto pack = Pack::checked(file->owner, file->bytes);
  if (!pack) {
    const bool newer = pack.error().code == ErrorCode::newer_format;
    return Error{newer ? ErrorCode::newer_format : ErrorCode::damaged,
                 entry + ": " + pack.error().message};
  }
  if (pack->ruleset_hash() != ruleset) {
    return Error{ErrorCode::damaged,
                 entry + " holds another ruleset, " + pack->ruleset_hash().hex()};
  }
  return pack;
}

Result<Pack> Store::open(const Stamp& saved) const {
  return open(saved.ruleset);
}

}  // namespace rulepack
