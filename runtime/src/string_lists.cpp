#include <algorithm>

#include "rules_check.h"

namespace rulepack::detail {
namespace {

using flatbuffers::TypeCode;
using flatbuffers::TypeTable;

// Counts the strings in lists, and enters only types that can lead to one.
class StringListCount {
 public:
  StringListCount(std::string_view buffer, const TypeTable& root)
      : verifier_(verifier_for(buffer)), strings_left_(buffer.size() / 4) {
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
    const std::uint8_t* start = follow(link);
    if (!start || !verifier_.VerifyTableStart(start)) return false;
    const auto& table = *reinterpret_cast<const flatbuffers::Table*>(start);
    for (flatbuffers::voffset_t id = 0; id < type.num_elems; ++id) {
      const auto offset = table.GetOptionalFieldOffset(flatbuffers::FieldIndexToOffset(id));
      if (offset != 0 && leads_to_strings(type, id) && !count(type, id, start + offset))
        return false;
    }
    return verifier_.EndTable();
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

  const std::uint8_t* follow(const std::uint8_t* link) const {
    const std::size_t offset = verifier_.VerifyOffset(link, 0);
    return offset == 0 ? nullptr : link + offset;
  }

  bool count(const TypeTable& owner, std::size_t id, const std::uint8_t* link) {
    const TypeCode code = owner.type_codes[id];
    const TypeTable* inner = referenced(owner, code);
    if (!code.is_repeating) return within_bounds(*inner, link);
    const std::uint8_t* list = follow(link);
    if (!list || !verifier_.VerifyVectorOrString(list, 4)) return false;
    const std::size_t size = flatbuffers::ReadScalar<flatbuffers::uoffset_t>(list);
    if (!inner) return size <= std::exchange(strings_left_, strings_left_ - size);
    for (std::size_t i = 1; i <= size; ++i) {
      if (!within_bounds(*inner, list + 4 * i)) return false;
    }
    return true;
  }

  flatbuffers::Verifier verifier_;
  std::size_t strings_left_;
  std::vector<const TypeTable*> leading_;
};

}  // namespace

bool has_bounded_string_lists(const TypeTable& root, std::string_view buffer) {
  return StringListCount(buffer, root)
      .within_bounds(root, reinterpret_cast<const std::uint8_t*>(buffer.data()));
}

}  // namespace rulepack::detail
