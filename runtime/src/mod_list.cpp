#include "mod_list.h"

#include "base64url.h"

namespace rulepack {
namespace detail {
namespace {

std::optional<std::vector<ListedMod>> parse_lines(std::string_view lines) {
  std::vector<ListedMod> mods;
  while (!lines.empty()) {
    ListedMod& mod = mods.emplace_back();
    for (std::string* field : {&mod.id, &mod.version, &mod.name}) {
      const std::size_t end = lines.find_first_of("\t\n");
      if (end == std::string_view::npos || lines[end] != (field == &mod.name ? '\n' : '\t'))
        return std::nullopt;
      *field = lines.substr(0, end);
      lines.remove_prefix(end + 1);
    }
  }
  return mods;
}

// Reads what follows the ruleset and its colon. The body cannot hold a colon, so the next marker
// ends a failed attempt and a search stays linear.
std::optional<std::vector<ListedMod>> parse_body(std::string_view text) {
  const std::size_t end = text.find_first_not_of(base64url_digits);
  if (end > longest_mod_list || text[end] != '.') return std::nullopt;
  const auto lines = from_base64url(text.substr(0, end));
  return lines ? parse_lines(*lines) : std::nullopt;
}

}  // namespace

std::string format_mod_list(const Hash& ruleset, const std::vector<ListedMod>& mods) {
  std::string lines;
  for (const ListedMod& mod : mods) {
    for (const std::string* field : {&mod.id, &mod.version, &mod.name}) {
      // A mod that goes by its folder's name may have any character in that name.
      for (const char c : *field) lines += c == '\t' || c == '\n' ? ' ' : c;
      lines += field == &mod.name ? '\n' : '\t';
    }
  }
  return std::string(mod_list_marker) + ruleset.hex() + ':' + to_base64url(lines) + '.';
}

Result<std::vector<ListedMod>> find_mod_list_for(const Hash& ruleset, std::string_view save) {
  const std::string own = ruleset.hex() + ':';
  std::size_t at = save.find(mod_list_marker);
  if (at == std::string_view::npos)
    return Error{ErrorCode::no_mod_list, "there is no list of mods in it"};
  for (; at != std::string_view::npos; at = save.find(mod_list_marker, at + 1)) {
    const std::string_view rest = save.substr(at + mod_list_marker.size());
    if (rest.substr(0, own.size()) != own) continue;
    if (auto mods = parse_body(rest.substr(own.size()))) return std::move(*mods);
  }
  return Error{ErrorCode::damaged, "its list of mods is damaged, or is for other rules"};
}

}  // namespace detail

Result<std::vector<ListedMod>> find_mod_list(std::string_view save) {
  const auto stamp = Stamp::find(save);
  return stamp ? detail::find_mod_list_for(stamp->ruleset, save) : stamp.error();
}

}  // namespace rulepack
