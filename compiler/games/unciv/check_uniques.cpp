// Checks each unique against the game's list, in the same order as the game's own checker. That
// checker also flags each unknown unique with no parameters. Most are flavour text or tags, so they
// are reported here only if they look like typos.
#include "compiler/games/unciv/checks.h"
#include "compiler/games/unciv/countables.h"
#include "compiler/games/unciv/filters.h"
#include "compiler/games/unciv/holders.h"
#include "compiler/games/unciv/unique_list.h"
#include "compiler/syntax/fixes.h"

namespace rulepack::compiler::unciv {
namespace {

// One occurrence of a unique in the ruleset.
struct Use {
  const Holder& holder;
  const Value& value;
  Unique unique;
  const UniqueType* type;
  std::vector<Unique> modifiers = {};
  bool is_switched_off = false;  // It applies only with other mods, and may use their names.

  bool has_modifier(std::string_view form) const {
    return std::ranges::count(modifiers, form, &Unique::form) > 0;
  }
};

bool is_balanced(std::string_view text) {
  int squares = 0;
  int angles = 0;
  for (const char c : text) {
    if (c < '<' || c > ']') continue;
    squares += c == '[' ? 1 : c == ']' ? -1 : 0;
    angles += c == '<' ? 1 : c == '>' ? -1 : 0;
    if (squares < 0) return false;
  }
  return squares == 0 && angles == 0;
}

void report_unbalanced(const Holder& holder, const Value& unique, Report& report) {
  const Path path = holder.path_of(unique);
  report.add(
      bad_brackets, unique.place(), path,
      to_text(path) + " has a bracket without its partner, so the game will not recognise it");
}

std::string single_spaced(std::string_view text) {
  std::string spaced(trimmed(text));
  const auto repeats = [](char a, char b) { return a == ' ' && b == ' '; };
  spaced.erase(std::unique(spaced.begin(), spaced.end(), repeats), spaced.end());
  return spaced;
}

std::string without_spaces(std::string_view text) {
  std::string letters = folded(text);
  std::erase(letters, ' ');
  return letters;
}

bool modifier_suits(const UniqueType& modifier, const Use& use) {
  static const Targets triggerable = descendants_of("Triggerable");
  static const Targets of_units = descendants_of("Unit");
  static const Targets unit_effects = lineage_of("UnitTriggerable");
  static const Targets unit_actions = lineage_of("UnitAction");
  const Targets own = use.type->targets;
  const bool can_trigger = (own & triggerable) != 0 || use.has_modifier("for [] turns");
  Targets suited = modifier.targets;
  if (!can_trigger) suited &= ~target("TriggerCondition");
  if ((own & unit_actions) == 0) suited &= ~target("UnitActionModifier");
  if ((own & unit_effects) == 0 && !(can_trigger && (target(use.holder.target) & of_units) != 0))
    suited &= ~target("UnitTriggerCondition");
  return suited != 0;
}

class UniqueChecker {
 public:
  UniqueChecker(const Checker& checker, const UniqueList& list)
      : checker_(checker), list_(list), vocabulary_(checker.rules()) {}

  void check(std::span<const Holder> holders) {
    std::vector<Use> uses;
    for (const Holder& holder : holders) {
      for (const Value& value : holder.list->items())
        uses.push_back(use_of(holder, value, value.text()));
    }
    for (const Use& use : uses) note_tags(use);
    for (const Use& use : uses) {
      if (is_exempt(use)) continue;
      const RetiredUniques& retired = list_.retired();
      if (!use.type && !retired.find(use.unique.form)) {
        check_unknown(use);
        continue;
      }
      if (const auto clause = retired.clause_in(use.unique)) report_retired(use, *clause);
      if (use.type) check_known(use);
    }
  }

 private:
  Use use_of(const Holder& holder, const Value& value, std::string_view whole) const {
    Use use{holder, value, Unique(whole), nullptr};
    use.type = list_.find(use.unique.form);
    for (const std::string_view text : use.unique.modifiers) {
      const Unique& modifier = use.modifiers.emplace_back(text);
      const bool needs_mod = modifier.form == "if [] is enabled";
      if ((needs_mod || modifier.form == "if [] is not enabled") &&
          needs_mod != checker_.mod_matching(modifier.parameters.front()).has_value())
        use.is_switched_off = true;
    }
    return use;
  }

