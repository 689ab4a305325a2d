// Changes the text of a JSON or YAML file in the style that it is written in. It knows nothing of
// what the keys mean. A comment inside text that goes is moved to the line above.
#pragma once

#include "compiler/export/json.h"
#include "compiler/syntax/layout.h"

namespace rulepack::compiler {

// A member of an object, or an item of a list, whose member then has the item as key and as value.
struct Element {
  Member member;
  std::size_t start = 0;
  std::size_t end = 0;
  bool is_removed = false;
};

class Splicer {
 public:
  explicit Splicer(const Source& source)
      : text_(source.file->text()),
        is_json_(source.root.syntax() == Syntax::json),
        layout_(source) {}

  // Those that are written in the container itself, and not brought in by an alias.
  std::vector<Element> elements_of(const Node& container) const;

  void replace_value(const Element& element, const Json& value);
  // Turns `*name` into `{<<: *name, cost: 6}`, so that the anchor's other users stay as they are.
  void extend_alias(const Element& element, const Json& members);
  void swap_items(const Node& list, const Element& first, const Element& second);
  // Removes the elements that are marked, and appends the members or items of `added`.
  void change_elements(const Node& container, std::span<const Element> elements, const Json& added,
                       bool is_root);

  std::string result();

 private:
  struct Splice {
    std::size_t start;
    std::size_t end;
    std::string text;
  };

  void splice(std::size_t start, std::size_t end, std::string text);
  bool is_flow(const Node& container) const;
  std::string inline_text(const Json& value) const;
  // The text of each member or item, on one line.
  std::vector<std::string> texts_of(const Json& container) const;
  void change_block(const Node& container, std::span<const Element> elements, const Json& added,
                    bool is_root);
  void change_flow(const Node& container, std::span<const Element> elements, const Json& added);

  std::string_view text_;
  bool is_json_;
  Layout layout_;
  std::vector<Splice> splices_;
};

}  // namespace rulepack::compiler
