// The type that some scalars need, and what is worth telling of them.
#pragma once

#include "compiler/infer/samples.h"

namespace rulepack::compiler::infer {

// What a value looks like, where nothing says what it is.
enum class Look : std::uint8_t { boolean, integer, real, text, list, object };

Look look_of(const Node& node);

// How many of the samples share the commonest look, counting all numbers as one look.
std::size_t count_commonest_look(std::span<const Node* const> samples);

// The type of a field, or of its items. The whole numbers come in the order of their width.
enum class Base : std::uint8_t { unknown, boolean, int32, int64, uint64, real, text, json, table };

struct ScalarFacts {
  static constexpr std::size_t most_examples = 8;

  std::size_t count = 0;
  const Node* least = nullptr;  // These two are null if there is no number.
  const Node* most = nullptr;
  std::vector<std::string_view> examples = {};  // The first different texts, up to one too many.
  std::size_t numbers = 0;
  const Node* first_text = nullptr;  // The first sample that is no number.
  std::size_t cells_with_commas = 0;

  void add(const ScalarFacts& other);
};

// `name` is that of the field. The facts are added to `facts`.
Base base_of_scalars(std::span<const Node* const> samples, std::string_view name,
                     ScalarFacts& facts);

}  // namespace rulepack::compiler::infer