  // An unknown unique is a tag if another unique names it in a parameter. This collects both kinds.
  void note_tags(const Use& use) {
    if (!use.type) {
      vocabulary_.add_tag(use.unique.form);
      return;
    }
    const auto note = [&](const Unique& unique) {
      unsplit_parameters_.insert(unsplit_parameters_.end(), unique.parameters.begin(),
                                 unique.parameters.end());
    };
    note(use.unique);
    std::ranges::for_each(use.modifiers, note);
  }

  bool is_asked_for(std::string_view tag) {
    for (const std::string_view parameter : std::exchange(unsplit_parameters_, {})) {
      for (const std::string_view leaf : leaves_of(parameter)) asked_for_.insert(leaf);
    }
    return asked_for_.contains(tag);
  }

  // A base ruleset may inherit Vanilla's city-state bonuses. The game drops the invalid ones.
  bool is_exempt(const Use& use) const {
    return use.holder.section == "tutorials" || checker_.has_refused(use.value) ||
           (use.holder.section == "cityStateTypes" && use.value.origin() == from_baseline &&
            checker_.has_foundation());
  }

  // `topic` is as for Checker::is_suppressed.
  void report_with(const Use& use, const Code& code, std::string_view topic, std::string_view part,
                   std::string_view problem, Hints hints) const {
    if (code.severity == Severity::warning &&
        (use.has_modifier("Suppress warning []") ||
         checker_.is_suppressed(*use.holder.entry, use.holder.name, topic, use.unique.text)))
      return;
    const Place whole = use.value.place();
    const Path path = use.holder.path_of(use.value);
    checker_.report().add(
        code,
        part.size() == use.unique.text.size() ? whole : place_within(whole, use.unique.text, part),
        path, formatted("{} {}", to_text(path), problem), std::move(hints));
  }

  void report(const Use& use, const Code& code, std::string_view topic, std::string_view part,
              std::string_view problem, const std::string& suggestion = {}) const {
    report_with(use, code, topic, part, formatted("{}{}", problem, did_you_mean(suggestion)),
                respelling_within(use.value.place(), use.unique.text, part, suggestion));
  }

  // Whether the game knows the clause, and each of its parameters fits.
  bool is_sound(const Unique& clause, bool may_lack_names) {
    const UniqueType* type = list_.find(clause.form);
    for (std::size_t index = 0; type && index < clause.parameters.size(); ++index) {
      const auto misfit = vocabulary_.misfit(type->slots.at(index), clause.parameters[index]);
      if (misfit && (misfit->strictness == Strictness::form || !may_lack_names)) return false;
    }
    return type != nullptr;
  }

  // The modifiers that are only carried over are no better or worse than they were.
  bool is_sound_successor(const Use& old, std::string_view text) {
    const Use use = use_of(old.holder, old.value, text);
    const auto is_fine = [&](const Unique& modifier) {
      return std::ranges::count(old.unique.modifiers, modifier.text) > 0 ||
             is_sound(modifier, use.is_switched_off);
    };
    return use.type && (use.type->takes_modifiers || use.modifiers.empty()) &&
           (use.unique.head() == old.unique.head() || is_sound(use.unique, use.is_switched_off)) &&
           std::ranges::all_of(use.modifiers, is_fine);
  }

  void report_retired(const Use& use, RetiredClause clause) {
    const Retirement& retirement = *clause.retirement;
    const std::vector<std::string> all = list_.retired().successors_of(use.unique.text);
    std::vector<std::string> sound;
    std::ranges::copy_if(all, std::back_inserter(sound),
                         [&](const std::string& text) { return is_sound_successor(use, text); });
    std::vector<std::string> choices;
    for (const std::string& text : sound.empty() ? all : sound)
      choices.push_back(formatted("\"{}\"", text));

    std::string problem =
        formatted("{} retired{}, {}",
                  clause.text != use.unique.head()
                      ? formatted("has the modifier {}, which is", in_quotes(clause.text))
                      : "is",
                  retirement.message.empty() ? "" : formatted(" ({})", retirement.message),
                  retirement.still_works ? "and will stop working" : "and no longer works");
    if (!choices.empty()) {
      problem += formatted("; write {}{}", joined(choices, " or "),
                           sound.empty() ? ", and check its parameters" : "");
    } else if (!retirement.replacement.empty()) {
      problem += formatted("; the game suggests \"{}\", which needs your judgement",
                           retirement.replacement);
    }
    Hints hints =
        sound.size() == 1 ? respelling(use.value.place(), use.unique.text, sound.front()) : Hints();
    // Another unique may use the old text as a tag, and would no longer find it.
    hints.is_safe = !hints.fix.empty() && (use.type || !is_asked_for(use.unique.form));
    report_with(use, retired_unique, "deprecated", clause.text, problem, std::move(hints));
  }

