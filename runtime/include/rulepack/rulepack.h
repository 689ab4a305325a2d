// The rulepack runtime: open a pack, read its rules in place, and stamp saves with them.
//
// It is C++17, throws nothing and keeps no global state. Any number of threads may share a Pack.
// Paths are UTF-8 on every system.
//
// Every function here is memory-safe on any input, except the two with "unchecked" in their name.
// The checksum and the hashes detect accidents. They are no signature: anyone can make a valid
// pack.
#pragma once

#include <flatbuffers/flatbuffers.h>

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

namespace rulepack {

enum class ErrorCode {
  cannot_read,      // The system would not open or read the file.
  not_a_pack,       // The bytes are something else.
  damaged,          // The checksum or the structure is wrong, or a store holds the wrong pack.
  newer_format,     // A later rulepack wrote this pack or stamp.
  schema_mismatch,  // The pack is for another game, or for a later version of this one.
  no_stamp,
  several_stamps,
  not_in_store,
  no_mod_list,
};

struct Error {
  ErrorCode code;
  std::string message;  // In English, for a log or a dialog.
};

// A value, or the reason there is none. Test it before use.
template <typename T>
class [[nodiscard]] Result {
 public:
  Result(T value) : state_(std::move(value)) {}
  Result(Error error) : state_(std::move(error)) {}

  explicit operator bool() const { return state_.index() == 0; }
  const Error& error() const { return *std::get_if<Error>(&state_); }

  // If T is a pointer, -> and * reach the object that it points to.
  const auto* operator->() const {
    if constexpr (std::is_pointer_v<T>) {
      return *std::get_if<T>(&state_);
    } else {
      return std::get_if<T>(&state_);
    }
  }
  const auto& operator*() const { return *operator->(); }

 private:
  std::variant<T, Error> state_;
};

// An XXH3-128 digest, big-endian.
struct Hash {
  std::array<std::uint8_t, 16> bytes{};

  static Hash of(std::string_view data);
  static std::optional<Hash> parse(std::string_view hex);  // Exactly 32 lower-case digits.
  std::string hex() const;

  friend bool operator==(const Hash& a, const Hash& b) { return a.bytes == b.bytes; }
  friend bool operator!=(const Hash& a, const Hash& b) { return a.bytes != b.bytes; }
};

enum class Match {
  exact,
  same_gameplay,  // Only names and other wording differ.
  different_rules,
  different_game,
};

// The enumerator's name: "same_gameplay".
std::string_view to_string(Match match);

// What a save records about its rules.
struct Stamp {
  std::string game;
  Hash ruleset;
  Hash gameplay;
  // Only a portable stamp has these two: the JSON merge patch, and the ruleset that it applies to.
  std::optional<Hash> baseline;
  std::string patch;

  // Finds the stamp anywhere in a save, text or binary. The stamp may also be given by itself.
  static Result<Stamp> find(std::string_view save);

  std::string text() const;
  Match match(const Stamp& other) const;
};

// The views point into the pack.
struct ModTitle {
  std::string_view name;
  std::string_view author;
  std::string_view description;
};

// A mod's $id and $version. Each is empty unless the mod wrote it.
struct ModVersion {
  std::string_view id;
  std::string_view version;
};

// A mod as a save names it. Anyone can write a save, so escape these texts before you show them.
struct ListedMod {
  std::string id;  // This and the version are empty unless the mod wrote them.
  std::string version;
  std::string name;
};

// The mods, in load order, of the list that belongs to the save's stamp. Fails as Stamp::find does,
// or with no_mod_list, or with `damaged`. The last two do not affect the stamp.
Result<std::vector<ListedMod>> find_mod_list(std::string_view save);

// The fields of a game's schema that have a `was` attribute, as "power:damage reach:range", with
// the present name first. Generated code does not have the attribute, so rulepack_add_rules
// specializes this for the root table.
template <typename Ruleset>
inline constexpr std::string_view former_names{};

class Pack;
namespace detail {
std::string_view rules_of(const Pack& pack);
}

// A compiled ruleset. Copies are cheap and share the bytes, and whatever a pack hands out by
// pointer or view is valid while any copy lives.
class Pack {
 public:
  // Each of these four checks the checksum and the envelope.

