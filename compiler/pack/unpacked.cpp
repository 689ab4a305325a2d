#include "compiler/pack/unpacked.h"

#include "compiler/merge/apply.h"
#include "compiler/model/diff.h"
#include "compiler/model/hashes.h"
#include "compiler/model/number.h"
#include "compiler/pack/buffer.h"
#include "compiler/pack/exact.h"
#include "compiler/pack/languages.h"
#include "compiler/schema/schema_reader.h"
#include "runtime/src/envelope.h"

namespace rulepack::compiler {
namespace {

using detail::view_of;

Edit undoing(const envelope::Change& change, const Type& root, std::string_view file,
             Arena& arena) {
  const FailureContext context{codes::bad_pack, file, "the pack is damaged: in its history"};
  auto path = parse_path(view_of(change.path()));
  const auto is_index = [](const PathStep& step) { return step.index.has_value(); };
  const bool is_valid = path && !path->empty() && path->size() <= 2 * max_depth &&
                        std::ranges::none_of(*path, is_index);
  const auto slot = is_valid ? slot_at(root, *path) : std::nullopt;
  if (!path || !slot)
    throw Failure(context.code, file,
                  formatted("{}: a path does not fit the schema", context.message));
  return {std::move(*path), change.before()
                                ? read_exact(*slot->type, view_of(change.before()), arena, context)
                                : Value()};
}

// Copies texts out of a pack. A forged one may use a single long text for all its titles.
class TextReader {
 public:
  TextReader(const Pack& pack, std::string_view file)
      : file_(file), bytes_left_(pack.bytes().size()) {}

  std::string text(const flatbuffers::String* field) {
    const std::string_view text = view_of(field);
    if (text.size() > bytes_left_ || find_invalid_utf8(text) != npos)
      throw Failure(codes::bad_pack, file_,
                    "the pack is damaged: a title, a former id or a path is unsound");
    bytes_left_ -= text.size();
    return std::string(text);
  }

  std::vector<Title> titles(const flatbuffers::Vector<flatbuffers::Offset<envelope::Mod>>* mods) {
    std::vector<Title> titles;
    if (!mods) return titles;
    for (const envelope::Mod* mod : *mods)
      titles.push_back({text(mod->name()), text(mod->author()), text(mod->description()),
                        text(mod->id()), text(mod->version())});
    return titles;
  }

  Renames renames(const flatbuffers::Vector<flatbuffers::Offset<envelope::Rename>>* packed) {
    Renames renames;
    if (!packed) return renames;
    for (const envelope::Rename* each : *packed)
      renames.put({text(each->collection()), text(each->former()), text(each->current())});
    return renames;
  }

