#include "compiler/games/unciv/unique_list.h"

#include "compiler/games/unciv/uniques.h"
#include "compiler/syntax/reader.h"

namespace rulepack::compiler::unciv {
namespace {

// The document is Markdown, so it writes < and > as HTML entities.
std::string with_angles(std::string_view escaped) {
  std::string text(escaped);
  for (const auto& [entity, angle] : {std::pair("&lt;", "<"), std::pair("&gt;", ">")}) {
    for (std::size_t at = 0; (at = text.find(entity, at)) != npos;) text.replace(at, 4, angle);
  }
  return text;
}

// Returns the quoted part of a line such as: ??? example  "Gain [amount] [stat]"
std::string heading_text(std::string_view line) {
  const std::size_t open = line.find('"');
  const std::string text = with_angles(line.substr(open + 1, line.rfind('"') - open - 1));
  return text.starts_with('<') && text.ends_with('>') ? text.substr(1, text.size() - 2) : text;
}

void take_detail(UniqueType& type, std::string_view line) {
  constexpr std::string_view targets_label = "Applicable to:";
  if (line.starts_with(targets_label)) {
    type.target_names = trimmed(line.substr(targets_label.size()));
    for (const std::string_view name : split(type.target_names, ","))
      type.targets |= target(trimmed(name));
  } else if (!line.empty() && !line.starts_with("Example:")) {
    type.takes_modifiers = type.takes_modifiers && !line.ends_with("not support conditionals.");
    type.help.append(type.help.empty() ? "" : " ").append(with_angles(line));
  }
}

}  // namespace

// Each unique is a heading with indented lines below it, and is repeated under each of its targets.
UniqueList::UniqueList(const Files& files, const SourceFile& file) {
  bool is_in_new_type = false;
  for (const std::string_view line : split(file.text(), "\n")) {
    if (line.starts_with("??? example") && std::ranges::count(line, '"') > 1) {
      const std::string text = heading_text(line);
      const Unique unique(text);
      is_in_new_type = by_form_.emplace(unique.form, types_.size()).second;
      if (!is_in_new_type) continue;
      UniqueType& type = types_.emplace_back(UniqueType{text, unique.form});
      for (const std::string_view name : unique.parameters) type.slots.push_back(slot_named(name));
    } else if (!line.empty() && !is_blank(line.front())) {
      is_in_new_type = false;
    } else if (is_in_new_type) {
      take_detail(types_.back(), trimmed(line));
    }
  }
  if (std::ranges::none_of(types_, &UniqueType::targets)) {
    throw Failure(codes::wrong_format, file.name(),
                  "this lists no uniques; it must be docs/Modders/uniques.md of the game's source, "
                  "as plain Markdown and not as a web page");
  }
  read_retired(files, std::string(folder_of(file.name())));
}

// The two files lie beside uniques.md, or at their own place in the same checkout.
void UniqueList::read_retired(const Files& files, const std::string& folder) {
  const std::string in_checkout =
      normal_path(join_path(folder, "../../core/src/com/unciv/models/ruleset/unique"));
  for (const std::string_view name : {"DeprecatedUniques.kt", "UniqueType.kt"}) {
    std::string path = join_path(folder, name);
    if (files.kind(path) != FileKind::regular) path = join_path(in_checkout, name);
    if (files.kind(path) != FileKind::regular) continue;
    KotlinList list = read_kotlin_list(
        with_invalid_utf8_replaced(utf8_of(files.read(path, {8, "a list of uniques"}))));
    passed_over_ += list.passed_over;
    for (Retirement& each : list.retirements) {
      // The game may have given the form of a removed unique to a new one.
      if (each.still_works || !find(Unique(each.text).form)) retired_.add(std::move(each));
    }
  }
}

bool UniqueList::is_successor(std::string_view old, std::string_view now) const {
  return std::ranges::count(retired_.successors_of(old), now) > 0;
}

std::string UniqueList::caveat() const {
  if (passed_over_ > 0)
    return formatted("{} in the game's source could not be read, so no fix is offered for those",
                     counted(passed_over_, "retired unique"));
  return retired_.empty() ? "Retired uniques are reported as unknown ones; put the game's "
                            "DeprecatedUniques.kt and UniqueType.kt beside uniques.md"
                          : "";
}

const UniqueType* UniqueList::find(const std::string& form) const {
  const auto found = by_form_.find(form);
  return found == by_form_.end() ? nullptr : &types_[found->second];
}

}  // namespace rulepack::compiler::unciv
