#include "compiler/syntax/mod_limits.h"

namespace rulepack::compiler {
namespace {

std::string too_many_values() {
  return formatted("a mod may have at most {}, counting what aliases, all and copies stand for",
                   counted(most_mod_values, "value"));
}

}  // namespace

void Weight::enforce(Place place) const {
  if (values > most_mod_values) throw Failure(codes::too_large, place, too_many_values());
  if (bytes <= mod_limit.mebibytes << 20) return;
  throw Failure(codes::too_large, place,
                formatted("a mod may have at most {} MiB of text, counting what aliases, all and "
                          "copies stand for",
                          mod_limit.mebibytes));
}

Weight weight_of(const Node& node) {
  Weight weight{1, node.text().size()};
  for (const Node& item : node.items()) weight += weight_of(item);
  for (const Member& member : node.members()) weight += weight_of(member.value);
  return weight;
}

void enforce_file_count(std::string_view mod, std::size_t count) {
  if (count <= most_mod_files) return;
  throw Failure(codes::too_large, mod,
                formatted("a mod may have at most {}", counted(most_mod_files, "file")));
}

void enforce_value_count(std::string_view mod, std::size_t count) {
  if (count > most_mod_values) throw Failure(codes::too_large, mod, too_many_values());
}

std::size_t estimate_values(std::string_view text) {
  std::size_t count = 0;
  bool in_quotes = false;
  bool line_counts = false;  // In YAML, a line break separates values as a comma does.
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '\\') ++at;
    if (c == '"') in_quotes = !in_quotes;
    if (c == '\n') in_quotes = false;
    if (in_quotes) continue;
    if (c == ',' || (c == '\n' && line_counts)) ++count;
    if (c == ',' || c == '\n') line_counts = false;
    if (c == ':' || c == '-') line_counts = true;
  }
  return count;
}

}  // namespace rulepack::compiler
