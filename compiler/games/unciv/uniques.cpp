#include "compiler/games/unciv/uniques.h"

#include "compiler/base/text.h"

namespace rulepack::compiler::unciv {
namespace {

// Modifiers do not nest, and may stand anywhere.
std::string without_modifiers(std::string_view text, std::vector<std::string>& modifiers) {
  if (!contains(text, "<")) return std::string(text);
  std::string kept;
  while (true) {
    const std::size_t open = text.find('<');
    const std::size_t close = text.find('>', open);
    kept += text.substr(0, close == npos ? npos : open);
    if (close == npos) break;
    modifiers.emplace_back(text.substr(open + 1, close - open - 1));
    text.remove_prefix(close + 1);
  }
  std::string single_spaced;
  for (std::size_t at = 0; at < kept.size(); ++at) {
    single_spaced += kept[at];
    if (kept[at] == ' ' && kept[at + 1] == ' ') ++at;
  }
  return std::string(trimmed(single_spaced));
}

}  // namespace

Unique::Unique(std::string_view text) {
  const std::string plain = without_modifiers(text, modifiers);
  std::size_t start = 0;  // Of the open parameter, or of what is yet to be copied.
  int depth = 0;
  for (std::size_t at = 0; at < plain.size(); ++at) {
    if (plain[at] == '[' && depth++ == 0) {
      form.append(plain, start, at + 1 - start);
      start = at + 1;
    } else if (plain[at] == ']' && depth > 0 && --depth == 0) {
      parameters.push_back(plain.substr(start, at - start));
      start = at;
    }
  }
  form.append(plain, start);
}

std::vector<const Value*> uniques_of(const Value& entry, std::string_view form) {
  // Parsing each one would be the larger part of a build.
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

std::vector<std::string> required_techs(const Value& entry) {
  std::vector<std::string> techs;
  if (entry["requiredTech"]) techs.emplace_back(entry["requiredTech"].text());
  for (const std::string_view form : {"Only available", "Can only be built"}) {
    for (const Value* unique : uniques_of(entry, form)) {
      for (const std::string& text : Unique(unique->text()).modifiers) {
        const Unique modifier(text);
        if (modifier.form == "after discovering []") techs.push_back(modifier.parameters.front());
      }
    }
  }
  return techs;
}

}  // namespace rulepack::compiler::unciv
