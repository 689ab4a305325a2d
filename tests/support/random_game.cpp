#include "tests/support/random_game.h"

#include "compiler/base/format.h"
#include "compiler/base/text.h"

namespace rulepack::testing {

using compiler::formatted;

std::string Dice::awkward_text() {
  static const Words pieces{"No", "1e3", "é",  "王", "🐎",    ": ",  " #",     "\"",     "'",
                            "\\", "- ",  "{",  ",",  "null", "<b>", "\u00A0", "\u202E", "\x7F",
                            "~",  "?",   "\n", "\t", "*",    "%",   "\uFFFF", "+= 1",   "\u2028"};
  std::string made;
  for (std::size_t left = 1 + below(4); left > 0; --left) made += pick(pieces);
  return made;
}

RandomGame::RandomGame(unsigned seed) : dice_(seed) {
  schema_ =
      "include \"attributes.fbs\";\nenum Choice: byte { low = -1, none, high = 5 }\n"
      "struct Point { x: short; y: float; }\ntable Count { id: string (key); value: int; }\n";
  add_table(0, false);
  schema_ += "root_type T0;\n";
  written_ = baseline_ = whole_table(0);
}

std::size_t RandomGame::add_table(int depth, bool is_entry) {
  const std::size_t index = tables_.size();
  tables_.emplace_back();
  std::string text = is_entry ? "id: string (key); " : "";
  const std::size_t count = 2 + dice_.below(5);
  for (std::size_t i = 0; i < count; ++i) {
    Member member{formatted("f{}x{}", index, i),
                  static_cast<Shape>(dice_.below(depth < 3 ? 12 : 8))};
    if (i == 0 && depth == 0) member.shape = Shape::entries;
    if (i == 0 && is_entry && dice_.one_in(2)) member.shape = Shape::position;
    if (member.shape >= Shape::table && member.shape <= Shape::entries)
      member.table = add_table(depth + 1, member.shape == Shape::entries);
    member.replaces = dice_.one_in(3);
    const Words types{
        "int = 3",
        "float",
        dice_.one_in(2) ? "string (cosmetic)" : "string",
        "bool = true",
        "Choice = none",
        "long = null",
        "[string]",
        "Point",
        formatted("T{}", member.table),
        formatted("[T{}]", member.table),
        formatted("[T{}] (mods: \"{}\")", member.table, member.replaces ? "replace" : "extend"),
        "[Count] (mods: \"extend\")",
        "ushort (position)"};
    text += formatted("{}: {}; ", member.name, types[static_cast<std::size_t>(member.shape)]);
    tables_[index].push_back(std::move(member));
  }
  schema_ +=
      formatted("table T{} {}{{ {}}}\n", index, depth == 0 ? "(game: \"random\") " : "", text);
  return index;
}

std::string RandomGame::new_id(const Json& entries) {
  static const Words ids{"ant", "bee", "cow",  "all", "ant, bee", "é王",
                         "x.y", "9",   "null", "add", "$z",       "a\tb"};
  std::string id = dice_.pick(ids);
  while (entries.contains(id)) id += std::to_string(dice_.below(10));
  return id;
}

Json RandomGame::whole(const Member& member) {
  static const Words reals{"0.1", "-2.5", "1e-7", "16777216", "3"};
  static const Words choices{"low", "none", "high"};
  Json many = member.shape == Shape::texts || member.shape == Shape::tables ? Json::array()
                                                                            : Json::object();
  switch (member.shape) {
    case Shape::real: return Json::parse(dice_.pick(reals));
    case Shape::text: return dice_.awkward_text();
    case Shape::flag: return dice_.one_in(2);
    case Shape::choice: return dice_.pick(choices);
    case Shape::point: return {{"x", dice_.below(9)}, {"y", Json::parse(dice_.pick(reals))}};
    case Shape::table: return whole_table(member.table);
    case Shape::texts:
    case Shape::tables:
      for (std::size_t left = dice_.below(3); left > 0; --left)
        many.push_back(member.shape == Shape::texts ? Json(dice_.awkward_text())
                                                    : whole_table(member.table));
      return many;
    case Shape::entries:
    case Shape::counts:
      for (std::size_t left = dice_.below(4); left > 0; --left) {
        const std::string id = new_id(many);
        many[id] = member.shape == Shape::counts ? Json(dice_.below(9)) : whole_table(member.table);
      }
      return many;
    default: return static_cast<int>(dice_.below(9)) - 2;
  }
}

Json RandomGame::whole_table(std::size_t table) {
  Json object = Json::object();
  for (const Member& member : tables_[table]) {
    if (member.shape != Shape::position && !dice_.one_in(3)) object[member.name] = whole(member);
  }
  return object;
}

Json RandomGame::changes_to_entries(const Member& member, Json& old) {
  Json changes = Json::object();
  const Json before = old;
  const auto fresh = [&] {
    return member.shape == Shape::counts ? Json(dice_.below(9)) : whole_table(member.table);
  };
  for (const auto& entry : before.items()) {
    const std::string& id = entry.key();
    if (dice_.one_in(2)) continue;
    if (dice_.one_in(4)) {
      changes[id] = nullptr;
      old.erase(id);
    } else if (member.shape == Shape::counts || member.replaces) {
      changes[id] = old[id] = fresh();
    } else {
      changes[id] = changes_to(member.table, old[id], true);
    }
  }
  for (std::size_t left = dice_.below(3); left > 0; --left) {
    const std::string id = new_id(before);
    changes[id] = old[id] = fresh();
  }
  return changes;
}

Json RandomGame::changes_to(std::size_t table, Json& old, bool may_remove) {
  Json changes = Json::object();
  for (const Member& member : tables_[table]) {
    if (member.shape == Shape::position || dice_.one_in(3)) continue;
    if (may_remove && dice_.one_in(6)) {
      changes[member.name] = nullptr;
      old.erase(member.name);
    } else if (member.shape == Shape::entries || member.shape == Shape::counts) {
      if (!old.contains(member.name)) old[member.name] = Json::object();
      changes[member.name] = changes_to_entries(member, old[member.name]);
    } else if (member.shape == Shape::table && old.contains(member.name)) {
      changes[member.name] = changes_to(member.table, old[member.name], may_remove);
    } else {
      changes[member.name] = old[member.name] = whole(member);
    }
  }
  return changes;
}

Json RandomGame::next_changes() {
  return changes_to(0, written_, false);
}

Words RandomGame::write_files() const {
  return {"--game", write("game.fbs", schema_), "--baseline",
          write("base.json", Json{{"game", "random"}, {"rules", baseline_}}.dump())};
}

Words RandomGame::write_mods(int count) {
  Words names;
  for (int index = 0; index < count; ++index) {
    Json mod = {{"format", "random-mod/1"}, {"name", formatted("Mod {}", index)}};
    mod.update(next_changes());
    names.push_back(write(formatted("mod{}.json", index), mod.dump()));
  }
  return names;
}

}  // namespace rulepack::testing
