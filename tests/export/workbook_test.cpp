// A dumped workbook, read back.
#include <functional>

#include "compiler/base/format.h"
#include "compiler/base/text.h"
#include "compiler/syntax/archive.h"
#include "tests/support/random_game.h"

namespace rulepack::testing {

using namespace compiler;

namespace {

// Games of the shapes and texts that are hard to put into cells.
class AwkwardGame {
 public:
  explicit AwkwardGame(unsigned seed) : dice_(seed) {}

  Words write_files() {
    const Shape root = table("", 0);
    return {"--game", write("game.fbs", formatted("{}root_type {};", schema_, root.type)),
            "--baseline", write("base.json", root.make().dump())};
  }

 private:
  struct Shape {
    std::string type;
    std::function<Json()> make;
  };

  Shape one_of(std::string type, const char* values) {
    return {std::move(type),
            [this, all = Json::parse(values)] { return all[dice_.below(all.size())]; }};
  }

  std::string text() {
    static const Words texts{"```",     "#N/A",     "Err:502", "a|b",      "a; b", "甲，乙",
                             "_x000D_", "_x0041\1", "pos_x",   "=1+1",     "007",  "1,000",
                             "id",      "- a",      "a\nb",    "{add: a}", "TRUE"};
    return dice_.one_in(2) ? dice_.pick(texts) : dice_.awkward_text();
  }

  Shape simple() {
    switch (dice_.below(7)) {
      case 0: return one_of("long", "[0, -1, 1000, 1234567890123456, 9223372036854775807]");
      case 1: return one_of("double", R"([0.1, 1e-7, 1e21, 0.30000000000000004, "inf", 1234.567])");
      case 2: return one_of("bool", "[true, false]");
      case 3: return one_of("Choice", R"(["a", "NULL", "no"])");
      case 4: return one_of("Point", R"([{"x": 0, "y": [0, 0]}, {"x": 1, "y": [2, 300]}])");
      default: return {"string", [this] { return Json(text()); }};
    }
  }

  Shape many(const Shape& item, const std::function<std::string()>& id = {}) {
    return {formatted("[{}]", item.type), [this, item, id] {
              Json all = id ? Json::object() : Json::array();
              for (std::size_t left = dice_.below(4); left > 0; --left)
                (id ? all[id()] : all.emplace_back()) = item.make();
              return all;
            }};
  }

  Shape any(int depth) {
    const auto text_id = [this] { return text(); };
    switch (dice_.below(depth > 3 ? 5 : depth == 1 ? 13 : 11)) {
      case 2: return many(simple());
      case 3: return one_of("Flags", R"([[], ["up"], ["up", "down"]])");
      case 4: return one_of("Either", R"([{"Empty": {}}, {"Note": {"text": "a, b"}}])");
      case 5:
      case 6: return table("", depth);
      case 7: return many(table("", depth));
      case 8:
        return many(table("id: int (key); ", depth),
                    [this] { return std::to_string(dice_.below(9)); });
      case 9: {
        const Shape value = dice_.one_in(2)   ? many(simple())
                            : dice_.one_in(2) ? simple()
                                              : table("", depth);
        return many({declare(formatted("id: string (key); value: {};", value.type)), value.make},
                    text_id);
      }
      case 0:
      case 1: return simple();
      default: return many(table("id: string (key); ", depth), text_id);
    }
  }

  std::string declare(const std::string& fields) {
    schema_ += formatted("table T{} {{ {} }}\n", ++tables_, fields);
    return formatted("T{}", tables_);
  }

  Shape table(std::string fields, int depth) {
    Words names{"a",
                "A",
                "history",
                "pos_x",
                "field",
                std::string(31, 'n'),
                std::string(32, 'n'),
                std::string(33, 'n')};
    std::vector<std::pair<std::string, Shape>> members;
    for (std::size_t left = dice_.below(4) + (depth == 0 ? 3 : 0); left > 0; --left) {
      const auto name = names.begin() + static_cast<std::ptrdiff_t>(dice_.below(names.size()));
      fields +=
          formatted("{}: {}; ", *name, members.emplace_back(*name, any(depth + 1)).second.type);
      names.erase(name);
    }
    return {declare(fields), [this, members] {
              Json object = Json::object();
              for (const auto& [name, shape] : members) {
                if (!dice_.one_in(3)) object[name] = shape.make();
              }
              return object;
            }};
  }

  Dice dice_;
  int tables_ = 0;
  std::string schema_ =
      "enum Choice: byte { a, NULL, no } enum Flags: ubyte (bit_flags) { up, down }\n"
      "struct Point { x: byte; y: [short:2]; } table Empty {} table Note { text: string; }\n"
      "union Either { Empty, Note }\n";
};

std::string part_of(const std::string& workbook, const std::string& name) {
  return open_archive("", read(workbook))->read(name, {8, "a part"});
}

}  // namespace

TEST_CASE("the workbook of any game reads back with the same hash, and changes nothing as a mod") {
  const Scratch scratch;
  for (unsigned seed = 0; seed < 150; ++seed) {
    const Words game =
        seed % 3 == 0 ? RandomGame(seed).write_files() : AwkwardGame(seed).write_files();
    INFO("seed " << seed << '\n' << read(game[1]) << '\n' << read(game[3]));
    const Hash wanted = build(game, "game.rulepack").ruleset_hash();
    output_of({"dump", "game.rulepack", "-o", "rules.xlsx"});
    CHECK(build({"--game", game[1], "--baseline", "rules.xlsx"}).ruleset_hash() == wanted);
    CHECK(build({"--baseline", "game.rulepack", "rules.xlsx", "--strict"}).ruleset_hash() ==
          wanted);
  }
}

TEST_CASE("what a workbook cannot hold is refused by name") {
  const Scratch scratch;
  build(game_with("table Page { id: string (key); text: string; }", "pages: [Page];",
                  formatted("pages: {{a: {{text: {}}}}}", std::string(40'000, 'x'))));
  const Ran ran = run({"dump", "out.rulepack", "-o", "rules.xlsx"});
  CHECK(contains(ran.err, "pages!B2 would have 40,000 characters"));
  CHECK_FALSE(std::filesystem::exists("rules.xlsx"));
}

TEST_CASE("a workbook escapes only what a reader would take for an escape") {
  const Scratch scratch;
  build(game_with("table Item { id: string (key); bonus_xp: int; }", "items: [Item];",
                  "items: {_x0041_: {}}"));
  output_of({"dump", "out.rulepack", "-o", "rules.xlsx"});
  const std::string sheet = part_of("rules.xlsx", "xl/worksheets/sheet1.xml");
  CHECK(contains(sheet, ">bonus_xp<"));
  CHECK(contains(sheet, ">_x005F_x0041_<"));
}

TEST_CASE("a workbook that is used on another baseline than its own says so") {
  const Scratch scratch;
  const Words game = game_with("table Item { id: string (key); price: int; }", "items: [Item];",
                               "items: {rope: {price: 1}}");
  build(game + Words{write("m.yaml", "name: M\nitems: {rope: {price: 2}}")});
  output_of({"dump", "out.rulepack", "-o", "rules.xlsx"});
  output_of(Words{"check", "rules.xlsx", "--strict"} + game);
  output_of({"check", "rules.xlsx", "--strict", "--baseline", "out.rulepack"});
  write(game[3], "items: {rope: {price: 3}}");
  CHECK(contains(run(Words{"check", "rules.xlsx"} + game).err, "[baseline-moved]"));
  output_of({"check", "--game", game[1], "--baseline", "rules.xlsx", "--strict"});
}

}  // namespace rulepack::testing
