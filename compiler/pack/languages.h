// A pack's translations: to the form that schema/pack.fbs gives them, and back.
#pragma once

#include <rulepack/rulepack.h>

#include "compiler/model/ruleset.h"
#include "runtime/src/envelope.h"

namespace rulepack::compiler {

// One translation may serve many texts, and a reader counts its bytes again for each. It allows
// this many beyond the size of the buffer. The JavaScript reader has the same number.
inline constexpr std::size_t most_repeated_translations = 64 << 20;

// Throws Failure if a pack cannot have that many.
void require_language_count(std::size_t count);

struct EncodedLanguage {
  std::string tag;
  std::string catalogue = {};
  std::vector<envelope::Translated> translated = {};
  std::uint32_t from_mods = 0;
};

struct EncodedLanguages {
  std::vector<EncodedLanguage> languages;
  std::uint32_t translatable = 0;
};

// `rules` is from encode_rules.
EncodedLanguages encode_languages(const Content& content, const Schema& schema,
                                  std::string_view rules);

// These throw a Failure that names `file` if the pack is damaged.
Content decode_languages(const Pack& pack, std::string_view file);
// A translation could otherwise change a text that the hashes vouch for, such as a reference. The
// rules must have passed decode_rules.
void require_only_translatable_texts(const Pack& pack, const Schema& schema, std::string_view file);

}  // namespace rulepack::compiler
