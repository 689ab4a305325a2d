#include "tests/fuzz/random_mods.h"

#include <array>

#include "compiler/base/format.h"
#include "compiler/export/json.h"

namespace rulepack::testing {
namespace {

using compiler::formatted;
using compiler::Json;

enum class Holds { value, table, tables, entries, rows, choice };

struct Kind {
  const char* type;  // "{}" stands for the name of the table that it holds.
  const char* attributes;
  Holds holds = Holds::value;
  const char* values = "[]";  // A JSON list of valid ones.
};

constexpr std::array<Kind, 28> kinds{{
    {"int = 3", R"(min: "-5", max: "99")", Holds::value, "[1, 7, 0]"},
    {"ubyte = null", "", Holds::value, "[255, 2]"},
    {"long", "fixed", Holds::value, "[9007199254740991, -1]"},
    {"float", "", Holds::value, "[0.1, 1e30]"},
    {"double", R"(derive: "n * 2 + 1")", Holds::value, "[null]"},
    {"int", R"(check: "n < 50")", Holds::value, "[4]"},
    {"bool = true", "", Holds::value, "[false, true]"},
    {"Level = none", "", Holds::value, R"(["low", "high"])"},
    {"string", "cosmetic, translate", Holds::value, R"(["Ant", "x, y"])"},
    {"string", R"(ref: "all_of")", Holds::value, R"(["ant"])"},
    {"string", "json", Holds::value, R"(["1", "[]"])"},
    {"string", R"(file: "png")", Holds::value, R"(["a.png"])"},
    {"[string]", R"(ref: "all_of", unique)", Holds::value, R"([["ant"], []])"},
    {"[string]", "json", Holds::value, R"([["1", "{}"]])"},
    {"[short]", R"(max_items: "3")", Holds::value, "[[1, 1], [2]]"},
    {"Point", "", Holds::value, R"([{"x": 1, "y": 2}, [3, 4]])"},
    {"[Point]", "", Holds::value, R"([[{"x": 1}, {"y": 2}]])"},
    {"[Count]", R"(mods: "extend")", Holds::value, R"([{"ant": 1, "bee": 2}, {}])"},
    {"[Pair]", R"(mods: "extend")", Holds::value, R"([[{"a": "ant", "b": 1}], {"ant:2": {}}])"},
    {"[Line]", "", Holds::value, "[[[1, 2], [3]]]"},
    {"{}", "", Holds::table},
    {"[{}]", "", Holds::tables},
    {"[{}]", "unique", Holds::tables},
    {"[{}]", "", Holds::entries},
    {"[{}]", R"(mods: "extend")", Holds::entries},
    {"[{}]", R"(mods: "replace")", Holds::entries},
    {"[{}]", R"(mods: "extend")", Holds::rows},
    {"Or{}", "", Holds::choice},
}};
constexpr std::size_t plain_kinds = 20;
constexpr std::size_t extended_entries = 24;

constexpr std::array ids{"ant", "bee", "cow", "Ant", "ant, bee", "all", "elk", "ant:1", "add"};
constexpr std::array conditions{"n > 1",     "id == 'elk'", "has(f0)",  "'ant' in f1",
                                "value > 1", "f0.n < n",    "size(f2)", "n / (n - 2) > 0"};

class Generator {
 public:
  explicit Generator(std::string_view choices) : choices_(choices) {}

  compiler::FilesInMemory files() {
    add_table(0, false);
    Json baseline = table(0);
    baseline["all_of"]["ant"]["$was"] = "elk";
    is_mod_ = true;
    return {{"game.fbs", schema_ + "root_type T0;"},
            {"base.yaml", baseline.dump()},
            {"a.yaml", mod()},
            {"b.json", mod()}};
  }

 private:
  struct Field {
    std::string name;
    const Kind* kind;
    std::size_t table = 0;
  };

  // Once the bytes run out the answer is 0, which always chooses a form that does not nest.
  std::size_t below(std::size_t limit) {
    if (choices_.empty()) return 0;
    const auto byte = static_cast<unsigned char>(choices_.front());
    choices_.remove_prefix(1);
    return byte % limit;
  }
  bool one_in(std::size_t count) { return below(count) == count - 1; }
  template <typename List>
  auto pick(const List& list) {
    return list[below(list.size())];
  }

