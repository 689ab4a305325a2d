#include "compiler/workspace/convert.h"

#include "compiler/model/canonical.h"
#include "compiler/model/diff.h"
#include "compiler/write/mod.h"
#include "compiler/write/yaml.h"

namespace rulepack::compiler {
namespace {

std::string fitted(const std::string& text, std::size_t most) {
  return count_code_points(text) <= most
             ? text
             : std::string(trimmed(first_code_points(text, most - 1))) + "…";
}

Title joint_title(std::span<const Title> titles, const Hash& ruleset, TitleLimits limits) {
  if (titles.empty()) return {"Ruleset " + ruleset.hex().substr(0, 8), "", ""};
  std::string names;
  std::vector<std::string> authors;
  for (const Title& title : titles) {
    names += (names.empty() ? "" : " + ") + title.name;
    if (!title.author.empty() && std::ranges::find(authors, title.author) == authors.end())
      authors.push_back(title.author);
  }
  Title joint = titles.size() == 1 ? titles.front() : Title();
  joint.name = fitted(names, limits.name);
  joint.author = fitted(joined(authors), limits.name);
  return joint;
}

// A change inside an entry that mods replace whole is a change of that entry.
Path settable_path(const Type& root, Path path) {
  for (std::size_t length = 1; length < path.size(); ++length) {
    const auto slot = slot_at(root, std::span(path).first(length));
    if (slot && slot->type->kind == Kind::collection && slot->field->mods == ModPolicy::replace)
      path.resize(length + 1);
  }
  return path;
}

// Whether the two have the same values in the fields that a mod cannot set.
bool has_same_fixed(const Value& a, const Value& b) {
  return std::ranges::all_of(a.type().fields, [&](const Field& field) {
    return !field.fixed || a.fields()[field.index] == b.find(field.name);
  });
}

// It tries ways of writing the mod, the most natural first, until one reads back as the same rules.
class Converter {
 public:
  Converter(const SharedBaseline& baseline, const Value& target, ModForm form)
      : baseline_(baseline), target_(target), form_(form) {}

  // `mod` has the header, and the edits as its author wrote them if those are known.
  std::string convert(Mod mod, bool has_edits) {
    if (has_edits) {
      if (fits(mod, {.keeps_operations = true}) || fits(mod, {}) ||
          fits(mod, {.with_positions = true}))
        return result();
    }
    // A derived value, such as a blurb that follows its numbers, need not be written if it comes
    // out right by itself. So the first trial has none, and the next adds those that came out
    // wrong.
    mod.edits = smallest_edits();
    if (fits(mod, {})) return result();
    const std::size_t count = mod.edits.size();
    bool with_positions = false;
    for (const Change& miss : misses_) {
      if (is_derived(miss)) mod.edits.push_back({miss.path, miss.after});
      with_positions = with_positions || !is_derived(miss);
    }
    if (mod.edits.size() > count) std::ranges::stable_sort(mod.edits, {}, &Edit::path);
    if (fits(mod, {.with_positions = with_positions})) return result();
    throw Failure(codes::cannot_convert, "",
                  compose("no single mod can give these rules: {}", reason_));
  }

 private:
  bool is_derived(const Change& change) const {
    const auto slot = slot_at(*baseline_->schema().root, change.path);
    return slot && baseline_->game.rules->derives(*slot->field);
  }

  std::vector<Edit> smallest_edits() const {
    std::vector<Edit> edits;
    Path last;
    for (const Change& change : diff(baseline_->rules, target_)) {
      const Path path = settable_path(*baseline_->schema().root, change.path);
      if (is_derived(change) || std::exchange(last, path) == path) continue;
      const Value& value = value_at(target_, path);
      if (!add_as_copy(path, value, edits)) edits.push_back({path, value});
    }
    return edits;
  }

  // A new entry can have a fixed field only as a copy of one that has it.
  bool add_as_copy(const Path& path, const Value& entry, std::vector<Edit>& edits) const {
    if (entry.kind() != Kind::table || value_at(baseline_->rules, path) ||
        has_same_fixed(entry, entry.type().blank()))
      return false;
    const auto collection = std::span(path).first(path.size() - 1);
    for (const auto& [id, old] : value_at(baseline_->rules, collection).entries()) {
      const Value& edited = value_at(target_, collection).find(id);
      const Value& parent = edited ? edited : old;
      if (!has_same_fixed(entry, parent)) continue;
      edits.push_back({path, {}, Operation::copy, id});
      for (Change& change : diff(parent, entry, path))
        edits.push_back({std::move(change.path), change.after});
      return true;
    }
    return false;
  }

  bool fits(const Mod& mod, ModStyle style) {
    style.is_yaml = form_ == ModForm::yaml;
    const Json json = mod_json(baseline_->game, baseline_->schema(), baseline_->rules, mod, style);
    text_ = style.is_yaml ? yaml_text(json) : json_text(json, form_ == ModForm::json);
    Report report;
    const ModInput input =
        open_mod({InputKind::mod, style.is_yaml ? "mod.yaml" : "mod.json", text_}, {}, report);
    trial_ = compile(baseline_, {&input, 1}, report);
    misses_ = diff(trial_->rules(), target_);
    if (!misses_.empty()) reason_ = compose("it would lose {}", to_text(misses_.front().path));
    if (report.error_count() == 0) return misses_.empty();
    const std::vector<Diagnostic> found = report.sorted();
    reason_ = std::ranges::find(found, Severity::error, &Diagnostic::severity)->message;
    return false;
  }

  std::string result() const {
    if (form_ != ModForm::link) return text_;
    const std::string& game = baseline_->schema().game;
    if (!baseline_->game.links)
      throw Failure(codes::usage, "",
                    compose("the game {} has no links; convert to json or yaml", game));
    return baseline_->game.links->link_to(text_, ruleset_hash(game, target_)) + '\n';
  }

  const SharedBaseline& baseline_;
  const Value& target_;
  ModForm form_;
  // Of the last trial.
  std::string text_;
  std::optional<Stack> trial_;
  std::vector<Change> misses_;
  std::string reason_;
};

}  // namespace

std::optional<ModForm> mod_form_named(std::string_view name) {
  if (name == "json") return ModForm::json;
  if (name == "yaml" || name == "yml") return ModForm::yaml;
  return name == "link" ? std::optional(ModForm::link) : std::nullopt;
}

std::string convert_stack(const Stack& stack, ModForm form) {
  const Baseline& baseline = *stack.baseline;
  // The edits of a native mod need not be ones that rulepack's format can spell.
  const bool has_edits = stack.mods.size() == 1 && !stack.mods.front().is_native;
  Mod mod =
      has_edits
          ? stack.mods.front()
          : Mod{joint_title(stack.titles(), baseline.hashes.ruleset, baseline.game.title_limits)};
  return Converter(stack.baseline, stack.rules(), form).convert(std::move(mod), has_edits);
}

std::string convert_pack(const Unpacked& pack, const SharedBaseline& baseline, ModForm form) {
  Mod mod{
      joint_title(titles_of(pack.pack()), pack.pack().ruleset_hash(), baseline->game.title_limits)};
  return Converter(baseline, pack.rules(), form).convert(std::move(mod), false);
}

}  // namespace rulepack::compiler
