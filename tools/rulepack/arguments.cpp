// The only file that includes CLI11, which is slow to compile.
#include "tools/rulepack/arguments.h"

#include <CLI/CLI.hpp>

#include "compiler/base/report.h"
#include "compiler/workspace/operations.h"

namespace rulepack::cli {
namespace {

using namespace compiler;

const std::array commands{&init_command,      &new_command,   &check_command,   &build_command,
                          &info_command,      &dump_command,  &verify_command,  &stamp_command,
                          &reproduce_command, &diff_command,  &explain_command, &convert_command,
                          &schema_command,    &store_command, &saves_command,   &lsp_command};

constexpr std::array<Option<Arguments>, 11> own_options{{
    {"", "--each", &Arguments::each, "Take each mod in this folder on its own", "DIR"},
    {"", "--fail-on", &Arguments::fail_on, "Exit with 1 if the rules differ that much",
     "gameplay|wording"},
    {"", "--depfile", &Arguments::depfile, "List every file that was read, for Make or Ninja",
     "FILE"},
    {"", "--stdio", &Arguments::stdio, "Changes nothing, but some editors always pass it"},
    {"", "--no-config", &Arguments::no_config, "Do not read rulepack.yaml"},
    {"", "--watch", &Arguments::watch, "Run again whenever an input changes"},
    {"", "--fix", &Arguments::fix,
     "First make the fixes that keep a mod's meaning, in its own files"},
    {"", "--diff", &Arguments::diff,
     "Print those fixes as a unified diff and change nothing, even with --fix"},
    {"", "--force", &Arguments::force,
     "Replace the files that are there, and remove the folder's other files of rules"},
    {"", "--keep-going", &Arguments::keep_going,
     "With --each, write the packs of the mods that pass even if others fail"},
    {"", "--exit-code", &Arguments::exit_code, "Exit with 1 unless the rules are exactly the same"},
}};

template <typename Holder>
void add_from(std::span<const Option<Holder>> table, std::string_view name, CLI::App& app,
              Holder& holder) {
  const auto option = std::ranges::find(
      table, name, [](const auto& each) { return each.flag.substr(0, each.flag.find(',')); });
  if (name.empty() || option == table.end()) return;
  const std::string flag(option->flag);
  const std::string help(option->help);
  const std::string value_name(option->value_name);
  if (const auto* on = std::get_if<bool Holder::*>(&option->member)) {
    app.add_flag(flag, holder.**on, help);
  } else if (const auto* text = std::get_if<std::string Holder::*>(&option->member)) {
    // An unset shell variable must not pass for leaving the option out.
    const auto is_given = [](const std::string& value) {
      return std::string(value.empty() ? "its value is empty" : "");
    };
    app.add_option(flag, holder.**text, help)->type_name(value_name)->check(is_given);
  } else {
    auto& list = holder.*std::get<std::vector<std::string> Holder::*>(option->member);
    app.add_option(flag, list, help)->type_name(value_name)->allow_extra_args(false);
  }
}

void add_option(CLI::App& app, std::string_view name, Arguments& arguments) {
  add_from<Options>(all_options(), name, app, arguments);
  add_from<Arguments>(own_options, name, app, arguments);
  if (name == "--game") {
    for (const char* other : {"-I", "--uniques", "--assets", "--no-config"})
      add_option(app, other, arguments);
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
    text += formatted("  {:<11}{}\n", command->name, command->summary);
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
                formatted("{} is not a command{}", in_quotes(name),
                          cure.empty() ? "; rulepack --help lists them" : cure));
}

void check_usage(const Command& command, const Arguments& arguments, const std::string& formats) {
  const auto refuse = [&](const std::string& problem) {
    throw Failure(codes::usage, "", formatted("{}; see rulepack {} --help", problem, command.name));
  };
  const std::size_t count = arguments.inputs.size();
  const Operation* operation = find_operation(command.name);
  if (!command.operands.name.empty() && count < (operation ? operation->least_inputs : 1))
    refuse(formatted("{} needs {}", command.name, command.operands.name));
  if (operation && count > operation->most_inputs)
    refuse(formatted("{} is one argument too many", in_quotes(arguments.inputs.back())));
  if (std::ranges::count(arguments.inputs, "-") + (arguments.baseline == "-" ? 1 : 0) > 1)
    refuse("standard input can be read only once");
  if (arguments.watch &&
      (std::ranges::count(arguments.inputs, "-") > 0 || arguments.baseline == "-"))
    refuse("--watch cannot read standard input again");
  if (!is_one_of(arguments.fail_on, {"", "gameplay", "wording"}))
    refuse("--fail-on must be gameplay or wording");
  if (std::ranges::count(split(formats, "|"), arguments.format) == 0)
    refuse(formatted("--format must be one of {}", formats));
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
  CLI::App app(std::string(command.summary) + '.', formatted("rulepack {}", command.name));
  app.allow_windows_style_options(false);
  app.get_formatter()->column_width(26);
  app.footer(formatted("Example:\n  {}", command.example));
  if (!command.operands.name.empty()) {
    app.add_option(std::string(command.operands.name), arguments.inputs,
                   std::string(command.operands.help))
        ->type_name("");
  }
  for (const std::string_view name : split(command.options, " ")) add_option(app, name, arguments);
  const std::string formats = formatted("text|json|github{}", command.more_formats);
  arguments.format = "text";
  arguments.loose_files_include = true;
  app.add_option("--format", arguments.format, "How to print results and diagnostics")
      ->type_name(formats);
  try {
    app.parse(std::vector(words.rbegin(), words.rend() - 1));
  } catch (const CLI::CallForHelp&) {
    return {nullptr, app.help()};
  } catch (const CLI::ParseError& error) {
    throw Failure(codes::usage, "",
                  formatted("{}; see rulepack {} --help", error.what(), command.name));
  }
  check_usage(command, arguments, formats);
  return {&command};
}

}  // namespace rulepack::cli
