// What the tests share: a scratch folder, and the command run in this process.
#pragma once

#if __has_include(<catch2/catch_test_macros.hpp>)
#include <catch2/catch_test_macros.hpp>
#include <catch2/interfaces/catch_interfaces_capture.hpp>
#else
#include <catch2/catch.hpp>
#endif

#include <rulepack/rulepack.h>

#include <filesystem>
#include <string>
#include <vector>

namespace rulepack::testing {

using Words = std::vector<std::string>;

// An empty working folder for as long as it lives, with the example data as data/.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

 private:
  std::filesystem::path home_;
  std::filesystem::path folder_;
};

std::string in_source(const std::string& path);
std::string read(const std::string& path);
// Makes the folders on the way, and gives the path back.
std::string write(const std::string& path, std::string_view bytes);
// The files in and below a folder, hidden ones too, sorted.
Words files_in(const std::string& folder);

struct Ran {
  int status;
  std::string out;
  std::string err;
};

Ran run(const Words& words);
// Requires success, and gives what it printed.
std::string output_of(const Words& words);
// `build` with these words, which must succeed.
Pack build(const Words& words, const std::string& file = "out.rulepack");
// The value at a path in a pack, as canonical JSON.
std::string value_in(const Pack& pack, const std::string& path);
// A line of sh, with the programs of this build on its PATH. `out` has both streams.
Ran shell(const std::string& line);

std::uint32_t format_version_of(const Pack& pack);
// The pack with its checksum made to fit.
std::string resealed(std::string pack);

// Writes g.fbs, whose root table is R, and base.yaml, and gives the options that name them.
Words game_with(const std::string& tables, const std::string& root_fields,
                const std::string& rules);

// Writes a mod in YAML that is titled after its file, and gives the file's name.
std::string mod_with(const std::string& changes, const std::string& file = "m.yaml");
// The codes of the diagnostics that the command gives, in order and with spaces between.
std::string codes_of(const Words& words);

inline const Words dungeon_game{"--game", "data/dungeon/dungeon.fbs", "--baseline",
                                "data/dungeon/baseline.yaml"};

inline Words operator+(Words words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

}  // namespace rulepack::testing
