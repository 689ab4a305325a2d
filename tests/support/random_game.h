// Seeded random schemas, with baselines and mods that are valid for them.
#pragma once

#include <random>

#include "compiler/export/json.h"
#include "tests/support/support.h"

namespace rulepack::testing {

using compiler::Json;

// The standard's distributions differ between libraries, and its engines do not.
class Dice {
 public:
  explicit Dice(unsigned seed) : engine_(seed) {}

  std::size_t below(std::size_t limit) { return engine_() % limit; }
  bool one_in(std::size_t count) { return below(count) == 0; }
  const std::string& pick(const Words& words) { return words[below(words.size())]; }
  // Made of pieces that JSON, YAML or a terminal might take for something else.
  std::string awkward_text();

 private:
  std::mt19937 engine_;
};

class RandomGame {
 public:
  explicit RandomGame(unsigned seed);

  // Writes game.fbs and base.json, and gives the options that name them.
  Words write_files() const;
  const Json& baseline() const { return baseline_; }
  // The body of a mod that sets, adds and removes, and which fits the rules after all earlier ones.
  Json next_changes();
  // Writes that many such mods, and gives their names.
  Words write_mods(int count);

 private:
  enum class Shape {
    integer,
    real,
    text,
    flag,
    choice,
    optional,
    texts,
    point,
    table,
    tables,
    entries,
    counts,
    position
  };

  struct Member {
    std::string name;
    Shape shape;
    std::size_t table = 0;  // For the shapes that hold one.
    bool replaces = false;
  };

  std::size_t add_table(int depth, bool is_entry);
  Json whole(const Member& member);
  Json whole_table(std::size_t table);
  Json changes_to(std::size_t table, Json& old, bool may_remove);
  Json changes_to_entries(const Member& member, Json& old);
  std::string new_id(const Json& entries);

  Dice dice_;
  std::vector<std::vector<Member>> tables_;
  std::string schema_;
  Json baseline_;
  Json written_;  // All that the baseline and the mods so far have written, less what they removed.
};

}  // namespace rulepack::testing
