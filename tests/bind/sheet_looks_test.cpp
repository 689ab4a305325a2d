// A sheet is read as it looks, and one that could be read in two ways gets a message.
#include "compiler/base/text.h"
#include "tests/support/workbook.h"

namespace rulepack::testing {

using namespace compiler;

namespace {

class Shop {
 public:
  // What a mod makes of the path. The mod must get no warning.
  std::string value(const std::string& mod, const std::string& path = "items.rope") const {
    return value_in(build(game_ + Words{mod, "--strict"}), path);
  }
  std::string messages(const std::string& mod) const {
    return run(Words{"check", mod} + game_).err;
  }
  std::string messages_as_baseline(const std::string& file) const {
    return run({"check", "--game", game_[1], "--baseline", file}).err;
  }

 private:
  Scratch scratch_;
  Words game_ = game_with(
      "table Size { w: int; h: int; } table Upgrade { price: int; } table Wave { foe: string; "
      "count: int = 1; }"
      "table Item { id: string (key); name: string; price: long = null; odds: double = null; "
      "steps: [int]; tags: [string]; size: Size; upgrade: Upgrade; waves: [Wave]; }",
      R"(items: [Item] (mods: "extend"); waves: [Wave]; levels: [int];)",
      "items: {rope: {}, axe: {odds: 0.25}}, waves: [{foe: rat}]");
};

std::string items_book(std::vector<Words> rows, Words merged = {}) {
  return TestWorkbook{"items", std::move(rows), std::move(merged)}.write();
}

}  // namespace

TEST_CASE("a merged cell has its value in each of its rows") {
  const Shop shop;
  const std::string book = items_book(
      {{"id", "price", "# why"}, {"rope", "9"}, {"axe", "5"}, {"", "", "a note"}, {"saw"}},
      {"B2:B4"});
  CHECK(shop.value(book, "items") ==
        R"({"axe":{"odds":0.25,"price":9},"rope":{"price":9},"saw":{}})");
}

TEST_CASE("the rows under one merged id are one entry") {
  const Shop shop;
  CHECK(shop.value(
            items_book({{"id", "price", "tags"}, {"rope", "9", "hemp"}, {"", "", "long, thin"}},
                       {"A2:A3", "B2:B3"})) == R"({"price":9,"tags":["hemp","long","thin"]})");
  CHECK(contains(shop.messages(items_book({{"id", "price"}, {"rope", "9"}, {"", "8"}}, {"A2:A3"})),
                 "items!B3: price has two values"));
}

TEST_CASE("a header that is merged or repeated fills a list") {
  const Shop shop;
  const std::string wanted = R"({"steps":[10,20],"tags":["a","b"]})";
  CHECK(shop.value(items_book({{"id", "steps", "", "", "tags"}, {"rope", "10", "20", "", "a, b"}},
                              {"B1:D1"})) == wanted);
  CHECK(shop.value(write("items.csv", "id,steps,tags,steps,tags\nrope,10,a,20,b")) == wanted);
  CHECK(contains(shop.messages(write("items.csv", "id,steps,steps,steps\nrope,10,,30")),
                 "moves forward"));
  CHECK(contains(shop.messages(write("items.csv", "id,tags,tags\nrope,null,b")), "only items"));
  CHECK(contains(shop.messages(items_book({{"id", "name"}, {"rope", "Cord", "lost"}}, {"B1:C1"})),
                 "items!C2: this cell is not read"));
  CHECK(contains(shop.messages(items_book({{"id", "size.w", "size.h"}, {"rope", "2"}}, {"B2:C2"})),
                 "items!B2: this cell is merged over the column size.h"));
}

TEST_CASE("a header has as many rows as the id's header is merged over") {
  const Shop shop;
  CHECK(shop.value(items_book({{"id", "size", "", "Trade", "name", "odds"},
                               {"", "w", "h", "price", "", "(0 to 1)"},
                               {"rope", "1", "2", "3", "Cord", "1"}},
                              {"A1:A2", "B1:C1", "E1:E2"})) ==
        R"({"name":"Cord","odds":1,"price":3,"size":{"h":2,"w":1}})");
}

TEST_CASE("the lines of a list's cell are its items") {
  const Shop shop;
  for (const char* cell : {"a b\nc", "a b,\nc\n", "\"a\nb\", c", "[a b,\nc]"})
    CHECK(shop.value(items_book({{"id", "tags"}, {"rope", cell}})) == R"({"tags":["a b","c"]})");
  CHECK(shop.value(items_book({{"id", "waves"}, {"rope", "{foe: a}\n{foe: b}"}}),
                   "items.rope.waves[1].foe") == R"("b")");
}

TEST_CASE("a sheet fills a plain list of tables") {
  const Shop shop;
  CHECK(
      shop.value(write("Waves.csv", "The first night\nfoe;count;# why\nbat;3\n# later\nrat;;easy"),
                 "waves") == R"([{"count":3,"foe":"bat"},{"count":1,"foe":"rat"}])");
  CHECK(contains(shop.messages(write("waves.csv", "foe,count")), "empties waves"));
  CHECK(shop.value(write("waves.csv", "id,price\nrope,1")) == R"({"price":1})");
}

TEST_CASE("a CSV file may name its separator, be a .tsv, and end in Ctrl-Z") {
  const Shop shop;
  for (const auto& [file, text] : {std::pair("items.csv", "sep=|\r\nid|name\r\nrope|a,b"),
                                   {"items.tsv", "id\tname\nrope\ta,b"},
                                   {"items.csv", "id,name\r\nrope,\"a,b\"\r\n\x1A\r\n"}})
    CHECK(shop.value(write(file, text), "items") ==
          R"({"axe":{"odds":0.25},"rope":{"name":"a,b"}})");
}

TEST_CASE("a workbook's texts and long numbers are read whole") {
  const Shop shop;
  CHECK(shop.value(TestWorkbook{
            "items",
            {{"id", "name", "price"},
             {"rope", "_xD83D__xDE00_a<![CDATA[<b>]]> <![CDATA[c]]>", "><v>1234567890123456</v>"}}}
                       .write("macros.xlsm")) == R"({"name":"😀a<b> c","price":1234567890123456})");
}

TEST_CASE("a workbook's parts may be in another letter case, and its styles may be missing") {
  const Shop shop;
  auto parts = TestWorkbook{"items", {{"id", "price"}, {"rope", "><v>4</v>"}}}.parts();
  parts["XL/Sheet.xml"] = parts["xl/sheet.xml"];
  parts.erase("xl/sheet.xml");
  parts.erase("xl/styles.xml");
  CHECK(shop.value(write("book.xlsx", compiler::zip_of(parts))) == R"({"price":4})");
}

TEST_CASE("a cell without a value is an error") {
  const Shop shop;
  TestWorkbook book{"items", {{"id", "price"}, {"rope", "><f>1-1</f><v>0</v>"}}};
  CHECK(shop.value(book.write()) == R"({"price":0})");
  book.settings = R"(<calcPr fullCalcOnLoad="1"/>)";
  CHECK(contains(shop.messages(book.write()),
                 "items!B2: this cell has a formula that was never calculated"));
  CHECK(contains(shop.messages(items_book({{"id", "price"}, {"rope", R"(s="2"><v>0.5</v>)"}})),
                 "is a date or time"));
  for (const char* text :
       {"id,name\nrope,#N/A", "id,name\n#BEZUG!,Cord", "id,#REF!\nrope,1", "id,name\nrope,Err:502"})
    CHECK(contains(shop.messages(write("items.csv", text)), "this cell has the error"));
  CHECK(shop.value(write("items.csv", "#TODO!\nid,name,# x\nrope,\"\"\"#N/A\"\"\",#N/A")) ==
        R"({"name":"#N/A"})");
}

TEST_CASE("a number format that hides the value is doubted where it could mislead") {
  const Shop shop;
  const auto with = [](const char* field, const char* id, const char* cell) {
    return items_book({{"id", field}, {id, cell}});
  };
  const char* const quarter = R"(s="1"><v>0.25</v>)";
  CHECK(contains(shop.messages(with("odds", "rope", quarter)),
                 "items!B2: this cell shows 25%, but is read as 0.25"));
  CHECK(shop.messages(with("odds", "axe", quarter)).empty());
  CHECK(shop.messages_as_baseline(with("odds", "rope", quarter)).empty());
  CHECK(contains(shop.messages_as_baseline(with("price", "rope", R"(s="1"><v>2</v>)")),
                 "shows 200%"));
  CHECK(contains(shop.messages(with("name", "rope", R"(s="3"><v>7</v>)")), "only its format"));
  CHECK(contains(shop.messages(with("price", "rope", "><v>1.23456789012345E+18</v>")),
                 "lost its last digits"));
  CHECK(shop.messages(with("price", "rope", "><v>1E+18</v>")).empty());
}

TEST_CASE("a hidden sheet applies, with a warning") {
  const Shop shop;
  CHECK(contains(
      shop.messages(
          TestWorkbook{"items", {{"id", "price"}, {"rope", "4"}}, {}, "veryHidden"}.write()),
      "is hidden, but its rows apply"));
}

TEST_CASE("ordinary sheets get no warning") {
  const Shop shop;
  for (const char* text :
       {"id,steps\nrope,\"100,200,300\"", "id,tags\nrope,It is long and thin; it may well break",
        "id,tags\nrope,\"\"\"a|b\"\"\"", "id,name\nrope,\"C:\\art\\\"", "id,price\n#rope,3",
        "name,id\n# Cord,rope", "id,name\ntext,Scroll", "```csv\nid,price\nrope,1\n```",
        "id,price,odds\nrope,1,1,\naxe,2,1,\nsaw,3,1,\n", "id,odds\nrope,1.5E+20"}) {
    INFO(text);
    CHECK(shop.messages(write("items.csv", text)).empty());
  }
}

TEST_CASE("what stands above or below a header is a caption, a note or a group as it looks") {
  const Shop shop;
  CHECK(shop.value(items_book({{"id", "steps", "", "", "Tags", ""},
                               {"", "first", "second", "# sum", "price", "odds"},
                               {"rope", "1", "2", "3", "4", "1"}},
                              {"A1:A2", "B1:D1", "E1:F1"})) ==
        R"({"odds":1,"price":4,"steps":[1,2]})");
  CHECK(shop.value(write("items.csv", ",size,\nid,w,h\nrope,1,2")) == R"({"size":{"h":2,"w":1}})");
  CHECK(contains(shop.messages(write("items.csv", ",upgrade\nid,price\nrope,1")),
                 "if it is upgrade.price"));
}

TEST_CASE("no item of a list is lost in silence") {
  const Shop shop;
  CHECK(contains(shop.messages(write("items.csv", "id,steps,,price\nrope,5,6,7")),
                 "if it is an item of steps"));
  CHECK(shop.messages(write("items.csv", "steps,id,,tags,\n5,rope,6,a,not an item")).empty());
  CHECK(shop.value(write("(other fields).csv", "field,value,value,# why\nlevels,1,2,3"),
                   "levels") == "[1,2]");
}

}  // namespace rulepack::testing
