#include "compiler/infer/layout.h"

#include <map>
#include <set>

#include "compiler/base/file_paths.h"
#include "compiler/base/format.h"
#include "compiler/infer/joining.h"
#include "compiler/infer/keys.h"
#include "compiler/infer/words.h"
#include "compiler/language/documents.h"
#include "compiler/model/sheet.h"

namespace rulepack::compiler::infer {
namespace {

using Group = std::vector<const DataFile*>;

bool is_worksheet(const DataFile& file) {
  return file.source->sheet && !file.source->sheet->is_csv;
}

// The name that a spreadsheet gives a new sheet, in the commonest languages, or one as vague.
bool is_vague_name(std::string_view name) {
  if (words_in(name).empty()) return true;  // FlatBuffers has no names in other scripts.
  std::string word = folded(trimmed(name));
  while (!word.empty() && (is_digit(word.back()) || word.back() == ' ')) word.pop_back();
  return is_one_of(
      word, {"sheet", "tabelle", "feuil", "feuille", "hoja", "foglio", "planilha", "blad", "arkusz",
             "data", "rows", "entries", "records", "list", "values", "body", "results", "main"});
}

bool have_same_words(std::string_view a, std::string_view b) {
  return folded(a) == folded(b) ||
         (!words_in(a).empty() && singular(words_in(a)) == singular(words_in(b)));
}

bool is_id(const Member& member) {
  return rank_as_key(member.key.text()) && member.value.is_word();
}

// Whether the object has a few lists whose rows differ, as under "items" and "spells". Deeper in a
// file, such lists count as entries if they share some fields. At its top they are more likely to
// be fields of the root, unless their rows are nearly the same, as under "goblin" and "orc".
bool holds_unlike_tables(const Node& top) {
  const auto holds_rows = [](const Member& each) { return !rows_in(each.value).empty(); };
  const Node* object = &top;
  return top.members().size() <= usual_field_count &&
         std::ranges::all_of(top.members(), holds_rows) &&
         !have_like_items(values_of({&object, 1}));
}

// "units" for both units.json and units/bat.json.
std::string_view top_name_of(const DataFile& file) {
  const std::size_t slash = file.path.find('/');
  return slash == npos ? stem_of(file.path) : std::string_view(file.path).substr(0, slash);
}

// "Map*.json" for Map001.json, and "" for a sheet or a name without a number at its end.
std::string pattern_of(const DataFile& file) {
  const std::string_view stem = stem_of(file.path);
  const std::size_t digits = stem.find_last_not_of("0123456789") + 1;
  if (file.source->sheet || digits == 0 || digits == stem.size() || contains(file.path, "*"))
    return "";
  return formatted("{}*{}", join_path(folder_of(file.path), stem.substr(0, digits)),
                   file_name(file.path).substr(stem.size()));
}

class Layout {
 public:
  Layout(const std::set<std::string>& kept_apart, Arena& arena)
      : kept_apart_(kept_apart), arena_(arena) {}

  std::vector<RootField> run(std::span<const DataFile> all, std::string_view folder_name) {
    Group files;
    for (const DataFile& file : all) files.push_back(&file);
    take_keyed_files(files, all.size() == 1);
    // The data's own folder may be the one with a file for each entry.
    const auto is_entry = [](const DataFile* file) {
      return file->top.is_object() && folder_of(file->path).empty();
    };
    const bool is_one_field = files.size() > 2 && !folder_name.empty() && fields_.empty() &&
                              std::ranges::all_of(files, is_entry) &&
                              are_like_entries(tops_of(files));
    if (!is_one_field || !take_folder(std::string(folder_name), files)) split_folder("", files);
    std::ranges::stable_sort(fields_, {}, [](const RootField& field) {
      return (field.files.empty() ? field.keyed_in : field.files).front();
    });
    return std::move(fields_);
  }

 private:
  static Samples tops_of(const Group& files) {
    Samples tops;
    for (const DataFile* file : files) tops.push_back(&file->top);
    return tops;
  }

