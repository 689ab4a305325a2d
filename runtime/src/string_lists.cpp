#include <algorithm>

#include "rules_check.h"

namespace rulepack::detail {
namespace {

using flatbuffers::TypeCode;
using flatbuffers::TypeTable;

// Counts the strings in lists, and enters only types that can lead to one.
class StringListCount {
 public:
  StringListCount(std::string_view buffer, const TypeTable& root) : budget_(buffer) {
    std::vector<const TypeTable*> types{&root};
    for (std::size_t i = 0; i < types.size(); ++i) {
      for (std::size_t id = 0; id < types[i]->num_elems; ++id) {
        const TypeTable* inner = referenced(*types[i], types[i]->type_codes[id]);
        if (inner && inner->st == flatbuffers::ST_TABLE && !has(types, inner))
          types.push_back(inner);
      }
    }
    for (std::size_t known = 1; known != leading_.size();) {
      known = leading_.size();
      for (const TypeTable* type : types) {
        for (std::size_t id = 0; id < type->num_elems && !has(leading_, type); ++id) {
          if (leads_to_strings(*type, id)) leading_.push_back(type);
        }
      }
    }
  }

  // `link` is the offset that points at the table.
  bool within_bounds(const TypeTable& type, const std::uint8_t* link) {
    const flatbuffers::Table* table = budget_.open(link);
    if (!table) return false;
    for (flatbuffers::voffset_t id = 0; id < type.num_elems; ++id) {
      const std::uint8_t* field = table->GetAddressOf(flatbuffers::FieldIndexToOffset(id));
      if (field && leads_to_strings(type, id) && !count(type, id, field)) return false;
    }
    return budget_.close();
  }

 private:
  static bool has(const std::vector<const TypeTable*>& types, const TypeTable* type) {
    return std::find(types.begin(), types.end(), type) != types.end();
  }

  bool leads_to_strings(const TypeTable& type, std::size_t id) const {
    const TypeCode code = type.type_codes[id];
    if (code.base_type == flatbuffers::ET_STRING) return code.is_repeating != 0;
    return code.base_type == flatbuffers::ET_SEQUENCE && has(leading_, referenced(type, code));
  }

  bool count(const TypeTable& owner, std::size_t id, const std::uint8_t* link) {
    const TypeCode code = owner.type_codes[id];
    const TypeTable* inner = referenced(owner, code);
    if (!code.is_repeating) return within_bounds(*inner, link);
    if (!inner) return budget_.spend(link);
    return budget_.all_of(link,
                          [&](const std::uint8_t* item) { return within_bounds(*inner, item); });
  }

  StringBudget budget_;
  std::vector<const TypeTable*> leading_;
};

}  // namespace

bool has_bounded_string_lists(const TypeTable& root, std::string_view buffer) {
  return StringListCount(buffer, root)
      .within_bounds(root, reinterpret_cast<const std::uint8_t*>(buffer.data()));
}

}  // namespace rulepack::detail
