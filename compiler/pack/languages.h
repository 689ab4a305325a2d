// A pack's translations: to the form that schema/pack.fbs gives them, and back.
#pragma once

#include <rulepack/rulepack.h>

#include "compiler/model/ruleset.h"
#include "runtime/src/envelope.h"

namespace rulepack::compiler {

struct EncodedLanguage {
  std::string tag;
  std::string catalogue = {};
  std::vector<envelope::Translated> translated = {};
};

struct EncodedLanguages {
  std::vector<EncodedLanguage> languages;
  std::uint32_t translatable = 0;
};

// `rules` is from encode_rules.
EncodedLanguages encode_languages(std::span<const SharedCatalogue> catalogues, const Schema& schema,
                                  std::string_view rules);

// These throw a Failure that names `file` if the pack is damaged.
std::vector<SharedCatalogue> decode_languages(const Pack& pack, std::string_view file);
// A translation could otherwise change a text that the hashes vouch for, such as a reference. The
// rules must have passed decode_rules.
void require_only_translatable_texts(const Pack& pack, const Schema& schema, std::string_view file);

}  // namespace rulepack::compiler
