#include "compiler/games/tessera4x/renames.h"

#include <array>

#include "compiler/base/text.h"

namespace rulepack::compiler::tessera4x {
namespace {

constexpr std::array<std::string_view, 5> named_sections{"units", "buildings", "wonders", "techs",
                                                         "civs"};

bool starts_with_any(std::string_view text, std::initializer_list<std::string_view> starts) {
  return std::ranges::any_of(starts,
                             [&](std::string_view start) { return text.starts_with(start); });
}

bool ends_with_any(std::string_view text, std::initializer_list<std::string_view> ends) {
  return std::ranges::any_of(ends, [&](std::string_view end) { return text.ends_with(end); });
}

// Beyond ASCII, all but the blocks of punctuation and symbols count as letters.
bool starts_with_letter(std::string_view text) {
  if (text.empty()) return false;
  const char32_t c = code_point_at(text, 0).value;
  if (c < 0x80) return is_letter(text.front()) || is_digit(text.front());
  return c >= 0xC0 && !(c >= 0x2000 && c < 0x3040) && c < 0x1F000;
}

std::string_view without_the(std::string_view name) {
  const bool has_the = name.size() > 4 && (name.starts_with("The ") || name.starts_with("the "));
  return has_the ? name.substr(4) : name;
}

// A plural changes at most the last two letters.
std::string_view stem_of_name(std::string_view name) {
  const std::string_view core = without_the(name);
  return core.substr(0, std::max<std::size_t>(core.size(), 3) - 2);
}

std::string plural_of(std::string_view name) {
  const std::string_view stem = name.substr(0, name.size() - 1);
  if (name.ends_with("man") && !ends_with_any(folded(name), {"human", "shaman", "roman", "german",
                                                             "ottoman", "talisman", "norman"})) {
    return std::string(name.substr(0, name.size() - 2)) + "en";
  }
  if (ends_with_any(name, {"ss", "us", "x", "z", "ch", "sh"})) return std::string(name) + "es";
  if (name.ends_with('s') || name.ends_with("men")) return std::string(name);
  if (name.ends_with('y') && !ends_with_any(stem, {"a", "e", "o", "u"}))
    return std::string(stem) + "ies";
  return std::string(name) + 's';
}

// Whether the name takes "an" rather than "a", guessing its pronunciation from its spelling.
bool takes_an(std::string_view name) {
  const bool is_initial = name.size() == 1 || name[1] == '-' || is_digit(name[1]);
  if (is_initial && is_letter(name[0])) return contains("AEFHILMNORSX", name.substr(0, 1));
  const std::string word = folded(name);
  if (starts_with_any(word, {"hour", "honour", "honor", "honest", "heir", "unid", "unim", "unin",
                             "8", "11 ", "18 "}))
    return true;
  if (starts_with_any(word, {"uni", "use", "usu", "uti", "uto", "ura", "uku", "ukr", "eu", "ewe",
                             "one ", "one-", "once"}))
    return false;
  return starts_with_any(word, {"a", "e", "i", "o", "u", "á", "à", "â", "ä", "å", "æ",
                                "é", "è", "ê", "í", "î", "ó", "ö", "ø", "ú", "ü"});
}

// The word just before the end of the text, which ends in a space.
std::string_view last_word(std::string_view text) {
  if (!text.ends_with(' ')) return "";
  text.remove_suffix(1);
  std::size_t start = text.size();
  while (start > 0 && is_letter(text[start - 1])) --start;
  return start > 0 && starts_with_letter(last_code_points(text.substr(0, start), 1))
             ? ""
             : text.substr(start);
}

void append_name(std::string& out, std::string_view was, std::string_view is, bool plural) {
  const std::string article(last_word(out));
  const bool indefinite = is_one_of(article, {"a", "an", "A", "An"});
  if (indefinite || plural || is_one_of(article, {"the", "The"}) || without_the(was) != was)
    is = without_the(is);
  if (indefinite)
    out.replace(out.size() - article.size(), article.size(), takes_an(is) ? "n " : " ");
  out += plural ? plural_of(is) : std::string(is);
}

// Takes a possessive off the front of `rest`, and writes the one that fits the new name.
void append_possessive(std::string& out, std::string_view& rest, bool was_plural) {
  const std::size_t mark = rest.starts_with('\'') ? 1 : rest.starts_with("’") ? 3 : 0;
  if (mark == 0) return;
  const bool has_s =
      rest.substr(mark).starts_with('s') && !starts_with_letter(rest.substr(mark + 1));
  if (!has_s && !was_plural) return;  // It may be a closing quote.
  const bool bare = out.ends_with('s') && (was_plural || !ends_with_any(out, {"ss", "us", "is"}));
  out.append(rest.substr(0, mark)).append(bare ? "" : "s");
  rest.remove_prefix(mark + (has_s ? 1 : 0));
}

}  // namespace

Renames::Renames(const Value& then, const Value& now) {
  for (const std::string_view section : named_sections) {
    for_each_unshared(then[section].entries(), now[section].entries(),
                      [&](std::string_view, const Value& old_entry, const Value& entry) {
                        if (old_entry["name"] != entry["name"])
                          changed_stems_.push_back(stem_of_name(old_entry["name"].text()));
                      });
  }
  if (changed_stems_.empty()) return;
  for (const std::string_view section : named_sections) {
    if (!now[section]) continue;
    const std::size_t name = now[section].type().row->known_field("name").index;
    // No mod adds or removes an entry, so both collections have the same ids in the same order.
    auto old = then[section].entries().begin();
    for (const Entry& entry : now[section].entries()) {
      const std::string_view was = (old++)->value.fields()[name].text();
      const std::string_view is = entry.value.fields()[name].text();
      if (!was.empty() && !is.empty())
        names_.push_back({stem_of_name(was), without_the(was), was, is});
    }
  }
  // Most stems differ in their first letter, which is quicker to compare than all of a Name.
  std::ranges::sort(names_, [](const Name& a, const Name& b) {
    return a.stem.front() != b.stem.front()
               ? std::char_traits<char>::lt(a.stem.front(), b.stem.front())
               : a < b;
  });
  names_.erase(std::unique(names_.begin(), names_.end()), names_.end());
  std::ranges::sort(changed_stems_);
  changed_stems_.erase(std::unique(changed_stems_.begin(), changed_stems_.end()),
                       changed_stems_.end());
}

bool Renames::may_affect(std::string_view text) const {
  constexpr std::size_t few = 32;  // With more stems, the test costs more than it saves.
  return changed_stems_.size() > few ||
         std::ranges::any_of(changed_stems_,
                             [&](std::string_view stem) { return contains(text, stem); });
}

Renames::Mention Renames::mention_at(std::string_view text, std::string_view own_name) const {
  // The longest name wins, then a singular, then the text's own entry. If two entries had the name
  // and now have different ones, there is no telling which is meant, so the text stays.
  const auto strength = [&](const Mention& each) {
    return std::tuple(each.length, !each.plural, each.name && each.name->is == own_name);
  };
  Mention best;
  bool disputed = false;
  const auto consider = [&](const Name& name) {
    for (const bool plural : {false, true}) {
      const std::string form = plural ? plural_of(name.core) : std::string(name.core);
      if (!text.starts_with(form) || (starts_with_letter(text.substr(form.size())) &&
                                      starts_with_letter(last_code_points(form, 1))))
        continue;
      const Mention found{&name, form.size(), plural};
      if (strength(found) == strength(best)) disputed = disputed || best.name->is != name.is;
      if (strength(found) > strength(best)) std::tie(best, disputed) = std::pair(found, false);
    }
  };
  auto next = names_.begin();
  for (std::size_t length = 1; length <= text.size(); ++length) {
    const std::string_view start = text.substr(0, length);
    next = std::ranges::lower_bound(next, names_.end(), start, {}, &Name::stem);
    if (next == names_.end() || !next->stem.starts_with(start)) break;
    for (; next != names_.end() && next->stem == start; ++next) consider(*next);
  }
  if (disputed || (best.name && best.name->was == best.name->is)) best.name = nullptr;
  return best;
}

std::string Renames::apply(std::string text, std::string_view own_name) const {
  if (!may_affect(text)) return text;
  std::string out;
  bool in_word = false;
  for (std::string_view rest = text; !rest.empty();) {
    const Mention mention = in_word ? Mention() : mention_at(rest, own_name);
    const std::string_view piece =
        mention.length > 0 ? rest.substr(0, mention.length) : first_code_points(rest, 1);
    rest.remove_prefix(piece.size());
    in_word = starts_with_letter(last_code_points(piece, 1));
    if (!mention.name) {
      out += piece;
      continue;
    }
    append_name(out, mention.name->was, mention.name->is, mention.plural);
    append_possessive(out, rest, mention.plural);
  }
  return out;
}

}  // namespace rulepack::compiler::tessera4x
