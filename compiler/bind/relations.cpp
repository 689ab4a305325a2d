#include "compiler/bind/relations.h"

#include "compiler/model/version.h"

namespace rulepack::compiler {
namespace {

constexpr std::size_t longest_id = 200;

// A version such as 1.10 is a number to JSON, and is kept as written.
bool is_word(const Binding& binding, const Node& node, const Trail& at, std::string_view wanted) {
  const bool fits = node.is_word() && !node.text().empty() && node.text().size() <= longest_id;
  if (!fits) refuse_form(binding, node, at, wanted);
  return fits;
}

ModName read_mod_name(const Binding& binding, const Member& member, const Trail& at) {
  ModName name{std::string(member.key.text()), member.key.place()};
  const Node& range = member.value;
  if (range.is_null() || range.form() == Form::empty ||
      !is_word(binding, range, at, "a range of versions"))
    return name;
  if (is_in_range("0", range.text()).has_value()) {
    name.versions = range.text();
  } else {
    binding.report_at(
        codes::bad_version, range, at,
        formatted(R"({} is not a range of versions, such as ">=1.1 <2", "^1.2" or "*")",
                  describe(range)));
  }
  return name;
}

// "lib >= 1.2" is an id and a range, as package managers write them.
ModName split_mod_name(const Node& item) {
  const std::string_view text = item.text();
  const std::size_t start = text.find_first_of("<>=^~");
  // A file may be named lib~1, so all but < and > need a space before them.
  if (start == 0 || start == npos ||
      (text[start - 1] != ' ' && text[start] != '<' && text[start] != '>') ||
      !is_in_range("0", text.substr(start)).has_value())
    return {std::string(text), item.place()};
  return {std::string(trimmed(text.substr(0, start))), item.place(),
          std::string(text.substr(start))};
}

// A list of ids, or with `has_ranges` also an object from ids to ranges of versions.
std::vector<ModName> read_mod_names(const Binding& binding, const Node& node, bool has_ranges,
                                    const Trail& at) {
  std::vector<ModName> names;
  for (const Node& item : one_or_many(node)) {
    if (has_ranges && item.is_object()) {
      for (const Member& member : item.members())
        names.push_back(read_mod_name(binding, member, at));
    } else if (is_word(binding, item, at, "the id of a mod, or a list of them")) {
      ModName name = split_mod_name(item);
      if (!has_ranges && !name.versions.empty()) {
        binding.report_at(codes::no_effect, item, at,
                          formatted("{} takes no versions, so this is read as {}", at.last(),
                                    in_quotes(name.id)));
      }
      names.push_back(std::move(name));
    }
  }
  return names;
}

void read_id(const Binding& binding, const Node& node, const Trail& at, Mod& mod) {
  if (!is_word(binding, node, at, "a short text")) return;
  if (!std::ranges::all_of(node.text(),
                           [](char c) { return is_name_character(c) || c == '.' || c == '-'; })) {
    return binding.report_at(
        codes::bad_id, node, at,
        formatted("{} is {}, but may have only the letters a to z, digits, and . _ -", at.last(),
                  describe(node)));
  }
  mod.title.id = node.text();
  mod.relations.self = {mod.title.id, node.place()};
}

// A code that is not known is only a warning, since a later rulepack may have it.
void read_allowed(const Binding& binding, const Node& node, std::span<const Code> warnings,
                  const Trail& at, Mod& mod) {
  for (const Node& item : one_or_many(node)) {
    if (!is_word(binding, item, at, "the code of a warning, or a list of them")) continue;
    if (std::ranges::count(warnings, item.text(), &Code::name) > 0) {
      if (std::ranges::count(mod.allowed, item.text()) == 0) mod.allowed.emplace_back(item.text());
      continue;
    }
    const std::string nearest =
        binding.report.speller().nearest(item.text(), warnings, &Code::name);
    binding.report_at(
        codes::no_effect, item, at,
        formatted("{} is not the code of a warning{}", describe(item), did_you_mean(nearest)),
        respelling(item, nearest));
  }
}

}  // namespace

std::string read_version(const Binding& binding, const Node& node) {
  const Trail top;
  const Trail at = top / directives::version.name;
  if (!is_word(binding, node, at, "a version, such as 1.2.0")) return "";
  if (is_version(node.text())) return std::string(node.text());
  binding.report_at(
      codes::bad_version, node, at,
      formatted("{} is {}, but must be numbers with dots between, such as 1.2.0 or 2.0-beta.1",
                at.last(), describe(node)));
  return "";
}

std::vector<ModName> read_required_mods(const Binding& binding, const Node& value) {
  const Trail top;
  const Trail at = top / directives::only_if.name;
  // With no mod named, the part would always apply, which is hardly what a condition is for.
  if (one_or_many(value).empty())
    refuse_form(binding, value, at, "the id of a mod, or a list of them");
  return read_mod_names(binding, value, true, at);
}

void read_relation(const Binding& binding, const Directive& directive, const Node& value,
                   std::span<const Code> warnings, Mod& mod) {
  const Trail top;
  const Trail at = top / directive.name;
  const auto mod_names = [&] {
    return read_mod_names(binding, value, directive.takes == Directive::Takes::mod_ranges, at);
  };
  if (&directive == &directives::id) read_id(binding, value, at, mod);
  if (&directive == &directives::version) mod.title.version = read_version(binding, value);
  if (&directive == &directives::required) mod.relations.required = mod_names();
  if (&directive == &directives::after) mod.relations.after = mod_names();
  if (&directive == &directives::before) mod.relations.before = mod_names();
  if (&directive == &directives::conflicts) mod.relations.conflicts = mod_names();
  if (&directive == &directives::allow) read_allowed(binding, value, warnings, at, mod);
}

}  // namespace rulepack::compiler
