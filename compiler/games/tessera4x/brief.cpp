// The brief is read as words, so it is the same with an entry on each line or all on one:
//
//   == Title ("section") ==  Fields: {field — description}  Every ..., as id — name: ... values:
//   {id — Name: field value, field value [blurb: “...”]}
#include "compiler/games/tessera4x/brief.h"

#include "compiler/bind/values.h"
#include "compiler/games/tessera4x/tessera4x.h"
#include "compiler/model/canonical.h"
#include "compiler/pack/built_in.h"
#include "compiler/syntax/tree_builder.h"

namespace rulepack::compiler::tessera4x {
namespace {

using Words = std::span<const std::string_view>;

std::vector<std::string_view> words_of(std::string_view text) {
  std::vector<std::string_view> words;
  for (std::size_t at = text.find_first_not_of(" \t\n"); at != npos;
       at = text.find_first_not_of(" \t\n", at)) {
    words.push_back(text.substr(at, text.find_first_of(" \t\n", at) - at));
    at += words.back().size();
  }
  return words;
}

bool starts_item(Words words) {
  return words.size() > 2 && words[1] == "—" && is_letter(words[0].front());
}

// Removes that many words from the front, and returns them.
Words take(Words& words, std::size_t count) {
  return std::exchange(words, words.subspan(count)).first(count);
}

// Takes words until `stops` is true of the remaining words.
template <typename Stops>
Words take_until(Words& words, Stops stops) {
  std::size_t count = 0;
  while (count < words.size() && !stops(words.subspan(count))) ++count;
  return take(words, count);
}

// Takes words up to and including the first one that ends with `end`.
Words take_through(Words& words, std::string_view end) {
  std::size_t count = 0;
  while (count < words.size() && !words[count].ends_with(end)) ++count;
  return take(words, std::min(count + 1, words.size()));
}

class BriefReader {
 public:
  BriefReader(const SharedFile& file, const Type& root, Report& report)
      : file_(*file),
        root_(root),
        report_(report),
        tree_(file, Syntax::json),
        built_in_(built_in_baseline(game().id, 1)) {}

  Source read() {
    const std::vector<std::string_view> all = words_of(file_.text());
    Words words = all;
    const auto is_heading = [](Words rest) { return rest[0] == "=="; };
    const auto is_end = [](Words rest) {
      return rest.size() > 1 && rest[0] == "An" && rest[1] == "example:";
    };
    tree_.open(Form::object, place_in(file_, 0, 0));
    tree_.add(word("victories"));
    tree_.add(tree_.object({}, {}));
    take_until(words, is_heading);
    std::vector<std::string_view> sections;
    while (!words.empty() && is_heading(words)) {
      take(words, 1);
      const Words heading = take_through(words, "==");
      const Words body =
          take_until(words, [&](Words rest) { return is_heading(rest) || is_end(rest); });
      sections.push_back(read_section(heading, body));
    }
    for (const Field& field : root_.fields) {
      const bool is_missing = field.type->kind == Kind::collection &&
                              std::ranges::find(sections, field.name) == sections.end();
      if (is_missing) throw cut_off(formatted("it has no section for {}", field.name));
    }
    if (words.empty()) throw cut_off("it lacks the example at its end");
    tree_.add(tree_.close());
    return tree_.finish();
  }

 private:
  Failure cut_off(std::string_view sign) const {
    return {codes::cut_off, place_in(file_, file_.text().find_last_not_of(" \n") + 1, 0),
            formatted("this is not the whole of the game's mod brief: {}; copy it again", sign)};
  }

  Place place_of(Words words) const {
    if (words.empty()) return place_in(file_, file_.text().size(), 0);
    const auto start = static_cast<std::size_t>(words.front().data() - file_.text().data());
    return place_in(
        file_, start,
        static_cast<std::size_t>(words.back().data() - words.front().data()) + words.back().size());
  }

  static Node word(std::string_view text) { return {Form::quoted, {}, text}; }

  // Joins the words with single spaces, and strips `opener` and `closer` from the ends.
  Node phrase(Words words, std::string_view opener = "", std::string_view closer = "",
              Form form = Form::quoted) {
    std::string text;
    for (const std::string_view each : words) text.append(text.empty() ? "" : " ").append(each);
    if (text.ends_with(closer)) text.resize(text.size() - closer.size());
    if (text.starts_with(opener)) text.erase(0, opener.size());
    return {form, place_of(words), tree_.keep(text)};
  }

  void differs(Words words, const Path& path, const std::string& message) {
    report_.add(brief_differs, place_of(words), path, message);
  }

  std::string_view read_section(Words heading, Words body) {
    const Words tag = heading.size() < 2 ? heading : heading.last(2).first(1);
    const Node name = phrase(tag, "(\"", "\")");
    const Field* section = root_.field(name.text());
    if (!section || section->type->kind != Kind::collection) {
      differs(tag, {},
              formatted("this rulepack knows no section {}, and leaves it out",
                        in_quotes(name.text())));
      return "";
    }
    const auto is_listing = [](Words rest) {
      return rest.size() > 3 && rest[0] == "Every" && rest[2] == "as" && rest[3] == "id";
    };
    compare_fields(*section, take_until(body, is_listing));
    take_through(body, "values:");
    if (body.empty()) throw cut_off(formatted("it lists no {}", section->name));

    tree_.add(name);
    tree_.open(Form::object, name.place());
    while (!body.empty()) read_entry(*section->type->element, body);
    tree_.add(tree_.close());
    return section->name;
  }

