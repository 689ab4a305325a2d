#include "compiler/pack/writer.h"

#include "compiler/base/report.h"
#include "compiler/model/diff.h"
#include "compiler/model/hashes.h"
#include "compiler/pack/buffer.h"
#include "compiler/pack/languages.h"
#include "runtime/src/envelope.h"

namespace rulepack::compiler {
namespace {

// A file follows the envelope as a vector of its own: padding, its length, its bytes and padding.
std::uint64_t room_for(const ModFile& file) {
  return detail::pack_alignment +
         (file.size + detail::pack_alignment - 1) / detail::pack_alignment * detail::pack_alignment;
}

// Each call of the builder is a statement of its own. The order of the calls decides the layout,
// and compilers differ in the order in which they evaluate arguments.
class EnvelopeWriter {
 public:
  EnvelopeWriter(const PackContents& contents, const Hashes& hashes)
      : contents_(contents),
        rules_(encode_rules(contents.schema, contents.states.back())),
        builder_(rules_.bytes().size() + contents.schema.binary.size() + rules_.bytes().size() / 8 +
                 8192) {
    build_envelope(hashes);
  }

  std::size_t size() const {
    std::uint64_t size = builder_.GetSize() + detail::checksum_size;
    for (const ModFile& file : content().files) size += room_for(file);
    require_pack_size(size);
    return static_cast<std::size_t>(size);
  }

  // The rules and the files are nearly all of a pack, so they are copied only once: into the
  // finished bytes.
  std::string write() const {
    const std::string_view envelope(reinterpret_cast<const char*>(builder_.GetBufferPointer()),
                                    builder_.GetSize());
    const std::size_t start = envelope.size() - nested_rules_.o + sizeof(flatbuffers::uoffset_t);
    std::string bytes;
    bytes.reserve(size());
    bytes.append(envelope.substr(0, start))
        .append(rules_.bytes())
        .append(envelope.substr(start + rules_.bytes().size()));
    for (flatbuffers::uoffset_t index = 0; index < content().files.size(); ++index)
      append_file(index, bytes);
    const Hash checksum = Hash::of(bytes);
    bytes.append(checksum.bytes.begin(), checksum.bytes.end());
    return bytes;
  }

 private:
  template <typename T>
  using List = flatbuffers::Offset<flatbuffers::Vector<flatbuffers::Offset<T>>>;
  using Buffer = flatbuffers::Offset<flatbuffers::Vector<std::uint8_t>>;
  using Text = flatbuffers::Offset<flatbuffers::String>;

  const Content& content() const {
    static const Content none;
    return contents_.content ? *contents_.content : none;
  }

  void append_file(flatbuffers::uoffset_t index, std::string& bytes) const {
    const ModFile& file = content().files[index];
    const std::size_t end = bytes.size() + static_cast<std::size_t>(room_for(file));
    bytes.resize(bytes.size() + detail::pack_alignment);
    auto* vector = reinterpret_cast<std::uint8_t*>(bytes.data() + bytes.size() -
                                                   sizeof(flatbuffers::uoffset_t));
    flatbuffers::WriteScalar(vector, static_cast<flatbuffers::uoffset_t>(file.size));
    auto* table = flatbuffers::GetMutableRoot<flatbuffers::Table>(bytes.data())
                      ->GetPointer<flatbuffers::Vector<flatbuffers::Offset<flatbuffers::Table>>*>(
                          envelope::Pack::VT_FILES)
                      ->GetMutableObject(index);
    std::uint8_t* offset_at = table->GetAddressOf(envelope::File::VT_BYTES);
    flatbuffers::WriteScalar(offset_at, static_cast<flatbuffers::uoffset_t>(vector - offset_at));
    file.stream([&](std::string_view piece) { bytes += piece; });
    bytes.resize(end);
  }

