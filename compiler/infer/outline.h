// A schema in the making.
#pragma once

#include <deque>

#include "compiler/infer/scalars.h"
#include "compiler/infer/words.h"

namespace rulepack::compiler::infer {

struct TableOutline;

struct FieldOutline {
  std::string name = {};
  std::vector<std::string> also = {};
  Base base = Base::unknown;
  TableOutline* table = nullptr;  // For Base::table.
  bool is_vector = false;
  bool is_optional = false;
  bool is_key = false;
  std::vector<std::string> made_of = {};
  std::string ref = {};
  // For a field such as `id` that would be the key but for a few rows: a value in the first of
  // them.
  const Node* key_spoiler = nullptr;
  ScalarFacts facts = {};
  std::size_t size = 0;  // For a vector, its items in all the samples.

  bool is_collection() const;
};

// The first text among samples that are nearly all numbers, which may be a slip. Otherwise null.
const Node* text_among_numbers(const FieldOutline& field);

// Whether a field of text repeats a few values, as an enum would.
bool has_few_values(const FieldOutline& field);

struct TableOutline {
  // A place where the table is used: the words of its name there, and the table around that place.
  struct Use {
    Words words;
    Words owner = {};
  };

  std::vector<FieldOutline> fields = {};
  std::vector<Use> uses = {};
  // The data gives its fields without their names, as in a pair or a list of lists. One more field
  // would change what that data means.
  bool is_closed = false;
  bool is_root_row = false;  // It is the entry or item of a field of the root.
  std::string name = {};
  TableOutline* merged_into = nullptr;  // If set, that table serves in place of this one.

  const FieldOutline* key() const;
};

class Outline {
 public:
  TableOutline& root() { return root_; }

  // Adds a table, or widens one of the same shape to serve for both.
  TableOutline* add(TableOutline table);

  // The root comes last, and each other table before the first that uses it.
  std::vector<TableOutline*> tables_in_order();

 private:
  void merge(TableOutline& into, const TableOutline& other);
  TableOutline* table_for_both(TableOutline& a, TableOutline& b);

  TableOutline root_;
  std::deque<TableOutline> tables_;
};

}  // namespace rulepack::compiler::infer
