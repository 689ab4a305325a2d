#include "compiler/rewrite/proved_edit.h"

#include <map>

#include "compiler/bind/values.h"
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
  Trial(const SharedBaseline& baseline, std::span<const ModInput> mods)
      : source(mods.back().parts.sources.front()),
        stack(compile(baseline, mods, report)),
        index(index_in(stack, source.file->name())) {}

  // The rules are taken as merged, since what the game derives from a value is free to follow it.
  const Value& before() const { return stack.merged[index]; }
  const Value& after() const { return stack.merged[index + 1]; }

  Source source;
  Report report;
  Stack stack;
  std::size_t index;
};

// What each wanted path must hold afterwards. It is nothing for an invalid value.
using Expectations = std::map<Path, std::optional<Value>>;

std::string_view title_text(const Title& title, const PathStep& key) {
  if (key.key == directives::name.name) return title.name;
  if (key.key == directives::author.name) return title.author;
  return key.key == directives::description.name ? std::string_view(title.description) : "";
}

class Prover {
 public:
  Prover(const SharedBaseline& baseline, std::vector<ModInput> mods)
      : baseline_(baseline),
        mods_(std::move(mods)),
        original_(baseline, mods_),
        title_(title_type(baseline->game.title_limits)) {}

  std::string edit(std::span<const Assignment> given, InvalidValues invalid, Report& report) {
    std::vector<Assignment> assignments;
    for (const Assignment& each : given) {
      if (auto assignment = prepared(each, invalid, report))
        assignments.push_back(std::move(*assignment));
    }
    std::optional<Trial> trial;
    apply(original_, assignments, trial);
    // Removing its key does not reset a value that `all` or an alias also sets. The old value is
    // then written out.
    std::erase_if(assignments, [&](const Assignment& each) {
      return each.value || is_as_expected(*trial, each.path);
    });
    for (Assignment& each : assignments) each.value.emplace(to_mod_json(*expected_.at(each.path)));
    std::optional<Trial> second;
    if (!assignments.empty()) apply(*trial, assignments, second);
    prove(second ? *second : *trial, invalid);
    return std::string(mods_.back().parts.sources.front().file->text());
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
  std::optional<Assignment> prepared(Assignment assignment, InvalidValues invalid, Report& report) {
    const Path& path = assignment.path;
    const Position at = position_at(path);
    const Value& earlier = is_title(path) ? absent_value : value_at(original_.before(), path);
    std::optional<Value> expected =
        assignment.value ? (at.collection ? Value() : at.field->default_value) : earlier;
    if (assignment.value && !assignment.value->is_null()) {
      Report found;
      const auto source = read_yaml(std::make_shared<const SourceFile>(
                                        "", json_text(*assignment.value, false), false),
                                    found)
                              .value();
      std::deque<Trail> trails(1);
      for (const PathStep& step : path) trails.push_back(trails.back() / step.key);
      const Earlier before{original_.after(), original_.stack.removals, names_};
      const Setting setting{source.root, source.root};
      expected =
          bind_value({baseline_->game, arena_, found, 0, &before}, at, {&setting, 1}, trails.back())
              .by({});
      if (found.error_count() > 0 &&
          (invalid == InvalidValues::refuse || is_relative(*at.type, source.root))) {
        report.add(found.first_error());
        return std::nullopt;
      }
      if (found.error_count() > 0) expected.reset();
      if (expected && at.type->is_scalar()) assignment.value = to_json(*expected);
      if (expected && expected->is_empty_container() && !at.collection) expected = Value();
      if (expected && stated(*expected) == stated(earlier) && !is_title(path))
        assignment.value.reset();
    }
    expected_[path] = expected;
    return assignment;
  }

  void apply(const Trial& from, std::span<const Assignment> assignments,
             std::optional<Trial>& result) {
    Report report;
    auto source = read_source(from.source.file->name(),
                              rewritten(from.source, root_of(from.before()), assignments), report);
    if (!source || !source->is_complete() || source->root.syntax() != from.source.root.syntax())
      refuse("rulepack cannot edit the mod as it is laid out here");
    mods_.back().parts.sources.front() = std::move(*source);
    result.emplace(baseline_, mods_);
  }

  bool is_as_expected(const Trial& trial, const Path& path) const {
    const std::optional<Value>& expected = expected_.at(path);
    return !expected ||
           (is_title(path)
                ? title_text(trial.stack.mods[trial.index].title, path.front()) == expected->text()
                : stated(value_at(trial.after(), path)) == stated(*expected));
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

  // An error that the mod did not have is the best reason for a refusal, so those come first.
  void prove_no_new_errors(const Trial& trial, InvalidValues invalid) const {
    std::set<std::pair<std::string, Path>> known;
    for (Diagnostic& each : original_.report.sorted())
      known.emplace(std::move(each.code), std::move(each.steps));
    for (const Diagnostic& each : trial.report.sorted()) {
      if (each.severity != Severity::error || known.contains({each.code, each.steps})) continue;
      const auto wanted = expected_.lower_bound(each.steps);
      const bool blocks_edit = each.code == codes::repeated_key.name ||
                               (wanted != expected_.end() && is_within(wanted->first, each.steps) &&
                                !is_as_expected(trial, wanted->first));
      if (blocks_edit || invalid == InvalidValues::refuse)
        throw Failure(codes::cannot_edit, trial.source.file->name(), each.message);
    }
  }

  void prove(const Trial& trial, InvalidValues invalid) const {
    prove_no_new_errors(trial, invalid);
    for (const auto& [path, expected] : expected_) {
      if (!is_as_expected(trial, path))
        refuse(formatted("something else in the mod decides {}", to_text(path)));
    }
    for (const Change& change : diff(original_.after(), trial.after())) {
      const bool only_follows =
          slot_at(*baseline_->schema().root, change.path)->field->is_derived() ||
          stated(change.before) == stated(change.after);
      if (!is_wanted(change.path) && !only_follows)
        refuse(formatted("this would also change {}", to_text(change.path)));
    }
    for (const Field& field : title_->fields) {
      if (!expected_.contains({field.name}) &&
          title_text(trial.stack.mods[trial.index].title, field.name) !=
              title_text(original_.stack.mods[original_.index].title, field.name))
        refuse(formatted("this would also change the mod's {}", field.name));
    }
    if (const std::string_view comment = lost_comment(original_.source, trial.source);
        !comment.empty())
      refuse(formatted("this would lose the comment {}", in_quotes(comment)));
  }

  const SharedBaseline& baseline_;
  std::vector<ModInput> mods_;
  const Trial original_;
  const std::unique_ptr<const Type> title_;
  mutable Arena arena_;
  Names names_{original_.stack.lineage.renames};
  Expectations expected_;
};

}  // namespace

std::size_t index_in(const Stack& stack, std::string_view file) {
  const auto found = std::ranges::find_if(stack.mods, [&](const Mod& mod) {
    return !mod.files.empty() && mod.files.front()->name() == file;
  });
  return found == stack.mods.end() ? stack.mods.size() - 1
                                   : static_cast<std::size_t>(found - stack.mods.begin());
}

std::string proved_edit(const SharedBaseline& baseline, std::vector<ModInput> mods,
                        std::span<const Assignment> assignments, InvalidValues invalid,
                        Report& report) {
  const ModInput& mod = mods.at(mods.size() - 1);
  const Source* main = mod.parts.sources.empty() ? nullptr : &mod.parts.sources.front();
  if (mod.input.native_game || (main && main->sheet))
    throw Failure(codes::cannot_edit, mod.input.name, "only a mod in JSON or YAML can be edited");
  if (!main || !main->is_complete() ||
      (!main->root.is_object() && main->root.form() != Form::empty))
    throw Failure(codes::syntax, mod.input.name, "the mod's text cannot be read; mend that first");
  return Prover(baseline, std::move(mods)).edit(assignments, invalid, report);
}

}  // namespace rulepack::compiler
