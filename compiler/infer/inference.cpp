#include "compiler/infer/inference.h"

#include "compiler/base/file_paths.h"
#include "compiler/base/format.h"
#include "compiler/bind/sheets.h"
#include "compiler/infer/advice.h"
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

}  // namespace

Inference::Inference(const Parts& parts, const std::string& folder, Report& report)
    : parts_(parts) {
  for (const Source& source : parts.sources) {
    DataFile file{&source, path_within(folder, source.file->name()),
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
    }
    // A YAML file with only comments says nothing.
    if (file.top.form() != Form::empty) files_.push_back(std::move(file));
  }
  fields_ =
      root_fields_of(files_, parts.folder == folder ? "" : file_name(normal_path(folder)), arena_);
  outline_shapes(fields_, outline_, arena_);
}

std::string Inference::schema_text(const std::string& game) {
  return infer::schema_text(outline_.tables_in_order(), game);
}

bool Inference::correct_names(const Schema& schema) {
  const Position root{&studio_game, nullptr, schema.root};
  const std::vector<NamedSheet> sheets = sheet_names(*schema.root);
  bool has_changed = false;
  for (const Field& field : schema.root->fields) {
    std::vector<std::string>& also = outline_.root().fields[field.index].also;
    const auto add_name_of = [&](const DataFile& file) {
      const std::string path = file.path_name();
      const std::string name = contains(path, ",") ? loose_form(path) : path;
      if (std::ranges::count(also, name) > 0) return;
      also.push_back(name);
      has_changed = true;
    };
    // A file such as units.rul is read only if the schema names it.
    const auto is_unread = [&](const DataFile& file) {
      return !format_of(file.path) && !fields_named_by(*schema.root, file.path).by_path;
    };
    for (const DataFile* file : fields_[field.index].keyed_in) {
      if (is_unread(*file) && file->top.members().front().key.text() == fields_[field.index].name)
        add_name_of(*file);
    }
    for (const DataFile* file : fields_[field.index].files) {
      const Source& source = *file->source;
      const Field* home = source.sheet
                              ? field_of_sheet(parts_, source, *schema.root, sheets)
                              : home_of_part(root, parts_.path_of(source), source.root).field;
      if (home != &field || is_unread(*file)) add_name_of(*file);
    }
  }
  return has_changed;
}

std::vector<std::pair<std::string, std::string>> Inference::contents() {
  std::vector<std::pair<std::string, std::string>> all;
  for (const FieldOutline& field : outline_.root().fields)
    all.emplace_back(field.name, contents_of(field));
  return all;
}

std::vector<std::string> Inference::advice() {
  std::vector<std::string> all = advice_on(outline_.tables_in_order());
  if (!unread_columns_.empty())
    all.insert(all.begin(), formatted("These columns are left out as notes, since their header is "
                                      "empty or begins with #: {}.",
                                      some_of(unread_columns_)));
  return all;
}

}  // namespace rulepack::compiler::infer
