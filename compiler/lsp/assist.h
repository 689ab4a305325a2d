// What an editor asks about the text at its cursor, which is an offset in bytes.
#pragma once

#include "compiler/lsp/document.h"

namespace rulepack::compiler {

struct Completion {
  // These are the numbers of the Language Server Protocol.
  enum class Kind { phrase = 1, field = 5, value = 12, directive = 14, entry = 18 };

  std::string label;
  std::string text;  // What goes into the document: the label, with any quotes and colon it needs.
  Kind kind;
  std::string detail = {};
  std::string help = {};
};

struct Completions {
  std::string_view replaced = {};  // A view of the document.
  std::vector<Completion> items = {};
  // There were too many, so these are only some that fit the text so far.
  bool is_narrowed = false;
};

Completions complete(const Document& document, std::size_t offset);

struct Hover {
  std::string_view about;  // A view of the document.
  std::string text;        // Plain, since it may quote an untrusted mod.
};

std::optional<Hover> hover(const Document& document, std::size_t offset);

// Where the entry that the text refers to is written. It has no file if that is not known.
Place definition(const Document& document, std::size_t offset);

// The same offset, counted from the start of the scalar that the cursor is on.
std::size_t offset_in(const Cursor& cursor, const Document& document, std::size_t offset);

}  // namespace rulepack::compiler
