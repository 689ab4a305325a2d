// What any reader makes of a file: a tree with places, whose scalars are still text. Only a field's
// type can say what `No` or `010` means.
#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "compiler/base/source_file.h"

namespace rulepack::compiler {

class Arena;
struct Member;
struct Sheet;

enum class Form : std::uint8_t {
  empty,  // A key with nothing after it.
  null,
  boolean,
  number,
  quoted,
  plain,  // Text without quotes.
  list,
  object,
};

// language/dialect.h says what each of these allows.
enum class Syntax : std::uint8_t { json, yaml, sheet };

// A view into its Source. An alias is a copy of its anchor's node, and shares the children.
class Node {
 public:
  Node() = default;
  Node(Form form, Place place, std::string_view text = {})
      : Node(form, place, text.data(), text.size()) {}
  Node(Place place, std::span<const Node> items)
      : Node(Form::list, place, items.data(), items.size()) {}
  Node(Place place, std::span<const Member> members);

  Form form() const { return static_cast<Form>(form_); }
  Place place() const { return {{file_}, offset_, length_}; }
  // Each node has its own syntax, since one mod may mix JSON, YAML and sheets.
  Syntax syntax() const { return static_cast<Syntax>(syntax_); }

  bool is_object() const { return form() == Form::object; }
  bool is_list() const { return form() == Form::list; }
  bool is_null() const { return form() == Form::null; }
  bool is_text() const { return form() == Form::quoted || form() == Form::plain; }

  // Text or a number, either of which can serve as an id or a version.
  bool is_word() const { return is_text() || form() == Form::number; }

  // Each of these is empty for a node of another form.
  std::string_view text() const {
    return form() < Form::list ? std::string_view(static_cast<const char*>(data_), size_) : "";
  }
  std::span<const Node> items() const {
    return {static_cast<const Node*>(data_), is_list() ? size_ : 0};
  }
  std::span<const Member> members() const;
  // The last member with exactly that key, or null.
  const Member* member(std::string_view key) const;

  // Copies with one thing changed.
  Node at(Place place) const { return Node(form(), place, data_, size_).in(syntax()); }
  Node in(Syntax syntax) const {
    Node copy = *this;
    copy.syntax_ = static_cast<unsigned>(syntax) & 0x7F;
    return copy;
  }
  Node with(std::span<const Member> members) const;

 private:
  Node(Form form, Place place, const void* data, std::size_t size)
      : data_(data),
        size_(static_cast<std::uint32_t>(size)),
        offset_(place.offset),
        length_(place.length),
        file_(place.file.number & id_mask),
        form_(static_cast<unsigned>(form) & 0xF) {}

  // The members are packed into 24 bytes, since a large file has millions of nodes.
  const void* data_ = nullptr;
  std::uint32_t size_ = 0;
  std::uint32_t offset_ = 0;
  std::uint32_t length_ = 0;
  std::uint32_t file_ : id_bits = 0;
  std::uint32_t form_ : 4 = static_cast<unsigned>(Form::empty);
  std::uint32_t syntax_ : 7 = static_cast<unsigned>(Syntax::json);
};

struct Member {
  Node key;
  Node value;
};

inline Node::Node(Place place, std::span<const Member> members)
    : Node(Form::object, place, members.data(), members.size()) {}

inline Node Node::with(std::span<const Member> members) const {
  return Node(place(), members).in(syntax());
}

inline std::span<const Member> Node::members() const {
  return {static_cast<const Member*>(data_), is_object() ? size_ : 0};
}

inline const Member* Node::member(std::string_view key) const {
  const Member* found = nullptr;
  for (const Member& each : members()) {
    if (each.key.text() == key) found = &each;
  }
  return found;
}

// Reads a node as a list: a single item needs no brackets, and an empty value has no items.
inline std::span<const Node> one_or_many(const Node& node) {
  return node.is_list() || node.form() == Form::empty ? node.items() : std::span(&node, 1);
}

struct Source {
  SharedFile file;
  Node root;
  std::shared_ptr<Arena> nodes;
  // The line of a syntax error, or 0. The tree holds only what came before the error.
  int broken_line = 0;
  std::size_t values = 0;  // The number of values, with aliases expanded.
  // Set for a spreadsheet. `root` is then empty until bind/sheets.h has turned the rows into nodes.
  std::shared_ptr<const Sheet> sheet = {};

  bool is_complete() const { return broken_line == 0; }
};

}  // namespace rulepack::compiler
