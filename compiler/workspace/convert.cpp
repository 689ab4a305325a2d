#include "compiler/workspace/convert.h"

#include "compiler/model/canonical.h"
#include "compiler/model/diff.h"
#include "compiler/syntax/reader.h"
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
  return {fitted(names, limits.name), fitted(joined(authors), limits.name),
          titles.size() == 1 ? titles.front().description : ""};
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

class Converter {
 public:
  Converter(const SharedBaseline& baseline, const Value& target, Title title)
      : baseline_(baseline),
        target_(target),
        title_(std::move(title)),
        hash_(ruleset_hash(baseline->schema().game, target)) {}

  // A derived value, such as a blurb that follows its numbers, need not be written if it comes out
  // right by itself. So this builds a trial mod without any, and adds those that came out wrong.
  Json smallest() const {
    std::vector<Edit> edits;
    for (const Change& change : diff(baseline_->rules, target_)) {
      const Path path = settable_path(*baseline_->schema().root, change.path);
      if (!is_derived(change) && (edits.empty() || edits.back().path != path))
        edits.push_back({path, value_at(target_, path)});
    }
    const std::size_t plain = edits.size();
    bool with_positions = false;
    const Stack trial = rebuilt("mod.json", json_text(mod_of(edits), false));
    for (const Change& miss : diff(trial.rules(), target_)) {
      if (is_derived(miss)) edits.push_back({miss.path, miss.after});
      with_positions = with_positions || !is_derived(miss);
    }
    if (edits.size() > plain) std::ranges::stable_sort(edits, {}, &Edit::path);
    return mod_of(edits, with_positions);
  }

  Json mod_of(std::span<const Edit> edits, bool with_positions = false) const {
    return mod_json(baseline_->schema(), title_, edits, with_positions);
  }

  std::string written(const Json& mod, ModForm form) const {
    std::string text =
        form == ModForm::yaml ? yaml_text(mod) : json_text(mod, form == ModForm::json);
    const Stack stack = rebuilt(form == ModForm::yaml ? "mod.yaml" : "mod.json", text);
    if (const auto misses = diff(stack.rules(), target_); !misses.empty())
      throw refusal(compose("it would lose {}", to_text(misses.front().path)));
    if (form != ModForm::link) return text;
    if (!baseline_->game.links)
      throw Failure(
          codes::usage, "",
          compose("the game {} has no links; convert to json or yaml", baseline_->schema().game));
    return baseline_->game.links->link_to(text, hash_) + '\n';
  }

 private:
  static Failure refusal(std::string_view reason) {
    return {codes::cannot_convert, "", compose("no single mod can give these rules: {}", reason)};
  }

  bool is_derived(const Change& change) const {
    const auto slot = slot_at(*baseline_->schema().root, change.path);
    return slot && baseline_->game.rules->derives(*slot->field);
  }

  Stack rebuilt(const std::string& name, std::string text) const {
    Report report;
    const ModInput input{{InputKind::mod, name}, read_source(name, std::move(text), report)};
    Stack stack = compile(baseline_, {&input, 1}, report);
    for (const Diagnostic& diagnostic : report.sorted()) {
      if (diagnostic.severity == Severity::error) throw refusal(diagnostic.message);
    }
    return stack;
  }

  const SharedBaseline& baseline_;
  const Value& target_;
  Title title_;
  Hash hash_;
};

}  // namespace

std::string convert_stack(const Stack& stack, ModForm form) {
  const Converter converter(
      stack.baseline, stack.rules(),
      joint_title(stack.titles(), stack.baseline->hash, stack.baseline->game.title_limits));
  // The edits of a game's own form need not be ones that a mod can spell.
  const bool keeps_edits = stack.mods.size() == 1 && !stack.mods.front().is_native;
  return converter.written(
      keeps_edits ? converter.mod_of(stack.mods.front().edits) : converter.smallest(), form);
}

std::string convert_pack(const Unpacked& pack, const SharedBaseline& baseline, ModForm form) {
  const Converter converter(
      baseline, pack.rules(),
      joint_title(titles_of(pack.pack()), pack.pack().ruleset_hash(), baseline->game.title_limits));
  return converter.written(converter.smallest(), form);
}

}  // namespace rulepack::compiler
