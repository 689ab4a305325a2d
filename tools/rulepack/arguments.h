// The command line: the subcommands, their options, and what was given.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/workspace/options.h"

namespace rulepack::cli {

struct Invocation;

// The options of the core, and those that only a process can have.
struct Arguments : compiler::Options {
  std::string each;
  std::string fail_on;
  std::string depfile;
  unsigned jobs = 0;  // As many as there are cores.
  bool force = false;
  bool fix = false;
  bool diff = false;
  bool keep_going = false;
  bool exit_code = false;
  bool no_config = false;
  bool watch = false;
  bool stdio = false;
};

struct Operands {
  std::string_view name = {};  // Empty if the command takes none.
  std::string_view help = {};
};

inline constexpr Operands any_input{"INPUT",
                                    "A pack, mod, baseline, link, save, stamp or hash, or -"};

// How the command line offers the operation of the same name, and puts its result in words.
struct Command {
  std::string_view name;
  std::string_view summary;
  Operands operands;
  // Their flags, with spaces between. Every command has --format, and --game brings the other
  // options that name a game, and --no-config.
  std::string_view options;
  std::string_view example;
  void (*run)(Invocation&);
  std::string_view more_formats = {};
};

// One in each file of commands/.
extern const Command init_command, new_command, check_command, build_command, info_command,
    dump_command, verify_command, stamp_command, reproduce_command, diff_command, explain_command,
    convert_command, schema_command, store_command, saves_command, lsp_command;

struct Parsed {
  const Command* command = nullptr;
  std::string help = {};  // Without a command: what to print instead.
};

// Wrong usage throws Failure.
Parsed parse(const std::vector<std::string>& words, Arguments& arguments);

}  // namespace rulepack::cli