  void build_envelope(const Hashes& hashes) {
    const Schema& schema = contents_.schema;
    const Value& rules = contents_.states.back();
    nested_rules_ = room_for_buffer(rules_.bytes().size()).first;
    const auto nested_schema = copy_of_buffer(schema.binary);
    const std::vector<Change> overall = diff(contents_.states.front(), rules);
    const auto patch = text(merge_patch(overall, rules));
    const auto changes = history(overall);
    const auto mods = titles();
    const auto baseline_mods = titles_in_baseline();
    const Renames& now = contents_.lineage.renames;
    const Renames& before = contents_.baseline_renames ? *contents_.baseline_renames : now;
    const auto renames = now.empty() ? List<envelope::Rename>() : list_of(now);
    const auto baseline_renames = before == now ? List<envelope::Rename>() : list_of(before);
    const auto game_version = text_if_any(contents_.lineage.game_version);
    const auto files = files_without_bytes();
    const auto game_files = names_of_game_files();
    const EncodedLanguages encoded = encode_languages(content(), schema, rules_.bytes());
    const auto languages = list_of(encoded.languages);
    const auto baseline = text(contents_.baseline_hash.hex());
    const auto gameplay = text(hashes.gameplay.hex());
    const auto ruleset = text(hashes.ruleset.hex());
    const auto game = text(schema.game);
    envelope::FinishPackBuffer(
        builder_,
        envelope::CreatePack(builder_, is_wide_ || rules_.is_wide ? 2 : schema.format_version, game,
                             ruleset, gameplay, baseline, nested_rules_, nested_schema, patch, mods,
                             changes, game_version, renames, baseline_mods, baseline_renames, files,
                             game_files, languages, encoded.translatable));
  }

  Text text(std::string_view text) {
    require_pack_size(builder_.GetSize() + text.size());
    return builder_.CreateString(text.data(), text.size());
  }

  std::pair<Buffer, std::uint8_t*> room_for_buffer(std::size_t size) {
    builder_.TrackMinAlign(detail::pack_alignment);
    builder_.ForceVectorAlignment(size, 1, detail::pack_alignment);
    std::uint8_t* room = nullptr;
    const Buffer buffer = builder_.CreateUninitializedVector(size, &room);
    return {buffer, room};
  }

  Buffer copy_of_buffer(std::string_view bytes) {
    const auto [buffer, room] = room_for_buffer(bytes.size());
    std::memcpy(room, bytes.data(), bytes.size());
    return buffer;
  }

  Text text_if_any(std::string_view words) { return words.empty() ? Text() : text(words); }

  template <typename T>
  List<T> list_if_any(const std::vector<flatbuffers::Offset<T>>& items) {
    return items.empty() ? List<T>() : builder_.CreateVector(items);
  }

  flatbuffers::Offset<envelope::Mod> mod_of(const Title& title, std::span<const Edit> edits) {
    const Text name = text(title.name);
    const Text author = text_if_any(title.author);
    const Text description = text_if_any(title.description);
    const Text id = text_if_any(title.id);
    const Text version = text_if_any(title.version);
    const List<envelope::Copy> copies = copies_in(edits);
    return envelope::CreateMod(builder_, name, author, description, id, version, copies);
  }

  List<envelope::Mod> titles() {
    std::vector<flatbuffers::Offset<envelope::Mod>> mods;
    for (const Mod& mod : contents_.mods) mods.push_back(mod_of(mod.title, mod.edits));
    return builder_.CreateVector(mods);
  }

  List<envelope::Mod> titles_in_baseline() {
    std::vector<flatbuffers::Offset<envelope::Mod>> mods;
    for (const Title& title : contents_.lineage.baseline_mods) mods.push_back(mod_of(title, {}));
    return list_if_any(mods);
  }

  List<envelope::Rename> list_of(const Renames& stated) {
    std::vector<flatbuffers::Offset<envelope::Rename>> renames;
    for (const Rename& rename : stated.all()) {
      const Text collection = text(rename.collection);
      const Text from = text(rename.from);
      const Text to = text(rename.to);

      renames.push_back(envelope::CreateRename(builder_, collection, from, to));
    }
    return builder_.CreateVector(renames);
  }

