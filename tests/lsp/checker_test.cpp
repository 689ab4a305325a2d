// The marks are always those of the files as they are now, and cost no more than they must.
#include "tests/support/editor.h"
#include "tests/support/random_game.h"

namespace rulepack::testing {

using namespace compiler;

namespace {

void write_market(const std::string& item) {
  game_with("table Item { id: string (key); price: int; }",
            R"(items: [Item] (mods: "extend"); gift: string (ref: "items");)",
            "items: {" + item + ": {}}");
}

// The disk, with a count of the reads of each file.
class CountedDisk final : public Files {
 public:
  FileKind kind(std::string_view path) const override { return disk().kind(path); }
  std::vector<FolderItem> list(std::string_view path) const override { return disk().list(path); }
  std::string read(std::string_view path, SizeLimit limit) const override {
    ++reads[std::string(file_name(path))];
    return disk().read(path, limit);
  }
  std::uintmax_t size(std::string_view path) const override { return disk().size(path); }
  std::string peek(std::string_view path, std::size_t size) const override {
    return disk().peek(path, size);
  }
  std::string absolute(std::string_view path) const override { return disk().absolute(path); }

  mutable std::map<std::string, int> reads;
};

}  // namespace

TEST_CASE("a warm server agrees with a cold one after any edits to any open files") {
  const Scratch scratch;
  // Each file, with the texts that it may be given. The first is the one on the disk.
  const std::map<std::string, Words> texts{
      {"rulepack.yaml",
       {"game: g.fbs\nbaseline: rules", "game: g.fbs\nbaseline: base.yaml", "game: ["}},
      {"rules/items.yaml", {"items: {rope: {}}", "items: {lamp: {}}", "items: {rope: {price: x}}"}},
      {"big/mod.yaml",
       {"name: Big\n$include: [parts]", "name: Big",
        "name: Big\n$requires: [lib]\n$include: [parts]"}},
      {"big/parts/a.yaml", {"gift: rope", "gift: gem", "$include: [../c.yaml]"}},
      {"big/parts/b.yaml", {"items: {rope: {price: += 1}}", "items: {gem: {price: 2}}"}},
      {"big/parts/unsaved.yaml", {"", "gift: lamp"}},
      {"lib.yaml",
       {"name: Lib\n$id: lib\nitems: {gem: {}}", "name: Lib\n$id: lob\nitems: {gem: {}}",
        "name: Lib"}},
      {"user.yaml",
       {"name: User\n$requires: [lib]\n$include: [piece.yaml]", "name: User\ngift: gem"}},
      {"piece.yaml", {"gift: gem", "items: {rope: {prise: 1}}"}}};
  write_market("rope");
  Words names;
  for (const auto& [name, choices] : texts) names.push_back(name);
  std::size_t marked = 0;
  for (unsigned seed = 0; seed < 12; ++seed) {
    for (const auto& [name, choices] : texts) {
      if (!choices.front().empty()) write(name, choices.front());
    }
    std::filesystem::remove("big/parts/unsaved.yaml");
    Dice dice(seed);
    Editor warm;
    std::map<std::string, std::string> open;
    std::string story;
    for (int step = 0; step < 30; ++step) {
      const std::string& name = dice.pick(names);
      std::string text = dice.pick(texts.at(name));
      if (dice.one_in(4))
        text.insert(dice.below(text.size() + 1), dice.pick({"\"", "x", "\n", "{"}));
      if (open.contains(name) && dice.one_in(5)) {
        open.erase(name);
        warm.close(name);
        story += formatted("close {}\n", name);
      } else if (open.contains(name) && dice.one_in(5)) {
        write(name, open[name]);
        warm.tell("textDocument/didSave", {{"textDocument", {{"uri", Editor::uri_of(name)}}}});
        story += formatted("save {}\n", name);
      } else {
        if (!open.contains(name) && disk().exists(name) && dice.one_in(2)) text = read(name);
        warm.open(name, open[name] = text);
        story += formatted("{} is {}\n", name, printable(text));
      }
      Editor cold;
      for (const auto& [file, content] : open) cold.open(file, content);
      INFO("seed " << seed << '\n' << story);
      REQUIRE(Json(warm.all_marks()).dump(1) == Json(cold.all_marks()).dump(1));
      marked += warm.all_marks().empty() ? 0U : 1U;
    }
  }
  CHECK(marked > 100);
}

TEST_CASE(
    "a keystroke costs the same however many parts are open, and an open costs other mods "
    "nothing") {
  const Scratch scratch;
  write("big/mod.yaml", "name: Big\n$include: [parts]");
  for (int part = 0; part < 9; ++part) write(formatted("big/parts/{}.yaml", part), "units: {}");
  const CountedDisk counted;
  Editor editor({}, false, counted);
  const auto reads_for = [&](const std::string& file, const std::string& text) {
    counted.reads.clear();
    editor.open(file, text);
    return counted.reads["8.yaml"];
  };
  editor.open("big/parts/0.yaml", "units: {}");
  const int with_one = reads_for("big/parts/0.yaml", "units: {scout: {}}");
  for (int part = 1; part < 8; ++part)
    editor.open(formatted("big/parts/{}.yaml", part), "units: {}");
  CHECK(reads_for("big/parts/0.yaml", "units: {archer: {}}") == with_one);
  CHECK(reads_for(write("elsewhere/m.yaml", "name: M\nunits: {}"), "name: M\nunits: {}") == 0);
}

TEST_CASE("a baseline that changes or goes is noticed without a word from the client") {
  const Scratch scratch;
  write_market("lantern");
  write("home/rules/items.yaml", "items: {lantern: {}}");
  Editor editor({{"game", "${workspaceFolder}/g.fbs"}, {"baseline", "~/rules"}},
                /*can_watch=*/true);
  const auto codes = [&] {
    editor.open("a.yaml", "name: M\ngift: rope");
    return editor.codes("a.yaml");
  };
  CHECK(codes() == Words{"unknown-reference"});
  write("home/rules/items.yaml", "items: {rope: {}}");
  CHECK(codes().empty());
  std::filesystem::rename("home/rules", "home/gone");
  CHECK(codes() == Words{"cannot-read"});
  std::filesystem::rename("home/gone", "home/rules");
  CHECK(codes().empty());
}

TEST_CASE("a mod never looks clean because the game cannot be loaded") {
  const Scratch scratch;
  write_market("rope");
  write("broken.yaml", "items: {rope: {price: x}}");
  for (const char* settings :
       {"game: g.fbs\nbaseline: broken.yaml", "game: no.fbs\nbaseline: base.yaml", "game: ["}) {
    INFO(settings);
    write("rulepack.yaml", settings);
    Editor editor;
    editor.open("a.yaml", "name: M\ngift: rope");
    editor.open(".github/ci.yml", "name: CI\non: push");
    CHECK(editor.marks("a.yaml").size() == 1);
    CHECK(editor.marks(".github/ci.yml").empty());
    CHECK(editor.shown.size() == 1);
  }
}

TEST_CASE("a broken main file is marked, and its parts are not") {
  const Scratch scratch;
  write("big/mod.yaml", "name: Big\n$include: [units.yaml]");
  Editor editor;
  editor.open("big/units.yaml", "units: {}");
  editor.open("big/mod.yaml", "name: \"Big\n$include: [units.yaml]");
  CHECK(editor.codes("big/mod.yaml") == Words{"unclosed-quote"});
  CHECK(editor.codes("big/units.yaml").empty());
  editor.open("loose.yaml", "name: \"Loose\nunits: {}");
  CHECK(editor.codes("loose.yaml") == Words{"unclosed-quote"});
  editor.open("loose.yaml", "name: Loose\nversion: 1\nlicense: MIT\nunits: {}");
  CHECK(editor.codes("loose.yaml").size() == 2);
}

TEST_CASE("a file has one path, however a client spells its address") {
  for (const char* uri : {"file:/a/b%20c", "file:///a/b%20c", "file://localhost/a/b%20c"})
    CHECK(path_of_uri(uri) == "/a/b c");
  const Scratch scratch;
  write_market("rope");
  Editor editor;
  editor.ask("initialize",
             {{"workspaceFolders", {{{"uri", Editor::uri_of("data")}}}},
              {"initializationOptions", {{"game", "../g.fbs"}, {"baseline", "../base.yaml"}}}});
  editor.open("a.yaml", "name: M\ngift: lamp");
  CHECK(editor.codes("a.yaml") == Words{"unknown-reference"});
}

}  // namespace rulepack::testing
