#include "compiler/infer/inference.h"

#include "compiler/base/file_paths.h"
#include "compiler/base/format.h"
#include "compiler/bind/sheets.h"
#include "compiler/infer/advice.h"
#include "compiler/infer/naming.h"
#include "compiler/infer/schema_text.h"
#include "compiler/infer/shapes.h"
#include "compiler/infer/sheet_rows.h"
#include "compiler/language/part_names.h"
#include "compiler/syntax/formats.h"

namespace rulepack::compiler::infer {
namespace {

Node without_directives(const Node& top, Arena& arena) {
  if (!top.is_object()) return top;
  std::vector<Member> members;
  std::ranges::remove_copy_if(top.members(), std::back_inserter(members), is_about_file);
  return members.size() == top.members().size() ? top : top.with(arena.keep_all<Member>(members));
}

// "is one, at a.csv:3", or "are 4, the first at a.csv:3".
std::string where_are(std::span<const Place> places) {
  return formatted("{} at {}",
                   places.size() == 1 ? "is one," : formatted("are {}, the first", places.size()),
                   place_in_words(places.front()));
}

}  // namespace

Inference::Inference(const Parts& parts, Report& report) : parts_(parts) {
  for (const Source& source : parts.sources) {
    DataFile file{&source, path_within(parts.folder, source.file->name()),
                  without_directives(source.root, arena_)};
    if (source.sheet) {
      std::optional<SheetRows> rows;
      if (source.sheet->is_notes() || !report.attempt([&] { rows = rows_of_sheet(source); }))
        continue;
      if (!rows && source.sheet->is_alone)
        report.add(codes::bad_sheet, source.file->name(),
                   "this sheet has no header; name its columns in its first row");
      if (!rows) continue;
      arena_.retain(rows->source.nodes);
      file.top = rows->source.root;
      for (const std::string& letters : rows->unread_columns)
        unread_columns_.push_back(formatted("{} of {}", letters, printable(file.path_name())));
      for (const Place row : rows->note_rows) note_rows_.push_back(row);
      for (const Place cell : rows->null_cells) null_cells_.push_back(cell);
    }
    // A YAML file with only comments says nothing.
    if (file.top.form() != Form::empty) files_.push_back(std::move(file));
  }
  make_outline();
}

void Inference::make_outline() {
  fields_ = root_fields_of(files_, parts_.folder_name, kept_apart_, arena_);
  outline_ = {};
  outline_shapes(fields_, outline_, arena_);
}

std::string Inference::schema_text(const std::string& game) {
  return infer::schema_text(outline_.tables_in_order(), game);
}

bool Inference::add_name_for(const DataFile& file, std::size_t field) {
  const std::string& folder = fields_[field].folder;
  const std::string path = folder.empty()          ? file.path_name()
                           : contains(folder, "*") ? folder
                                                   : folder + '/';
  const std::string name = as_other_name(path);
  std::vector<std::string>& also = outline_.root().fields[field].also;
  if (std::ranges::count(also, name) > 0) return false;
  also.push_back(name);
  return true;
}

bool Inference::correct(const Schema& schema) {
  const Position root{&studio_game, nullptr, schema.root};
  const std::vector<NamedSheet> sheets = sheet_names(*schema.root);
  // A file such as units.rul is read only if the schema names it.
  const auto is_unread = [&](const DataFile& file) {
    return !format_of(file.path) && !is_named_by_path(*schema.root, parts_.path_of(*file.source));
  };
  bool has_new_names = false;
  std::set<std::string> misread;
  for (const Field& field : schema.root->fields) {
    const RootField& wanted = fields_[field.index];
    for (const DataFile* file : wanted.keyed_in) {
      const Source& source = *file->source;
      if (!source.sheet && home_of_part(root, parts_.path_of(source), source.root).field)
        misread.insert(file->path);
      if (is_unread(*file) && file->top.members().front().key.text() == wanted.name)
        has_new_names = add_name_for(*file, field.index) || has_new_names;
    }
    for (const DataFile* file : wanted.files) {
      const Source& source = *file->source;
      const PartHome home = source.sheet
                                ? PartHome{field_of_sheet(parts_, source, *schema.root, sheets)}
                                : home_of_part(root, parts_.path_of(source), source.root);
      if (home.field == &field && home.is_entry == wanted.is_one_entry(*file) && !is_unread(*file))
        continue;
      has_new_names = add_name_for(*file, field.index) || has_new_names;
      if (!wanted.folder.empty()) misread.insert(wanted.folder);
    }
  }
  if (has_new_names || misread.empty()) return has_new_names;
  kept_apart_.merge(misread);
  make_outline();
  return true;
}

std::vector<std::pair<std::string, std::string>> Inference::contents() {
  std::vector<std::pair<std::string, std::string>> all;
  for (const FieldOutline& field : outline_.root().fields)
    all.emplace_back(field.name, contents_of(field));
  return all;
}

std::vector<std::string> Inference::advice() {
  std::vector<std::string> all;
  if (!unread_columns_.empty())
    all.push_back(formatted(
        "These columns are left out as notes, since their header is empty or begins with #: {}.",
        some_of(unread_columns_)));
  if (!note_rows_.empty())
    all.push_back(
        formatted("Rows that begin with # are left out as notes, unless that cell has double "
                  "quotes in it. There {}.",
                  where_are(note_rows_)));
  if (!null_cells_.empty())
    all.push_back(formatted(
        "Cells that say null are read as empty, unless they have double quotes in them. There {}.",
        where_are(null_cells_)));
  for (std::string& sentence : advice_on(outline_.tables_in_order()))
    all.push_back(std::move(sentence));
  return all;
}

}  // namespace rulepack::compiler::infer
