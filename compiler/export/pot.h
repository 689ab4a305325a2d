// The template from which gettext's tools start a translation.
#pragma once

#include "compiler/model/schema.h"

namespace rulepack::compiler {

struct PotContents {
  const Value& rules;
  const Schema&
      documented;  // A version of their schema, whose comments become notes to translators.
  const Value& except = absent_value;  // A text that these rules have at the same path is left out.
  // The rules in a language, whose texts are filled in where they differ.
  std::string_view language = {};
  const Value& translated = absent_value;
};

// An entry for each translatable text of the rules.
std::string pot_of(const PotContents& contents);

}  // namespace rulepack::compiler
