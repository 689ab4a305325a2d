#include "compiler/editor/drafts.h"

#include "compiler/bind/scalars.h"
#include "compiler/editor/rewrite.h"
#include "compiler/editor/tables.h"
#include "compiler/syntax/reader.h"
#include "compiler/workspace/identify.h"
#include "compiler/workspace/prompt.h"

namespace rulepack::compiler {
namespace {

// Another mod may ask to come after the draft.
std::size_t index_of_draft(const Stack& stack, const std::string& file) {
  const auto found = std::ranges::find_if(stack.mods, [&](const Mod& mod) {
    return !mod.files.empty() && mod.files.front()->name() == file;
  });
  return found == stack.mods.end() ? stack.mods.size() - 1
                                   : static_cast<std::size_t>(found - stack.mods.begin());
}

// A relative value is worked out, since it may be the second in a row, and JSON may not have one.
std::optional<Json> typed_value(const Stack& stack, const Path& path, const Json& typed,
                                Report& report) {
  const Slot slot = slot_at(*stack.baseline->schema().root, path).value_or(Slot());
  if (!typed.is_string() || !slot.type || !slot.type->is_number())
    return std::optional<Json>(std::in_place, typed);
  const auto& text = typed.get_ref<const std::string&>();
  const Node node = Node(Form::plain, {}, text).in(Syntax::yaml);
  if (!is_relative(*slot.type, node)) {
    const Json number = Json::parse(text, nullptr, false);
    return std::optional<Json>(std::in_place, number.is_number() ? number : typed);
  }
  const Game& game = stack.baseline->game;
  const Value& table = value_at(stack.rules(), std::span(path).first(path.size() - 1));
  const Bounds bounds =
      table.kind() == Kind::table ? game.rules->bounds(*slot.field, table) : slot.field->bounds;
  Names names;
  const Earlier earlier{stack.rules(), stack.removals, names};
  std::deque<Trail> trails(1);
  for (const std::string& step : path) trails.push_back(trails.back() / step);
  const Value value = bind_scalar({game, report, 0, &earlier},
                                  {*slot.field, *slot.type, value_at(stack.rules(), path), bounds},
                                  node, trails.back());
  return value ? std::optional<Json>(std::in_place, to_json(value)) : std::nullopt;
}

std::string with_assignments(const std::string& file, std::string text, const Value& before,
                             std::span<const Assignment> assignments) {
  Report ignored;
  const auto source = read_source(file, std::move(text), ignored);
  if (!source) throw Failure(codes::syntax, file, "the mod's text cannot be read; mend that first");
  return rewritten(*source, before, assignments);
}

}  // namespace

Json open_json(Session& session, const Request& request, Report& report) {
  Input input = open_input(session.files(), request.inputs.at(0), Expect::anything);
  const InputKind kind = input.kind;
  if (kind == InputKind::pack || kind == InputKind::save || kind == InputKind::hash)
    return {{"kind", "rules"}};
  if (kind == InputKind::folder || kind == InputKind::archive)
    return {{"kind", kind == InputKind::folder || holds_mod(input) ? "parts" : "rules"}};
  Report of_text;
  const ModInput mod = open_mod(std::move(input), {}, of_text);
  if (mod.parts.sources.empty()) {
    if (kind == InputKind::link) report.absorb(std::move(of_text));
    return {{"kind", kind == InputKind::mod ? "text" : "unknown"}};
  }
  const Source& source = mod.parts.sources.front();
  if (source.sheet) return {{"kind", "parts"}};
  return {{"kind", "text"}, {"text", source.file->text()}};
}

Json tables_json(Session& session, const Request& request, Report& report) {
  Report found;
  const auto stack = session.workspace().draft(request, found);
  if (!stack) {
    report.absorb(std::move(found));
    return Json::object();
  }
  const Baseline& baseline = *stack->baseline;
  Json json = {{"game", baseline.schema().game},
               {"linkLimit", baseline.game.links ? baseline.game.links->limit() : 0},
               {"hasOwnFormat", baseline.game.format->writes_mods()},
               {"checksUniques", baseline.caveat().empty()}};
  append_member(json, "tables", tables_json(baseline, stack->rules()));
  return json;
}

Json review_json(Session& session, const Request& request, Report& report) {
  const auto stack = session.workspace().draft(request, report);
  Json json = {{"prompt", prompt_text(report.sorted(), stack ? stack->baseline.get() : nullptr)}};
  if (!stack) return json;
  const std::size_t draft = index_of_draft(*stack, request.inputs.back());
  const Value& before = stack->finished[draft];
  const Value& after = stack->finished[draft + 1];
  Comparison comparison{Match::exact, "", "", diff(before, after)};
  comparison.match = match_of(comparison.changes);
  comparison.rules = {before, after};
  const Title& title = stack->mods[draft].title;
  append_member(
      json, "title",
      {{"name", title.name}, {"author", title.author}, {"description", title.description}});
  append_member(json, "rows", changed_rows_json(*stack->baseline, before, after));
  append_member(json, "digest", digest_json(comparison));
  return json;
}

Json edit_json(Session& session, const Request& request, const Json& cells, Report& report) {
  const std::string& file = request.inputs.at(request.inputs.size() - 1);
  Report ignored;
  const auto stack = session.workspace().draft(request, ignored);
  if (!stack) throw Failure(codes::usage, "", "the game's rules cannot be read");
  const std::size_t draft = index_of_draft(*stack, file);
  const Value& before = stack->finished[draft];
  std::vector<Assignment> assignments;
  for (const Json& cell : cells) {
    Assignment assignment{cell.at("path"), std::nullopt};
    if (cell.contains("value")) {
      assignment.value = typed_value(*stack, assignment.path, cell["value"], report);
      if (!assignment.value) continue;
      if (*assignment.value == to_json(value_at(before, assignment.path))) assignment.value.reset();
    }
    assignments.push_back(std::move(assignment));
  }
  std::string text =
      with_assignments(file, session.files().read(file, limit_for(file)), before, assignments);

  // A key such as `all` may still reach a cell that was to return, which then has to be told so.
  std::erase_if(assignments, [](const Assignment& each) { return each.value.has_value(); });
  if (assignments.empty()) return {{"text", std::move(text)}};
  std::vector<ModInput> mods;
  for (const std::string& input : request.inputs) {
    mods.push_back(input == file
                       ? open_mod({InputKind::mod, file, text}, {}, ignored)
                       : open_mod(session.files(), input, {&stack->baseline->game}, ignored));
  }
  const Stack edited = compile(stack->baseline, mods, ignored);
  for (Assignment& each : assignments) {
    if (const Value& old = value_at(before, each.path);
        old && old != value_at(edited.finished[draft + 1], each.path))
      each.value.emplace(to_json(old));
  }
  return {{"text", with_assignments(file, std::move(text), before, assignments)}};
}

}  // namespace rulepack::compiler
