// The one hand-written JSON reader, for what nlohmann/json refuses. Errors throw Failure.
#pragma once

#include <map>

#include "compiler/syntax/reader.h"
#include "compiler/syntax/tree_builder.h"

namespace rulepack::compiler {

enum class JsonFlavor {
  chat,  // Accepts whatever has one clear meaning, and records each mistake.
  gdx,   // Takes exactly what libGDX's JsonReader takes.
};

class RelaxedJson {
 public:
  RelaxedJson(const SharedFile& file, JsonFlavor flavor, std::size_t start = 0);

  // Reads one value.
  Source read();
  // After `read` has thrown, returns what came before the error.
  Source salvage(const Failure& error) { return tree_.salvage(error); }
  // Skips blanks and comments, and returns whether they held a line break.
  bool skip_space();
  // Whether a key and its colon come next. It moves the position.
  bool at_member();

  std::size_t position() const { return at_; }
  bool at_end() const { return at_ >= text_.size(); }
  // Adds one warning for each kind of mistake, at its first place, with a fix for all its places.
  void warn(Report& report) const;

 private:
  struct Mistake {
    Place first;
    std::size_t count = 0;
    std::vector<Replacement> fix = {};
  };

  void read_value();
  void read_container(Form form, char closer);
  void read_member();
  bool read_separator(char closer);
  Node read_text(std::size_t quote_size);
  Node read_word(bool is_key);
  std::size_t end_of_word(bool is_key) const;
  std::size_t closing_quote(std::size_t from) const;
  std::string_view unescaped(std::size_t start, std::size_t end);
  char32_t read_unicode_escape(std::size_t& at, std::size_t end) const;
  bool skip_comment();

  std::size_t quote_at(std::size_t at) const;
  bool ends_value(std::size_t at) const;
  char peek() const { return at_end() ? '\0' : text_[at_]; }
  bool sees(std::string_view text) const { return text_.substr(at_).starts_with(text); }
  Place place_at(std::size_t at) const;
  // Records a mistake for `warn`. In the gdx flavor it is valid syntax, and nothing is recorded.
  void tolerate(std::string_view what, Place place, std::optional<Replacement> fix = {});
  // The same, where the fix is to write the scalar as JSON does.
  void tolerate_in(const Node& scalar, std::string_view what, Place place);
  Failure unexpected(std::string_view wanted) const;

  const SourceFile& file_;
  std::string_view text_;
  bool chat_;
  std::size_t at_;
  std::optional<Place> brace_as_key_;
  TreeBuilder tree_;
  std::map<std::string_view, Mistake> mistakes_;
  // Those in the quoted text that is being read. Their fix needs the whole text.
  std::vector<std::pair<std::string_view, Place>> mistakes_in_text_;
};

}  // namespace rulepack::compiler
