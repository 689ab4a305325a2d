#include "compiler/workbench/tables.h"

#include "compiler/export/starter.h"
#include "compiler/language/permissions.h"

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
  // With no collection, it is the table of all that is in none.
  Table(const Baseline& baseline, const Field* collection)
      : root_(root_of_mod(baseline.game, baseline.rules, names_)), collection_(collection) {
    if (!collection) {
      add_columns(*baseline.schema().root, {}, 3, columns_);
      std::erase_if(columns_, [](const Column& column) {
        return column.path.size() == 1 && column.field->type->kind == Kind::collection;
      });
    } else if (const Field* bare = collection->type->bare) {
      columns_.push_back({{}, bare, collection->cosmetic || bare->cosmetic});
    } else {
      add_columns(*collection->type->element, {{}, nullptr, collection->cosmetic}, 1, columns_);
    }
  }

  bool is_empty() const { return columns_.empty(); }

  Json heading() const {
    Json columns = Json::array();
    for (const Column& column : columns_) columns.push_back(column_json(column));
    return {{"key", collection_ ? collection_->name : ""},
            {"label", collection_ ? label_for(collection_->name) : "General"},
            {"columns", std::move(columns)}};
  }

  Json row(std::string_view id, const Value& entry) const {
    Json row = {{"id", id}, {"name", name_or_id(id, entry)}};
    Json cells = Json::array();
    for (const Column& column : columns_) {
      const Field& field = *column.field;
      const std::string index = std::to_string(cells.size());
      cells.push_back(to_mod_json(value_at(entry, column.path)));
      if (column.path.empty()) continue;
      Position table = root_;
      if (collection_) table = root_.of_field(*collection_).of_entry(entry);
      table.old = &entry;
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
  static std::string_view editor_for(const Type& type) {
    if (type.is_json || (type.element && type.element->is_json)) return "json";
    if (type.is_number()) return "number";
    if (type.kind == Kind::boolean || type.kind == Kind::enumeration) return "choice";
    if (type.kind == Kind::text) return "text";
    return type.kind == Kind::list && !type.element->is_struct &&
                   (type.element->kind == Kind::text || type.element->kind == Kind::enumeration)
               ? "lines"
               : "json";
  }

  static Json column_json(const Column& column) {
    const Field& field = *column.field;
    Json choices = field.type->kind == Kind::boolean ? Json::array({true, false}) : Json::array();
    for (const Enumerator& each : field.type->enumerators) choices.push_back(each.name);
    Json path = Json::array();
    for (const PathStep& step : column.path) path.push_back(step.key);
    return {
        {"path", std::move(path)},
        {"label", label_for(field.name)},
        {"group", column.path.size() > 1 ? label_for(column.path[column.path.size() - 2].key) : ""},
        {"editor", editor_for(*field.type)},
        {"choices", std::move(choices)},
        {"help", field.help},
        {"expects", describe_field(field, *field.type, field.bounds)},
        {"isCosmetic", column.is_cosmetic},
        {"isFixed", !is_for_mods(field)}};
  }

  Names names_;
  Position root_;
  const Field* collection_;
  std::vector<Column> columns_;
};

}  // namespace

Json tables_json(const Baseline& baseline, const Value& rules) {
  Json tables = Json::array();
  for (const Field& field : rules.type().fields) {
    if (field.type->kind != Kind::collection) continue;
    const Table table(baseline, &field);
    Json& rows = append_member(tables.emplace_back(table.heading()), "rows", Json::array());
    for (const auto& [id, entry] : rules.fields()[field.index].entries())
      rows.push_back(table.row(id, entry));
  }
  if (const Table general(baseline, nullptr); !general.is_empty())
    tables.emplace_back(general.heading())["rows"].push_back(general.row("", rules));
  return tables;
}

Json changed_rows_json(const Baseline& baseline, const Value& before, const Value& after) {
  Json changed = Json::object();
  for (const Field& field : after.type().fields) {
    if (field.type->kind != Kind::collection) continue;
    const Table table(baseline, &field);
    Json& rows = append_member(changed, field.name, Json::array());
    for_each_unshared(
        before.fields()[field.index].entries(), after.fields()[field.index].entries(),
        [&](std::string_view id, const Value& old, const Value& now) {
          if (old != now)
            rows.push_back(now ? table.row(id, now) : Json{{"id", id}, {"isRemoved", true}});
        });
  }
  changed[""].push_back(Table(baseline, nullptr).row("", after));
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
                       {"lines", std::move(lines)}});
    }
    groups.push_back({{"title", group.title}, {"notes", group.notes}, {"items", std::move(items)}});
  }
  return {{"verdict", formatted("{}: {}.", verdict.title, verdict.meaning)},
          {"summary", digest.summary},
          {"groups", std::move(groups)}};
}

}  // namespace rulepack::compiler
