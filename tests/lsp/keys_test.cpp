// Hover and completion know every kind of key that the binder takes.
#include "compiler/host/disk.h"
#include "compiler/lsp/assist.h"
#include "compiler/workspace/workspace.h"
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

TEST_CASE("hover and completion work in a file that is one entry, and inside short forms") {
  const Scratch scratch;
  const Words game = game_with(
      R"(table Blow { damage: int; } table Item { id: string (key); hp: int (also: "Base HP"); blows: [Blow]; })",
      "items: [Item];", "items: {axe: {hp: 1}}");
  const std::string text = "Base HP: 2\nblows: {damage: 3}\n";
  write("m/items/axe.yaml", text);
  mod_with("$include: items", "m/mod.yaml");
  Report report;
  Workspace workspace(disk());
  const Stack stack =
      workspace.stack({.inputs = {"m"}, .game = game[1], .baseline = game[3]}, report).value();
  const Document document{stack, "m/items/axe.yaml", text};
  CHECK(hover(document, 2).value().text.ends_with("Baseline: 1\nWith this mod: 2"));
  CHECK(hover(document, text.find("damage")).value().text.starts_with("damage: a whole number"));
  CHECK(std::ranges::count(complete(document, text.size()).items, "id", &Completion::label) == 1);
}

}  // namespace rulepack::testing
