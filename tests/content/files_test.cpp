#include "runtime/src/envelope.h"
#include "tests/support/editor.h"
#include "tests/support/shop.h"
#include "tests/support/zip.h"

namespace rulepack::testing {
namespace {

Words shop_with_art() {
  write("assets/art/rope.png", "rope");
  write("assets/art/spare.png", "spare");
  return shop_with(R"(icon: string (file: "png, WEBP"); lines: [string] (file: ".json");)",
                   "items: {rope: {icon: art/rope.png}}") +
         Words{"--assets", "assets"};
}

std::string art_mod(const std::string& name, const std::string& text,
                    const std::map<std::string, std::string>& files = {}) {
  for (const auto& [path, bytes] : files) write(compiler::join_path(name, path), bytes);
  write(name + "/mod.yaml", "name: " + name + "\n" + text);
  return name;
}

Words paths_in(const std::string& pack = "out.rulepack") {
  Words paths;
  const Json info = answer_to({"info", pack});
  for (const Json& file : info["files"])
    paths.push_back(file["path"].get<std::string>() + " " + file["mod"].get<std::string>());
  return paths;
}

}  // namespace

TEST_CASE("a pack holds the mods' files that the rules name, aligned and in place") {
  const Scratch scratch;
  const Words game = shop_with_art();
  const std::string large(200'001, '\xFF');
  const std::string frost =
      art_mod("frost",
              "items: {ice: {icon: art/é.WebP, lines: [talk/a.json]}, cord: {icon: art/spare.png}}",
              {{"art/é.WebP", large},
               {"art/rope.png", ""},
               {"art/unused.png", "?"},
               {"talk/a.json", "[]"}});
  const Pack pack = build(game + Words{frost, "--strict"});
  CHECK(paths_in() == Words{"art/rope.png frost", "art/é.WebP frost", "talk/a.json frost"});
  CHECK(pack.file("art/é.WebP") == large);
  CHECK(pack.file("art/rope.png") == "");
  for (const char* absent : {"art/spare.png", "art/unused.png", "art", "", "zzz"})
    CHECK(!pack.file(absent));
  const char* bytes = pack.file("talk/a.json").value_or("").data();
  CHECK((bytes - pack.bytes().data()) % 16 == 0);
  CHECK(answer_to(Words{"check", frost} + game)["size"] == pack.bytes().size());

  write("frost/talk/b.json", "[]");
  CHECK(codes_of(Words{"check", frost} + game) == "unread-file");
}

TEST_CASE("a baseline's pack stands for the game's files, and a zip for a folder") {
  const Scratch scratch;
  const Words game = shop_with_art();
  const std::string text = "items: {ice: {icon: ice.png}, cord: {icon: art/spare.png}}";
  const Pack whole = build(game + Words{art_mod("frost", text, {{"ice.png", "ice"}})});
  build(game, "base.rulepack");
  std::filesystem::remove_all("assets");
  write("frost.zip",
        zip_of({{"frost/mod.yaml", read("frost/mod.yaml")}, {"frost/ice.png", "ice"}}));
  CHECK(build({"--baseline", "base.rulepack", "frost.zip", "--strict"}, "frost.rulepack").bytes() ==
        whole.bytes());
  CHECK(codes_of({"check", "--baseline", "base.rulepack",
                  mod_with("items: {ice: {icon: ice.png}}")}) == "missing-file");

  build({"--baseline", "frost.rulepack",
         art_mod("more", "$files: music", {{"music/a.ogg", "a"}, {"music/Thumbs.db", ""}})},
        "more.rulepack");
  CHECK(paths_in("more.rulepack") == Words{"ice.png frost", "music/a.ogg more"});
  build({"--baseline", "more.rulepack", mod_with("items: {ice: null}")});
  CHECK(paths_in() == Words{"music/a.ogg more"});
}

TEST_CASE("a large zip is read in place, and a damaged picture in it fails only the build") {
  const Scratch scratch;
  std::string large;
  for (int number = 0; large.size() < 9 << 20; ++number) large += std::to_string(number);
  const std::string zip =
      zip_of({{"mod.yaml", "{name: M, $files: '*.ogg'}"}, {"a.ogg", large}, {"b.ogg", "small"}});
  const Pack pack = build({write("m.zip", zip), "--depfile", "out.d"});
  CHECK((pack.file("a.ogg") == large && pack.file("b.ogg") == "small"));
  CHECK(compiler::contains(read("out.d"), "m.zip"));

  write("m.zip", std::string(zip).replace(5 << 20, 1, "?"));
  CHECK(codes_of({"check", "m.zip"}).empty());
  CHECK(codes_of({"build", "m.zip", "-o", "out.rulepack"}) == "bad-archive");
}

TEST_CASE("a part lists files from its own folder, unless it is skipped") {
  const Scratch scratch;
  const std::string mod = art_mod("m", "$include: extra",
                                  {{"extra/a.yaml", "$files: '*.txt'"},
                                   {"extra/a.txt", ""},
                                   {"extra/b.yaml", "{$if: other, $files: b.ogg}"},
                                   {"extra/b.ogg", ""}});
  build({mod, "--strict"});
  CHECK(paths_in() == Words{"extra/a.txt m"});
  CHECK(codes_of({"check", mod_with("$files: m/extra/b.ogg", "loose.yaml")}) == "bad-include");
  CHECK(codes_of({"check", "m/mod.yaml"}) == "bad-include bad-include");
  CHECK(codes_of({"check", mod, art_mod("n", "$files: extra", {{"extra/a.txt/b.txt", ""}})}) ==
        "bad-path");
  CHECK(codes_of({"check", art_mod("out", "$files: [../m/extra/a.txt, .git, gone.ogg]")}) ==
        "bad-include bad-include bad-include");
}

TEST_CASE("a replacement that cannot take effect is reported, to the modder and to the studio") {
  const Scratch scratch;
  const Words check = Words{"check"} + shop_with_art();
  CHECK(codes_of(check + Words{art_mod("a", "", {{"art/spare.png", ""}})}) == "unread-file");
  CHECK(codes_of(check + Words{art_mod("b", "", {{"assets/art/rope.png", ""}})}) == "no-effect");
  CHECK(answer_to(check +
                  Words{art_mod("c", "items: {rope: {icon: new.png}}",
                                {{"gfx/new.png.png", ""}})})["diagnostics"][0]["suggestion"] ==
        "gfx/new.png.png");
}

TEST_CASE("a derived field gives a path its folder") {
  const Scratch scratch;
  write("assets/sounds/hit.ogg", "");
  const Words game =
      shop_with(R"(sound: string; path: string (derive: "'sounds/' + sound", file: "ogg");)",
                "items: {rope: {sound: hit.ogg}}") +
      Words{"--assets", "assets"};
  CHECK(codes_of(Words{"check", mod_with("items: {rope: {sound: thud.ogg}}")} + game) ==
        "missing-file");
  CHECK(build(game +
              Words{art_mod("m", "items: {rope: {sound: thud.ogg}}", {{"sounds/thud.ogg", "!"}})})
            .file("sounds/thud.ogg") == "!");
}

TEST_CASE("a mod's links are never packed") {
  const Scratch scratch;
  const Words check =
      Words{"check", art_mod("m", "items: {a: {icon: a.png}, b: {icon: up/secret.png}}")} +
      shop_with_art();
  write("secret.png", "secret");
  std::filesystem::create_symlink("../secret.png", "m/a.png");
  std::filesystem::create_directory_symlink("..", "m/up");
  CHECK(codes_of(check + Words{"--allow", "unread-file"}) == "missing-file missing-file");
  CHECK(compiler::contains(run(check).err,
                           R"("up/secret.png" is not packed: up is a symbolic link)"));
  art_mod("m", "");
  CHECK(codes_of(check).empty());
  CHECK(codes_of({"check", art_mod("m", "$files: a.png")}) == "bad-include");
}

TEST_CASE("only different files of mods that do not know each other conflict") {
  const Scratch scratch;
  const Words check =
      Words{"check", art_mod("a", "", {{"art/rope.png", "one"}, {"idle.png", "a"}})} +
      shop_with_art();
  CHECK(codes_of(check + Words{art_mod("b", "", {{"art/rope.png", "one"}, {"idle.png", "b"}})})
            .empty());
  CHECK(codes_of(check + Words{art_mod("b", "", {{"art/rope.png", "two"}})}) == "conflict");
  CHECK(codes_of(check + Words{art_mod("b", "$after: a")}).empty());
  CHECK(codes_of(check + Words{art_mod("b", "$allow: conflict")}).empty());
  CHECK(build(Words(check.begin() + 1, check.end()) + Words{"b"}).file("art/rope.png") == "two");
}

TEST_CASE("a build reads each file once, and a check reads none") {
  const Scratch scratch;
  const Words mod = shop_with_art() + Words{art_mod("m", "", {{"art/rope.png", "rope"}})};
  const auto openings = [&](const std::string& command) {
    std::string line =
        "ASAN_OPTIONS=detect_leaks=0 strace -f -o calls -e trace=openat rulepack " + command;
    for (const std::string& word : mod) line += " " + word;
    return shell(line + " >/dev/null; grep -c rope.png calls").out;
  };
  CHECK(openings("build -o out.rulepack --depfile out.d") == "1\n");
  CHECK(openings("check --format json") == "0\n");
  CHECK(compiler::contains(read("out.d"), "m/art/rope.png"));
  CHECK(compiler::contains(read("out.d"), "assets/art"));
}

TEST_CASE("a check refuses at once the files that no pack could hold") {
  const Scratch scratch;
  const Words mod = shop_with_art() + Words{art_mod("m", "", {{"art/rope.png", ""}})};
  std::filesystem::resize_file("m/art/rope.png", std::uintmax_t{5} << 30);
  CHECK(codes_of(Words{"check"} + mod) == "too-large");
}

TEST_CASE("a store gives a save its art back, and a portable stamp only the baseline's") {
  const Scratch scratch;
  const Words game = shop_with_art();
  const Words mod =
      game + Words{art_mod("m", "items: {ice: {icon: ice.png}}", {{"ice.png", "ice"}})};
  const Pack pack = build(mod);
  output_of({"store", "add", "out.rulepack", "--store", "store"});
  output_of({"reproduce", pack.stamp(), "--store", "store", "-o", "again.rulepack"});
  CHECK(read("again.rulepack") == pack.bytes());
  CHECK(read(Store("store").path(pack.baseline_hash())) == build(game, "base.rulepack").bytes());
  output_of(
      {"reproduce", pack.portable_stamp(), "--baseline", "base.rulepack", "-o", "again.rulepack"});
  CHECK(paths_in("again.rulepack").empty());

  write("m/ice.png", "new");
  CHECK(codes_of(Words{"build", "--store", "store", "-o", "new.rulepack"} + mod) == "other-files");
  CHECK(answer_to({"diff", "out.rulepack", "new.rulepack"})["files"].dump() ==
        R"([{"path":"ice.png","change":"changed"}])");
  CHECK(answer_to({"diff", "out.rulepack", "new.rulepack"})["match"] == "exact");
}

TEST_CASE("each mod of a batch gets its own files and those of the mods that it requires") {
  const Scratch scratch;
  write("mods/a/mod.yaml", "{name: A, $id: a}");
  write("mods/a/art/rope.png", "a");
  write("mods/b/mod.yaml", "{name: B, $requires: a, items: {b: {icon: b.png}}}");
  write("mods/b/b.png", "b");
  output_of(Words{"build", "--each", "mods", "-o", "packs", "--strict"} + shop_with_art());
  CHECK(paths_in("packs/a.rulepack") == Words{"art/rope.png A"});
  CHECK(paths_in("packs/b.rulepack") == Words{"art/rope.png A", "b.png B"});
}

TEST_CASE("a dump of files overwrites nothing, and a forged path stays inside") {
  const Scratch scratch;
  const std::string pack(
      build({art_mod("m", "$files: aa", {{"aa/bb/x.ogg", "x"}, {"aa/y.ogg", "y"}})}).bytes());
  const Words dump{"dump", "out.rulepack", "--to", "files", "-o", "into/here"};
  output_of(dump);
  CHECK(read("into/here/aa/bb/x.ogg") == "x");
  write("into/here/aa/y.ogg", "mine");
  CHECK(codes_of(dump) == "cannot-write");
  CHECK(read("into/here/aa/y.ogg") == "mine");

  for (const char* path :
       {"../../x.ogg", "/a/bb/x.ogg", "a\\..\\/x.ogg", "C:/bb/x.ogg", "zz/bb/x.ogg"}) {
    write("out.rulepack", resealed(std::string(pack).replace(pack.find("aa/bb/x.ogg"), 11, path)));
    CHECK(codes_of({"dump", "out.rulepack", "--to", "files", "-o", "other/here"}) == "bad-pack");
    CHECK(!std::filesystem::exists("other"));
  }
}

TEST_CASE("a game without files or translations has none of their fields in its pack") {
  const Scratch scratch;
  write("m/lang/de.po", "broken");
  write("assets/a.png", "");
  const Pack pack = build({art_mod("m", "", {{"a.png", ""}}), "--assets", "assets", "--strict"});
  const envelope::Pack& root = detail::envelope_of(pack);
  CHECK((!root.files() && !root.game_files() && !root.languages() && root.translatable() == 0));
}

TEST_CASE("the editor completes paths, and notices a new file") {
  const Scratch scratch;
  shop_with_art();
  write("rulepack.yaml", "{game: shop.fbs, baseline: base.yaml, assets: assets}");
  art_mod("m", "", {{"ice.png", ""}, {"talk.json", ""}});
  Editor editor;
  const std::string typed = "name: M\nitems:\n  ice:\n    icon: ¦";
  CHECK(editor.completed("m/mod.yaml", typed, "ice.png").ends_with("icon: ice.png"));
  CHECK(editor.completed("m/mod.yaml", typed, "art/spare.png").ends_with("icon: art/spare.png"));
  CHECK(editor.completed("m/mod.yaml", typed, "talk.json").empty());

  editor.open("m/mod.yaml", "{name: M, items: {ice: {icon: snow.png}}}");
  CHECK(editor.codes("m/mod.yaml") == Words{"missing-file"});
  editor.tell("workspace/didChangeWatchedFiles",
              {{"changes", {{{"uri", Editor::uri_of(write("m/snow.png", ""))}}}}});
  CHECK(editor.codes("m/mod.yaml").empty());
}

}  // namespace rulepack::testing
