#include "compiler/workbench/tables.h"

#include "compiler/base/trail_along.h"
#include "compiler/export/starter.h"
#include "compiler/language/permissions.h"
#include "compiler/workbench/form.h"

namespace rulepack::compiler {
namespace {

struct Column {
  Path path;  // From the row. It is empty where an entry is a bare value.
  const Field* field;
  bool is_cosmetic;
};

// Sub-tables are spread out, one level deep in an entry, since a schema may nest without end.
void add_columns(const Type& table, const Column& outer, int levels, std::vector<Column>& columns) {
  for (const Field& field : table.fields) {
    Column column{outer.path, &field, outer.is_cosmetic || field.cosmetic};
    column.path.emplace_back(field.name);
    if (field.type->kind == Kind::table && !field.type->is_union && levels > 0) {
      add_columns(*field.type, column, levels - 1, columns);
    } else if (!field.position) {
      columns.push_back(std::move(column));
    }
  }
}

class Table {
 public:
  Table(const Draft& draft, const Field& collection)
      : draft_(draft),
        collection_(collection),
        position_(draft.position_at(Path{collection.name})) {
    if (const Field* bare = collection.type->bare) {
      columns_.push_back({{}, bare, collection.cosmetic || bare->cosmetic});
    } else {
      add_columns(*collection.type->element, {{}, nullptr, collection.cosmetic}, 1, columns_);
    }
  }

  Json heading() const {
    Json columns = Json::array();
    for (const Column& column : columns_) columns.push_back(column_json(column));
    return {{"key", collection_.name},
            {"label", label_for(collection_.name)},
            {"help", collection_.help},
            {"canAdd", may_add(position_)},
            {"columns", std::move(columns)}};
  }

  Json row(std::string_view id, const Value& entry) const {
    Json row = {{"id", id}, {"name", name_or_id(id, entry)}};
    Json cells = Json::array();
    for (const Column& column : columns_) {
      const Field& field = *column.field;
      const std::string index = std::to_string(cells.size());
      const Value& value = value_at(entry, column.path);
      cells.push_back(to_mod_json(value));
      if (const std::string_view translation = translation_of(id, column, value);
          !translation.empty()) {
        row["translations"][index] = translation;
        if (value.text() == name_or_id(id, entry)) row["name"] = translation;
      }
      if (column.path.empty()) continue;
      Position table = position_.of_entry(entry);
      for (const PathStep& step : parent_of(column.path)) table = table.of_step(step).value();
      if (!is_available(table, field) || is_part_of_id(table, field))
        row["locked"].push_back(cells.size() - 1);
      if (const Bounds own = table.of_field(field).bounds;
          own.min != field.bounds.min || own.max != field.bounds.max)
        row["expects"][index] = describe_field(field, *field.type, own);
    }
    append_member(row, "cells", std::move(cells));
    return row;
  }

 private:
  std::string_view translation_of(std::string_view id, const Column& column,
                                  const Value& value) const {
    if (column.field->mark != Mark::translate) return "";
    Path path{collection_.name, id};
    path.insert(path.end(), column.path.begin(), column.path.end());
    return draft_.translation_of(*column.field, value, TrailAlong(path).trail());
  }

  static Json column_json(const Column& column) {
    const Field& field = *column.field;
    return {
        {"path", json_of_path(column.path)},
        {"label", label_for(field.name)},
        {"group", column.path.size() > 1 ? label_for(column.path[column.path.size() - 2].key) : ""},
        {"control", control_for(field, *field.type)},
        {"choices", choices_of(*field.type)},
        {"help", field.help},
        {"expects", describe_field(field, *field.type, field.bounds)},
        {"isCosmetic", column.is_cosmetic},
        {"isFixed", !is_for_mods(field)}};
  }

  const Draft& draft_;
  const Field& collection_;
  Position position_;
  std::vector<Column> columns_;
};

}  // namespace

Json tables_json(const Draft& draft) {
  Json tables = Json::array();
  for (const Field& field : draft.before().type().fields) {
    if (field.type->kind != Kind::collection) continue;
    const Table table(draft, field);
    Json& rows = append_member(tables.emplace_back(table.heading()), "rows", Json::array());
    for (const auto& [id, entry] : draft.before().fields()[field.index].entries())
      rows.push_back(table.row(id, entry));
  }
  return tables;
}

Json changed_rows_json(const Draft& draft) {
  Json changed = Json::object();
  for (const Field& field : draft.after().type().fields) {
    if (field.type->kind != Kind::collection) continue;
    const Table table(draft, field);
    Json& rows = append_member(changed, field.name, Json::array());
    for_each_unshared(
        draft.before().fields()[field.index].entries(),
        draft.after().fields()[field.index].entries(),
        [&](std::string_view id, const Value& old, const Value& now) {
          if (old != now)
            rows.push_back(now ? table.row(id, now) : Json{{"id", id}, {"isRemoved", true}});
        });
  }
  return changed;
}

Json digest_json(const Comparison& comparison) {
  const Digest digest = digest_of(comparison);
  const Verdict verdict = verdict_of(comparison.match);
  Json groups = Json::array();
  for (const Digest::Group& group : digest.groups) {
    Json items = Json::array();
    for (const Digest::Item& item : group.items) {
      Json lines = Json::array();
      for (const Digest::Line& line : item.lines) {
        lines.push_back({{"label", line.label},
                         {"before", line.before},
                         {"after", line.after},
                         {"isChange", line.change != nullptr},
                         {"trend", line.change ? trend_of(*line.change) : ""}});
      }
      items.push_back({{"section", item.section},
                       {"name", item.name},
                       {"status", item.status},
                       {"path", json_of_path(item.path)},
                       {"lines", std::move(lines)}});
    }
    groups.push_back({{"title", group.title}, {"notes", group.notes}, {"items", std::move(items)}});
  }
  return {{"verdict", formatted("{}: {}.", verdict.title, verdict.meaning)},
          {"summary", digest.summary},
          {"groups", std::move(groups)}};
}

}  // namespace rulepack::compiler