  // The unique respelt as the nearest of `forms` with the same number of parameters, or "".
  std::string respelt(const Unique& unique, const std::vector<std::string_view>& forms) {
    const std::string spaced = single_spaced(unique.form);
    std::vector<std::string_view> near;
    std::ranges::copy_if(forms, std::back_inserter(near), [&](std::string_view form) {
      return std::abs(std::ssize(form) - std::ssize(spaced)) <= 3 &&
             std::ranges::count(form, '[') == std::ssize(unique.parameters);
    });
    const std::string form =
        std::ranges::count(near, spaced) > 0 ? spaced : speller_.nearest(spaced, near);
    return form.empty() || unique.is_garbled ? "" : filled(form, unique.parameters);
  }

  std::string nearest_unique(const Unique& unique, bool is_modifier) {
    const Targets wanted = is_modifier ? modifier_targets() : ~modifier_targets();
    std::vector<std::string_view> forms;
    for (const UniqueType& type : list_.types()) {
      if ((type.targets & wanted) != 0) forms.push_back(type.form);
    }
    return respelt(unique, forms);
  }

  void check_unknown(const Use& use) {
    const Unique& unique = use.unique;
    if (!is_balanced(unique.text))
      return report_unbalanced(use.holder, use.value, checker_.report());
    if (unique.parameters.empty() && is_asked_for(unique.form)) return;
    const std::string_view head = unique.head();
    const bool is_all_in_head = single_spaced(Unique(head).form) == single_spaced(unique.form);
    const std::string suggestion = is_all_in_head ? nearest_unique(unique, false) : "";
    if (unique.parameters.empty() && suggestion.empty()) return;
    report(use, unknown_unique, "", is_all_in_head ? head : unique.text,
           "is not in the game's list of uniques, so it does nothing", suggestion);
  }

  void check_known(const Use& use) {
    check_target(use);
    check_parameters(use, use.unique, *use.type);
    if (!use.type->takes_modifiers && !use.modifiers.empty()) {
      return report(use, game_refuses, "", use.modifiers.front().text,
                    "has a modifier, but this unique can have none");
    }
    for (const Unique& modifier : use.modifiers) check_modifier(use, modifier);
    if (use.unique.form == "May upgrade to [] through ruins-like effects" && !has_ruin_sites_)
      report(use, game_warns, "ruins", use.unique.text,
             "needs ruins, but no improvement gives their rewards");
  }

  void check_target(const Use& use) {
    static const Targets triggerable = target("Triggerable");
    const std::string_view holder = use.holder.target;
    if (holder.empty()) return;
    const auto [found, is_new] = lineages_.try_emplace(holder);
    if (is_new) found->second = lineage_of(holder);
    // With <for [n] turns>, any unique becomes a triggerable effect.
    if ((found->second & use.type->targets) != 0 ||
        ((found->second & triggerable) != 0 && use.has_modifier("for [] turns")))
      return;
    report(use, misplaced_unique, "allowed", use.unique.text,
           (use.type->targets & ~modifier_targets()) == 0
               ? "is a modifier, which belongs in < > after a unique"
               : formatted("applies to {}, but stands on {}", use.type->target_names, holder));
  }

  void check_modifier(const Use& use, const Unique& modifier) {
    const UniqueType* type = list_.find(modifier.form);
    const auto has = [&](std::string_view which) {
      return formatted("has the modifier {}, which {}", in_quotes(modifier.text), which);
    };
    if (list_.retired().find(modifier.form)) return;
    if (!type) {
      return report(use, unknown_unique, "conditional", modifier.text,
                    has("is not in the game's list"), nearest_unique(modifier, true));
    }
    if ((type->targets & modifier_targets()) == 0) {
      report(use, misplaced_unique, "conditional", modifier.text, has("is a unique of its own"));
    } else if (!modifier_suits(*type, use)) {
      report(use, misplaced_unique, "conditional", modifier.text,
             has(formatted("is a {}, and this unique cannot have one", type->target_names)));
    }
    check_resource_loop(use, modifier, *type);
    check_parameters(use, modifier, *type);
  }

