#include "compiler/language/former_ids.h"

#include "compiler/language/rows.h"

namespace rulepack::compiler {

std::optional<CurrentId> current_id(const Position& collection, std::string_view id,
                                    LetterCase letter_case) {
  if (!collection.names || collection.names->renames().empty()) return std::nullopt;
  const Renames& renames = collection.names->renames();
  const Type& type = *collection.type;
  const auto find = [&](const std::string& name) {
    return letter_case == LetterCase::any ? renames.find_in_any_case(name, id)
                                          : renames.find(name, id);
  };
  if (const Rename* own = collection.field->is_in_root ? find(collection.field->name) : nullptr)
    return CurrentId{own->to, own, true};
  if (const Rename* referred = find(type.key.ref)) return CurrentId{referred->to, referred, false};
  auto [made, rename] = with_parts_renamed(type, id, renames);
  if (!rename) return std::nullopt;
  return CurrentId{collection.names->keep(std::move(made)), rename, false};
}

}  // namespace rulepack::compiler
