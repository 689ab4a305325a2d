#include "compiler/rewrite/proved_edit.h"

#include <map>

#include "compiler/base/trail_along.h"
#include "compiler/bind/values.h"
#include "compiler/export/mod.h"
#include "compiler/export/smallest_edits.h"
#include "compiler/language/documents.h"
#include "compiler/model/canonical.h"
#include "compiler/model/derived_parts.h"
#include "compiler/model/diff.h"
#include "compiler/syntax/layout.h"
#include "compiler/syntax/reader.h"

namespace rulepack::compiler {
namespace {

// The mods as they compile with one version of the text.
struct Trial {
  Trial(const SharedBaseline& baseline, std::span<const ModInput> mods, const ModInput& edited)
      : source(edited.parts.sources.front()),
        stack(compile(baseline, mods, report)),
        index(stack.index_of(edited.input.argument())) {}

  // The rules are taken as merged, since what the game derives from a value is free to follow it.
  const Value& before() const { return stack.mods[index].start_or(stack.merged[index]); }
  const Value& after() const { return stack.merged[index + 1]; }

  Source source;
  Report report;
  Stack stack;
  std::size_t index;
};

// What a wanted path must hold afterwards.
struct Expected {
  enum class Is { the_value, any_table, anything };

  Is is = Is::the_value;
  Value value = {};
};

std::string_view title_text(const Title& title, const PathStep& key) {
  if (key.key == directives::name.name) return title.name;
  if (key.key == directives::author.name) return title.author;
  return key.key == directives::description.name ? std::string_view(title.description) : "";
}

class Prover {
 public:
  Prover(const SharedBaseline& baseline, std::vector<ModInput> mods, std::size_t edited)
      : baseline_(baseline),
        mods_(std::move(mods)),
        edited_(mods_[edited]),
        original_(baseline, mods_, edited_),
        title_(title_type(baseline->game.title_limits)) {}

  std::string edit(std::span<const Assignment> given, Report& report) {
    std::vector<Assignment> assignments;
    for (const Assignment& each : given) {
      if (auto assignment = prepared(each, report)) assignments.push_back(std::move(*assignment));
    }
    std::optional<Trial> trial;
    apply(original_, assignments, trial);
    std::optional<Trial> second;
    if (const std::vector<Assignment> more = corrections(*trial); !more.empty())
      apply(*trial, more, second);
    prove(second ? *second : *trial);
    return std::string(edited_.parts.sources.front().file->text());
  }

 private:
  [[noreturn]] void refuse(const std::string& reason) const {
    throw Failure(codes::cannot_edit, original_.source.file->name(),
                  reason + "; make this change in the text");
  }

  Position root_of(const Value& rules) {
    Position root = root_of_mod(baseline_->game, rules, names_);
    root.scopes = scope::main_file;
    return root;
  }

  bool is_title(const Path& path) const {
    return path.size() == 1 && title_->field(path.front().key);
  }

  // It is a position in the finished rules, since a relative value starts from what the user sees.
  Position position_at(const Path& path) {
    Position at = root_of(original_.stack.finished[original_.index + 1]);
    if (is_title(path))
      return Position{at.game, at.names, title_.get()}.of_field(*title_->field(path.front().key));
    for (const PathStep& step : path) {
      const auto inside = step.index ? std::nullopt : at.of_step(step);
      if (!inside)
        throw Failure(codes::unknown_path, "",
                      formatted("{} is no field or entry that a mod can set", to_text(path)));
      at = *inside;
    }
    if (path.empty())
      throw Failure(codes::unknown_path, "", "an edit needs the path of a field or entry");
    return at;
  }

  // The binder says what the value means by itself, and the whole mod must then give the same.
  std::optional<Assignment> prepared(Assignment assignment, Report& report) {
    const Path& path = assignment.path;
    const Position at = position_at(path);
    const Value& earlier = is_title(path) ? absent_value : value_at(original_.before(), path);
    Expected expected{.value = earlier};
    if (!assignment.value) {
      // Inside an entry that the mod makes, a field goes back to its default or to its parent's
      // value.
      if (!earlier && !is_title(path) && !at.collection) expected.is = Expected::Is::anything;
    } else if (assignment.value->is_null()) {
      expected.value = at.collection ? Value() : at.field->default_value;
    } else if (at.type->kind == Kind::table && (!*at.old || at.type->is_union)) {
      expected.is = Expected::Is::any_table;  // A parent may give the new table more values.
    } else if (const auto value = value_of_yaml(json_text(*assignment.value, false),
                                                original_.stack, at, path, arena_, report)) {
      expected.value = value->is_empty_container() && !at.collection ? Value() : *value;
      if (at.type->is_scalar()) assignment.value = to_json(*value);
      if (at.type->kind == Kind::list) offer_finer_ways(assignment, earlier, *value);
    } else {
      return std::nullopt;
    }
    if (expected.is == Expected::Is::the_value && stated(expected.value) == stated(earlier) &&
        (!is_title(path) || !expected.value))
      assignment.value.reset();
    expected_[path] = expected;
    if (!assignment.value) resets_.push_back(path);
    return assignment;
  }

