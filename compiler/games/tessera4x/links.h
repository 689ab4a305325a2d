// Play links, which carry a mod's JSON as base64url. A link is only parsed, never fetched.
#pragma once

#include "compiler/plugin/game.h"

namespace rulepack::compiler::tessera4x {

class PlayLinks final : public Links {
 public:
  std::size_t limit() const override;
  std::size_t length_of(std::string_view mod_json) const override;
  std::string mod_in(std::string_view link, std::string_view file) const override;
  std::string link_to(std::string_view mod_json, const Hash& ruleset,
                      std::string_view seed) const override;
};

}  // namespace rulepack::compiler::tessera4x
