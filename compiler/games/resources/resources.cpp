#include "compiler/games/resources/resources.h"

#include "compiler/games/resources/catalogue.h"
#include "compiler/schema/expression_parser.h"
#include "compiler/validate/evaluation.h"

namespace rulepack::compiler::resources {
namespace {

constexpr Code backward_range{"backward-range", Severity::error};
// Only a warning, since real catalogues bend these rules on purpose.
constexpr Code category_rule{"category-rule", Severity::warning};

struct ResourceRule {
  const Code& code;
  std::string_view field;  // The field to report if the condition fails.
  std::string_view condition;
  std::string_view words = {};  // Completes the message "a bonus resource ...".
};

constexpr std::array<ResourceRule, 9> resource_rules{{
    {backward_range, "quantity_range", "quantity_range[0] <= quantity_range[1]"},
    {backward_range, "quality_range", "quality_range[0] <= quality_range[1]"},
    {category_rule, "visibility", "category != 'bonus' || visibility == 'always'",
     "is always visible"},
    {category_rule, "yield_gate", "category != 'bonus' || !has(yield_gate)", "has no yield_gate"},
    {category_rule, "yields.trade", "category != 'bonus' || yields.trade == 0",
     "yields only food and production"},
    {category_rule, "yields.culture", "category != 'bonus' || yields.culture == 0",
     "yields only food and production"},
    {category_rule, "yield_gate", "category == 'bonus' || has(yield_gate)", "has a yield_gate"},
    {category_rule, "gates_units", "category != 'luxury' || !has(gates_units)",
     "is needed by no unit"},
    {category_rule, "happiness_per_copy", "category == 'luxury' || happiness_per_copy == 0",
     "gives no happiness"},
}};

void report_broken(const ResourceRule& rule, const Entry& resource, Report& report) {
  Path path = parse_path(rule.field).value();
  const Value& value = value_at(resource.value, path);
  const Value& category = resource.value["category"];
  path.insert(path.begin(), {"resources", resource.id});
  if (rule.words.empty()) {
    return report.add(
        rule.code, value.place(), path,
        formatted("{} runs from high to low; put the lower number first", to_text(path)));
  }
  Place place = value.place();
  if (!place.file || category.origin() > value.origin())
    place = category.place().file ? category.place() : resource.value.place();
  report.add(rule.code, place, path,
             formatted("{} bends the rule that a {} resource {}", to_text(path), category.text(),
                       rule.words));
}

class CatalogueFormat final : public Format {
 public:
  bool is_baseline(const Input& input) const override {
    return input.is_folder && input.files->exists(join_path(input.path, catalogue_file));
  }

  void read_baseline(const Input& input, Ruleset& ruleset, Arena& arena,
                     Report& report) const override {
    read_catalogue(input, ruleset, arena, report);
  }
};

class CatalogueRules final : public GameRules {
 public:
  void check(const Validation& validation, Report& report) const override {
    const Value& rules = validation.rules;
    const Type& table = *rules.type().known_field("resources").type->element;
    std::vector<Expression> conditions;
    conditions.reserve(resource_rules.size());
    for (const ResourceRule& rule : resource_rules)
      conditions.push_back(parse_condition(rule.condition, {table, rules.type()}));
    for (const Entry& resource : rules["resources"].entries()) {
      for (std::size_t i = 0; i < conditions.size(); ++i) {
        if (evaluate(conditions[i], {rules, resource.value}).result == Evaluation::Result::fails)
          report_broken(resource_rules[i], resource, report);
      }
    }
  }
};

}  // namespace

const Game& game() {
  static const CatalogueFormat format;
  static const CatalogueRules rules;
  static constexpr std::array own_codes{wrong_category, backward_range, category_rule};
  static const Game instance{
      .id = "resources",
      .format = &format,
      .rules = &rules,
      .codes = own_codes,
      .baseline_advice = "the folder that holds the catalogue's resources.json",
      .comment_prefix = "_"};
  return instance;
}

}  // namespace rulepack::compiler::resources
