// Asks the workbench's queries as the page does.
#pragma once

#include "compiler/api/api.h"
#include "compiler/export/json.h"
#include "compiler/host/disk.h"
#include "compiler/workspace/session.h"
#include "tests/support/support.h"

namespace rulepack::testing {

inline const compiler::Json of_dungeon{{"game", "data/dungeon/dungeon.fbs"},
                                       {"baseline", "data/dungeon/baseline.yaml"}};

inline compiler::Json ask_of_draft(const std::string& query, const std::string& text,
                                   compiler::Json arguments = compiler::Json::object()) {
  compiler::Session session(&compiler::disk());
  session.write(text.starts_with('{') ? "draft/mod.json" : "draft/mod.yaml", text);
  arguments["inputs"].push_back("draft");
  arguments["draft"] = "draft";
  return compiler::Json::parse(answer(session.workspace(), query, arguments.dump()).json);
}

}  // namespace rulepack::testing
