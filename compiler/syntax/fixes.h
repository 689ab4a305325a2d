// Hints that carry a fix: a text edit that solves the problem and changes nothing else.
#pragma once

#include "compiler/base/report.h"

namespace rulepack::compiler {

// Suggests another text in place of `written`, which stands at that place with or without quotes.
// The fix keeps the quotes, and adds them where the new text needs them.
Hints respelling(Place place, std::string_view written, std::string suggestion);

// Replaces all the text at `place`, including any quotes: 9 for "9".
Hints rewriting(Place place, std::string suggestion);

// The place of `part`, a view into `text`. If escapes or line breaks hide it, the whole scalar's.
Place place_within(Place scalar, std::string_view text, std::string_view part);

// The first place where the word stands by itself in a longer text, such as a cell with several
// items. Otherwise the whole place.
Place place_of_word(Place place, std::string_view word);

// Suggests another text in place of a part of a scalar's text, which may be all of it.
Hints respelling_within(Place scalar, std::string_view text, std::string_view part,
                        std::string suggestion);

}  // namespace rulepack::compiler
