// The names that a person would give to fields and tables, made of those in the data.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace rulepack::compiler::infer {

using Words = std::vector<std::string>;

// In lower case: "baseHP", "Base HP" and "base-hp" all give base and hp. A name in another script
// gives no words.
Words words_in(std::string_view written);

// Whether FlatBuffers takes the text as the name of a field.
bool is_identifier(std::string_view name);

std::string snake_case(const Words& words);
std::string pascal_case(const Words& words);

// With the last word in the singular, by the commonest rules of English.
Words singular(Words words);
// With an s at its end, unless the word needs more than that or has one.
std::string plural(std::string_view name);
bool is_plural(std::string_view name);

// The words that both begin with, or both end with.
Words common_start(const Words& a, const Words& b);
Words common_end(const Words& a, const Words& b);

}  // namespace rulepack::compiler::infer
