// Places in a text as editors count them: lines from 0, and columns from 0 in UTF-16 code units.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "compiler/export/json.h"

namespace rulepack::compiler {

// Positions and ranges are the JSON of the Language Server Protocol. One that lies beyond its line
// or the text is taken for the end of that.
class Lines {
 public:
  explicit Lines(std::string text);

  std::string_view text() const { return text_; }
  std::size_t offset_of(const Json& position) const;
  Json range_of(std::size_t start, std::size_t end) const;

  // For a Location or a TextEdit, which count from 1 and in code points.
  template <typename Range>
  Json range_of(const Range& range) const {
    return range_of(offset_of(range.line, range.column),
                    offset_of(range.end_line, range.end_column));
  }

 private:
  std::size_t offset_of(int line, int column) const;
  std::string_view line_at(std::size_t index) const;
  Json position_of(std::size_t offset) const;

  std::string text_;
  std::vector<std::size_t> starts_{0};
};

}  // namespace rulepack::compiler
