// Whatever shape some data has, `init` gives a schema that builds it and loses none of its values.
#include "compiler/base/format.h"
#include "compiler/base/text.h"
#include "tests/support/random_game.h"
#include "tests/support/support.h"

namespace rulepack::testing {
namespace {

using namespace compiler;

// Every value in the data is a different number, or a text with one, so each can be looked for.
class RandomData {
 public:
  explicit RandomData(unsigned seed) : dice_(seed) {}

  void write_files() {
    for (std::size_t left = 1 + dice_.below(3); left > 0; --left) {
      const std::string name =
          formatted("in/{}{}", dice_.pick({"", "", "sub/", "items/"}), dice_.pick(names_));
      const Maker row = record(1);
      const Maker rows = list_of(row);
      switch (dice_.below(5)) {
        case 0: add_file(name, rows); break;
        case 1: add_file(name, any(0)); break;
        case 2: add_file(name, [&] { return Json{{dice_.pick(names_), rows()}}; }); break;
        default:
          for (std::size_t files = 1 + dice_.below(4); files > 0; --files)
            add_file(formatted("{}/{}", name, dice_.one_in(4) ? dice_.pick(names_) : next_text()),
                     dice_.one_in(5) ? rows : row);
      }
    }
  }

  Words values;

 private:
  using Maker = std::function<Json()>;

  void add_file(const std::string& name, const Maker& make) {
    const std::string path = name + dice_.pick({".json", ".json", ".yaml"});
    if (!std::filesystem::exists(path)) write(path, make().dump());
  }

  std::string next_text() { return formatted("t{}", ++count_); }

  Json scalar(std::size_t kind) {
    const std::string& digits = values.emplace_back(std::to_string(++count_));
    if (kind == 0) return count_;
    return kind == 1 ? Json(count_ + 0.5) : Json(dice_.pick({"", "a, ", "#", " ", "["}) + digits);
  }

  Maker list_of(const Maker& item) {
    return [this, item] {
      Json list = Json::array();
      for (std::size_t left = dice_.below(4); left > 0; --left) list.push_back(item());
      return list;
    };
  }

  Maker record(int depth) {
    std::map<std::string, Maker> fields;
    for (std::size_t left = 1 + dice_.below(4); left > 0; --left)
      fields[dice_.pick(keys_)] = any(depth + 1);
    return [this, fields] {
      Json object = Json::object();
      for (const auto& [key, make] : fields) {
        if (!dice_.one_in(6)) object[key] = dice_.one_in(12) ? Json() : make();
      }
      return object;
    };
  }

  Maker any(int depth) {
    const std::size_t kind = dice_.below(depth > 3 ? 3 : 9);
    if (kind < 3) return [this, kind] { return scalar(kind); };
    if (kind < 5) return record(depth);
    const Maker first = any(depth + 1);
    const Maker second = any(depth + 1);
    if (kind == 5) return list_of(first);
    if (kind == 6) return [this, first, second] { return dice_.one_in(3) ? second() : first(); };
    return [this, first, second, is_pair = kind == 7] {
      Json one = first();
      return is_pair ? Json::array({std::move(one), second()})
                     : Json{{next_text(), std::move(one)}};
    };
  }

  Dice dice_;
  int count_ = 1000;
  const Words names_{"items", "item", "Boss Fights", "data", "game",
                     "rules", "type", "名",          "a,b",  "name"};
  const Words keys_{"id",     "name", "value", "type",  "items", "tags", "tags_length", "Base HP",
                    "hp",     "HP",   "a.b",   "$type", "",      "add",  "game",        "rules",
                    "format", "名前", "a, b",  "Item",  "1",     "data"};
};

}  // namespace

TEST_CASE("init builds random data, and the dump has every value") {
  for (unsigned seed = 0; seed < 200; ++seed) {
    INFO("seed " << seed);
    const Scratch scratch;
    RandomData data(seed);
    data.write_files();
    output_of({"init", "in", "--name", "t"});
    const std::string dump = output_of({"dump", "in"});
    INFO(read("t.fbs"));
    Words lost;
    std::ranges::remove_copy_if(data.values, std::back_inserter(lost),
                                [&](const std::string& value) { return contains(dump, value); });
    CAPTURE(lost);
    CHECK(lost.empty());
  }
}

}  // namespace rulepack::testing
