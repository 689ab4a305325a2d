//   stamp = "rulepack1:" game ":" ruleset ":" gameplay [ ":" baseline ":" patch ] "."
#include <rulepack/rulepack.h>

#include <algorithm>

#include "base64url.h"
#include "envelope.h"

namespace rulepack {
namespace {

constexpr std::string_view marker = "rulepack";

// Takes a run of the given characters off the front of `text`.
std::string_view take(std::string_view& text, std::string_view characters) {
  const std::string_view run = text.substr(0, text.find_first_not_of(characters));
  text.remove_prefix(run.size());
  return run;
}

bool skip(std::string_view& text, char c) {
  if (text.empty() || text.front() != c) return false;
  text.remove_prefix(1);
  return true;
}

std::optional<Hash> take_hash(std::string_view& text) {
  return skip(text, ':') ? Hash::parse(take(text, "0123456789abcdef")) : std::nullopt;
}

// Reads what follows "rulepack1:". No part can hold a colon, so the next marker ends a failed
// attempt and a search stays linear.
std::optional<Stamp> parse_parts(std::string_view text) {
  const std::string_view game = take(text, detail::game_id_characters);
  const auto ruleset = take_hash(text);
  const auto gameplay = take_hash(text);
  if (game.empty() || !ruleset || !gameplay) return std::nullopt;
  Stamp stamp{std::string(game), *ruleset, *gameplay, std::nullopt, {}};
  if (skip(text, '.')) return stamp;

  stamp.baseline = take_hash(text);
  if (!stamp.baseline || !skip(text, ':')) return std::nullopt;
  auto patch = detail::from_base64url(take(text, detail::base64url_digits));
  if (!patch || !skip(text, '.')) return std::nullopt;
  stamp.patch = std::move(*patch);
  return stamp;
}

}  // namespace

Result<Stamp> Stamp::find(std::string_view save) {
  std::optional<Stamp> found;
  Error absence{ErrorCode::no_stamp, "there is no stamp in it"};
  for (auto at = save.find(marker); at != std::string_view::npos; at = save.find(marker, at + 1)) {
    std::string_view rest = save.substr(at + marker.size());
    const std::string_view version = take(rest, "0123456789");
    if (version.empty() || version.size() > 4 || !skip(rest, ':')) continue;
    if (version != "1") {
      absence = {ErrorCode::newer_format, "its stamp is of version " + std::string(version) +
                                              "; this reader knows version 1"};
      continue;
    }
    auto stamp = parse_parts(rest);
    if (!stamp) {
      absence = {ErrorCode::no_stamp, "its stamp is cut off or damaged; a whole one ends in a dot"};
    } else if (found && found->match(*stamp) != Match::exact) {
      return Error{ErrorCode::several_stamps, "it holds two different stamps, of the rulesets " +
                                                  found->ruleset.hex() + " and " +
                                                  stamp->ruleset.hex()};
    } else if (!found || !found->baseline) {
      found = std::move(stamp);  // Of two forms of one stamp, the portable one says more.
    }
  }
  if (!found) return absence;
  return std::move(*found);
}

std::string Stamp::text() const {
  std::string text = std::string(marker) + "1:" + game + ':' + ruleset.hex() + ':' + gameplay.hex();
  if (baseline) text += ':' + baseline->hex() + ':' + detail::to_base64url(patch);
  return text + '.';
}

Match Stamp::match(const Stamp& other) const {
  if (game != other.game) return Match::different_game;
  if (ruleset == other.ruleset) return Match::exact;
  return gameplay == other.gameplay ? Match::same_gameplay : Match::different_rules;
}

std::string_view to_string(Match match) {
  switch (match) {
    case Match::exact: return "exact";
    case Match::same_gameplay: return "same_gameplay";
    case Match::different_rules: return "different_rules";
    case Match::different_game: break;
  }
  return "different_game";
}

}  // namespace rulepack
