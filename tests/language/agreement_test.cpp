// However a random mod spells its keys and lays out its text, the binder, the sheet reader, hover
// and the rewriter must take each key for the same path.
#include "compiler/base/memory_files.h"
#include "compiler/lsp/assist.h"
#include "compiler/model/diff.h"
#include "compiler/rewrite/proved_edit.h"
#include "tests/support/random_game.h"
#include "tests/support/support.h"

namespace rulepack::testing {
namespace {

using namespace compiler;

const FilesInMemory zoo_files{{"zoo.fbs", R"(include "attributes.fbs";
       table Size { width: int; height: int; }
       table Bite { damage: int; }
       table Sting { venom: int; }
       union Attack { Bite, Sting }
       table Count { id: string (key); value: int; }
       table Beast { id: string (key); name: string; cost: int; speed: int; size: Size; attack: Attack;
                     food: [Count] (mods: "extend"); }
       table Pen { id: int (key); area: int; depth: int; }
       table Zoo { fee: int; beasts: [Beast] (mods: "extend"); birds: [Beast] (mods: "replace");
                   fish: [Beast]; pens: [Pen] (mods: "extend"); }
       root_type Zoo;)"},
                              {"base.yaml", R"(
       beasts: &all
         ant: {name: Red Ant, cost: 1, speed: 2, size: {width: 3}, attack: {Bite: {}}, food: {hay: 1}}
         bee: {name: Drone, cost: 4, size: {height: 5}, attack: {Bite: {}}, food: {hay: 2}}
         cow: {name: Old Bess, cost: 6, size: {width: 7}, attack: {Bite: {}}, food: {hay: 3}}
       birds: *all
       fish: *all
       pens: {16: {area: 1}, 17: {area: 2}})"}};

// A key of the mod with all that lies under it.
struct KeyTree {
  std::string key;
  std::string value = {};  // For a scalar or an alias.
  std::vector<KeyTree> inner = {};
  Path path = {};  // For a number: the field that it sets.
  std::string anchor = {};
  bool is_rows = false;
};

// A number in the text. No two are alike.
struct WrittenNumber {
  Path path;
  std::string number;
  std::size_t key_offset;
  Words keys;  // As the text spells them, from the root.
};

class RandomText {
 public:
  explicit RandomText(unsigned seed) : is_json(seed % 3 == 0), dice_(seed) {
    std::vector<KeyTree> top{{"format", "\"zoo-mod/1\""}, {"name", "\"M\""}};
    if (dice_.one_in(2)) top.push_back(number("fee", {}));
    for (const char* collection : {"beasts", "birds", "fish"}) top.push_back(beasts(collection));
    const std::string pen = dice_.pick({"16", "0x10", "16.0"});
    top.push_back({spelt("pens"), "", {{pen, "", {number("area", {"pens", "16"})}}}});
    is_json ? write_flow(top, 0, true, {}) : write_block(top, 0, {});
  }

  const bool is_json;
  std::string text;
  std::vector<WrittenNumber> numbers;
  Words comments;
  Path anchored;  // The one entry that has an anchor, if there is one.
  bool has_aliases = false;

 private:
  std::string spelt(std::string name) {
    if (dice_.one_in(3)) name[0] = static_cast<char>(std::toupper(name[0]));
    return name;
  }

  KeyTree number(const std::string& field, Path above) {
    above.emplace_back(field);
    return {spelt(field), std::to_string(next_number_++), {}, std::move(above)};
  }

  // A field inside sub-tables, which YAML may lift out of the innermost.
  KeyTree nested(const Words& tables, const std::string& field, Path path) {
    path.insert(path.end(), tables.begin(), tables.end());
    KeyTree tree = number(field, path);
    const bool lifts = !is_json && tables.front() != "food" && dice_.one_in(2);
    for (auto table = tables.rbegin() + (lifts ? 1 : 0); table != tables.rend(); ++table)
      tree = {spelt(*table), "", {tree}};
    return tree;
  }

  KeyTree beasts(const std::string& collection) {
    KeyTree section{.key = spelt(collection), .is_rows = dice_.one_in(4)};
    for (const auto& [id, name] :
         {std::pair("ant", "Red Ant"), {"bee", "Drone"}, {"cow", "Old Bess"}}) {
      const Path path{collection, id};
      KeyTree entry{dice_.one_in(3) ? name : spelt(id)};
      if (collection == "birds") entry.inner.push_back({"$mode", "\"edit\""});
      if (!is_json && !anchored.empty() && dice_.one_in(4))
        entry.inner.push_back({"<<", "*shared"});
      if (dice_.one_in(2)) entry.inner.push_back(number("cost", path));
      if (dice_.one_in(2))
        entry.inner.push_back(nested({"size"}, dice_.pick({"width", "height"}), path));
      if (dice_.one_in(3)) entry.inner.push_back(nested({"attack", "Bite"}, "damage", path));
      if (dice_.one_in(3)) entry.inner.push_back(nested({"food"}, "hay", path));
      if (!is_json && anchored.empty() && !section.is_rows && collection != "birds" &&
          dice_.one_in(4)) {
        entry = {entry.key, "", {number("speed", path)}, {}, "&shared "};
        anchored = path;
      } else if (!is_json && !anchored.empty() && !section.is_rows && collection != "birds" &&
                 dice_.one_in(6)) {
        entry = {entry.key, "*shared"};
      }
      if (section.is_rows) entry.inner.insert(entry.inner.begin(), {"id", '"' + entry.key + '"'});
      if (!entry.inner.empty() || !entry.value.empty()) section.inner.push_back(std::move(entry));
    }
    return section;
  }

  std::string comment() {
    return comments.emplace_back(
        formatted("{} note {}: it's [not] {{a: key}}.", is_json ? "//" : "#", comments.size()));
  }

  void start_line(std::size_t indent, bool may_comment = true) {
    if (!text.empty()) text += may_comment && dice_.one_in(4) ? "  " + comment() + '\n' : "\n";
    if (may_comment && dice_.one_in(5)) text += std::string(indent, ' ') + comment() + '\n';
    text.append(indent, ' ');
  }

  void write_key(const KeyTree& tree, const Words& keys) {
    if (!tree.path.empty()) numbers.push_back({tree.path, tree.value, text.size() + 1, keys});
    has_aliases = has_aliases || tree.value.starts_with('*');
    if (tree.key != "<<" && dice_.one_in(8)) {
      text += formatted("\"\\u{:04x}{}\": ", static_cast<int>(tree.key[0]), tree.key.substr(1));
    } else {
      text += is_json || (tree.key != "<<" && dice_.one_in(8)) ? formatted("\"{}\": ", tree.key)
                                                               : tree.key + ": ";
    }
    text += tree.anchor + tree.value;
  }

  void write_flow(const std::vector<KeyTree>& members, std::size_t indent, bool is_tall,
                  const Words& above, bool are_rows = false) {
    text += are_rows ? '[' : '{';
    for (const KeyTree& member : members) {
      if (&member != members.data()) text += is_tall ? "," : ", ";
      if (is_tall) start_line(indent + 2);
      if (!are_rows) write_key(member, above + Words{member.key});
      if (member.value.empty())
        write_flow(member.inner, indent + 2, is_tall && dice_.one_in(2), above + Words{member.key},
                   member.is_rows);
    }
    if (is_tall) start_line(indent + (is_json ? 0 : 1));
    text += are_rows ? ']' : '}';
  }

  // With `follows_dash`, the first member goes on the line that has been begun.
  void write_block(const std::vector<KeyTree>& members, std::size_t indent, const Words& above,
                   bool follows_dash = false) {
    for (const KeyTree& member : members) {
      if (!follows_dash || &member != members.data()) start_line(indent);
      const Words keys = above + Words{member.key};
      write_key(member, keys);
      if (!member.value.empty()) continue;
      if (member.inner.empty() || dice_.one_in(3)) {
        write_flow(member.inner, indent, dice_.one_in(3), keys, member.is_rows);
      } else if (member.is_rows) {
        write_rows(member.inner, indent + 2 * dice_.below(2), keys);
      } else {
        write_block(member.inner, indent + 2, keys);
      }
    }
  }

  void write_rows(const std::vector<KeyTree>& rows, std::size_t indent, const Words& above) {
    for (const KeyTree& row : rows) {
      start_line(indent);
      text += "- ";
      const Words keys = above + Words{row.key};
      dice_.one_in(2) ? write_flow(row.inner, indent + 2, false, keys)
                      : write_block(row.inner, indent + 2, keys, true);
    }
  }

  Dice dice_;
  int next_number_ = 1000;
};

struct ZooMod {
  ZooMod(const SharedBaseline& baseline, const std::string& name, const std::string& text)
      : input(open_mod({InputKind::mod, name, text}, {}, report)),
        stack(compile(baseline, {&input, 1}, report)) {}

  Report report;
  ModInput input;
  Stack stack;
};

Words changed_paths(const Value& before, const Value& after) {
  Words paths;
  for (const Change& change : diff(before, after)) paths.push_back(to_text(change.path));
  return paths;
}

// The same keys as a sheet: its name, the id of its one row, and the header of its one column.
void check_as_sheet(const SharedBaseline& baseline, const WrittenNumber& written) {
  const Words& keys = written.keys;
  if (keys.size() < 3) return;
  std::string header = keys[2];
  for (const std::string& key : std::span(keys).subspan(3)) header += '.' + key;
  const ZooMod sheet(baseline, keys[0] + ".csv",
                     formatted("id,{}\n{},{}\n", header, keys[1], written.number));
  CHECK(changed_paths(baseline->rules, sheet.stack.rules()) == Words{to_text(written.path)});
}

// Gives the new text, or nothing if the edit was refused. It does not rely on the edit's own proof.
std::optional<std::string> checked_edit(const RandomText& random, const ZooMod& mod,
                                        const Assignment& assignment) {
  const SharedBaseline& baseline = mod.stack.baseline;
  Report report;
  std::string text;
  if (!report.attempt([&] {
        text = proved_edit(baseline, {mod.input}, 0, {&assignment, 1}, report);
      })) {
    INFO(to_text(assignment.path) << ": " << report.first_error().message);
    CHECK(report.first_error().code == "cannot-edit");
    // The only reason to refuse is that the entry has an anchor which others use.
    CHECK((random.has_aliases && is_within(assignment.path, random.anchored)));
    return std::nullopt;
  }
  INFO(to_text(assignment.path) << " gives:\n" << text);
  const ZooMod edited(baseline, mod.input.input.name, text);
  CHECK(edited.report.error_count() == 0);
  CHECK(changed_paths(mod.stack.rules(), edited.stack.rules()) == Words{to_text(assignment.path)});
  CHECK(to_json(value_at(edited.stack.rules(), assignment.path)) ==
        assignment.value.value_or(to_json(value_at(baseline->rules, assignment.path))));
  for (const std::string& comment : random.comments) CHECK(contains(text, comment));
  return text;
}

}  // namespace

TEST_CASE("every front takes each key of a random mod for the same path") {
  const SharedBaseline baseline = load_baseline({"zoo.fbs", "base.yaml", zoo_files}).loaded;
  REQUIRE(baseline);
  int plain_edits = 0;
  int shared_edits = 0;
  const unsigned seeds = RULEPACK_IS_SANITIZED ? 12 : 40;
  for (unsigned seed = 0; seed < seeds; ++seed) {
    const RandomText random(seed);
    INFO("seed " << seed << ":\n" << random.text);
    const std::string name = random.is_json ? "m.json" : "m.yaml";
    const ZooMod mod(baseline, name, random.text);
    REQUIRE((mod.report.error_count() == 0 ? "" : mod.report.first_error().message).empty());
    const Document document{mod.stack, name, random.text};
    for (const WrittenNumber& written : random.numbers) {
      INFO(joined(written.keys));
      CHECK(to_json(value_at(mod.stack.rules(), written.path)).dump() == written.number);
      check_as_sheet(baseline, written);
      const Cursor cursor = scan_cursor(random.text, document.syntax(), written.key_offset).value();
      CHECK(to_text(site_at(document, cursor, 0).path) == to_text(written.path));
      CHECK(hover(document, written.key_offset)
                .value()
                .text.ends_with("With this mod: " + written.number));

      std::string in_place = random.text;
      in_place.replace(in_place.find(written.number), written.number.size(), "777");
      const auto edited = checked_edit(random, mod, {written.path, 777});
      // Whatever shares the value through an anchor gets its old value written out as well.
      CHECK(
          (edited == in_place || (random.has_aliases && is_within(written.path, random.anchored))));
      ++(edited == in_place ? plain_edits : shared_edits);
      checked_edit(random, mod, {written.path, std::nullopt});
    }
    // These are often not in the mod yet, or come to it through an alias.
    for (const char* collection : {"beasts", "birds", "fish"}) {
      for (const Path& path :
           {Path{collection, "bee", "speed"}, Path{collection, "cow", "size", "width"}})
        checked_edit(random, mod, {path, 888});
    }
  }
  CHECK(plain_edits > 10 * shared_edits);
  CHECK(shared_edits > 0);
}

}  // namespace rulepack::testing
