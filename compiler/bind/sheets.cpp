#include "compiler/bind/sheets.h"

#include "compiler/bind/former_names.h"
#include "compiler/bind/key_errors.h"
#include "compiler/bind/made_ids.h"
#include "compiler/bind/sheet_reader.h"
#include "compiler/language/documents.h"
#include "compiler/language/part_names.h"
#include "compiler/syntax/sheets.h"

namespace rulepack::compiler {
namespace {

// The field that a dump would give a sheet of that name, or null.
const Field* field_dumped_as(std::string_view name, std::span<const NamedSheet> sheets) {
  const Field* loose = nullptr;
  for (const NamedSheet& each : sheets) {
    if (name == each.name || name == each.field->name) return each.field;
    if (!loose && is_one_of(folded(name), {folded(each.name), folded(each.field->name)}))
      loose = each.field;
  }
  return loose;
}

// Null unless the game has just one collection. Then a sheet of any name may fill that collection.
const Field* only_collection(std::span<const NamedSheet> sheets) {
  const auto is_collection = [](const NamedSheet& each) {
    return each.field->type->kind == Kind::collection;
  };
  return std::ranges::count_if(sheets, is_collection) == 1
             ? std::ranges::find_if(sheets, is_collection)->field
             : nullptr;
}

bool has_row(const Source& source, const std::function<bool(const Row&)>& test) {
  if (!source.sheet->is_csv) return std::ranges::any_of(source.sheet->rows, test);
  return std::ranges::any_of(split_csv(*source.file, test).rows, test);
}

// Whether the sheet seems to be a list of the root's other fields.
bool names_other_fields(const Source& source, const Position& root) {
  return has_row(source, [&](const Row& row) {
    const Field* field = row.cells.empty() ? nullptr : field_named_by(row.cells.front(), root);
    return field && !has_rows(*field->type);
  });
}

bool has_header_of(const Source& source, const Field& key) {
  return has_row(source, [name = folded(key.name)](const Row& row) {
    return std::ranges::any_of(
        row.cells, [&](const Cell& cell) { return folded(trimmed(cell.text)) == name; });
  });
}

// The reason that a sheet cannot be read. `field` is the one that it was taken to fill, or null.
std::string why_unread(const Source& source, const Field* field, const Position& root,
                       std::span<const NamedSheet> sheets, Report& report) {
  if (source.sheet->holds_other_fields() || names_other_fields(source, root)) {
    return formatted("a sheet of single values must be named {}, and have the headers {} and {}",
                     other_fields_sheet, field_header, value_header);
  }
  if (field && field->type->kind == Kind::list)
    return formatted("it needs a header row with the fields of {}", field->name);
  if (field)
    return formatted("it needs a header row with the cell {}{}", field->type->key.name,
                     or_its_parts(*field->type));
  std::vector<std::string> names;
  for (const NamedSheet& each : sheets) names.push_back(each.field->name);
  const std::string nearest = did_you_mean(report.speller().nearest(source.sheet->name, names));
  const bool lists_names = nearest.empty() && !names.empty() && names.size() <= 16;
  return "it must be named after a collection" +
         (lists_names ? ": " + joined(names, " or ") : nearest) +
         (nearest.empty() && source.sheet->is_alone ? other_game_advice(*root.game) : "");
}

// Gives nothing after reporting that the sheet holds none of the game's rules.
std::optional<Source> read_sheet(const Source& source, const Field* field, const Position& root,
                                 const Value& baseline, std::span<const NamedSheet> sheets,
                                 Report& report) {
  const Sheet& sheet = *source.sheet;
  const auto reader = [&] { return SheetReader(source, root, baseline, report); };
  std::optional<Source> rows;
  if (sheet.holds_other_fields()) {
    rows = reader().read_other_fields();
  } else if (field && field->type->kind == Kind::collection) {
    rows = reader().read_collection(*field);
  } else if (field) {
    rows = reader().read_list(*field);
  }
  if (!rows) {
    // A workbook may well have a sheet of working notes among its rules.
    report.add(sheet.is_alone ? codes::bad_sheet : codes::unread_file, source.file->name(),
               formatted("the sheet {} is not read: {}{}", in_quotes(sheet.name),
                         why_unread(source, field, root, sheets, report),
                         sheet.is_alone ? "" : "; if it holds notes, begin its name with #"));
  } else if (sheet.is_hidden) {
    report.add(codes::doubtful_input, source.file->name(),
               formatted("the sheet {} is hidden, but its rows apply; show it, or to leave it out, "
                         "begin its name with #",
                         in_quotes(sheet.name)));
  }
  return rows;
}

}  // namespace

const Field* field_of_sheet(const Parts& parts, const Source& source, const Type& root,
                            std::span<const NamedSheet> sheets) {
  const std::string_view name = trimmed(source.sheet->name);
  const NamedFields named = fields_named_by(root, parts.path_of(source), name);
  const auto first_with_rows = [](std::initializer_list<const Field*> fields) {
    const auto* found = std::ranges::find_if(
        fields, [](const Field* each) { return each && has_rows(*each->type); });
    return found == fields.end() ? nullptr : *found;
  };
  if (const Field* field = first_with_rows({named.by_path, named.by_folder_path})) return field;
  const Field* by_own_name = field_dumped_as(name, sheets);
  const Field* field =
      first_with_rows({by_own_name, named.by_sheet, named.by_file, named.by_folder});
  const Field* only = only_collection(sheets);
  if (!field || !only || field == only) return field ? field : only;
  // A header with the key of the game's only collection says more than the name of a list, unless
  // the sheet has just that list's name and the items have such a field too.
  const Field& key = only->type->key;
  const bool may_be_items =
      (field == by_own_name || field == named.by_sheet) && field->type->element->field(key.name);
  return !may_be_items && has_header_of(source, key) ? only : field;
}

void warn_of_other_baseline(const Parts& parts, const Hash& baseline, Report& report) {
  for (const Source& source : parts.sources) {
    if (!source.sheet || source.sheet->name != record_sheet) continue;
    std::vector<Hash> recorded;
    for (const Row& row : source.sheet->rows) {
      if (const auto hash = row.at(1) ? Hash::parse(row.at(1)->text) : std::nullopt)
        recorded.push_back(*hash);
    }
    if (recorded.empty() || std::ranges::count(recorded, baseline) > 0) continue;
    report.add(
        codes::baseline_moved, source.file->name(),
        formatted("this workbook was dumped from the baseline {}, not {}, so its untouched cells "
                  "undo whatever differs between the two; convert it to YAML on its own "
                  "baseline to keep just your changes",
                  recorded.front().hex().substr(0, 8), baseline.hex().substr(0, 8)));
  }
}

Parts with_sheets_as_rows(Parts parts, const Position& root, const Value& baseline,
                          Report& report) {
  Position top = root;
  if (!parts.sources.empty() && root.is_in_mod())
    top.default_mode = default_mode_of(parts.sources.front().root);
  std::vector<NamedSheet> sheets;
  std::map<std::string, bool> is_read;  // For each workbook of several sheets.
  for (Source& source : parts.sources) {
    if (!source.sheet) continue;
    if (sheets.empty()) sheets = sheet_names(*root.type);
    const std::size_t errors = report.error_count();
    std::optional<Source> rows;
    if (!source.sheet->is_notes())
      report.attempt([&] {
        const Field* field = field_of_sheet(parts, source, *root.type, sheets);
        rows = read_sheet(source, field, top, baseline, sheets, report);
        if (rows && field) warn_of_former_file_name(report, source, parts.path_of(source), *field);
      });
    if (!source.sheet->is_alone) is_read[source.file->name()] |= rows.has_value();
    parts.is_complete = parts.is_complete && report.error_count() == errors;
    source.root = Node(place_in(*source.file, 0, 0), std::span<const Member>()).in(Syntax::sheet);
    if (rows) source = std::move(*rows);
  }
  for (const auto& [workbook, any] : is_read) {
    if (!any) report.add(codes::bad_sheet, workbook, "none of this workbook's sheets holds rules");
  }
  return parts;
}

}  // namespace rulepack::compiler
