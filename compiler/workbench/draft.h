// The draft in its stack, as the page's queries see it.
#pragma once

#include "compiler/content/glossary.h"
#include "compiler/language/position.h"
#include "compiler/rewrite/rewriter.h"
#include "compiler/workbench/queries.h"

namespace rulepack::compiler {

class Draft {
 public:
  // The mods' errors go to `report`. Throws Failure if the game cannot be loaded.
  Draft(Workspace& workspace, Options options, const Json& arguments, Report& report);

  const Stack& stack() const { return stack_; }
  const Baseline& baseline() const { return *stack_.baseline; }
  const std::string& argument() const { return argument_; }
  std::size_t index() const { return index_; }
  const Mod& mod() const { return stack_.mods[index_]; }
  // The finished rules around the draft.
  const Value& before() const { return stack_.start_of(index_); }
  const Value& after() const { return stack_.finished[index_ + 1]; }

  // The first file of the draft, or null if it cannot be read.
  const Source* source() const;
  // The draft's text with those changes, as proved_edit gives it.
  std::string edited(std::span<const Assignment> assignments, Report& report) const;

  // The position in the rules after the draft. Throws Failure if the schema has no such path.
  Position position_at(PathView path) const;
  // In the language that the options name. Gives "" if the value has no translation.
  std::string_view translation_of(const Field& field, const Value& value, const Trail& at) const;

 private:
  std::string argument_;
  std::vector<ModInput> inputs_;
  Stack stack_;
  std::size_t index_;
  std::size_t input_index_;
  mutable Names names_;
  std::optional<Glossary> glossary_;
};

// A path as the page writes it: a text for each key, and a number for each index.
Path path_in(const Json& steps);
Json json_of_path(PathView path);

// The position of an item of a list, with that item as its old value.
Position position_of_item(const Position& list, std::size_t index);

// Whether a mod can take the field out of that table, so that the table has no value there.
bool is_removable(const Position& table, const Field& field);

}  // namespace rulepack::compiler
