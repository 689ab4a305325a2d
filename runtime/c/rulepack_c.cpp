#include <rulepack/rulepack_c.h>

#include <cstring>
#include <mutex>

#include "by_schema.h"

// NOLINTNEXTLINE(readability-identifier-naming): its name is C's.
struct rulepack_pack {
  explicit rulepack_pack(rulepack::Pack opened) : pack(std::move(opened)) {
    const auto text = [](const flatbuffers::String* string) {
      return string ? string->c_str() : "";
    };
    for (const auto* mod : *rulepack::detail::envelope_of(pack).mods())
      titles.push_back({text(mod->name()), text(mod->author()), text(mod->description()),
                        text(mod->id()), text(mod->version())});
  }

  rulepack::Pack pack;
  std::string stamp = pack.stamp();
  std::string mod_list = pack.mod_list();
  std::vector<std::string_view> languages = pack.languages();
  std::vector<rulepack_title> titles;

  // It is as large as all that the mods change, so it stays empty until it is asked for.
  mutable std::string portable_stamp;
  mutable std::mutex portable_stamp_lock;
};

// NOLINTNEXTLINE(readability-identifier-naming): its name is C's.
struct rulepack_listed_mods {
  explicit rulepack_listed_mods(std::vector<rulepack::ListedMod> found) : mods(std::move(found)) {
    for (const auto& [id, version, name] : mods)
      views.push_back({id.c_str(), version.c_str(), name.c_str()});
  }

  std::vector<rulepack::ListedMod> mods;
  std::vector<rulepack_listed_mod> views;
};

namespace {

using Outcome = std::optional<rulepack::Error>;

std::string_view bytes_at(const void* data, std::size_t size) {
  return {static_cast<const char*>(data), size};
}

bool are_bytes(const void* data, std::size_t size) {
  return data || size == 0;
}

// Sets a result that the caller may not want.
template <typename Value>
void give(Value* result, Value value) {
  if (result) *result = value;
}

rulepack_status fail(rulepack_status status, std::string_view message, rulepack_error* error) {
  if (error) error->message[message.copy(error->message, sizeof error->message - 1)] = '\0';
  return status;
}

rulepack_status status_of(rulepack::ErrorCode code) {
  static_assert(static_cast<int>(rulepack::ErrorCode::not_in_store) + 1 == RULEPACK_NOT_IN_STORE);
  return code == rulepack::ErrorCode::no_mod_list
             ? RULEPACK_NO_MOD_LIST
             : static_cast<rulepack_status>(static_cast<int>(code) + 1);
}

// The runtime itself throws nothing, but the standard library does when memory runs out.
template <typename Work>
rulepack_status guarded(bool has_arguments, rulepack_error* error, Work work) {
  if (!has_arguments) return fail(RULEPACK_NULL_ARGUMENT, "a required argument is NULL", error);
  try {
    const Outcome failure = work();
    return failure ? fail(status_of(failure->code), failure->message, error) : RULEPACK_OK;
  } catch (const std::exception&) {
    return fail(RULEPACK_OUT_OF_MEMORY, "there is not enough memory", error);
  }
}

// Gives the caller a handle to what `open` returns, or NULL.
template <typename Handle, typename Open>
rulepack_status open_with(bool has_arguments, Handle** handle, rulepack_error* error, Open open) {
  give<Handle*>(handle, nullptr);
  return guarded(has_arguments && handle, error, [&]() -> Outcome {
    const auto opened = open();
    if (!opened) return opened.error();
    *handle = new Handle(*opened);
    return std::nullopt;
  });
}

template <typename Use>
rulepack_status with_stamp(bool has_arguments, const void* save, std::size_t size,
                           rulepack_error* error, Use use) {
  return guarded(has_arguments && are_bytes(save, size), error, [&]() -> Outcome {
    const auto stamp = rulepack::Stamp::find(bytes_at(save, size));
    if (!stamp) return stamp.error();
    use(*stamp);
    return std::nullopt;
  });
}

}  // namespace

rulepack_status rulepack_open(const char* path, rulepack_pack** pack, rulepack_error* error) {
  return open_with(path, pack, error, [&] { return rulepack::Pack::open(path); });
}

rulepack_status rulepack_open_bytes(const void* bytes, size_t size, rulepack_pack** pack,
                                    rulepack_error* error) {
  return open_with(are_bytes(bytes, size), pack, error,
                   [&] { return rulepack::Pack::adopt(std::string(bytes_at(bytes, size))); });
}

rulepack_status rulepack_open_for_save(const char* store, const void* save, size_t size,
                                       rulepack_pack** pack, rulepack_error* error) {
  return open_with(store && are_bytes(save, size), pack, error,
                   [&]() -> rulepack::Result<rulepack::Pack> {
                     const auto stamp = rulepack::Stamp::find(bytes_at(save, size));
                     return stamp ? rulepack::Store(store).open(*stamp) : stamp.error();
                   });
}

