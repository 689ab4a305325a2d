#include "compiler/schema/holders.h"

#include <algorithm>
#include <utility>

namespace rulepack::compiler {
namespace {

// Sets the flag on those types, and on every type that contains one of them.
void spread(Schema& schema, std::vector<Type*> waiting, bool Type::*flag) {
  if (waiting.empty()) return;
  std::multimap<const Type*, Type*> owners;
  for (Type& type : schema.types) {
    if (type.element) owners.emplace(type.element, &type);
    if (type.row) owners.emplace(type.row, &type);
    for (const Field& field : type.fields) owners.emplace(field.type, &type);
  }
  while (!waiting.empty()) {
    Type* type = waiting.back();
    waiting.pop_back();
    if (std::exchange(type->*flag, true)) continue;
    for (auto [owner, end] = owners.equal_range(type); owner != end; ++owner)
      waiting.push_back(owner->second);
  }
}

}  // namespace

void mark_holders(Schema& schema) {
  std::vector<Type*> with_derived;
  std::vector<Type*> with_files;
  std::vector<Type*> with_translatable;
  for (Type& type : schema.types) {
    if (!type.derivations.empty() && !schema.derivation_passes.empty())
      with_derived.push_back(&type);
    for (const Field& field : type.fields) {
      if (field.mark == Mark::none) continue;
      (field.mark == Mark::file ? with_files : with_translatable).push_back(&type);
      schema.extensions.insert(field.extensions.begin(), field.extensions.end());
    }
  }
  spread(schema, std::move(with_derived), &Type::holds_derived);
  spread(schema, std::move(with_files), &Type::holds_files);
  spread(schema, std::move(with_translatable), &Type::holds_translatable);
}

}  // namespace rulepack::compiler