  std::size_t add_table(int depth, bool is_entry) {
    const std::size_t index = tables_.size();
    tables_.push_back({{"n", kinds.data()}});
    std::string text = is_entry ? "id: string (key); n: int = 3;" : "n: int = 3;";
    if (is_entry && one_in(3)) text += " place: ushort (position);";
    for (std::size_t i = 0, count = 1 + below(4); i < count; ++i) {
      const bool is_first = index == 0 && i == 0;  // The collection that references point to.
      const Kind& kind =
          kinds[is_first ? extended_entries : below(depth < 3 ? kinds.size() : plain_kinds)];
      Field field{is_first ? "all_of" : formatted("f{}", i), &kind};
      if (kind.holds != Holds::value)
        field.table =
            add_table(depth + 1, kind.holds == Holds::entries || kind.holds == Holds::rows);
      if (kind.holds == Holds::choice)
        schema_ += formatted("union OrT{0} {{ T{0}, Line }}\n", field.table);
      std::string type = kind.type;
      if (const std::size_t at = type.find("{}"); at != std::string::npos)
        type.replace(at, 2, formatted("T{}", field.table));
      text += formatted(R"( {0}: {1} ({2}{3}was: "was_{0}", also: "Also {0}");)", field.name, type,
                        kind.attributes, *kind.attributes ? ", " : "");
      tables_[index].push_back(std::move(field));
    }
    schema_ += formatted("table T{} {{ {} }}\n", index, text);
    return index;
  }

  std::string mod() {
    Json json = table(0);
    json["name"] = "M";
    json["format"] = "game-mod/1";
    return json.dump();
  }

  Json table(std::size_t index) {
    Json json = Json::object();
    for (const Field& field : tables_[index]) {
      if (below(3) == 0) continue;
      const char* prefix = is_mod_ && one_in(8) ? pick(std::array{"was_", "Also ", "f0."}) : "";
      if (Json made = value(field); is_mod_ || !made.is_null())
        json[prefix + field.name] = std::move(made);
    }
    if (is_mod_ && one_in(4)) add_directive(json);
    return json;
  }

  void add_directive(Json& json) {
    switch (below(6)) {
      case 0: json["$mode"] = pick(std::array{"new", "edit", "optional", "replace"}); break;
      case 1: json["$from"] = pick(ids); break;
      case 2: json["$where"] = pick(conditions); break;
      case 3: json["$was"] = pick(ids); break;
      case 4: json["$template"] = true; break;
      default: json["id"] = pick(ids);
    }
  }

  Json entries(const Field& field) {
    Json json = Json::object();
    for (std::size_t left = below(4); left > 0; --left) {
      const char* id = ids[below(is_mod_ ? ids.size() : 3)];
      json[id] = is_mod_ && one_in(4) ? odd_form(field, table(field.table)) : table(field.table);
    }
    if (field.kind->holds == Holds::entries || field.name == "all_of") return json;
    Json rows = Json::array();
    for (const auto& [id, entry] : json.items()) {
      if (entry.is_object()) entry["id"] = id;
      rows.push_back(entry);
    }
    return rows;
  }

  Json fitting_value(const Field& field) {
    switch (field.kind->holds) {
      case Holds::value: return pick(Json::parse(field.kind->values));
      case Holds::table: return table(field.table);
      case Holds::choice:
        return one_in(3) ? Json{{"Line", {1, 2}}}
                         : Json{{formatted("T{}", field.table), table(field.table)}};
      case Holds::tables: {
        Json list = Json::array();
        for (std::size_t left = below(3); left > 0; --left) list.push_back(table(field.table));
        return list;
      }
      default: return entries(field);
    }
  }

  Json odd_form(const Field& field, Json fitting) {
    const auto another = [&] { return fitting_value(field); };
    switch (below(10)) {
      case 0: return nullptr;
      case 1: return pick(std::array{"+= 1", "-= 150%", "+= 1e308", ""});
      case 2: return {{"add", std::move(fitting)}};
      case 3: return {{"remove", std::move(fitting)}};
      case 4: return {{"add", std::move(fitting)}, {"remove", another()}};
      case 5: return Json::array({std::move(fitting), nullptr});
      case 6: return Json::array({std::move(fitting)});
      case 7: return {{pick(ids), std::move(fitting)}};
      case 8: {
        Json wrapped = {{"value", std::move(fitting)}};
        add_directive(wrapped);
        return wrapped;
      }
      default: return pick(Json::parse(kinds[below(plain_kinds)].values));
    }
  }

  Json value(const Field& field) {
    Json fitting = fitting_value(field);
    return is_mod_ && one_in(3) ? odd_form(field, std::move(fitting)) : fitting;
  }

  std::string_view choices_;
  bool is_mod_ = false;
  std::vector<std::vector<Field>> tables_;
  std::string schema_ = R"(include "attributes.fbs";
    enum Level: byte { low = -1, none, high = 5 }
    struct Point { x: short; y: float; }
    table Count { id: string (key); value: int; }
    table Pair { id: string (key, made_of: "a, b"); a: string (ref: "all_of"); b: int; }
    table Line { items: [int]; }
  )";
};

}  // namespace

compiler::FilesInMemory random_mods(std::string_view choices) {
  return Generator(choices).files();
}

}  // namespace rulepack::testing
