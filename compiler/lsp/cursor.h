// Where a cursor stands in JSON or YAML. The readers stop at the first syntax error, and text that
// is being typed nearly always has one just there. So this goes only by brackets, quotes and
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
using Siblings = std::map<std::string, std::string, std::less<>>;

struct Cursor {
  struct Step {
    std::optional<std::string> key;  // Nothing for an item of a list.
    std::shared_ptr<const Siblings> siblings;
  };

  // They lead to the object that the scalar would be a key of, or to the scalar itself as a value.
  std::vector<Step> steps = {};
  // The scalar under the cursor, which may be empty. It is a view of the document, without quotes
  // but with any escapes. All other texts here have their escapes read.
  std::string_view text;
  std::string meant = {};
  std::shared_ptr<const Siblings> siblings = {};  // The other keys, if it is one.
  std::shared_ptr<const Siblings> inner = {};  // If it is a key, those of the object that follows.
  bool may_be_key = false;
  bool may_be_value = false;
  bool has_colon = false;
  char quote = 0;
  bool is_closed = true;  // Otherwise its quote has no partner yet.
};

// Nothing inside a comment or a block of text.
std::optional<Cursor> scan_cursor(std::string_view document, Syntax syntax, std::size_t offset);

}  // namespace rulepack::compiler
