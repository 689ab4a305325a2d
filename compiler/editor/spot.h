// Where a cursor stands in JSON or YAML. The readers stop at the first fault, and text that is
// being typed nearly always has one just there. So this goes only by brackets, quotes and
// indentation.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "compiler/model/source.h"

namespace rulepack::compiler {

// The keys of an object, before and after the cursor, each with its text if it has a scalar.
using Siblings = std::map<std::string_view, std::string_view>;

// Its texts are views of the document, without quotes but with any escapes.
struct Spot {
  struct Step {
    std::optional<std::string_view> key;  // Nothing for an item of a list.
    std::shared_ptr<const Siblings> siblings;
  };

  std::vector<Step> steps =
      {};                 // To the object that it would be a key of, or to itself as a value.
  std::string_view text;  // The scalar under the cursor, which may be empty.
  std::shared_ptr<const Siblings> siblings = {};  // The other keys, if it is one.
  bool may_be_key = false;
  bool may_be_value = false;
  bool has_colon = false;
  char quote = 0;
  bool is_closed = true;  // Otherwise its quote has no partner yet.
};

// Nothing inside a comment or a block of text.
std::optional<Spot> spot_at(std::string_view document, Syntax syntax, std::size_t cursor);

}  // namespace rulepack::compiler
