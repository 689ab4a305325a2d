// The members that every mod has, whatever its game. All headers are read before any body.
#pragma once

#include "compiler/bind/binding.h"

namespace rulepack::compiler {

inline constexpr std::array<std::string_view, 4> header_keys{"format", "name", "author",
                                                             "description"};

// A table with those fields.
Type header_type(TitleLimits limits);

struct Header {
  Title title = {};
  // The mod's other members. There are none if the file is not a mod of this game.
  std::vector<Member> body = {};
};

Header read_header(const Source& source, const Game& game, const Schema& schema, Report& report);

// Whether it is a ruleset document rather than a mod.
bool is_document(const Node& root);
// Reports a root that is no object. `wanted` is what the file should hold.
bool holds_object(const Binding& binding, const Node& root, std::string_view wanted);

// Runs `bind` with a report for a source. If a syntax error cut the source short, that report keeps
// only what the missing part cannot have caused.
void with_report_for(const Source& source, Report& report,
                     const std::function<void(Report&)>& bind);

}  // namespace rulepack::compiler
