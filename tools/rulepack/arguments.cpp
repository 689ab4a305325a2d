// The only file that includes CLI11, which is slow to compile.
#include "tools/rulepack/arguments.h"

#include <CLI/CLI.hpp>

#include "compiler/base/report.h"

namespace rulepack::cli {
namespace {

using namespace compiler;

const std::array commands{&new_command,   &check_command,   &build_command,   &info_command,
                          &dump_command,  &verify_command,  &stamp_command,   &reproduce_command,
                          &diff_command,  &explain_command, &convert_command, &schema_command,
                          &store_command, &saves_command,   &lsp_command};

template <typename Member>
struct Option {
  std::string_view name;
  Member Arguments::*member;
  std::string_view help;
  std::string_view value = {};
};

constexpr std::array<Option<std::string>, 11> text_options{{
    {"--against", &Arguments::against, "The rules to compare each save's with", "PACK|MOD"},
    {"--fail-on", &Arguments::fail_on, "Exit with 1 if the rules differ that much",
     "gameplay|wording"},
    {"-o", &Arguments::output, "Where to write; - is standard output", "PATH"},
    {"--game", &Arguments::game,
     "A built-in game, or your own schema (default: what the baseline or mod says)",
     "NAME|FILE.fbs"},
    {"--baseline", &Arguments::baseline,
     "The game's rules: a dump, a pack or the game's own files (default: built in)", "PATH"},
    {"--uniques", &Arguments::uniques,
     "Unciv's uniques.md (default: that of the checkout with the baseline)", "FILE"},
    {"--store", &Arguments::store,
     "A folder of packs by hash, or for reading its web address (default: $RULEPACK_STORE)", "DIR"},
    {"--each", &Arguments::each, "Take each mod in this folder on its own", "DIR"},
    {"--since", &Arguments::since,
     "Compare with an earlier baseline: the mods' fields, and for a pack the schema", "PATH"},
    {"--to", &Arguments::to, "The form to write, as listed above", "FORM"},
    {"--depfile", &Arguments::depfile, "List every file that was read, for Make or Ninja", "FILE"},
}};

constexpr std::array<Option<bool>, 10> flags{{
    {"--stdio", &Arguments::stdio, "Changes nothing, but some editors always pass it"},
    {"--no-config", &Arguments::no_config, "Do not read rulepack.yaml"},
    {"--watch", &Arguments::watch, "Run again whenever an input changes"},
    {"--strict", &Arguments::strict, "Fail on warnings too"},
    {"--keep-going", &Arguments::keep_going,
     "With --each, write the packs of the mods that pass even if others fail"},
    {"--canonical", &Arguments::canonical, "Print the exact bytes that are hashed (RFC 8785)"},
    {"--gameplay", &Arguments::gameplay, "Leave out names and other wording"},
    {"--portable", &Arguments::portable,
     "Carry the changes too, so that the stamp needs only the baseline"},
    {"--exit-code", &Arguments::exit_code, "Exit with 1 unless the rules are exactly the same"},
    {"--yaml", &Arguments::yaml, "Allow the friendly forms of YAML mods"},
}};

void add_option(CLI::App& app, std::string_view name, Arguments& arguments) {
  const std::string names(name == "-o" ? "-o,--output" : name);
  for (const auto& option : text_options) {
    if (option.name != name) continue;
    // An unset shell variable must not pass for leaving the option out.
    const auto is_given = [](const std::string& value) {
      return std::string(value.empty() ? "its value is empty" : "");
    };
    app.add_option(names, arguments.*option.member, std::string(option.help))
        ->type_name(std::string(option.value))
        ->check(is_given);
  }
  for (const auto& flag : flags) {
    if (flag.name == name) app.add_flag(names, arguments.*flag.member, std::string(flag.help));
  }
  if (name == "--allow")
    app.add_option(names, arguments.allow, "Silence the warning with this code; may be repeated")
        ->type_name("CODE")
        ->allow_extra_args(false);
  if (name == "--game") {
    app.add_option("-I", arguments.include, "A folder of .fbs files to include; may be repeated")
        ->type_name("DIR")
        ->allow_extra_args(false);
    add_option(app, "--uniques", arguments);
    add_option(app, "--no-config", arguments);
  }
  if (name == "-j") {
    app.add_option("-j,--jobs", arguments.jobs,
                   "With --each, how many threads (default: one per core)")
        ->type_name("N")
        ->check(CLI::Range(1U, 1024U).description(""));
  }
}

std::string overview() {
  std::string text =
      "rulepack compiles game mods into hashed packs, and brings a save's rules back.\n\nUsage: "
      "rulepack COMMAND [OPTIONS]\n\n";
  for (const Command* command : commands)
    text += compose("  {:<11}{}\n", command->name, command->summary);
  return text +
         "\nFor a command's options and an example: rulepack COMMAND --help\nFor the version: "
         "rulepack --version\n";
}

const Command& command_named(const std::string& name) {
  const auto name_of = [](const Command* command) { return command->name; };
  if (const auto* const* found = std::ranges::find(commands, name, name_of);
      found != commands.end())
    return **found;
  const std::string cure = did_you_mean(Speller().nearest(name, commands, name_of));
  throw Failure(codes::usage, "",
                compose("{} is not a command{}", in_quotes(name),
                        cure.empty() ? "; rulepack --help lists them" : cure));
}

void check_counts(const Command& command, const Arguments& arguments, const std::string& formats) {
  const auto refuse = [&](const std::string& problem) {
    throw Failure(codes::usage, "", compose("{}; see rulepack {} --help", problem, command.name));
  };
  const auto count = static_cast<int>(arguments.operands.size());
  if (count < command.operands.min)
    refuse(compose("{} needs {}", command.name, command.operands.name));
  if (count > command.operands.max)
    refuse(compose("{} is one argument too many", in_quotes(arguments.operands.back())));
  if (std::ranges::count(arguments.operands, "-") + (arguments.baseline == "-" ? 1 : 0) > 1)
    refuse("standard input can be read only once");
  if (arguments.watch &&
      (std::ranges::count(arguments.operands, "-") > 0 || arguments.baseline == "-"))
    refuse("--watch cannot read standard input again");
  if (!is_one_of(arguments.fail_on, {"", "gameplay", "wording"}))
    refuse("--fail-on must be gameplay or wording");
  if (std::ranges::count(split(formats, "|"), arguments.format) == 0)
    refuse(compose("--format must be one of {}", formats));
}

}  // namespace

Parsed parse(const std::vector<std::string>& words, Arguments& arguments) {
  if (words.empty())
    throw Failure(codes::usage, "", "no command was given; rulepack --help lists them");
  if (words[0] == "--version") return {nullptr, "rulepack " RULEPACK_VERSION "\n"};
  if (words[0] == "help" && words.size() == 2) return parse({words[1], "--help"}, arguments);
  if (is_one_of(words[0], {"--help", "-h", "help"})) return {nullptr, overview()};

  // Only the chosen command's options are set up: all of them would cost as much as a build.
  const Command& command = command_named(words[0]);
  CLI::App app(std::string(command.summary) + '.', compose("rulepack {}", command.name));
  app.allow_windows_style_options(false);
  app.get_formatter()->column_width(26);
  app.footer(compose("Example:\n  {}", command.example));
  if (command.operands.max > 0) {
    app.add_option(std::string(command.operands.name), arguments.operands,
                   std::string(command.operands.help))
        ->type_name("");
  }
  for (const std::string_view name : split(command.options, " ")) add_option(app, name, arguments);
  const std::string formats = compose("text|json|github{}", command.more_formats);
  app.add_option("--format", arguments.format, "How to print results and diagnostics")
      ->type_name(formats);
  try {
    app.parse(std::vector(words.rbegin(), words.rend() - 1));
  } catch (const CLI::CallForHelp&) {
    return {nullptr, app.help()};
  } catch (const CLI::ParseError& error) {
    throw Failure(codes::usage, "",
                  compose("{}; see rulepack {} --help", error.what(), command.name));
  }
  check_counts(command, arguments, formats);
  return {&command};
}

}  // namespace rulepack::cli
