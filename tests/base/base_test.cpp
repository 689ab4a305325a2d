// Suggestions, reports, paths and files in memory.
#include "compiler/base/memory_files.h"
#include "compiler/base/report.h"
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

}  // namespace rulepack::testing
