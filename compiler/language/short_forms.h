// The shorter ways to write a table or a list in a studio's game.
//
//   at: [1, 2]            A list gives the fields of a table in order, as flatc has it.
//   grid: [[1, 2], [3]]   A table of one field takes that field's value.
//   tags: sharp           One value stands for a list of one.
#pragma once

#include "compiler/language/position.h"
#include "compiler/model/source.h"

namespace rulepack::compiler {

// The members that a table at that position has when it is written out in full. Gives nothing if
// the node is no short form of such a table.
std::optional<std::vector<Member>> members_in_short_form(const Position& table, const Node& node);

// The same for a row of the collection, which gives its key too.
std::optional<std::vector<Member>> members_in_short_row(const Position& collection,
                                                        const Node& node);

// The table's one field, if the table may be written as just that field's value. Otherwise null.
const Field* only_field_of(const Position& table);

// The fields that a list gives in order. An entry's id stands outside it, and is not among them.
std::vector<std::string_view> fields_in_order(const Position& table);

// Whether the node stands for a list with the node as its one item.
bool is_list_of_one(const Position& list, const Node& node);

}  // namespace rulepack::compiler
