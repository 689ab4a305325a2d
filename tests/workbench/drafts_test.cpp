#include "compiler/api/api.h"
#include "compiler/export/json.h"
#include "compiler/host/disk.h"
#include "compiler/workspace/session.h"
#include "tests/support/support.h"

namespace rulepack::testing {
namespace {

compiler::Json on_draft(const std::string& operation, const std::string& text,
                        const std::string& more = "") {
  compiler::Session session(&compiler::disk());
  session.write("draft", text);
  return compiler::Json::parse(
      answer(session.workspace(), operation, R"({"inputs": ["draft"])" + more + "}").json);
}

// With no value, it resets the cell.
std::string with_cell(const std::string& text, const std::string& path, const std::string& value,
                      const std::string& more = "") {
  const std::string cell = R"({"path": )" + compiler::Json(compiler::split(path, ".")).dump() +
                           (value.empty() ? "" : R"(, "value": )" + value) + "}";
  compiler::Json result = on_draft("edit", text, R"(, "cells": [)" + cell + "]" + more);
  return result["ok"] == true ? result["text"] : result["diagnostics"][0]["code"];
}

}  // namespace

TEST_CASE("a cell's new value goes into the text, which keeps its comments and layout") {
  const std::string block =
      "name: M # mine\nunits:\n  # fast\n  Scout:\n    moves: 3 # why\n\n# end\n";
  const std::string json =
      "{\n  \"name\": \"M\",\n  \"units\": {\"scout\": {\"moves\": 3, \"cost\": 9}}\n}";
  const std::vector<std::array<std::string, 4>> cases{
      {block, "units.scout.moves", R"("4")",
       "name: M # mine\nunits:\n  # fast\n  Scout:\n    moves: 4 # why\n\n# end\n"},
      {block, "units.scout.name", R"("No: 1")",
       "name: M # mine\nunits:\n  # fast\n  Scout:\n    moves: 3 # why\n    name: \"No: 1\"\n\n# "
       "end\n"},
      {block, "units.scout.moves", "", "name: M # mine\n# fast\n# why\n\n# end\n"},
      {block, "units.scout.moves", R"("+= 100%")",
       "name: M # mine\nunits:\n  # fast\n  Scout:\n    moves: 6 # why\n\n# end\n"},
      {block, "units.scout.moves", R"("+= 100")", "out-of-range"},
      {"name: M", "techs.pottery.cost", "9", "name: M\n\ntechs:\n  pottery: {cost: 9}\n"},
      {"name: M\nunits:\n", "units.scout.cost", "9", "name: M\nunits: {scout: {cost: 9}}\n"},
      {"name: M\nbuildings: {granary: {food: 3}}", "buildings.granary.yields.food", "4",
       "name: M\nbuildings: {granary: {food: 4}}"},
      {"name: M\nunits:\n  all: {moves: 3}\n", "units.scout.moves", "",
       "name: M\nunits:\n  all: {moves: 3}\n  scout: {moves: 2}\n"},
      {"name: M\ncivs:\n  rome:\n    cityNames:\n      - A\n      - B\n    leader: L\n",
       "civs.rome.cityNames", R"(["C"])",
       "name: M\ncivs:\n  rome:\n    cityNames: [C]\n    leader: L\n"},
      {"name: M\nunits:\n  scout: &a {cost: 5}\n  worker: *a\n", "units.worker.cost", "6",
       "name: M\nunits:\n  scout: &a {cost: 5}\n  worker: {<<: *a, cost: 6}\n"},
      {"name: M\nunits: {", "units.scout.cost", "9", "syntax"},
      {json, "units.scout.moves", "2",
       "{\n  \"name\": \"M\",\n  \"units\": {\"scout\": {\"cost\": 9}}\n}"},
      {json, "units.scout.cost", "",
       "{\n  \"name\": \"M\",\n  \"units\": {\"scout\": {\"moves\": 3}}\n}"},
      {json, "startEra", R"("modern")",
       json.substr(0, json.size() - 2) + ",\n  \"startEra\": \"modern\"\n}"},
  };
  for (const auto& [text, path, value, expected] : cases) {
    INFO(text << '\n' << path << " = " << value);
    CHECK(with_cell(text, path, value) == expected);
  }
}

TEST_CASE("where mods replace entries, a cell's edit keeps the entry's other fields") {
  const Scratch scratch;
  const std::string on_islets = R"(, "baseline": "data/unciv/Islets")";
  const std::string text = with_cell("name: M\n", "units.Clubman.cost", "9", on_islets);
  CHECK(text == "name: M\n\nunits:\n  Clubman: {$mode: edit, cost: 9}\n");
  CHECK(with_cell(text, "units.Clubman.cost", "", on_islets) == "name: M\n\n");
}

TEST_CASE("a review shows the sound part of a faulty mod, by display names") {
  compiler::Json review =
      on_draft("review", "name: M\nunits: {scout: {name: Ranger, cost: 50, moves: 99}}");
  CHECK(review["ok"] == false);
  CHECK(review["rows"]["units"].size() == 1);
  CHECK(
      review["digest"]["groups"][0]["items"].dump() ==
      R"([{"section":"Units","name":"Ranger","status":"changed","lines":[{"label":"Cost","before":"25","after":"50","isChange":true,"trend":"+100%"}]}])");
}

}  // namespace rulepack::testing
