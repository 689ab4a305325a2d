// Hover and completion know every kind of key that the binder takes.
#include "compiler/lsp/assist.h"
#include "tests/support/support.h"

namespace rulepack::testing {
namespace {

using namespace compiler;

// A mod of the default game, in which "¦" marks the cursor.
class TypedMod {
 public:
  explicit TypedMod(std::string text, std::string name = "m.yaml")
      : offset_(text.find("¦")),
        text_(std::move(text.erase(offset_, 2))),
        name_(std::move(name)),
        input_(open_mod({InputKind::mod, name_, text_}, {}, report_)),
        stack_(compile(load_baseline({}).loaded, {&input_, 1}, report_)) {}

  std::string hover_text() const {
    return hover({stack_, name_, text_}, offset_).value_or(Hover()).text;
  }

  // The text after choosing that completion, or "" if it is not offered.
  std::string completed(std::string_view label) const {
    const Completions found = complete({stack_, name_, text_}, offset_);
    const auto item = std::ranges::find(found.items, label, &Completion::label);
    if (item == found.items.end()) return "";
    return std::string(text_).replace(
        static_cast<std::size_t>(found.replaced.data() - text_.data()), found.replaced.size(),
        item->text);
  }

 private:
  std::size_t offset_;
  std::string text_;
  std::string name_;
  Report report_;
  ModInput input_;
  Stack stack_;
};

}  // namespace

TEST_CASE("hover knows lists of keys, escapes, display names and lifted fields") {
  CHECK(TypedMod("units:\n  sc¦out, archer: {cost: 30}")
            .hover_text()
            .starts_with("Scout (units.scout)"));
  CHECK(TypedMod("units:\n  scout, ar¦cher: {cost: 30}")
            .hover_text()
            .starts_with("Archer (units.archer)"));
  CHECK(TypedMod("units:\n  scout, archer: {co¦st: 30}")
            .hover_text()
            .ends_with("Baseline: 25\nWith this mod: 30"));
  CHECK(TypedMod("units:\n  \"s¦c\\u006fut\": {cost: 30}")
            .hover_text()
            .starts_with("Scout (units.scout)"));
  CHECK(TypedMod("units:\n  Anti-T¦ank Gun: {}")
            .hover_text()
            .starts_with("Anti-Tank Gun (units.antiTankGun)"));
  CHECK(TypedMod("buildings: {granary: {fo¦od: 3}}")
            .hover_text()
            .ends_with("Baseline: 2\nWith this mod: 3"));
  CHECK(TypedMod("units: {a¦ll: {cost: 3}}").hover_text() == directives::all.help);
  // JSON has neither, so the binder refuses these keys.
  CHECK(TypedMod(R"({"buildings": {"granary": {"fo¦od": 3}}})", "m.json").hover_text().empty());
  CHECK(TypedMod(R"({"units": {"sc¦out, archer": {}}})", "m.json").hover_text().empty());
}

TEST_CASE("completion knows lists of keys, display names and lifted fields") {
  CHECK(TypedMod("units:\n  settler, wor¦\n").completed("worker") == "units:\n  settler, worker\n");
  CHECK(TypedMod("units:\n  settler, ¦: {}").completed("worker") ==
        "units:\n  settler, worker: {}");
  CHECK(TypedMod("units:\n  settler, s¦").completed("settler").empty());
  CHECK(TypedMod("buildings:\n  Gym¦").completed("Gymnasium") == "buildings:\n  palaestra: ");
  CHECK(TypedMod("buildings:\n  granary:\n    foo¦").completed("food") ==
        "buildings:\n  granary:\n    food: ");
  CHECK(TypedMod(R"({"buildings": {"granary": {¦}}})", "m.json").completed("food").empty());
  CHECK(TypedMod("units: {scout: {¦}}").completed("$mode") == "units: {scout: {$mode: }}");
  CHECK(TypedMod("units: {scout: {¦}}").completed("$from").empty());
}

}  // namespace rulepack::testing