  // The binder drops a whole list for one faulty item, so the rules then have another list than the
  // text. A list that is made from the rules' one would overwrite what the user wrote.
  void protect_dropped_list(const Path& path) {
    const Value& list = value_at(original_.after(), path);
    const auto is_own = [&](const Value& value) {
      return value && value.origin() == static_cast<Origin>(original_.index);
    };
    if (is_own(list) || std::ranges::any_of(list.items(), is_own)) return;
    const std::vector<Diagnostic> all = original_.report.sorted();
    const auto error = std::ranges::find_if(all, [&](const Diagnostic& each) {
      return each.severity == Severity::error && is_within(each.steps, path);
    });
    const Assignment reset{path, std::nullopt};
    if (error != all.end() &&
        rewritten(original_.source, root_of(original_.before()), baseline_->rules, {&reset, 1}) !=
            original_.source.file->text())
      refuse(formatted("the list in the text has an error ({})", error->message));
  }

  void offer_finer_ways(Assignment& assignment, const Value& earlier, const Value& list) {
    protect_dropped_list(assignment.path);
    assignment.old_items = to_mod_json(value_at(original_.after(), assignment.path));
    const std::vector<Edit> edits = item_edits(assignment.path, earlier, list, arena_);
    if (!edits.empty() && !is_read_by_game(baseline_->game, original_.source.root.syntax()))
      assignment.operations = operations_json(edits, to_mod_json);
  }

  Assignment written_out(const Path& path, const Value& value) {
    const bool is_list = position_at(path).type->kind == Kind::list;
    return {path, !value && is_list ? Json::array() : to_mod_json(value)};
  }

  // Removing its key does not reset a value that `all` or an alias also sets, and a copy follows
  // its parent. In both cases the right value is written out.
  std::vector<Assignment> corrections(const Trial& trial) {
    std::vector<Assignment> more;
    for (const Path& path : resets_) {
      if (is_as_expected(trial, path)) continue;
      const Value& wanted = expected_.at(path).value;
      const Value& now = is_title(path) ? absent_value : value_at(trial.after(), path);
      if (!wanted || !now || !position_at(path).collection || wanted.kind() != Kind::table) {
        more.push_back(written_out(path, wanted));
        continue;
      }
      // A whole entry that is written out would undo the game's later changes to its other fields.
      for (const Change& change : stated_changes(original_.before(), trial.after())) {
        if (is_within(change.path, path)) more.push_back(written_out(change.path, change.before));
      }
    }
    for (const Change& change : side_effects(trial)) {
      if (position_at(change.path).collection) continue;  // A whole entry comes or goes.
      more.push_back(written_out(change.path, change.before));
    }
    return more;
  }

  void apply(const Trial& from, std::span<const Assignment> assignments,
             std::optional<Trial>& result) {
    Report report;
    auto source = read_source(
        from.source.file->name(),
        rewritten(from.source, root_of(from.before()), baseline_->rules, assignments), report);
    if (!source || !source->is_complete())
      refuse(formatted("the rest of the text depends on this part ({})",
                       report.first_error().message));
    if (source->root.syntax() != from.source.root.syntax())
      refuse("rulepack cannot edit the mod as it is laid out here");
    edited_.parts.sources.front() = std::move(*source);
    result.emplace(baseline_, mods_, edited_);
  }

  bool is_as_expected(const Trial& trial, const Path& path) const {
    const auto& [is, value] = expected_.at(path);
    if (is_title(path))
      return title_text(trial.stack.mods[trial.index].title, path.front()) == value.text();
    const Value& now = value_at(trial.after(), path);
    return is == Expected::Is::the_value ? stated(now) == stated(value)
                                         : is == Expected::Is::anything || now;
  }

  // A derived field is free to follow the values that it is derived from.
  Value stated(const Value& value) const { return without_derived_values(value, arena_); }

  // A change is wanted if it lies inside a wanted path, or adds or removes a table on the way to
  // one.
  bool is_wanted(Path changed) const {
    const auto next = expected_.lower_bound(changed);
    if (next != expected_.end() && is_within(next->first, changed)) return true;
    while (!changed.empty() && !expected_.contains(changed)) changed.pop_back();
    return !changed.empty();
  }