  void compare_fields(const Field& section, Words words) {
    take_until(words, starts_item);
    std::vector<std::string_view> seen;
    while (!words.empty()) {
      const Words name = take(words, 2).first(1);
      const Words description = take_until(words, starts_item);
      const Path path{section.name, name[0]};
      seen.push_back(name[0]);
      const Field* field = section.type->element->field(name[0]);
      if (!field) {
        differs(name, path,
                formatted("this rulepack knows no field {}, and leaves it out", to_text(path)));
      } else if (const std::string limits = limits_of(*field);
                 !contains(phrase(description).text(), limits)) {
        differs(name, path,
                formatted("the brief gives {} other limits than this rulepack, which keeps to: {}",
                          to_text(path), limits));
      }
    }
    for (const Field& field : section.type->element->fields) {
      if (std::ranges::find(seen, field.name) != seen.end()) continue;
      differs({}, {section.name, field.name},
              formatted("the brief no longer has the field {}.{}", section.name, field.name));
    }
  }

  // The field's limits, in the brief's wording.
  static std::string limits_of(const Field& field) {
    if (field.type->kind == Kind::table) return limits_of(field.type->fields.front()).append(";");
    if (field.type->kind == Kind::text) return formatted("up to {} characters", field.max_length);
    if (field.type->kind == Kind::list) {
      return formatted("{} to {} names, each up to {} characters", field.min_items, field.max_items,
                       field.max_length);
    }
    const bool is_yield = is_one_of(field.name, {"food", "production", "gold"});
    return formatted("from {} to {}{}", number_text(field.bounds.min),
                     number_text(field.name == "range" ? longest_ground_range : field.bounds.max),
                     is_yield ? "" : ".");
  }

  void read_entry(const Type& type, Words& words) {
    if (!starts_item(words))
      throw Failure{codes::syntax, place_of(words.first(1)),
                    "expected an entry of the brief, as: id — Name: values"};
    const Node id = phrase(take(words, 2).first(1));
    const Node name = phrase(take_through(words, ":"), "", ":");
    tree_.add(id);
    tree_.open(Form::object, id.place());
    tree_.add(word("name"));
    tree_.add(name);
    Words values =
        take_until(words, [](Words rest) { return rest[0] == "blurb:" || starts_item(rest); });
    while (!values.empty()) read_value(type, id, name, take_through(values, ","));
    if (!words.empty() && words[0] == "blurb:") {
      take(words, 1);
      read_blurb(words);
    }
    tree_.add(tree_.close());
  }

  // A blurb may contain quotes and dashes, so it ends only at a quote followed by the next entry.
  void read_blurb(Words& words) {
    const bool curly = !words.empty() && words[0].starts_with("“");
    const std::string_view closer = curly ? "”" : "\"";
    const Words start = words;
    do {
      take_through(words, closer);
    } while (!words.empty() && !starts_item(words));
    const Words blurb = start.first(start.size() - words.size());
    if (blurb.empty() || !blurb.back().ends_with(closer)) {
      throw Failure{codes::unclosed_quote, place_of(start), "this blurb's quote is not closed"};
    }
    tree_.add(word("blurb"));
    tree_.add(phrase(blurb, curly ? "“" : "\"", closer));
  }

  void read_value(const Type& type, const Node& id, const Node& name, Words words) {
    const Field* field = type.field(words[0]);
    if (!field) {
      if (unknown_.insert(words[0]).second &&
          !contains(file_.text(), formatted("{} — ", words[0]))) {
        differs(
            words, {},
            formatted("this rulepack knows no field {}, and leaves it out", in_quotes(words[0])));
      }
      return;
    }
    tree_.add(phrase(words.first(1)));
    const Words rest = words.subspan(1);
    if (field->type->kind == Kind::list) return add_city_names(id, name, rest);
    if (field->type->kind != Kind::table)
      return tree_.add(
          phrase(rest, "", ",", field->type->is_number() ? Form::number : Form::quoted));
    tree_.open(Form::object, place_of(rest));
    for (std::size_t i = 0; i < rest.size(); i += 2) {
      tree_.add(phrase(rest.subspan(i, 1)));
      tree_.add(
          phrase(rest.subspan(i + 1).first(i + 1 < rest.size() ? 1 : 0), "", ",", Form::number));
    }
    tree_.add(tree_.close());
  }

  // The brief gives only the number of city names, so the names come from the built-in baseline.
  void add_city_names(const Node& id, const Node& name, Words count) {
    const std::span<const Value> cities = built_in_.rules["civs"][id.text()]["cityNames"].items();
    if (count.empty() || count[0] != std::to_string(cities.size())) {
      differs(count, {"civs", id.text(), "cityNames"},
              formatted("the brief does not list city names, and rulepack has {} for {}{}",
                        cities.size(), in_quotes(id.text()),
                        cities.empty() ? ", so its own name stands in" : ""));
    }
    tree_.open(Form::list, place_of(count));
    for (const Value& city : cities) tree_.add(word(tree_.keep(city.text())));
    if (cities.empty()) tree_.add(name);
    tree_.add(tree_.close());
  }

  const SourceFile& file_;
  const Type& root_;
  Report& report_;
  TreeBuilder tree_;
  Ruleset built_in_;
  std::set<std::string_view> unknown_;
};

}  // namespace

void read_brief(const SharedFile& file, Ruleset& ruleset, Arena& arena, Report& report) {
  ruleset.files = {file};
  const Source source = BriefReader(file, *ruleset.schema->root, report).read();
  ruleset.rules = bind_rules({game(), arena, report}, *ruleset.schema->root, source.root);
}

}  // namespace rulepack::compiler::tessera4x
