// Suggestions, reports, paths, ids, UTF-8 and files in memory.
#include <deque>

#include "compiler/base/memory_files.h"
#include "compiler/base/report.h"
#include "compiler/base/source_file.h"
#include "compiler/base/text.h"
#include "compiler/host/disk.h"
#include "compiler/pack/unpacked.h"
#include "tests/support/support.h"

namespace rulepack::testing {

using namespace compiler;

TEST_CASE("only a typo gets a suggestion") {
  for (const auto& [written, known] : {std::pair("csot", "cost"),
                                       {"defenseBonus", "defenceBonus"},
                                       {"ranged_strength", "rangedStrength"},
                                       {"Libary", "Library"},
                                       {"anti tank gnu", "antiTankGun"}}) {
    INFO(written);
    CHECK(typos_between(written, known));
  }
  for (const auto& [written, known] : {std::pair("upgradesFrom", "upgradesTo"),
                                       {"translatedName", "name"},
                                       {"Democracy", "Theocracy"},
                                       {"requiredBuildingInAllCities", "requiredBuilding"},
                                       {"posX", "posY"},
                                       {"Tier 100", "Tier 101"},
                                       {"王城", "王国"}}) {
    INFO(written);
    CHECK_FALSE(typos_between(written, known));
  }
}

TEST_CASE("files in memory stand in front of the disk") {
  const Scratch scratch;
  write("m/a.txt", "old");
  write("m/c.txt", "disk");
  const FilesInMemory files{{"m/a.txt", "new"}, {"m/b/deep.txt", ""}, {"m/.hidden", ""}};
  const MemoryFiles memory(files, &disk());
  CHECK(memory.read("m/a.txt", pack_limit) + memory.read("m/c.txt", pack_limit) == "newdisk");
  std::string listing;
  for (const FolderItem& item : memory.list("m"))
    listing += item.name + (item.is_folder() ? "/ " : " ");
  CHECK(listing == "a.txt b/ c.txt ");
}

TEST_CASE("past the cap, diagnostics are counted and not kept") {
  Report report;
  for (std::size_t i = 0; i < Report::most_kept + 7; ++i) report.add(codes::syntax, "f", "wrong");
  report.add(codes::conflict, "f", "still kept");
  const std::vector<Diagnostic> kept = report.sorted();
  CHECK(report.error_count() == Report::most_kept + 7);
  REQUIRE(kept.size() == Report::most_kept + 2);
  CHECK(kept.back().message == "not shown: 7 more errors");
}

TEST_CASE("paths read back") {
  for (const Path& path :
       {Path{"units", "scout"}, Path{"buildings", "St. \"Basil\" \\", "cost"}, Path{"a", ""}}) {
    CHECK(parse_path(to_text(path)) == path);
  }
  CHECK(to_text({"buildings", "St. Basil", "cost"}) == R"(buildings["St. Basil"].cost)");
  CHECK_FALSE(parse_path("units..cost"));
}

TEST_CASE("what a terminal would act on is shown as an escape") {
  CHECK_FALSE(contains(printable("\x1b[31m\a\r\xC2\x9B"), "\x1b"));
  CHECK(printable("é王") == "é王");
}

TEST_CASE("invalid UTF-8 is found wherever it lies among ASCII") {
  for (std::size_t lead = 0; lead < 20; ++lead) {
    const std::string valid = std::string(lead, 'x') + "é😀" + std::string(lead, 'x');
    CHECK(find_invalid_utf8(valid) == npos);
    for (const char* bad : {"\xC3", "\xC3x\xA9", "\xA9", "\xED\xA0\x80"})
      CHECK(find_invalid_utf8(valid + bad) == valid.size());
  }
}

TEST_CASE("an id leads to its object, and is used again once the object is gone") {
  std::deque<SourceFile> files;
  for (int i = 0; i < 600; ++i) files.emplace_back(std::to_string(i), "");
  for (const SourceFile& file : files) REQUIRE(&*file.id() == &file);
  const auto last = files.back().id();
  files.pop_back();
  CHECK(SourceFile("new", "").id() == last);
}

}  // namespace rulepack::testing