  // Maps the file. While it is open, replace that file only by renaming another over it.
  static Result<Pack> open(const std::string& path);
  // Copies the file into memory, which is faster below about 100 KB.
  static Result<Pack> read(const std::string& path);
  // Borrows the bytes, which must outlive the pack. They are copied if not aligned to 16.
  static Result<Pack> view(const void* data, std::size_t size);
  // Takes ownership of the bytes.
  static Result<Pack> adopt(std::string bytes);

  // Maps a file that you trust, at the same cost whatever its size.
  static Result<Pack> open_unchecked(const std::string& path);

  // The rules, in place. Ruleset is the root table that `flatc --cpp --reflect-names` generates.
  // The pack's schema must be that one or an older one that it extends; in a pack from an older
  // schema the newer fields are absent, lists included. A field may have one of its former_names
  // there. Each call verifies the buffer, so keep the pointer.
  template <typename Ruleset>
  Result<const Ruleset*> rules() const {
    const auto verify = [](flatbuffers::Verifier& verifier) {
      return verifier.VerifyBuffer<Ruleset>(nullptr);
    };
    // If this does not compile, the header was generated without --reflect-names.
    if (auto error = check_rules(*Ruleset::MiniReflectTypeTable(), former_names<Ruleset>, verify))
      return *error;
    return unchecked_rules<Ruleset>();
  }

  // The rules of a pack that you trust to be valid and of this schema.
  template <typename Ruleset>
  const Ruleset* unchecked_rules() const {
    return flatbuffers::GetRoot<Ruleset>(detail::rules_of(*this).data());
  }

  std::string_view game() const;
  Hash ruleset_hash() const;
  Hash gameplay_hash() const;
  // Differs from the ruleset hash of the game's own rules if the pack predates an update.
  Hash baseline_hash() const;
  std::vector<ModTitle> mods() const;
  std::vector<ModVersion> mod_versions() const;  // One for each of mods(), in the same order.
  std::string_view bytes() const { return bytes_; }

  // ASCII to put anywhere in a save. The short stamp names the rules; the portable one also
  // carries their difference from the baseline.
  std::string stamp() const;
  std::string portable_stamp() const;
  Match match(const Stamp& saved) const;
  // ASCII to put beside the stamp, which names the mods. It is empty if the pack was rebuilt from
  // a portable stamp, and so does not know them.
  std::string mod_list() const;

  // The id that an entry of an old save has in these rules. For an id that was never renamed, the
  // result is the argument itself. It does not say that the entry exists.
  std::string_view current_id(std::string_view collection, std::string_view id) const;

  // The bytes of a file that a mod supplies, in place and aligned to 16. If no mod does, the game
  // loads its own file of that path.
  std::optional<std::string_view> file(std::string_view path) const;

  // The tags of the languages that have translations, such as "de" and "pt-BR".
  std::vector<std::string_view> languages() const;
  // A pack whose rules read in that language, with all else the same, bytes() too. A text with no
  // translation for "de-AT" has that for "de", or else stays as it is. The result keeps a copy of
  // the rules, but not of the files.
  Result<Pack> in_language(std::string_view tag) const;

 private:
  friend class Store;
  friend std::string_view detail::rules_of(const Pack& pack);

  Pack(std::shared_ptr<const void> owner, std::string_view bytes)
      : owner_(std::move(owner)), bytes_(bytes) {}

  static Result<Pack> checked(std::shared_ptr<const void> owner, std::string_view bytes);
  std::optional<Error> check_rules(const flatbuffers::TypeTable& root, std::string_view renamed,
                                   bool (*verify)(flatbuffers::Verifier&)) const;

  std::shared_ptr<const void> owner_;
  std::string_view bytes_;
  // Both are empty unless the rules have been translated.
  std::shared_ptr<const void> translation_owner_;
  std::string_view translation_;
};

// A folder of packs, each named after its ruleset hash. `rulepack build --store` fills it.
class Store {
 public:
  explicit Store(std::string folder) : folder_(std::move(folder)) {}

  // Reads the pack of that ruleset, and checks that it is the one asked for. It applies no patch;
  // rulepack::compiler::reproduce does.
  Result<Pack> open(const Stamp& saved) const;
  Result<Pack> open(const Hash& ruleset) const;

  // Where that pack belongs, whether or not it is there.
  std::string path(const Hash& ruleset) const;

 private:
  std::string folder_;
};

}  // namespace rulepack
