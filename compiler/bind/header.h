// The members that every mod has, whatever its game. All headers are read before any body, since
// they decide the order in which the mods apply.
#pragma once

#include "compiler/bind/keys.h"
#include "compiler/syntax/includes.h"

namespace rulepack::compiler {

inline constexpr std::array<std::string_view, 4> header_keys{"format", "name", "author",
                                                             "description"};
inline constexpr std::array<std::string_view, 9> header_directives{
    "$id",    "$version", "$requires", "$after", "$conflicts",
    "$allow", "$include", "$mode",     "$schema"};

// A table with the fields of `header_keys`.
Type header_type(TitleLimits limits);

// The members of one file that are changes to the rules.
struct Body {
  Node root;
  std::vector<Member> members = {};
  Mode mode = Mode::unstated;
};

struct Header {
  Mod mod = {};                   // With all but its edits.
  std::vector<Body> bodies = {};  // There are none if the file is not a mod of this game.
};

// `warnings` are the codes that $allow may name.
Header read_header(const Parts& parts, const Game& game, const Schema& schema,
                   std::span<const Code> warnings, Report& report);

// The ids of the mods that it requires, and its own if it has one, in silence and for any game.
Relations relations_of(const Source& source);

// Whether it is a ruleset document rather than a mod.
bool is_document(const Node& root);
// Reports a root that is no object. `wanted` is what the file should hold.
bool holds_object(const Binding& binding, const Node& root, std::string_view wanted);

// Runs `bind` with a report for the parts. If one was cut short by a syntax error, or is missing,
// that report keeps only what the lost text cannot have caused.
void with_report_for(const Parts& parts, Report& report, const std::function<void(Report&)>& bind);

}  // namespace rulepack::compiler
