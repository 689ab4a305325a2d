#include "compiler/games/resources/resources.h"

#include "compiler/base/files.h"
#include "compiler/games/resources/catalogue.h"
#include "compiler/model/path.h"

namespace rulepack::compiler::resources {
namespace {

constexpr Code backward_range{"backward-range", Severity::error};
// Only a warning, since real catalogues bend these rules on purpose.
constexpr Code category_rule{"category-rule", Severity::warning};

void check_ranges(const Entry& resource, Report& report) {
  for (const char* name : {"quantity_range", "quality_range"}) {
    const Value& range = resource.value[name];
    if (range.items().size() != 2 || range.items()[0].number() <= range.items()[1].number())
      continue;
    const std::string path = to_text({"resources", resource.id, name});
    report.add(backward_range, range.place(), path,
               compose("{} runs from high to low; put the lower number first", path));
  }
}

void check_category(const Entry& resource, Report& report) {
  const Value& category = resource.value["category"];
  // `field` is the one at fault if the rule does not hold.
  const auto expect = [&](bool holds, const Path& field, std::string_view rule) {
    if (holds) return;
    const Value& value = value_at(resource.value, field);
    Place place = value.place();
    if (!place.file || category.origin() > value.origin())
      place = category.place().file ? category.place() : resource.value.place();
    Path path{"resources", resource.id};
    path.insert(path.end(), field.begin(), field.end());
    report.add(
        category_rule, place, to_text(path),
        compose("{} bends the rule that a {} resource {}", to_text(path), category.text(), rule));
  };
  const auto expect_none = [&](const Path& field, std::string_view rule) {
    const Value& value = value_at(resource.value, field);
    expect(!value || (value.type().is_number() && value.number() == 0), field, rule);
  };

  if (category.text() == "bonus") {
    expect(resource.value["visibility"].text() == "always", {"visibility"}, "is always visible");
    expect_none({"yield_gate"}, "has no yield_gate");
    expect_none({"yields", "trade"}, "yields only food and production");
    expect_none({"yields", "culture"}, "yields only food and production");
  } else {
    expect(static_cast<bool>(resource.value["yield_gate"]), {"yield_gate"}, "has a yield_gate");
  }
  if (category.text() == "luxury") {
    expect_none({"gates_units"}, "is needed by no unit");
  } else {
    expect_none({"happiness_per_copy"}, "gives no happiness");
  }
}

class CatalogueFormat final : public Format {
 public:
  bool is_baseline(const Input& input) const override {
    return input.kind == InputKind::folder &&
           input.files->exists(join_path(input.path, catalogue_file));
  }

  void read_baseline(const Input& input, Ruleset& ruleset, Report& report) const override {
    read_catalogue(input, ruleset, report);
  }
};

class CatalogueRules final : public Rules {
 public:
  void check(const Review& review, Report& report) const override {
    for (const Entry& resource : review.rules["resources"].entries()) {
      check_ranges(resource, report);
      check_category(resource, report);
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
