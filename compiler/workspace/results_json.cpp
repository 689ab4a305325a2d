#include "compiler/workspace/results_json.h"

#include "compiler/syntax/reader.h"

namespace rulepack::compiler {
namespace {

void add_title(Json& object, const Title& title) {
  append_member(object, "name", title.name);
  append_member(object, "author", title.author);
  append_member(object, "description", title.description);
  if (!title.id.empty()) append_member(object, "id", title.id);
  if (!title.version.empty()) append_member(object, "version", title.version);
}

Json titles_json(std::span<const Title> titles) {
  Json list = Json::array();
  for (const Title& title : titles) add_title(list.emplace_back(Json::object()), title);
  return list;
}

void add_items(Json& object, const ListChange& change) {
  for (const auto& [key, items] :
       {std::pair("added", &change.added), std::pair("removed", &change.removed)}) {
    Json& list = append_member(object, key, Json::array());
    for (const Value& item : *items) list.push_back(to_json(item));
  }
}

// For a Location or a TextEdit.
template <typename Range>
void add_range(Json& object, const Range& range) {
  const auto known = [](int number) { return number > 0 ? Json(number) : Json(); };
  append_member(object, "file", range.file.empty() ? Json() : Json(range.file));
  append_member(object, "line", known(range.line));
  append_member(object, "column", known(range.column));
  append_member(object, "endLine", known(range.end_line));
  append_member(object, "endColumn", known(range.end_column));
}

void add_inventory(Json& object, const Summary& summary) {
  if (!summary.inventory) return;
  Json& files = append_member(object, "files", Json::array());
  for (const Inventory::File& file : summary.inventory->files)
    files.push_back({{"path", file.path},
                     {"size", file.size},
                     {"mod", file.mod.empty() ? Json() : Json(file.mod)}});
  Json& languages = append_member(object, "languages", Json::array());
  for (const auto& [tag, translated, total] : summary.inventory->languages)
    languages.push_back({{"language", tag}, {"translated", translated}, {"total", total}});
}

}  // namespace

Json to_json(const Summary& summary) {
  Json json = {{"game", summary.stamp.game},
               {"ruleset", summary.stamp.ruleset.hex()},
               {"gameplay", summary.stamp.gameplay.hex()},
               {"baseline", summary.baseline ? Json(summary.baseline->hex()) : Json()},
               {"stamp", summary.stamp.text()}};
  if (summary.size) json["size"] = *summary.size;
  append_member(json, "mods", titles_json(summary.mods));
  const std::string& version = summary.lineage.game_version;
  append_member(json, "game_version", version.empty() ? Json() : Json(version));
  Json& renames = append_member(json, "renames", Json::array());
  for (const Rename& each : summary.lineage.renames.all())
    renames.push_back({{"collection", each.collection}, {"from", each.from}, {"to", each.to}});
  add_inventory(json, summary);
  if (!summary.caveat.empty()) json["caveat"] = summary.caveat;
  return json;
}

Json to_json(const Verified& verified) {
  return {{"file", verified.file}, {"ruleset", verified.ruleset.hex()}};
}

Json to_json(const Explanation& explanation) {
  Json history = Json::array();
  for (const Explanation::Step& step : explanation.history) {
    Json& row = history.emplace_back(
        Json{{"mod", step.mod ? Json(*step.mod) : Json()}, {"value", to_json(step.value)}});
    if (!step.items.added.empty() || !step.items.removed.empty()) add_items(row, step.items);
    if (!step.parent.empty()) append_member(row, "from", step.parent);
  }
  Json json = {{"path", explanation.path}, {"value", to_json(explanation.history.back().value)}};
  if (explanation.added_by) append_member(json, "addedBy", *explanation.added_by);
  append_member(json, "history", std::move(history));
  return json;
}

Json to_json(const Comparison& comparison) {
  Json json = {{"match", to_string(comparison.match)}};
  if (comparison.mods)
    json["mods"] = {{"before", titles_json(comparison.mods->first)},
                    {"after", titles_json(comparison.mods->second)}};
  Json& changes = append_member(json, "changes", Json::array());
  for (const Change& change : comparison.changes) {
    Json& row = changes.emplace_back(Json{{"path", to_text(change.path)}});
    if (!change.renamed_from.empty()) append_member(row, "renamed_from", change.renamed_from);
    if (change.before) append_member(row, "before", to_json(change.before));
    if (change.after) append_member(row, "after", to_json(change.after));
    if (is_of_list(change)) add_items(row, diff_items(change.before, change.after));
    append_member(row, "cosmetic", change.cosmetic);
  }
  Json& files = append_member(json, "files", Json::array());
  for (const auto& [path, change] : comparison.content.files)
    files.push_back({{"path", path}, {"change", change}});
  Json& languages = append_member(json, "languages", Json::array());
  for (const auto& [tag, change] : comparison.content.languages)
    languages.push_back({{"language", tag}, {"change", change}});
  return json;
}

Json to_json(const SaveGroups& saves) {
  Json json = Json::object();
  Json& rulesets = append_member(json, "rulesets", Json::array());
  for (const SaveGroups::Group& group : saves.rulesets) {
    rulesets.push_back({{"game", group.stamp.game},
                        {"ruleset", group.stamp.ruleset.hex()},
                        {"files", group.files},
                        {"mods", titles_json(group.mods)},
                        {"reproducible", group.is_reproducible},
                        {"match", group.match ? Json(to_string(*group.match)) : Json()}});
  }
  append_member(json, "unstamped", saves.unstamped);
  return json;
}

Json to_json(const std::vector<Verified>& packs) {
  Json json = {{"packs", Json::array()}};
  for (const Verified& pack : packs) json["packs"].push_back(to_json(pack));
  return json;
}

Json to_json(const NativeMod& mod) {
  return {{"files", mod.rules}};
}

Json to_json(const NewProject& project) {
  Summary summary = project.summary;
  summary.inventory.reset();  // Here `files` has the new files.
  Json json = to_json(summary);
  append_member(json, "files", project.files);
  Json& fields = append_member(json, "fields", Json::array());
  for (const auto& [name, holds] : project.fields)
    fields.push_back({{"name", name}, {"holds", holds}});
  append_member(json, "advice", project.advice);
  return json;
}

Json to_json(const ModList& list) {
  return {{"mod_list", list.text}};
}

Json to_json(const std::vector<ModFile>& files) {
  Json json = {{"files", Json::array()}};
  for (const ModFile& file : files)
    json["files"].push_back({{"path", file.path}, {"size", file.size}});
  return json;
}

Json to_json(const Fixes& fixes) {
  Json json = {{"files", Json::object()}, {"diff", fixes.diff}};
  for (const auto& [path, bytes] : fixes.files) append_member(json["files"], path, utf8_of(bytes));
  return json;
}

Json to_json(std::monostate /*nothing*/) {
  return Json::object();
}

Json to_json(const OperationResult& result) {
  return std::visit([](const auto& data) { return to_json(data); }, result.data);
}

Json to_json(const Batch& batch) {
  Json manifest = {{"game", batch.baseline->schema().game}};
  Json& packs = append_member(manifest, "packs", Json::array());

  for (const BatchPack& pack : batch.packs) {
    Json& row = packs.emplace_back(Json::object());
    append_member(row, "file", pack.file);
    append_member(row, "size", pack.size);
    add_title(row, pack.title);
    append_member(row, "ruleset", pack.ruleset.hex());
    append_member(row, "gameplay", pack.gameplay.hex());
    append_member(row, "baseline", pack.baseline.hex());
  }
  return manifest;
}

Json to_json(const Diagnostic& diagnostic) {
  Json json = {{"severity", diagnostic.severity == Severity::error ? "error" : "warning"},
               {"code", diagnostic.code},
               {"message", diagnostic.message},
               {"path", diagnostic.path}};
  add_range(json, diagnostic.location);
  for (const auto& [key, index] : diagnostic.steps)
    json["steps"].push_back(index ? Json(*index) : Json(key));
  if (!diagnostic.suggestion.empty()) json["suggestion"] = diagnostic.suggestion;
  for (const Location& other : diagnostic.related) {
    Json& note = json["related"].emplace_back(Json::object());
    add_range(note, other);
    append_member(note, "message", other.message);
  }
  for (const TextEdit& edit : diagnostic.fix) {
    Json& step = json["fix"].emplace_back(Json::object());
    add_range(step, edit);
    append_member(step, "text", edit.text);
  }
  if (diagnostic.safe) json["safe"] = true;
  return json;
}

// Each diagnostic is printed by itself, since one JSON tree of them all would take kilobytes
// apiece.
std::string with_diagnostics(Json result, std::span<const Diagnostic> diagnostics) {
  append_member(result, "diagnostics", Json::array());
  std::string text = json_text(result);
  if (diagnostics.empty()) return text;
  text.resize(text.rfind(']'));
  for (const Diagnostic& diagnostic : diagnostics)
    text.append("\n    ").append(json_text(to_json(diagnostic), false)).append(",");
  text.pop_back();
  text += "\n  ]\n}\n";
  return text;
}

}  // namespace rulepack::compiler
