// Binds JSON to fields as libGDX does for the game. Input that the game cannot load is an error.
// Input that the game silently drops or misreads is dropped or misread here too, with a warning.
#pragma once

#include <functional>
#include <unordered_map>

#include "compiler/base/report.h"
#include "compiler/model/lookup.h"
#include "compiler/model/source.h"

namespace rulepack::compiler::unciv {

// How an object in a file differs from its table in the schema.
struct Shape {
  std::span<const std::string_view> extra_keys = {};  // Keys that the caller reads itself.
  // Whether the file may set a field, as opposed to the field being computed.
  std::function<bool(const Field&)> is_written = {};

  bool has(const Field& field) const {
    return !field.position && (!is_written || is_written(field));
  }
};

// The game's default for each field of the table.
std::vector<Value> game_defaults(const Type& table, Arena& arena);

// Whether the game gives the field a value that the schema's own default does not state.
bool has_game_default(const Type& table, const Field& field);

class Binder {
 public:
  Binder(Arena& arena, Report& report, Origin origin)
      : arena_(arena), report_(report), origin_(origin) {}

  Provenance written_at(const Node& node) const { return {node.place(), origin_, true}; }

  // The result is absent for null, and after an error.
  Value bind(const Type& type, const Node& node, const Trail& at);
  // The node must be an object.
  std::vector<Value> bind_fields(const Type& table, const Node& node, const Trail& at,
                                 const Shape& shape = {});

  bool bind_flag(const Node& node, const Trail& at);
  // These two report an error if the node is not a list, or not an object.
  std::span<const Node> items_of(const Node& node, const Trail& at);
  bool is_object(const Node& node, const Trail& at);
  // Reports a null that the game would load and later crash on.
  void refuse_null(const Node& node, const Trail& at);

  Arena& arena() { return arena_; }
  Report& report() { return report_; }

 private:
  Value bind_number(const Type& type, const Node& node, const Trail& at);
  Value bind_choice(const Type& type, const Node& node, const Trail& at);
  Value bind_list(const Type& type, const Node& node, const Trail& at);
  Value bind_map(const Type& type, const Node& node, const Trail& at);
  void bind_unknown_key(const Type& table, const Node& object, const Member& member,
                        const Trail& at, const Shape& shape, std::vector<Value>& values);
  const std::vector<Value>& defaults_of(const Type& table);

  Value refuse(const Node& node, const Trail& at, std::string_view wanted,
               std::string suggestion = {});
  void misread(const Node& node, const Trail& at, std::string_view meaning);
  void overwritten_by(const Node& key, Place first, const Trail& at);

  Arena& arena_;
  Report& report_;
  Origin origin_;
  std::unordered_map<const Type*, std::vector<Value>> defaults_;
};

}  // namespace rulepack::compiler::unciv
