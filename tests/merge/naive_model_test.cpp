// Holds the merge of random stacks against a naive model, which works on plain JSON.
#include "compiler/base/format.h"
#include "tests/support/random_game.h"

namespace rulepack::testing {
namespace {

using Sorted = nlohmann::json;

constexpr std::string_view model_schema = R"(include "attributes.fbs";
table Item { id: string (key); place: ushort (position); price: int; tags: [string] (unique); steps: [int]; }
table Rules (game: "model") { items: [Item] (mods: "extend"); } root_type Rules;)";

// Makes one mod at a time, and applies it to its own rules as the manual says.
class StackModel {
 public:
  explicit StackModel(unsigned seed) : dice_(seed) {
    for (const char* id : {"axe", "bow", "cap"}) add(id, blank());
  }

  // As a dump has them.
  Sorted items() const {
    Sorted items = items_;
    for (Sorted& item : items) {
      for (const char* list : {"tags", "steps"}) {
        if (item[list].empty()) item.erase(list);
      }
    }
    return items;
  }

  Json next_mod() {
    const Sorted before = items_;
    Json written = Json::object();
    if (dice_.one_in(2)) written["all"] = some_changes();
    Words old_ids;
    for (const auto& entry : before.items()) old_ids.push_back(entry.key());
    Sorted parents = before;
    for (const std::string& id : old_ids) {
      if (id != old_ids.front() && dice_.one_in(6)) {
        written[id] = nullptr;
        items_.erase(id);
        continue;
      }
      const Json own = dice_.one_in(2) ? some_changes() : Json::object();
      if (!own.empty()) written[id] = own;
      parents[id] = items_[id] = changed(before[id], written.value("all", Json::object()), own);
    }
    next_place_ = 0;
    for (const Sorted& item : before)
      next_place_ = std::max(next_place_, item["place"].get<int>() + 1);
    for (std::size_t left = dice_.below(4); left > 0; --left) add_copy(parents, old_ids, written);
    written["ghost"] = {{"$mode", "optional"}, {"price", 1}};
    return written;
  }

 private:
  static Sorted blank() {
    return {{"price", 0}, {"tags", Sorted::array()}, {"steps", Sorted::array()}};
  }

  void add(const std::string& id, Sorted item) {
    item["place"] = next_place_++;
    items_[id] = std::move(item);
  }

  void add_copy(Sorted& parents, Words& ids, Json& written) {
    const std::string id = "new" + std::to_string(made_++);
    const std::string parent = dice_.pick(ids);
    Json own = some_changes();
    parents[id] = changed(parents[parent], Json::object(), own);
    own["$from"] = parent;
    const bool is_template = dice_.one_in(3);
    if (is_template) own["$template"] = true;
    if (!is_template) add(id, parents[id]);
    written[id] = own;
    ids.push_back(id);
  }

  Json some_items(bool are_tags) {
    Json items = Json::array();
    for (int each = 0; each < 4; ++each) {
      if (dice_.one_in(3))
        items.push_back(are_tags ? Json(std::string(1, "wxyz"[each])) : Json(dice_.below(3)));
    }
    return items;
  }

  Json some_changes() {
    Json changes = Json::object();
    if (dice_.one_in(2)) changes["price"] = dice_.one_in(2) ? Json(dice_.below(9)) : Json("+= 2");
    for (const std::string list : {"tags", "steps"}) {
      if (dice_.one_in(3)) continue;
      const Json first = some_items(list == "tags");
      changes[list] =
          dice_.one_in(4) ? first : Json{{"add", first}, {"remove", some_items(list == "tags")}};
    }
    return changes;
  }

  static Sorted changed(Sorted item, const Json& of_all, const Json& own) {
    const Json price = own.value("price", of_all.value("price", Json()));
    if (!price.is_null())
      item["price"] = price.is_string() ? item["price"].get<int>() + 2 : price.get<int>();
    for (const Json& changes : {of_all, own}) {
      for (const std::string name : {"tags", "steps"}) {
        const Sorted change = changes.value(name, Json());
        if (change.is_array()) item[name] = change;
        if (!change.is_object()) continue;
        auto& list = item[name].get_ref<Sorted::array_t&>();
        for (const Sorted& gone : change["remove"]) std::erase(list, gone);
        for (const Sorted& added : change["add"]) {
          if (name == "steps" || std::ranges::count(list, added) == 0) list.push_back(added);
        }
      }
    }
    return item;
  }

  Dice dice_;
  Sorted items_ = Sorted::object();
  int next_place_ = 0;
  int made_ = 0;
};

}  // namespace

TEST_CASE("a stack of list operations and copies merges as a naive model does") {
  const Scratch scratch;
  const Words game{
      "--game", write("model.fbs", model_schema), "--baseline",
      write("base.yaml", "{game: model, rules: {items: {axe: {}, bow: {}, cap: {}}}}")};
  for (unsigned seed = 0; seed < 60; ++seed) {
    INFO("seed " << seed);
    StackModel model(seed);
    Words mods;
    for (int index = 0; index < 4; ++index) {
      Json mod = {{"name", "M"}, {"items", model.next_mod()}};
      if (index > 0) mod["$after"] = "m" + std::to_string(index - 1);
      // They are given last first, so that only $after puts them in order.
      mods.insert(mods.begin(), write(compiler::formatted("m{}.yaml", index), mod.dump()));
    }
    const Pack pack = build(game + mods);
    CHECK(Sorted::parse(output_of({"dump", "out.rulepack"}))["rules"]["items"] == model.items());
    const Hash first = build(game + Words{"m0.yaml"}).ruleset_hash();
    for (const std::string file : {"one.json", "one.yaml"}) {
      output_of(Words{"convert", "-o", file} + game + mods);
      CHECK(build(game + Words{file}).ruleset_hash() == pack.ruleset_hash());
      output_of(Words{"convert", "-o", file, "m0.yaml"} + game);
      CHECK(build(game + Words{file}).ruleset_hash() == first);
    }
  }
}

}  // namespace rulepack::testing
