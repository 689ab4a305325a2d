#include "compiler/infer/layout.h"

#include <map>
#include <set>

#include "compiler/base/file_paths.h"
#include "compiler/base/format.h"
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

// A list of objects, which may have gaps.
Samples rows_in(const Node& node) {
  const Node* list = &node;
  Samples rows = without_absent(items_of({&list, 1}));
  return are_objects(rows) ? rows : Samples();
}

bool is_object_of_entries(const Node& node, std::string_view name) {
  const Node* object = &node;
  return node.is_object() && has_ids_as_keys({&object, 1}, samples_by_key({&object, 1}), name);
}

// Whether files have much the same fields, however many rows each has. This asks more than
// are_alike does, since the tables of one folder often share a few columns.
bool have_like_fields(std::span<const Samples> files) {
  std::map<std::string_view, std::size_t> uses;
  std::size_t all = 0;
  for (const Samples& rows : files) {
    for (const KeySamples& field :
         samples_by_key(std::span(rows).first(std::min<std::size_t>(rows.size(), 200)))) {
      ++uses[field.name()];
      ++all;
    }
  }
  std::size_t shared = 0;
  for (const auto& [name, count] : uses) shared += 2 * count > files.size() ? count : 0;
  return 4 * shared >= 3 * all;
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
                              std::ranges::all_of(files, is_entry) && are_alike(tops_of(files));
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

  // Several lists as one, if one field tells all their rows apart. Or several objects of entries as
  // one, if no id is in two of them. An object among lists is one row.
  std::optional<Node> as_one_value(const Samples& parts, std::string_view name) const {
    std::vector<Samples> rows_by_part;
    const auto has_entries = [&](const Node* part) {
      return is_object_of_entries(*part, name) || are_objects(values_of({&part, 1}));
    };
    if (std::ranges::all_of(parts, has_entries)) {
      std::vector<Member> members;
      for (const Node* part : parts) {
        std::ranges::copy(part->members(), std::back_inserter(members));
        rows_by_part.push_back(values_of({&part, 1}));
      }
      const bool fit = are_ids(keys_of(parts)) && are_objects(values_of(parts)) &&
                       have_like_fields(rows_by_part);
      return fit ? std::optional(parts.front()->with(arena_.keep_all<Member>(members)))
                 : std::nullopt;
    }
    Samples rows;
    for (const Node* part : parts) {
      if (part->is_list() && part->items().empty()) continue;
      const Samples& own =
          rows_by_part.emplace_back(part->is_object() ? Samples{part} : rows_in(*part));
      if (own.empty()) return std::nullopt;
      rows.insert(rows.end(), own.begin(), own.end());
    }
    if (!have_like_fields(rows_by_part) && !(parts.size() > 8 && are_alike(rows)))
      return std::nullopt;
    return with_key_chosen(rows).key.size() == 1 ? std::optional(list_of(rows)) : std::nullopt;
  }

  Node list_of(const Samples& items) const {
    const std::span<Node> copies = arena_.allocate<Node>(items.size());
    std::ranges::transform(items, copies.begin(), [](const Node* item) { return *item; });
    return {items.front()->place(), std::span<const Node>(copies)};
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
    if (is_object_of_entries(top, stem_of(file.path)) && top.members().size() > 1) return false;
    return is_alone ||
           (folder_of(file.path).empty() && std::ranges::all_of(top.members(), holds_entries) &&
            std::ranges::none_of(top.members(), is_vague));
  }

  // Takes such files out of `files`, unless two of them have a key whose values cannot be joined.
  void take_keyed_files(Group& files, bool is_alone) {
    Group keyed;
    std::ranges::copy_if(files, std::back_inserter(keyed), [&](const DataFile* file) {
      return !kept_apart_.contains(file->path) && has_root_keys(*file, is_alone);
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
      const auto whole = as_one_value(found.second, key);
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
    return named && rank >= rank_as_key("name") ? named : list_of(tops);
  }

  // Tells whether the files of a folder make one field.
  bool take_folder(const std::string& folder, const Group& files) {
    if (kept_apart_.contains(folder)) return false;
    const std::string_view name = file_name(folder);
    const Samples tops = tops_of(files);
    const Node& first = *tops.front();
    const auto is_sheet = [](const DataFile* file) { return file->source->sheet != nullptr; };
    const bool are_entries =
        files.size() > 1 ? are_alike(tops)
                         : first.is_object() && !is_object_of_entries(first, name) &&
                               !have_same_words(name, stem_of(files.front()->path)) &&
                               (is_plural(name) || std::ranges::any_of(first.members(), is_id));
    std::optional<Node> value = are_entries        ? std::nullopt
                                : files.size() > 1 ? as_one_value(tops, name)
                                                   : first;
    const bool are_joined = value.has_value();
    if (!value && (are_entries || (are_objects(tops) && files.size() > 12))) {
      value = as_entries(files);
    } else if (!value && are_lists(tops) && std::ranges::none_of(files, is_sheet) &&
               hold_like_items(tops)) {
      value = by_file_names(files);
    }
    if (!value) return false;
    const bool is_by_file_names = !are_joined && value->is_object();
    fields_.push_back(
        {.name = std::string(name),
         .context = std::string(file_name(folder_of(folder))),
         .value = *value,
         .files = files,
         .has_ids_as_keys = is_by_file_names || (value->is_object() && files.size() > 1),
         .folder = folder,
         .is_by_file_names = is_by_file_names});
    return true;
  }

  static bool hold_like_items(const Samples& lists) {
    std::vector<Samples> rows;
    for (const Node* list : lists) rows.push_back(rows_in(*list));
    const bool has_rows = !std::ranges::all_of(rows, &Samples::empty);
    return has_rows ? are_objects(items_of(lists)) && have_like_fields(rows) : lists.size() > 2;
  }

  // Each file and subfolder becomes a field by itself.
  void split_folder(const std::string& folder, const Group& files) {
    const std::size_t start = folder.empty() ? 0 : folder.size() + 1;
    std::map<std::string, Group> subfolders;
    for (const DataFile* file : files) {
      const std::size_t slash = file->path.find('/', start);
      slash == npos ? take_file(*file, files)
                    : subfolders[file->path.substr(0, slash)].push_back(file);
    }
    for (const auto& [path, inside] : subfolders) {
      // A folder with one workbook is named by that workbook's sheets.
      const bool is_one_book = inside.size() > 1 && inside.front()->path == inside.back()->path;
      // warrior/stats.csv and monk/stats.csv need both names.
      const auto has_its_name = [&, &first = inside.front()](const DataFile* file) {
        return file_name(file->path) == file_name(first->path);
      };
      const bool is_one_of_many =
          inside.size() == 1 && std::ranges::count_if(files, has_its_name) > 1;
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
