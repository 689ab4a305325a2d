#include "compiler/pack/writer.h"

#include "compiler/base/report.h"
#include "compiler/model/diff.h"
#include "compiler/model/hashes.h"
#include "compiler/pack/buffer.h"
#include "runtime/src/envelope.h"

namespace rulepack::compiler {
namespace {

// Each call of the builder is a statement of its own. The order of the calls decides the layout,
// and compilers differ in the order in which they evaluate arguments.
class EnvelopeWriter {
 public:
  explicit EnvelopeWriter(const PackContents& contents)
      : contents_(contents),
        rules_(encode_rules(contents.schema, contents.states.back())),
        builder_(rules_.bytes().size() + contents.schema.binary.size() + rules_.bytes().size() / 8 +
                 8192) {}

  std::string write() {
    const Schema& schema = contents_.schema;
    const Value& rules = contents_.states.back();
    // The rules are nearly all of a pack, so they are copied only once: into the finished bytes.
    const auto nested_rules = room_for_buffer(rules_.bytes().size()).first;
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
    const auto baseline = text(contents_.baseline_hash.hex());
    const Hashes hashes = hashes_of(schema.game, rules);
    const auto gameplay = text(hashes.gameplay.hex());
    const auto ruleset = text(hashes.ruleset.hex());
    const auto game = text(schema.game);
    envelope::FinishPackBuffer(
        builder_,
        envelope::CreatePack(builder_, is_wide_ || rules_.is_wide ? 2 : schema.format_version, game,
                             ruleset, gameplay, baseline, nested_rules, nested_schema, patch, mods,
                             changes, game_version, renames, baseline_mods, baseline_renames));
    require_pack_size(builder_.GetSize() + detail::checksum_size);

    const std::string_view envelope(reinterpret_cast<const char*>(builder_.GetBufferPointer()),
                                    builder_.GetSize());
    const std::size_t start = envelope.size() - nested_rules.o + sizeof(flatbuffers::uoffset_t);
    std::string bytes;
    bytes.reserve(envelope.size() + detail::checksum_size);
    bytes.append(envelope.substr(0, start))
        .append(rules_.bytes())
        .append(envelope.substr(start + rules_.bytes().size()));
    const Hash checksum = Hash::of(bytes);
    bytes.append(checksum.bytes.begin(), checksum.bytes.end());
    return bytes;
  }

 private:
  template <typename T>
  using List = flatbuffers::Offset<flatbuffers::Vector<flatbuffers::Offset<T>>>;
  using Buffer = flatbuffers::Offset<flatbuffers::Vector<std::uint8_t>>;
  using Text = flatbuffers::Offset<flatbuffers::String>;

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
};

}  // namespace

Pack write_pack(const PackContents& contents) {
  const auto pack = Pack::adopt(EnvelopeWriter(contents).write());
  if (!pack) throw std::logic_error("the pack just written is unsound: " + pack.error().message);
  return *pack;
}

}  // namespace rulepack::compiler