  // Whether the file's keys are fields of the root, as in items.json with {"items": [...]}.
  static bool has_root_keys(const DataFile& file, bool is_alone) {
    const Node& top = file.top;
    if (file.source->sheet) return top.is_object();
    if (!top.is_object() || top.members().empty() || is_document(top)) return false;
    const auto holds_entries = [](const Member& each) {
      return !rows_in(each.value).empty() || (is_object_of_entries(each.value, each.key.text()) &&
                                              each.value.members().back().value.is_object());
    };
    const auto is_named_after_file = [&](const Member& each) {
      return (each.value.is_list() || holds_entries(each)) &&
             (have_same_words(each.key.text(), stem_of(file.path)) ||
              folded(each.key.text()) == folded(file_name(folder_of(file.path))));
    };
    const auto is_vague = [](const Member& each) { return is_vague_name(each.key.text()); };
    const auto has_usable_key = [](const Member& each) {
      return !words_in(each.key.text()).empty() && !is_reserved(each.key.text());
    };
    if (!std::ranges::all_of(top.members(), has_usable_key)) return false;
    if (!folder_of(file.path).empty() && std::ranges::any_of(top.members(), is_id)) return false;
    if (std::ranges::any_of(top.members(), is_named_after_file)) return true;
    if (top.members().size() > 1 && is_object_of_entries(top, stem_of(file.path)) &&
        !holds_unlike_tables(top))
      return false;
    return is_alone ||
           (folder_of(file.path).empty() && std::ranges::all_of(top.members(), holds_entries) &&
            std::ranges::none_of(top.members(), is_vague));
  }

  // Takes such files out of `files`, unless two of them have a key whose values cannot be joined.
  void take_keyed_files(Group& files, bool is_alone) {
    Group keyed;
    // The other files and folders at the top keep their names.
    std::set<std::string> names;
    for (const DataFile* file : files) {
      if (!kept_apart_.contains(file->path) && has_root_keys(*file, is_alone)) {
        keyed.push_back(file);
      } else {
        names.insert(folded(top_name_of(*file)));
      }
    }
    std::erase_if(keyed, [&](const DataFile* file) {
      return std::ranges::any_of(file->top.members(), [&](const Member& each) {
        const std::string key = folded(each.key.text());
        return names.contains(key) && key != folded(top_name_of(*file));
      });
    });
    for (Group clashing = add_keys_of(keyed); !clashing.empty(); clashing = add_keys_of(keyed))
      std::erase_if(
          keyed, [&](const DataFile* file) { return std::ranges::binary_search(clashing, file); });
    std::erase_if(files,
                  [&](const DataFile* file) { return std::ranges::binary_search(keyed, file); });
  }

  // Makes the fields those of the files' keys. Returns the files that have a key which clashes.
  Group add_keys_of(const Group& files) {
    fields_.clear();
    std::map<std::string_view, std::pair<std::size_t, Samples>> by_key;
    for (const DataFile* file : files) {
      for (const auto& [key, value] : file->top.members()) {
        auto& [index, values] =
            by_key.try_emplace(key.text(), fields_.size(), Samples()).first->second;
        if (values.empty()) fields_.push_back({std::string(key.text()), "", value});
        values.push_back(&value);
        fields_[index].keyed_in.push_back(file);
      }
    }
    for (const auto& [key, found] : by_key) {
      RootField& field = fields_[found.first];
      if (found.second.size() == 1) continue;
      const auto whole = as_one_value(found.second, key, arena_);
      if (!whole || whole->form() != field.value.form()) return field.keyed_in;
      field.value = *whole;
      field.has_ids_as_keys = whole->is_object();
    }
    return {};
  }

  // An object from the name of each file to what it holds, if no two have one name.
  std::optional<Node> by_file_names(const Group& files) const {
    std::vector<Member> members;
    for (const DataFile* file : files)
      members.push_back({{Form::quoted, file->top.place(), stem_of(file->path)}, file->top});
    const Node object = files.front()->top.with(arena_.keep_all<Member>(members));
    const Node* only = &object;
    return are_ids(keys_of({&only, 1})) ? std::optional(object) : std::nullopt;
  }

  // Files that are one entry each. Their ids are inside if a field is plainly meant as one.
  std::optional<Node> as_entries(const Group& files) const {
    const Samples tops = tops_of(files);
    const KeyedRows rows = with_key_chosen(tops);
    const std::optional<Node> named = by_file_names(files);
    if (rows.key.size() != 1) return named;
    const std::size_t rank = rank_as_key(rows.fields[rows.key.front()].name()).value_or(npos);
    return named && rank >= rank_as_key("name") ? named : list_of(tops, arena_);
  }

  static bool are_entries(std::string_view name, const Group& files) {
    if (files.size() > 1) return are_like_entries(tops_of(files));
    const Node& top = files.front()->top;
    return top.is_object() && !is_object_of_entries(top, name) &&
           !have_same_words(name, stem_of(files.front()->path)) &&
           (is_plural(name) || std::ranges::any_of(top.members(), is_id));
  }