  // A unique that changes resources cannot depend on a city's resources: the count would recurse.
  void check_resource_loop(const Use& use, const Unique& modifier, const UniqueType& type) {
    if (!is_one_of(use.unique.form,
                   {"Provides [] []", "Consumes [] []", "[]% [] resource production",
                    "[]% of [] from every [] in the city added to []"}))
      return;
    const bool ends_in_resource =
        is_one_of(modifier.form, {"with []", "without []", "when above [] []", "when below [] []",
                                  "when between [] and [] []"});
    for (std::size_t index = 0; index < modifier.parameters.size(); ++index) {
      const std::string_view name = modifier.parameters[index];
      const bool counts =
          std::ranges::count(type.slots.at(index), "countable", &ParameterType::name) > 0 ||
          (ends_in_resource && index + 1 == modifier.parameters.size());
      if (counts && has_unique(checker_.rules()["tileResources"][name], "City-level resource")) {
        report(use, game_refuses, "", name,
               formatted("changes resources, so it cannot depend on the city-level resource {}",
                         in_quotes(name)));
      }
    }
  }

  void check_parameters(const Use& use, const Unique& unique, const UniqueType& type) {
    for (std::size_t index = 0; index < unique.parameters.size(); ++index) {
      const std::string_view parameter = unique.parameters[index];
      const auto misfit = vocabulary_.misfit(type.slots.at(index), parameter);
      if (!misfit || (misfit->strictness != Strictness::form && use.is_switched_off)) continue;
      // The game still accepts the name of a removed branch as a policy.
      if (misfit->slot->front()->name == "policy" && !checker_.has_foundation() &&
          checker_.baseline()["policyBranches"][parameter])
        continue;
      const Code& code = misfit->strictness == Strictness::form ? game_refuses : bad_parameter;
      if (unique.is_garbled) {
        report(use, code, "parameter", use.unique.text,
               "has a modifier or a second space before a parameter, so the game misreads that "
               "parameter");
        if (code.severity == Severity::error) return;
        continue;
      }

      std::vector<std::string> wanted;
      for (const ParameterType* each : *misfit->slot) wanted.emplace_back(each->wanted);
      report(use, code, "parameter", misfit->part,
             formatted("has {}, which is not {}", in_quotes(misfit->part), joined(wanted, " or ")),
             suggestion_for(*misfit));
    }
  }

  std::string suggestion_for(const Misfit& misfit) {
    const auto [known, is_new] = suggestions_.try_emplace({misfit.slot, misfit.part});
    if (is_new) known->second = find_suggestion(*misfit.slot, misfit.part);
    return known->second;
  }

  std::string find_suggestion(const Slot& slot, std::string_view part) {
    for (const ParameterType* type : slot) {
      if (std::string text = corrected(*type, part); !text.empty()) return text;
    }
    if (const std::size_t joint = part.find("}{"); joint != npos) {
      std::string spaced = std::string(part).insert(joint + 1, " ");
      if (!vocabulary_.misfit(slot, spaced)) return spaced;
    }
    if (slot.front()->name == "countable" && part == "City-States")
      return "Remaining [City-State] Civilizations";
    if (slot.front()->name == "countable" && contains(part, "[")) {
      std::vector<std::string> forms;
      forms.reserve(countable_patterns.size());
      for (const std::string_view text : countable_patterns) forms.push_back(Unique(text).form);
      return respelt(Unique(part), {forms.begin(), forms.end()});
    }
    // Compare as one word, which allows two typos in a short word of a phrase: "in all citys".
    const std::vector<std::string_view> words = vocabulary_.words_of(slot);
    const std::string nearest = speller_.nearest(without_spaces(part), words, without_spaces);
    const auto word = std::ranges::find(words, nearest, without_spaces);
    return nearest.empty() || *word == part ? "" : std::string(*word);
  }

  const Checker& checker_;
  const UniqueList& list_;
  Vocabulary vocabulary_;
  Speller speller_{2'000'000};  // A mod for an old release has hundreds of unknown uniques.
  const bool has_ruin_sites_ = has_ruin_sites(checker_);

  // Parameters not yet split into simple filters and added to `asked_for_`.
  std::vector<std::string_view> unsplit_parameters_;
  std::unordered_set<std::string_view> asked_for_;
  std::unordered_map<std::string_view, Targets> lineages_;
  std::map<std::pair<const Slot*, std::string_view>, std::string> suggestions_;
};

}  // namespace

void check_uniques(const Checker& checker, const UniqueList* list) {
  const std::vector<Holder> holders = holders_in(checker.rules());
  if (list) return UniqueChecker(checker, *list).check(holders);
  for (const Holder& holder : holders) {
    for (const Value& unique : holder.list->items()) {
      if (!is_balanced(unique.text())) report_unbalanced(holder, unique, checker.report());
    }
  }
}

}  // namespace rulepack::compiler::unciv