void rulepack_close(rulepack_pack* pack) {
  delete pack;
}

rulepack_status rulepack_rules(const rulepack_pack* pack, const void* schema, size_t schema_size,
                               const void** rules, size_t* size, rulepack_error* error) {
  give<const void*>(rules, nullptr);
  give<size_t>(size, 0);
  return guarded(pack && are_bytes(schema, schema_size) && rules, error, [&]() -> Outcome {
    if (Outcome failure =
            rulepack::detail::check_by_schema(pack->pack, bytes_at(schema, schema_size)))
      return failure;
    const std::string_view buffer = rulepack::detail::rules_of(pack->pack);
    *rules = buffer.data();
    give(size, buffer.size());
    return std::nullopt;
  });
}

const char* rulepack_game(const rulepack_pack* pack) {
  return pack ? rulepack::detail::envelope_of(pack->pack).game()->c_str() : nullptr;
}

const char* rulepack_ruleset_hash(const rulepack_pack* pack) {
  return pack ? rulepack::detail::envelope_of(pack->pack).ruleset()->c_str() : nullptr;
}

const char* rulepack_gameplay_hash(const rulepack_pack* pack) {
  return pack ? rulepack::detail::envelope_of(pack->pack).gameplay()->c_str() : nullptr;
}

const char* rulepack_baseline_hash(const rulepack_pack* pack) {
  return pack ? rulepack::detail::envelope_of(pack->pack).baseline()->c_str() : nullptr;
}

const rulepack_title* rulepack_mod(const rulepack_pack* pack, size_t index) {
  return pack && index < pack->titles.size() ? &pack->titles[index] : nullptr;
}

const char* rulepack_stamp(const rulepack_pack* pack) {
  return pack ? pack->stamp.c_str() : nullptr;
}

const char* rulepack_portable_stamp(const rulepack_pack* pack) {
  const rulepack_status status = guarded(pack, nullptr, [&]() -> Outcome {
    const std::lock_guard lock(pack->portable_stamp_lock);
    if (pack->portable_stamp.empty()) pack->portable_stamp = pack->pack.portable_stamp();
    return std::nullopt;
  });
  return status == RULEPACK_OK ? pack->portable_stamp.c_str() : nullptr;
}

const char* rulepack_mod_list(const rulepack_pack* pack) {
  return pack ? pack->mod_list.c_str() : nullptr;
}

// The view is all of `id` or all of a string in the pack, and both end in a zero.
const char* rulepack_current_id(const rulepack_pack* pack, const char* collection, const char* id) {
  return pack && collection && id ? pack->pack.current_id(collection, id).data() : nullptr;
}

const void* rulepack_file(const rulepack_pack* pack, const char* path, size_t* size) {
  const auto bytes = pack && path ? pack->pack.file(path) : std::nullopt;
  give<size_t>(size, bytes ? bytes->size() : 0);
  return bytes ? bytes->data() : nullptr;
}

const char* rulepack_language(const rulepack_pack* pack, size_t index) {
  return pack && index < pack->languages.size() ? pack->languages[index].data() : nullptr;
}

rulepack_status rulepack_in_language(const rulepack_pack* pack, const char* tag,
                                     rulepack_pack** translated, rulepack_error* error) {
  return open_with(pack && tag, translated, error, [&] { return pack->pack.in_language(tag); });
}

rulepack_status rulepack_match_save(const rulepack_pack* pack, const void* save, size_t size,
                                    rulepack_match* match, rulepack_error* error) {
  static_assert(static_cast<int>(rulepack::Match::different_game) == RULEPACK_DIFFERENT_GAME);
  return with_stamp(pack && match, save, size, error, [&](const rulepack::Stamp& stamp) {
    *match = static_cast<rulepack_match>(pack->pack.match(stamp));
  });
}

rulepack_status rulepack_ruleset_of_save(const void* save, size_t size, char* hash,
                                         rulepack_error* error) {
  return with_stamp(hash, save, size, error, [&](const rulepack::Stamp& stamp) {
    std::memcpy(hash, stamp.ruleset.hex().c_str(), 33);
  });
}

rulepack_status rulepack_find_mod_list(const void* save, size_t size, rulepack_listed_mods** mods,
                                       rulepack_error* error) {
  return open_with(are_bytes(save, size), mods, error,
                   [&] { return rulepack::find_mod_list(bytes_at(save, size)); });
}

const rulepack_listed_mod* rulepack_listed_mods_at(const rulepack_listed_mods* mods, size_t index) {
  return mods && index < mods->views.size() ? &mods->views[index] : nullptr;
}

void rulepack_listed_mods_free(rulepack_listed_mods* mods) {
  delete mods;
}