  // Tells whether the files make one field. `folder` is their folder, or a pattern that they fit.
  bool take_folder(const std::string& folder, const Group& files) {
    if (kept_apart_.contains(folder)) return false;
    const std::string_view last = file_name(folder);
    const std::string name =
        contains(last, "*")
            ? plural(last.substr(0, last.find_last_not_of(" _-", last.find('*') - 1) + 1))
            : std::string(last);
    const Samples tops = tops_of(files);
    const auto is_sheet = [](const DataFile* file) { return file->source->sheet != nullptr; };
    const bool is_each_an_entry = are_entries(name, files);
    std::optional<Node> value;
    if (!is_each_an_entry)
      value = files.size() > 1 ? as_one_value(tops, name, arena_) : *tops.front();
    const bool is_joined = value.has_value();
    // So many objects are entries even if they differ much, as events and quests do.
    const bool are_many = are_objects(tops) && files.size() > usual_field_count && !are_alike(tops);
    if (!value && (is_each_an_entry || are_many)) {
      value = as_entries(files);
    } else if (!value && are_lists(tops) && std::ranges::none_of(files, is_sheet) &&
               have_like_items(tops)) {
      value = by_file_names(files);
    }
    if (!value) return false;
    const bool is_by_file_names = !is_joined && value->is_object();
    fields_.push_back(
        {.name = name,
         .context = std::string(file_name(folder_of(folder))),
         .value = *value,
         .files = files,
         .has_ids_as_keys = is_by_file_names || (value->is_object() && files.size() > 1),
         .folder = folder,
         .is_by_file_names = is_by_file_names});
    return true;
  }

  // Each file and subfolder becomes a field by itself, but numbered files make one together.
  void split_folder(const std::string& folder, const Group& files) {
    const std::size_t start = folder.empty() ? 0 : folder.size() + 1;
    std::map<std::string, Group> subfolders;
    std::map<std::string, Group> by_pattern;
    std::map<std::string_view, std::size_t> namesakes;
    for (const DataFile* file : files) {
      const std::size_t slash = file->path.find('/', start);
      (slash == npos ? by_pattern[pattern_of(*file)] : subfolders[file->path.substr(0, slash)])
          .push_back(file);
      ++namesakes[file_name(file->path)];
    }
    for (const auto& [pattern, own] : by_pattern) {
      if (!pattern.empty() && own.size() > 2 && take_folder(pattern, own)) continue;
      for (const DataFile* file : own) take_file(*file, own);
    }
    for (const auto& [path, inside] : subfolders) {
      // A folder with one workbook is named by that workbook's sheets.
      const bool is_one_book = inside.size() > 1 && inside.front()->path == inside.back()->path;
      // warrior/stats.csv and monk/stats.csv need both names.
      const bool is_one_of_many =
          inside.size() == 1 && namesakes[file_name(inside.front()->path)] > 1;
      if (is_one_book || is_one_of_many || !take_folder(path, inside)) split_folder(path, inside);
    }
  }

  void take_file(const DataFile& file, const Group& neighbours) {
    std::string_view name = stem_of(file.path);
    std::string_view context = file_name(folder_of(file.path));
    std::string numbered;
    if (is_worksheet(file) && !is_vague_name(file.source->sheet->name)) {
      context = std::exchange(name, trimmed(file.source->sheet->name));
    } else if (is_worksheet(file)) {
      const auto is_earlier = [&](const DataFile* other) {
        return other < &file && other->path == file.path &&
               is_vague_name(other->source->sheet->name);
      };
      if (const auto earlier = std::ranges::count_if(neighbours, is_earlier); earlier > 0)
        name = numbered = formatted("{}_{}", snake_case(words_in(name)), earlier + 1);
    } else if (const std::size_t dash = name.rfind(" - "); file.source->sheet && dash != npos) {
      context = name.substr(0, dash);
      name.remove_prefix(dash + 3);
    }
    fields_.push_back({std::string(name), std::string(context), file.top, {&file}});
  }

  const std::set<std::string>& kept_apart_;
  Arena& arena_;
  std::vector<RootField> fields_;
};

}  // namespace

std::string DataFile::path_name() const {
  if (!is_worksheet(*this)) return path;
  return formatted("{}/{}", join_path(folder_of(path), stem_of(path)),
                   trimmed(source->sheet->name));
}

std::vector<RootField> root_fields_of(std::span<const DataFile> files, std::string_view folder_name,
                                      const std::set<std::string>& kept_apart, Arena& arena) {
  return Layout(kept_apart, arena).run(files, folder_name);
}

}  // namespace rulepack::compiler::infer
