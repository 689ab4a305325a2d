#include "compiler/games/unciv/uniques.h"

#include <charconv>

#include "compiler/base/text.h"

namespace rulepack::compiler::unciv {
namespace {

// Modifiers do not nest, and may stand anywhere.
std::string without_modifiers(std::string_view text, std::vector<std::string_view>& modifiers) {
  std::string kept;
  while (true) {
    const std::size_t open = text.find('<');
    const std::size_t close = text.find('>', open);
    kept += text.substr(0, close == npos ? npos : open);
    if (close == npos) break;
    modifiers.emplace_back(text.substr(open + 1, close - open - 1));
    text.remove_prefix(close + 1);
  }
  if (!contains(kept, "  ")) return std::string(trimmed(kept));
  std::string single_spaced;
  for (std::size_t at = 0; at < kept.size(); ++at) {
    single_spaced += kept[at];
    if (kept[at] == ' ' && kept[at + 1] == ' ') ++at;
  }
  return std::string(trimmed(single_spaced));
}

}  // namespace

Unique::Unique(std::string_view whole) : text(whole) {
  const bool has_angle = contains(text, "<");
  const std::string stripped = has_angle ? without_modifiers(text, modifiers) : "";
  const std::string_view plain = has_angle ? stripped : text;
  form.reserve(plain.size());
  std::size_t start = 0;  // Where the open parameter starts, or else the text not yet copied.
  int depth = 0;
  for (std::size_t at = plain.find('['); at < plain.size(); ++at) {
    if (plain[at] == '[' && depth++ == 0) {
      form.append(plain, start, at + 1 - start);
      start = at + 1;
    } else if (plain[at] == ']' && depth > 0 && --depth == 0) {
      parameters.push_back(text.substr(start, at - start));
      is_garbled = is_garbled || parameters.back() != plain.substr(start, at - start);
      start = at;
    }
  }
  form.append(plain, start);
}

std::string_view Unique::head() const {
  const std::size_t angle = text.find('<');
  return angle == npos ? text : trimmed(text.substr(0, angle));
}

std::string filled(std::string_view form, std::span<const std::string_view> parameters) {
  std::string text;
  for (const std::string_view parameter : parameters) {
    const std::size_t slot = form.find("[]");
    if (slot == npos) break;
    text.append(form.substr(0, slot + 1)).append(parameter);
    form.remove_prefix(slot + 1);
  }
  return text.append(form);
}

std::optional<std::int32_t> java_int(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  std::int32_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(number)
                                                                  : std::nullopt;
}

std::string_view java_float(std::string_view text) {
  text = trimmed(text);
  if (!text.empty() && contains("fFdD", text.substr(text.size() - 1))) text.remove_suffix(1);
  return text;
}

std::vector<const Value*> uniques_of(const Value& entry, std::string_view form) {
  // Test the first word before parsing, since parsing every unique would dominate the build time.
  const std::string_view first_word = form.substr(0, form.find_first_of(" ["));
  std::vector<const Value*> found;
  for (const Value& unique : entry["uniques"].items()) {
    const std::string_view text = unique.text();
    if ((text.starts_with(first_word) || text.starts_with('<') || text.starts_with(' ')) &&
        Unique(text).form == form)
      found.push_back(&unique);
  }
  return found;
}

std::vector<Mention> first_parameters(const Value& entry, std::string_view form) {
  std::vector<Mention> found;
  for (const Value* unique : uniques_of(entry, form))
    found.push_back({unique, Unique(unique->text()).parameters.front()});
  return found;
}

std::vector<Mention> required_techs(const Value& entry) {
  std::vector<Mention> techs;
  if (const Value& tech = entry["requiredTech"]) techs.push_back({&tech, tech.text()});
  for (const std::string_view form : {"Only available", "Can only be built"}) {
    for (const Value* unique : uniques_of(entry, form)) {
      for (const std::string_view text : Unique(unique->text()).modifiers) {
        if (!text.starts_with("after discovering ")) continue;
        if (const Unique modifier(text); modifier.form == "after discovering []")
          techs.push_back({unique, modifier.parameters.front()});
      }
    }
  }
  return techs;
}

}  // namespace rulepack::compiler::unciv
