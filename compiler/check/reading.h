// What the parts of this stage share while they read one source against a schema.
#pragma once

#include "compiler/base/report.h"
#include "compiler/games/game.h"
#include "compiler/model/path.h"
#include "compiler/model/source.h"

namespace rulepack::compiler {

struct Reading {
  const Game& game;
  Report& report;
  Syntax syntax;
  const Value* before = nullptr;  // The rules that a mod changes. Null for a baseline.

  bool is_mod() const { return before != nullptr; }

  // JSON is the game's own format. Only YAML has the friendly forms.
  bool is_friendly() const { return syntax == Syntax::yaml; }

  // A fault in the text itself, which `all` or an alias may bring here many times.
  void fault(const Code& code, const Node& node, const Trail& at, std::string message,
             Hints hints = {}) const {
    report.add_once(code, node.place(), at.text(), std::move(message), std::move(hints));
  }
};

// A node for a message: "a list", or its text.
std::string describe(const Node& node);

// Reports that the node is not `wanted`, such as "a whole number", with the likely cause.
void refuse_form(const Reading& reading, const Node& node, const Trail& at,
                 std::string_view wanted);

}  // namespace rulepack::compiler
