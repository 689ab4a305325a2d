#include "compiler/workspace/mod_lists.h"

#include "runtime/src/mod_list.h"

namespace rulepack::compiler {

std::optional<std::vector<Title>> mods_listed_in(std::string_view save, const Stamp& stamp,
                                                 std::string_view file, Report& report) {
  const auto listed = detail::find_mod_list_for(stamp.ruleset, save);
  if (!listed) {
    if (listed.error().code != ErrorCode::no_mod_list)
      report.add(codes::damaged_mod_list, file, listed.error().message + ", so it is passed over");
    return std::nullopt;
  }
  std::vector<Title> titles;
  for (const auto& [id, version, name] : *listed) {
    titles.push_back({.name = with_invalid_utf8_replaced(name),
                      .author = "",
                      .description = "",
                      .id = with_invalid_utf8_replaced(id),
                      .version = with_invalid_utf8_replaced(version)});
  }
  return titles;
}

std::vector<Title> with_details(std::vector<Title> listed, const std::vector<Title>& stored) {
  const auto key_of = [](const Title& mod) { return std::tie(mod.id, mod.version, mod.name); };
  if (std::ranges::equal(listed, stored, {}, key_of, key_of)) return stored;
  return listed;
}

std::string mod_list_of(const Hash& ruleset, std::span<const Title> mods) {
  std::vector<ListedMod> listed;
  for (const Title& mod : mods) listed.push_back({mod.id, mod.version, mod.name});
  return detail::format_mod_list(ruleset, listed);
}

}  // namespace rulepack::compiler
