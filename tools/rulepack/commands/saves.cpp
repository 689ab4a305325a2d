#include "tools/rulepack/command.h"

namespace rulepack::cli {
namespace {

std::string file_lines(std::span<const std::string> files) {
  constexpr std::size_t most = 5;
  std::string text;
  for (const std::string& file : files.first(std::min(files.size(), most)))
    text += formatted("    {}\n", printable(file));
  return files.size() > most ? formatted("{}    and {} more\n", text, files.size() - most) : text;
}

std::string group_lines(const SaveGroups::Group& group) {
  std::vector<std::string> names(group.mods.size());
  std::ranges::transform(group.mods, names.begin(), label_of);
  return formatted(
      "{}  {}{}\n  {}; the rules {} be brought back{}\n{}", group.stamp.ruleset.hex(),
      group.stamp.game,
      names.empty()
          ? ""
          : (group.has_listed_mods ? "  with " : "  first stored as ") + printable(joined(names)),
      counted(group.files.size(), "save"), group.is_reproducible ? "can" : "cannot",
      group.match ? formatted("; {}", to_string(*group.match)) : "", file_lines(group.files));
}

void run_saves(Invocation& call) {
  const Arguments& arguments = call.arguments;
  if (!arguments.fail_on.empty() && arguments.against.empty())
    refuse_usage("--fail-on needs --against, to say which rules the saves are held to");
  call.workspace->on_progress = [&](std::size_t done, std::size_t total) {
    call.show_progress(done, total, "file");
  };
  const auto result = call.perform();
  const auto* saves = result ? std::get_if<SaveGroups>(&result->data) : nullptr;
  if (!saves) return;
  std::set<std::string_view> failing;
  for (const SaveGroups::Group& group : saves->rulesets) {
    call.text += group_lines(group);
    if (group.match && call.fails_gate(*group.match))
      failing.insert(group.files.begin(), group.files.end());
  }
  if (!saves->unstamped.empty())
    call.text += formatted("{} without a stamp\n{}", counted(saves->unstamped.size(), "file"),
                           file_lines(saves->unstamped));
  if (call.text.empty()) call.text = "There are no saves there\n";
  call.exit_code = !failing.empty();
  if (call.exit_code)
    call.text += formatted("{} would differ in {}\n", counted(failing.size(), "save"),
                           arguments.fail_on == "wording" ? "wording or gameplay" : "gameplay");
}

}  // namespace

const Command saves_command{"saves",
                            "Group saves by their rules, and hold them to a release",
                            {"PATH", "Saves, or folders of them"},
                            "--against --fail-on --store --game --baseline --strict --allow",
                            "rulepack saves saves/ --store packs\n  rulepack saves saves/ "
                            "--against release.rulepack --fail-on gameplay",
                            run_saves};

}  // namespace rulepack::cli
