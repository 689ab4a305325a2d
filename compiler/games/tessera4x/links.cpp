#include "compiler/games/tessera4x/links.h"

#include "compiler/syntax/reader.h"
#include "runtime/src/base64url.h"

namespace rulepack::compiler::tessera4x {
namespace {

constexpr std::size_t longest_link_mod = 6000;

// The three largest members of the mod, with their shares of the link.
std::string what_fills(std::string_view mod_json) {
  const Source mod =
      read_strict_json(std::make_shared<const SourceFile>("", std::string(mod_json))).value();
  std::vector<Member> members(mod.root.members().begin(), mod.root.members().end());
  const auto size_of = [](const Member& member) { return member.value.place().length * 4 / 3; };
  std::ranges::stable_sort(members, std::greater(), size_of);
  std::vector<std::string> parts;
  for (const Member& member : std::span(members).first(std::min<std::size_t>(members.size(), 3))) {
    if (size_of(member) >= 100)
      parts.push_back(formatted("{} {}", member.key.text(), size_of(member)));
  }
  return joined(parts);
}

}  // namespace

std::size_t PlayLinks::limit() const {
  return longest_link_mod;
}

std::size_t PlayLinks::length_of(std::string_view mod_json) const {
  return detail::to_base64url(mod_json).size();
}

std::string PlayLinks::link_to(std::string_view mod_json, const Hash& ruleset,
                               std::string_view seed) const {
  if (!seed.empty() &&
      (!is_digits(seed) || seed.size() > 10 || std::stoull(std::string(seed)) > 0xFFFFFFFF))
    throw Failure(codes::usage, "",
                  formatted("the seed is {}, but must be a whole number from 0 to 4294967295",
                            in_quotes(seed)));
  const std::string encoded = detail::to_base64url(mod_json);
  if (encoded.size() > longest_link_mod) {
    const std::size_t excess = mod_json.size() - longest_link_mod * 3 / 4;
    throw Failure(
        codes::cannot_convert, "",
        formatted("the mod takes {} in a link ({}), {} more than the game's limit of {}; cut {} of "
                  "text, or share it as a file",
                  counted(encoded.size(), "character"), what_fills(mod_json),
                  encoded.size() - longest_link_mod, counted(longest_link_mod, "character"),
                  counted(excess, "byte")));
  }
  const unsigned long number = seed.empty() ? std::stoul(ruleset.hex().substr(0, 8), nullptr, 16)
                                            : std::stoul(std::string(seed));
  return formatted("https://tessera4x.com/#world=custom&seed={}&mod={}", number, encoded);
}

std::string PlayLinks::mod_in(std::string_view link, std::string_view file) const {
  const auto refusal = [&](const char* message) { return Failure(codes::bad_link, file, message); };
  std::optional<std::string_view> encoded;
  for (std::size_t at = link.find_first_of("#?&"); at != npos;) {
    const std::size_t end = link.find_first_of("#?&", at + 1);
    const std::string_view parameter = link.substr(at + 1, end - at - 1);
    if (parameter.starts_with("mod=")) {
      if (encoded) throw refusal("the link has mod= twice; keep one");
      encoded = parameter.substr(4);
    }
    at = end;
  }
  if (!encoded) {
    throw refusal(
        "the link has no mod= part, and rulepack downloads nothing; in a shell, put the whole link "
        "in quotes");
  }
  // Mail programs wrap long links, and some encoders pad them.
  std::string digits(*encoded);
  std::erase_if(digits, is_blank);
  while (digits.ends_with('=') || digits.ends_with("%3D"))
    digits.resize(digits.size() - (digits.back() == '=' ? 1 : 3));
  auto json = detail::from_base64url(digits);
  if (!json || json->empty())
    throw refusal("the link's mod= part is cut off or damaged; copy the whole link again");
  return std::move(*json);
}

}  // namespace rulepack::compiler::tessera4x
