#include "tools/rulepack/command.h"

namespace rulepack::cli {
namespace {

std::string file_lines(std::span<const std::string> files) {
  constexpr std::size_t most = 5;
  std::string text;
  for (const std::string& file : files.first(std::min(files.size(), most)))
    text += compose("    {}\n", printable(file));
  return files.size() > most ? compose("{}    and {} more\n", text, files.size() - most) : text;
}

std::string group_lines(const Census::Group& group) {
  std::vector<std::string> names(group.mods.size());
  std::ranges::transform(group.mods, names.begin(), label_of);
  return compose(
      "{}  {}{}\n  {}; the rules {} be brought back{}\n{}", group.stamp.ruleset.hex(),
      group.stamp.game, names.empty() ? "" : "  first stored as " + printable(joined(names)),
      counted(group.files.size(), "save"), group.is_reproducible ? "can" : "cannot",
      group.match ? compose("; {}", to_string(*group.match)) : "", file_lines(group.files));
}

void run_saves(Invocation& call) {
  const Arguments& arguments = call.arguments;
  if (!arguments.fail_on.empty() && arguments.against.empty())
    refuse_usage("--fail-on needs --against, to say which rules the saves are held to");
  const auto progress = [&](std::size_t done, std::size_t total) {
    call.show_progress(done, total, "file");
  };
  const auto census =
      call.workspace->saves(call.request(), arguments.against, progress, call.report);
  if (!census) return;
  call.json = to_json(*census);
  std::set<std::string_view> failing;
  for (const Census::Group& group : census->rulesets) {
    call.text += group_lines(group);
    if (group.match && call.fails_gate(*group.match))
      failing.insert(group.files.begin(), group.files.end());
  }
  if (!census->unstamped.empty())
    call.text += compose("{} without a stamp\n{}", counted(census->unstamped.size(), "file"),
                         file_lines(census->unstamped));
  if (call.text.empty()) call.text = "There are no saves there\n";
  call.exit_code = !failing.empty();
  if (call.exit_code)
    call.text += compose("{} would differ in {}\n", counted(failing.size(), "save"),
                         arguments.fail_on == "wording" ? "wording or gameplay" : "gameplay");
}

}  // namespace

const Command saves_command{"saves",
                            "Group saves by their rules, and hold them to a release",
                            {"PATH", 1, Operands::any, "Saves, or folders of them"},
                            "--against --fail-on --store --game --baseline --allow",
                            "rulepack saves saves/ --store packs\n  rulepack saves saves/ "
                            "--against release.rulepack --fail-on gameplay",
                            run_saves};

}  // namespace rulepack::cli
