#include <array>

#include "rules_check.h"

namespace rulepack::detail {
namespace {

using flatbuffers::voffset_t;

// A table of reflection.fbs: its list of strings, and the fields that lead to more such tables.
// Fields are given by slot, since each version of FlatBuffers lacks accessors for some of them.
struct Shape {
  struct Link {
    voffset_t slot = 0;
    bool is_list = false;
    const Shape* to = nullptr;
  };

  voffset_t strings;
  std::array<Link, 5> links = {};
};

constexpr Shape field_shape{24};
constexpr Shape object_shape{16, {{{6, true, &field_shape}}}};
constexpr Shape value_shape{12, {{{8, false, &object_shape}}}};
constexpr Shape enum_shape{14, {{{6, true, &value_shape}}}};
constexpr Shape call_shape{12, {{{6, false, &object_shape}, {8, false, &object_shape}}}};
constexpr Shape service_shape{10, {{{6, true, &call_shape}}}};
constexpr Shape file_shape{6};
constexpr Shape schema_shape{0,
                             {{{4, true, &object_shape},
                               {6, true, &enum_shape},
                               {12, false, &object_shape},
                               {14, true, &service_shape},
                               {18, true, &file_shape}}}};

}  // namespace

bool has_bounded_comments(std::string_view schema) {
  StringBudget budget(schema);
  const auto within_bounds = [&](const auto& again, const Shape& shape,
                                 const std::uint8_t* link) -> bool {
    const flatbuffers::Table* table = budget.open(link);
    if (!table) return false;
    const std::uint8_t* strings = shape.strings == 0 ? nullptr : table->GetAddressOf(shape.strings);
    if (strings && !budget.spend(strings)) return false;
    for (const Shape::Link& next : shape.links) {
      const std::uint8_t* inner = next.to ? table->GetAddressOf(next.slot) : nullptr;
      const auto visit = [&](const std::uint8_t* each) { return again(again, *next.to, each); };
      if (inner && !(next.is_list ? budget.all_of(inner, visit) : visit(inner))) return false;
    }
    return budget.close();
  };
  return within_bounds(within_bounds, schema_shape,
                       reinterpret_cast<const std::uint8_t*>(schema.data()));
}

}  // namespace rulepack::detail
