// The command line: the subcommands, their options, and what was given.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace rulepack::cli {

struct Invocation;

struct Arguments {
  std::vector<std::string> operands;
  std::string output;
  std::string game;
  std::string baseline;
  std::string uniques;
  std::string store;
  std::string each;
  std::string since;
  std::string against;
  std::string fail_on;
  std::string to;
  std::string depfile;
  std::string format = "text";
  std::vector<std::string> include;
  std::vector<std::string> allow;
  unsigned jobs = 0;  // As many as there are cores.
  bool strict = false;
  bool keep_going = false;
  bool canonical = false;
  bool gameplay = false;
  bool portable = false;
  bool exit_code = false;
  bool yaml = false;
  bool no_config = false;
  bool watch = false;
  bool stdio = false;
};

struct Operands {
  static constexpr int any = 1 << 20;

  std::string_view name = {};
  int min = 0;
  int max = 0;
  std::string_view help = {};
};

inline constexpr Operands any_input{"INPUT", 1, 1, "A pack, mod, link, save, stamp or hash, or -"};

struct Command {
  std::string_view name;
  std::string_view summary;
  Operands operands;
  std::string_view options;  // Their names, with spaces between. All commands have --format,
  // and --game brings -I, --uniques and --no-config.
  std::string_view example;
  void (*run)(Invocation&);
  std::string_view more_formats = {};
};

// One in each file of commands/.
extern const Command new_command, check_command, build_command, info_command, dump_command,
    verify_command, stamp_command, reproduce_command, diff_command, explain_command,
    convert_command, schema_command, store_command, saves_command, lsp_command;

struct Parsed {
  const Command* command = nullptr;
  std::string help = {};  // Without a command: what to print instead.
};

// Wrong usage throws Failure.
Parsed parse(const std::vector<std::string>& words, Arguments& arguments);

}  // namespace rulepack::cli
