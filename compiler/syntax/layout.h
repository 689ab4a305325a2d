// The punctuation and the comments of a source's text, which its tree leaves out.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "compiler/model/source.h"

namespace rulepack::compiler {

class Layout {
 public:
  explicit Layout(const Source& source);

  // Views of the text, in order.
  std::span<const std::string_view> comments() const { return comments_; }

  std::size_t start_of_line(std::size_t at) const { return text_.substr(0, at).rfind('\n') + 1; }
  std::size_t end_of_line(std::size_t at) const {
    return std::min(text_.find('\n', at), text_.size());
  }
  // Blanks that reach from the start of the line to that offset.
  std::string indent_to(std::size_t at) const;

  // These pass over comments and the insides of scalars. They give the text's size if they find
  // nothing, except for `find_before`, which must find the character.
  std::size_t next_token(std::size_t at) const;
  std::size_t find(char punctuation, std::size_t at) const;
  std::size_t find_before(char punctuation, std::size_t at) const {
    return skeleton_.rfind(punctuation, at);
  }
  char at(std::size_t offset) const { return skeleton_[offset]; }

  // The end of the YAML member or item that starts there. The tree cannot tell this, since an alias
  // has the place of its anchor and `<<` has none at all.
  std::size_t end_of_element(std::size_t start, bool in_flow) const;

 private:
  void cover_scalars(const Node& node);

  std::string_view text_;
  std::string skeleton_;  // The text with an x for each byte of a scalar, and blanks for comments.
  std::vector<std::string_view> comments_;
};

// The first comment of one version of a file that the next version lacks, or "".
std::string_view lost_comment(const Source& before, const Source& after);

}  // namespace rulepack::compiler