  // append_file points each to its bytes.
  List<envelope::File> files_without_bytes() {
    std::vector<flatbuffers::Offset<envelope::File>> files;
    for (const ModFile& file : content().files) {
      const Text path = text(file.path);
      files.push_back(envelope::CreateFile(builder_, path, nested_rules_,
                                           static_cast<std::uint32_t>(file.mod), file.is_listed));
    }
    return list_if_any(files);
  }

  Text names_of_game_files() {
    if (!content().game_files) return {};
    std::string lines;
    for (const std::string& path : *content().game_files) lines.append(path).push_back('\n');
    return text(lines);
  }

  List<envelope::Language> list_of(const std::vector<EncodedLanguage>& encoded) {
    std::vector<flatbuffers::Offset<envelope::Language>> languages;
    for (const EncodedLanguage& language : encoded) {
      const Text tag = text(language.tag);
      const Text catalogue = text(language.catalogue);
      require_pack_size(builder_.GetSize() +
                        std::uint64_t{language.translated.size()} * sizeof(envelope::Translated));
      const auto translated = builder_.CreateVectorOfStructs(language.translated);
      languages.push_back(
          envelope::CreateLanguage(builder_, tag, catalogue, translated, language.from_mods));
    }
    return list_if_any(languages);
  }

  List<envelope::Copy> copies_in(std::span<const Edit> edits) {
    std::vector<flatbuffers::Offset<envelope::Copy>> copies;
    for (const Edit& edit : edits) {
      if (edit.kind != EditKind::copy) continue;
      const Text path = text(to_text(edit.path));
      copies.push_back(envelope::CreateCopy(builder_, path, text(edit.parent)));
    }
    return list_if_any(copies);
  }

  List<envelope::Change> history(const std::vector<Change>& overall) {
    std::vector<flatbuffers::Offset<envelope::Change>> changes;
    const auto record = [&](std::uint32_t step, const std::vector<Change>& made) {
      flatbuffers::Optional<std::uint32_t> mod;
      if (!contents_.mods.empty()) mod = step;
      for (const Change& change : made) {
        is_wide_ = is_wide_ || has_wide_values(change.before);
        const Text path = text(to_text(change.path));
        const Text before = change.before ? text(json_of(change.before)) : Text();
        changes.push_back(envelope::CreateChange(builder_, path, mod, before));
      }
    };
    if (contents_.states.size() == 2) {
      record(0, overall);  // With one step, its diff is the overall diff.
    } else {
      for (std::uint32_t step = 0; step + 1 < contents_.states.size(); ++step)
        record(step, diff(contents_.states[step], contents_.states[step + 1]));
    }
    return builder_.CreateVector(changes);
  }

  const PackContents& contents_;
  bool is_wide_ = false;  // A value in the history needs format 2.
  EncodedRules rules_;
  flatbuffers::FlatBufferBuilder builder_;
  Buffer nested_rules_;
};

}  // namespace

Pack write_pack(const PackContents& contents) {
  const Hashes hashes = hashes_of(contents.schema.game, contents.states.back());
  const auto pack = Pack::adopt(EnvelopeWriter(contents, hashes).write());
  if (!pack) throw std::logic_error("the pack just written is unsound: " + pack.error().message);
  return *pack;
}

std::size_t pack_size(const PackContents& contents) {
  // Every hash takes the same room, so the rules need not be hashed.
  return EnvelopeWriter(contents, {}).size();
}

Pack pack_of(const Ruleset& ruleset, const Hash& hash) {
  return write_pack(
      {*ruleset.schema, hash, {&ruleset.rules, 1}, {}, ruleset.lineage, &ruleset.content});
}

}  // namespace rulepack::compiler
