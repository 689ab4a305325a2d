#include "compiler/games/unciv/binder.h"

#include <cmath>
#include <map>

#include "compiler/bind/binding.h"
#include "compiler/games/unciv/unciv.h"
#include "compiler/games/unciv/uniques.h"
#include "compiler/model/canonical.h"
#include "compiler/model/number.h"
#include "compiler/pack/exact.h"

namespace rulepack::compiler::unciv {
namespace {

// A text that belongs to one key of one table.
struct KeyText {
  std::string_view table;
  std::string_view key;
  std::string_view text;
};

// The defaults that a FlatBuffers schema cannot state, as JSON.
constexpr std::array<KeyText, 14> written_defaults{{
    {"TileResource", "majorDepositAmount", "{}"},
    {"TileResource", "minorDepositAmount", "{}"},
    {"TileSet", "unexploredTileColor", R"({"r":0.24705882,"g":0.24705882,"b":0.24705882,"a":1})"},
    {"TileSet", "fogOfWarColor", R"({"r":0.06666667,"g":0.06666667,"b":0.06666667,"a":1})"},
    {"TileSet", "fallbackTileSet", R"("FantasyHex")"},
    {"Nation", "preferredVictoryType", R"("Neutral")"},
    {"Personality", "preferredVictoryType", R"("Neutral")"},
    {"CityStateType", "color", "[255,255,255]"},
    {"Era", "startingSettlerUnit", R"("Settler")"},
    {"Era", "startingWorkerUnit", R"("Worker")"},
    {"Era", "startingMilitaryUnit", R"("Warrior")"},
    {"Era", "citySound", R"("cityClassical")"},
    {"Constants", "unitUpgradeCost", "{}"},
    {"ModOptions", "constants", R"({"unitUpgradeCost":{}})"},
}};

// Keys as the 2022 documentation spelt them, each with its current spelling.
constexpr std::array<KeyText, 2> old_spellings{{
    {"TileImprovement", "terrainsCanBeFoundOn", "terrainsCanBeBuiltOn"},
    {"TileResource", "unique", "uniques"},
}};

const KeyText* find_text(std::span<const KeyText> texts, const Type& table, std::string_view key) {
  const auto found = std::ranges::find_if(
      texts, [&](const KeyText& each) { return each.key == key && each.table == table.name; });
  return found == texts.end() ? nullptr : &*found;
}

// Whether the table's key is in a list such as {"Nation.adjective"}.
bool is_listed(const Type& table, std::string_view key,
               std::initializer_list<std::string_view> list) {
  return is_one_of(formatted("{}.{}", table.name, key), list);
}

// The game ignores these keys. Its own files have or once had them, and hundreds of mods copy them,
// so they get no warning.
bool is_dead_key(const Type& table, std::string_view key) {
  return is_listed(table, key,
                   {"Nation.adjective", "Nation.afterPeace", "Nation.neutralYes",
                    "Nation.neutralNo", "Nation.neutralLetsHearIt", "Nation.hateYes",
                    "Nation.hateNo", "Nation.hateLetsHearIt", "Difficulty.aisExchangeTechs"});
}

// The game fails on null in most lists, and in only a few other fields.
bool fails_on_null(const Type& table, const Field& field) {
  if (field.type->kind != Kind::list) {
    return is_listed(table, field.name,
                     {"Nation.preferredVictoryType", "Nation.leaderName",
                      "Era.startingMilitaryUnit", "Era.friendBonus", "Era.allyBonus"});
  }
  return !is_listed(
      table, field.name,
      {"Terrain.RGB", "Policy.requires", "Building.requiredNearbyImprovedResources",
       "Specialist.color", "UnitPromotion.innerColor", "UnitPromotion.outerColor",
       "Nation.innerColor", "Nation.startBias", "CityStateType.color", "Era.iconRGB",
       "Difficulty.civilopediaText", "VictoryType.civilopediaText", "Tutorial.steps"});
}

// libGDX also takes {"value": x} for a scalar, and {"items": [...]} for a list.
const Node& unwrapped(const Node& node, std::string_view wrapper) {
  const Member* inner = node.member(wrapper);
  return inner ? inner->value : node;
}

bool is_plain_integer(std::string_view text) {
  if (text.starts_with('+') || text.starts_with('-')) text.remove_prefix(1);
  return !text.empty() && std::ranges::all_of(text, is_digit);
}

// Finds a null that the game would fail on: the field's value, or one of its items.
const Node* fatal_null(const Type& table, const Field& field, const Node& value) {
  if (value.is_null()) return fails_on_null(table, field) ? &value : nullptr;
  if (field.ref.empty() && !field.name.ends_with("niques")) return nullptr;
  const auto item = std::ranges::find_if(value.items(), &Node::is_null);
  return item == value.items().end() ? nullptr : &*item;
}

}  // namespace

bool has_game_default(const Type& table, const Field& field) {
  return find_text(written_defaults, table, field.name) ||
         is_listed(table, field.name, {"Tech.cost", "Era.eraNumber"});
}

std::vector<Value> game_defaults(const Type& table, Arena& arena) {
  std::vector<Value> values;
  values.reserve(table.fields.size());
  for (const Field& field : table.fields) {
    const KeyText* written = find_text(written_defaults, table, field.name);
    values.push_back(written ? read_exact(*field.type, written->text, arena) : field.default_value);
  }
  return values;
}

Value Binder::bind(const Type& type, const Node& node, const Trail& at) {
  if (type.kind == Kind::list) return bind_list(type, node, at);
  if (type.kind == Kind::collection) return bind_map(type, node, at);
  if (type.kind == Kind::table) {
    return !node.is_null() && is_object(node, at)
               ? arena_.table(type, bind_fields(type, node, at), written_at(node))
               : Value();
  }
  const Node& scalar = unwrapped(node, "value");
  if (type.kind == Kind::boolean)
    return Value::of_number(type, bind_flag(scalar, at) ? 1 : 0, written_at(scalar));
  if (type.is_number()) return bind_number(type, scalar, at);
  if (scalar.is_null()) return {};
  if (type.kind == Kind::enumeration) return bind_choice(type, scalar, at);
  if (scalar.is_list() || scalar.is_object()) return refuse(scalar, at, "text");
  return arena_.text(type, scalar.text(), written_at(scalar));
}

std::vector<Value> Binder::bind_fields(const Type& table, const Node& node, const Trail& at,
                                       const Shape& shape) {
  std::vector<Value> values = defaults_of(table);
  for (const Member& member : node.members()) {
    const std::string_view key = member.key.text();
    const Field* field = table.field(key);
    if (!field || !shape.has(*field)) {
      bind_unknown_key(table, node, member, at, shape, values);
      continue;
    }
    if (const Node* null = fatal_null(table, *field, member.value);
        null && &member == node.member(key)) {
      refuse_null(*null, at / key);
      continue;
    }
    Value& slot = values[field->index];
    Value value = bind(*field->type, member.value, at / key);
    if (slot.is_written() && slot != value) overwritten_by(member.key, slot.place(), at / key);
    if (!value) value = field->default_value;
    slot = value;
  }
  return values;
}

void Binder::bind_unknown_key(const Type& table, const Node& object, const Member& member,
                              const Trail& at, const Shape& shape, std::vector<Value>& values) {
  const std::string_view key = member.key.text();
  if (std::ranges::find(shape.extra_keys, key) != shape.extra_keys.end()) {
    const Member& last = *object.member(key);
    if (&last != &member) overwritten_by(last.key, member.key.place(), at / key);
    return;
  }
  if (is_dead_key(table, key)) return;
  const Path path = (at / key).path();
  if (key.starts_with('{')) {
    return report_.add(ignored_key, start_of(member.key.place()), path,
                       "the game takes this { for part of a key, and two entries for one; the "
                       "object before it lacks its }");
  }
  if (folded(key) == "class") {
    return report_.add(game_refuses, member.key.place(), path,
                       "the game takes this key for the name of a Java class, and cannot load the "
                       "file; remove it");
  }
  if (const KeyText* old = find_text(old_spellings, table, key)) {
    const Field& field = *table.field(old->text);
    const std::span<const Node> items =
        member.value.is_list() ? member.value.items() : std::span(&member.value, 1);
    if (!object.member(old->text) && std::ranges::all_of(items, &Node::is_text)) {
      // The game never sees this key, so the list is marked as not written.
      values[field.index] = bind_list(*field.type, {member.key.place(), items}, at / field.name)
                                .by({member.key.place(), origin_, false});
      return report_.add(
          old_spelling, member.key.place(), path,
          formatted("{} is the 2022 spelling, which today's game ignores; rulepack "
                    "reads it as {}, so write that",
                    key, field.name),
          member.value.is_list() ? respelling(member.key, field.name) : Hints{field.name});
    }
  }
  std::vector<std::string_view> known(shape.extra_keys.begin(), shape.extra_keys.end());
  for (const Field& field : table.fields) {
    if (shape.has(field)) known.push_back(field.name);
  }
  const std::string nearest = report_.speller().nearest(key, known);
  report_.add(
      ignored_key, member.key.place(), path,
      formatted("the game ignores {} in {}{}", in_quotes(key), at.name(), did_you_mean(nearest)),
      respelling(member.key, nearest));
}

const std::vector<Value>& Binder::defaults_of(const Type& table) {
  const auto [found, is_new] = defaults_.try_emplace(&table);
  if (is_new) found->second = game_defaults(table, arena_);
  return found->second;
}

void Binder::refuse_null(const Node& node, const Trail& at) {
  report_.add(codes::empty_value, node.place(), at.path(),
              formatted("the game fails on this null in {}; leave it out", at.name()));
}

bool Binder::bind_flag(const Node& node, const Trail& at) {
  if (node.form() == Form::boolean) return node.text() == "true";
  if (!node.is_text() && node.form() != Form::number)
    return static_cast<bool>(refuse(node, at, "true or false"));
  const std::string word = folded(node.text());
  if (word != "true" && word != "false") misread(node, at, "false");
  return word == "true";
}

Value Binder::bind_number(const Type& type, const Node& node, const Trail& at) {
  const bool is_whole = type.kind == Kind::integer;
  const std::string_view text = node.is_text() && !is_whole ? java_float(node.text()) : node.text();
  const bool may_parse =
      node.form() == Form::number || (node.is_text() && (!is_whole || is_plain_integer(text)));
  const auto number = may_parse ? number_as(type, text) : std::nullopt;
  if (number && type.range.contains(*number))
    return Value::of_number(type, *number, written_at(node));

  if (is_whole && node.form() == Form::number) {
    // Java wraps an integer that overflows. It truncates a fraction, and clamps the result.
    const double real = Decimal::parse(text)->to_double();
    const bool wraps = is_plain_integer(text) && std::abs(real) <= largest_number;
    const double read = wraps ? static_cast<std::int32_t>(static_cast<std::int64_t>(real))
                              : std::clamp(std::trunc(real), type.range.min, type.range.max);
    misread(node, at, number_text(read));
    return Value::of_number(type, read, written_at(node));
  }
  if (!is_whole && (number || is_one_of(text, {"NaN", "Infinity", "-Infinity"}))) {
    report_.add(misread_value, node.place(), at.path(),
                formatted("{} is {}, which a pack cannot hold, so it is left unset", at.name(),
                          describe(node)));
    return {};
  }
  return refuse(node, at, is_whole ? "a whole number" : "a number");
}

Value Binder::bind_choice(const Type& type, const Node& node, const Trail& at) {
  const auto found = std::ranges::find(type.enumerators, node.text(), &Enumerator::name);
  if (found != type.enumerators.end())
    return Value::of_number(type, found->number, written_at(node));
  std::vector<std::string> names;
  for (const Enumerator& each : type.enumerators) names.push_back(each.name);
  return refuse(node, at, joined(names, " or "), report_.speller().nearest(node.text(), names));
}

Value Binder::bind_list(const Type& type, const Node& node, const Trail& at) {
  std::vector<Value> items;
  items.reserve(node.items().size());
  for (const Node& item : items_of(node, at)) {
    if (item.is_null() && !type.element->is_number())
      misread(item, at[items.size()], "nothing, and may crash on it");
    if (Value value = bind(*type.element, item, at[items.size()])) items.push_back(value);
  }
  return arena_.list(type, items, written_at(node));
}

Value Binder::bind_map(const Type& type, const Node& node, const Trail& at) {
  if (node.is_null() || !is_object(node, at)) return {};
  std::map<std::string_view, Value> by_key;
  for (const auto& [key, value] : node.members()) {
    // In a map of counts, the game reads true as 1 and false as 0.
    const bool counts_flag = type.element->kind == Kind::integer && value.form() == Form::boolean;
    const Value bound = counts_flag
                            ? Value::of_number(*type.element, value.text() == "true" ? 1 : 0)
                            : bind(*type.element, value, at / key.text());
    if (!bound || key.text().find('\0') != npos) continue;
    Value& slot = by_key[key.text()];
    if (slot && slot != bound) overwritten_by(key, slot.place(), at / key.text());
    slot = bound.by(written_at(key));
  }
  std::vector<Entry> entries;
  entries.reserve(by_key.size());
  for (auto& [key, value] : by_key) entries.push_back({key, value});
  return arena_.collection(type, entries, written_at(node));
}

std::span<const Node> Binder::items_of(const Node& node, const Trail& at) {
  const Node& list = unwrapped(node, "items");
  if (!list.is_list() && !list.is_null()) refuse(list, at, "a list, in [ ]");
  return list.items();
}

bool Binder::is_object(const Node& node, const Trail& at) {
  if (!node.is_object()) refuse(node, at, "an object, in { }");
  return node.is_object();
}

Value Binder::refuse(const Node& node, const Trail& at, std::string_view wanted,
                     std::string suggestion) {
  const std::string message = formatted("{} is {}, but must be {}{}", at.name(), describe(node),
                                        wanted, did_you_mean(suggestion));
  report_.add(codes::wrong_type, node.place(), at.path(), message,
              respelling(node, std::move(suggestion)));
  return {};
}

void Binder::misread(const Node& node, const Trail& at, std::string_view meaning) {
  report_.add(
      misread_value, node.place(), at.path(),
      formatted("{} is {}, which the game reads as {}", at.name(), describe(node), meaning));
}

void Binder::overwritten_by(const Node& key, Place first, const Trail& at) {
  report_.add_once(overwritten, key.place(), at.path(),
                   formatted("{} is written twice, and the game keeps only the last", at.name()),
                   {.related = {first, "it is first written here"}});
}

}  // namespace rulepack::compiler::unciv