 private:
  std::string_view file_;
  std::size_t bytes_left_;
};

}  // namespace

Failure failure_of(const Error& error, std::string_view file) {
  switch (error.code) {
    case ErrorCode::cannot_read: return {codes::cannot_read, file, error.message};
    case ErrorCode::newer_format:
      return {codes::newer_format, file, error.message + ", so update rulepack"};
    case ErrorCode::no_stamp:
    case ErrorCode::several_stamps: return {codes::bad_stamp, file, error.message};
    case ErrorCode::not_in_store: return {codes::not_reproducible, file, error.message};
    default: return {codes::bad_pack, file, error.message};
  }
}

Pack adopt_pack(std::string bytes, std::string_view file) {
  const auto pack = Pack::adopt(std::move(bytes));
  if (!pack) throw failure_of(pack.error(), file);
  return *pack;
}

Pack read_pack(const Files& files, const std::string& path) {
  return adopt_pack(files.read(path, pack_limit), display_name(path));
}

std::vector<Title> titles_of(const Pack& pack, std::string_view file) {
  return TextReader(pack, file).titles(detail::envelope_of(pack).mods());
}

Lineage lineage_of(const Pack& pack, std::string_view file) {
  const envelope::Pack& root = detail::envelope_of(pack);
  TextReader reader(pack, file);
  return {reader.text(root.game_version()), reader.renames(root.renames()),
          reader.titles(root.baseline_mods())};
}

Content content_of(const Pack& pack, std::string_view name) {
  const envelope::Pack& root = detail::envelope_of(pack);
  Content content = decode_languages(pack, name);
  std::size_t size = 0;  // A forged pack may use the same bytes for all its files.
  const auto require_next = [&](std::string_view path, std::string_view last) {
    if (path <= last || !fault_in_packed_path(path).empty() ||
        (size += path.size()) > pack.bytes().size())
      throw Failure(codes::bad_pack, name, "the pack is damaged: its list of files is unsound");
  };
  for (flatbuffers::uoffset_t index = 0; index < flatbuffers::VectorLength(root.files()); ++index) {
    const envelope::File& file = *root.files()->Get(index);
    const std::string_view bytes = view_of(file.bytes());
    size += bytes.size();
    require_next(view_of(file.path()),
                 index == 0 ? "" : std::string_view(content.files.back().path));
    content.files.push_back({file.path()->str(), bytes.size(), file.mod(), file.is_listed(),
                             [pack, bytes](const ModFile::Take& take) { take(bytes); }});
  }
  if (!root.game_files()) return content;
  std::vector<std::string> paths;
  for (std::string_view rest = view_of(root.game_files()); !rest.empty(); take_prefix(rest, 1)) {
    const std::string_view path = take_prefix(rest, rest.find('\n'));
    require_next(path, paths.empty() ? "" : std::string_view(paths.back()));
    paths.emplace_back(path);
  }
  content.game_files = std::make_shared<const std::vector<std::string>>(std::move(paths));
  return content;
}

Inventory inventory_of(const Pack& pack, std::string_view file) {
  const envelope::Pack& root = detail::envelope_of(pack);
  TextReader reader(pack, file);
  std::vector<Title> mods = reader.titles(root.baseline_mods());
  std::ranges::move(reader.titles(root.mods()), std::back_inserter(mods));
  Inventory inventory;
  for (flatbuffers::uoffset_t index = 0; index < flatbuffers::VectorLength(root.files()); ++index) {
    const envelope::File& each = *root.files()->Get(index);
    inventory.files.push_back(
        {reader.text(each.path()), each.bytes()->size(),
         each.mod() < mods.size() ? shortened(mods[each.mod()].name, 200) : ""});
  }
  for (flatbuffers::uoffset_t index = 0; index < flatbuffers::VectorLength(root.languages());
       ++index) {
    const envelope::Language& each = *root.languages()->Get(index);
    inventory.languages.push_back(
        {reader.text(each.tag()), each.translated()->size(), root.translatable()});
  }
  return inventory;
}

Ruleset in_language(const History& history, std::string_view tag) {
  Ruleset ruleset = history.ruleset();
  const Pack pack = history.pack();
  require_only_translatable_texts(pack, *ruleset.schema, "");
  const auto translated = pack.in_language(tag);
  if (!translated) throw failure_of(translated.error(), "");
  const auto arena = arena_on(ruleset);
  arena->retain(std::make_shared<const Pack>(*translated));
  ruleset.rules = decode_rules(*ruleset.schema, detail::rules_of(*translated), "", *arena,
                               most_repeated_translations);
  ruleset.arena = arena;
  return ruleset;
}

Unpacked::Unpacked(Pack pack, std::string file, const std::shared_ptr<const Schema>& likely)
    : pack_(std::move(pack)), file_(std::move(file)) {
  const envelope::Pack& root = detail::envelope_of(pack_);
  const std::string_view schema = view_of(root.schema());
  ruleset_.schema = likely && likely->binary == schema ? likely : load_schema(schema, file_);
  require(ruleset_.schema->game == pack_.game(), "its schema is another game's");
  const auto arena = arena_on(ruleset_);
  arena->retain(std::make_shared<const Pack>(pack_));
  ruleset_.rules = decode_rules(*ruleset_.schema, view_of(root.rules()), file_, *arena);
  ruleset_.arena = arena;
  const Hashes hashes = hashes_of(pack_.game(), rules());
  require(hashes.ruleset == pack_.ruleset_hash(), "its rules do not give its ruleset hash");
  require(hashes.gameplay == pack_.gameplay_hash(), "its rules do not give its gameplay hash");
  titles_ = titles_of(pack_, file_);
  ruleset_.lineage = lineage_of(pack_, file_);
  ruleset_.content = content_of(pack_, file_);
  require_fit(ruleset_);
}

void Unpacked::verify() const {
  patch();
  require_only_translatable_texts(pack_, *ruleset_.schema, file_);
}

void Unpacked::require_fit(const Ruleset& ruleset) const {
  for (const Rename& each : ruleset.lineage.renames.all()) {
    const Field* field = ruleset.schema->root->field(each.collection);
    const Type* key = field ? field->type->key.type : nullptr;
    require(key && field->type->kind == Kind::collection &&
                !ruleset.rules[each.collection].find(each.from) &&
                (key->kind == Kind::text || key_of_id(*key, each.to)),
            "a rename does not fit its rules");
  }
}

void Unpacked::require(bool is_valid, std::string_view problem) const {
  if (!is_valid)
    throw Failure(codes::bad_pack, file_, formatted("the pack is damaged: {}", problem));
}

Stamp Unpacked::stamp() const {
  return {std::string(pack_.game()),
          pack_.ruleset_hash(),
          pack_.gameplay_hash(),
          pack_.baseline_hash(),
          {}};
}

Ruleset Unpacked::baseline(const Step& on_step) const {
  const envelope::Pack& root = detail::envelope_of(pack_);
  const auto& changes = *root.changes();
  const auto mod_of = [&](flatbuffers::uoffset_t index) -> std::optional<std::size_t> {
    const auto mod = changes.Get(index)->mod();
    return mod.has_value() ? std::optional<std::size_t>(mod.value()) : std::nullopt;
  };
  const auto arena = arena_on(ruleset_);
  arena->limit_to(memory_limit_for(pack_.bytes().size()));
  Value state = rules();
  std::size_t mods_left = root.mods()->size();
  std::size_t text_left = pack_.bytes().size();  // A budget, since changes may share their text.
  for (flatbuffers::uoffset_t end = changes.size(); end > 0;) {
    const auto mod = mod_of(end - 1);
    require(mod ? *mod < mods_left : root.mods()->size() == 0, "its history is out of order");
    mods_left = mod.value_or(0);
    std::vector<Edit> edits;
    for (; end > 0 && mod_of(end - 1) == mod; --end) {
      const envelope::Change& change = *changes.Get(end - 1);
      const std::size_t size = change.path()->size() + view_of(change.before()).size();
      require(size <= text_left, "its history repeats itself");
      text_left -= size;
      edits.push_back(undoing(change, *ruleset_.schema->root, file_, *arena));
    }
    const Value after = std::exchange(state, apply_edits(state, edits, *arena));
    if (on_step) on_step(mod, state, after);
  }
  require(hashes_of(pack_.game(), state).ruleset == pack_.baseline_hash(),
          "its history does not lead back to its baseline");
  Ruleset first{ruleset_.schema, state, arena, ruleset_.lineage, ruleset_.content};
  std::erase_if(first.content.files, [&](const ModFile& file) {
    return file.mod >= first.lineage.baseline_mods.size();
  });
  first.content.catalogues.resize(first.content.catalogues.size() -
                                  std::exchange(first.content.from_mods, 0));
  if (root.baseline_renames())
    first.lineage.renames = TextReader(pack_, file_).renames(root.baseline_renames());
  require_fit(first);
  return first;
}

std::string_view Unpacked::parent_of(std::size_t mod, const Path& entry) const {
  const auto* copies =
      detail::envelope_of(pack_).mods()->Get(static_cast<flatbuffers::uoffset_t>(mod))->copies();
  if (!copies) return "";
  const std::string path = to_text(entry);
  for (const envelope::Copy* copy : *copies) {
    if (view_of(copy->path()) == path) return view_of(copy->parent());
  }
  return "";
}

std::string Unpacked::patch() const {
  std::string patch = merge_patch(baseline({}).rules, rules());
  require(patch == view_of(detail::envelope_of(pack_).patch()),
          "its patch does not give its rules");
  return patch;
}

}  // namespace rulepack::compiler
