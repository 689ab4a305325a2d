// The directives at the top of a mod's main file. All headers are read before any rules, since they
// decide the order in which the mods apply.
#pragma once

#include <functional>

#include "compiler/bind/binding.h"
#include "compiler/syntax/includes.h"

namespace rulepack::compiler {

struct Header {
  Mod mod = {};            // It has all but its edits.
  bool has_rules = false;  // False if the file is not a mod of this game.
};

// `warnings` are the codes that the mod may silence.
Header read_header(const Parts& parts, const Game& game, const Schema& schema,
                   std::span<const Code> warnings, Report& report);
// The mods that it names, and its own id if it has one. This reports nothing, and suits any
// game.
Relations relations_of(const Parts& parts);

// Reports a directive at the top of a file that is repeated or has an invalid mode.
void check_file_directive(const Binding& binding, const Node& root, const Member& member,
                          const Directive& directive);
// Reports a root that is no object. `wanted` is what the file should hold.
bool holds_object(const Binding& binding, const Node& root, std::string_view wanted);

// Runs `bind` with a report for the parts. If one was cut short by a syntax error, or is missing,
// that report keeps only what the lost text cannot have caused.
void with_report_for(const Parts& parts, Report& report, const std::function<void(Report&)>& bind);

}  // namespace rulepack::compiler