  // The mod's new entries are free to close up when one of them is taken out.
  std::vector<Change> stated_changes(const Value& before, const Value& after) const {
    std::vector<Change> changes = diff(before, after);
    std::erase_if(changes, [&](const Change& change) {
      return change.is_position ||
             slot_at(*baseline_->schema().root, change.path)->field->is_derived() ||
             stated(change.before) == stated(change.after);
    });
    return changes;
  }

  std::vector<Change> side_effects(const Trial& trial) const {
    std::vector<Change> changes = stated_changes(original_.after(), trial.after());
    std::erase_if(changes, [&](const Change& change) { return is_wanted(change.path); });
    return changes;
  }

  // An error that the mod did not have is the best reason for a refusal.
  void refuse_for_new_error(const Trial& trial, bool has_failed) const {
    std::set<std::pair<std::string, Path>> known;
    for (Diagnostic& each : original_.report.sorted())
      known.emplace(std::move(each.code), std::move(each.steps));
    for (const Diagnostic& each : trial.report.sorted()) {
      if (each.severity != Severity::error || known.contains({each.code, each.steps})) continue;
      const bool is_repeated = each.code == codes::repeated_key.name;
      if (is_repeated && each.location.file != trial.source.file->name())
        refuse(formatted("the mod sets {} in {}", each.path, file_name(each.location.file)));
      if (has_failed || is_repeated)
        throw Failure(codes::cannot_edit, trial.source.file->name(), each.message);
    }
  }

  // Why the trial is not what was wanted, or "".
  std::string flaw_in(const Trial& trial) const {
    for (const auto& [path, expected] : expected_) {
      if (!is_as_expected(trial, path))
        return formatted("something else in the mod decides {}", to_text(path));
    }
    if (const std::vector<Change> changes = side_effects(trial); !changes.empty())
      return formatted("this would also change {}", to_text(changes.front().path));
    for (const Field& field : title_->fields) {
      if (!expected_.contains({field.name}) &&
          title_text(trial.stack.mods[trial.index].title, field.name) !=
              title_text(original_.stack.mods[original_.index].title, field.name))
        return formatted("this would also change the mod's {}", field.name);
    }
    const std::string_view comment = lost_comment(original_.source, trial.source);
    return comment.empty() ? "" : formatted("this would lose the comment {}", in_quotes(comment));
  }

  void prove(const Trial& trial) const {
    const std::string flaw = flaw_in(trial);
    refuse_for_new_error(trial, !flaw.empty());
    if (!flaw.empty()) refuse(flaw);
  }

  const SharedBaseline& baseline_;
  std::vector<ModInput> mods_;
  ModInput& edited_;
  const Trial original_;
  const std::unique_ptr<const Type> title_;
  mutable Arena arena_;
  Names names_{original_.stack.lineage.renames};
  std::map<Path, Expected> expected_;
  std::vector<Path> resets_;
};

}  // namespace

std::optional<Value> value_of_yaml(const std::string& text, const Stack& stack, const Position& at,
                                   const Path& path, Arena& arena, Report& report) {
  Report found;
  const auto file = std::make_shared<const SourceFile>("", text, false);
  arena.retain(file);
  Value value;
  if (const auto source = read_yaml(file, found); source && source->is_complete()) {
    const TrailAlong along(path);
    const Earlier earlier{stack.merged.back(), stack.removals, *at.names};
    const Setting setting{source->root, source->root};
    value = bind_value({*at.game, arena, found, 0, &earlier}, at, {&setting, 1}, along.trail());
  }
  if (found.error_count() == 0) return value.by({});
  report.add(found.first_error());
  return std::nullopt;
}

std::string proved_edit(const SharedBaseline& baseline, std::vector<ModInput> mods,
                        std::size_t edited, std::span<const Assignment> assignments,
                        Report& report) {
  const ModInput& mod = mods.at(edited);
  const Source* main = mod.parts.sources.empty() ? nullptr : &mod.parts.sources.front();
  if (mod.input.native_game || (main && main->sheet))
    throw Failure(codes::cannot_edit, mod.input.name, "only a mod in JSON or YAML can be edited");
  if (!main || !main->is_complete() ||
      (!main->root.is_object() && main->root.form() != Form::empty))
    throw Failure(codes::syntax, mod.input.name, "the mod's text cannot be read; mend that first");
  return Prover(baseline, std::move(mods), edited).edit(assignments, report);
}

}  // namespace rulepack::compiler
