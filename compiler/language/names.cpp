#include "compiler/language/names.h"

#include "compiler/base/nearest.h"
#include "compiler/base/text.h"

namespace rulepack::compiler {
namespace {

// near_id compares this many ids on each side of a key.
constexpr int reach = 12;

// As folded(text) == word. Most texts are ASCII and differ in length, so they need no folding.
bool folds_to(std::string_view text, std::string_view word) {
  return (text.size() == word.size() || !std::ranges::all_of(text, is_ascii)) &&
         folded(text) == word;
}

bool is_separate_accent(char32_t c) {
  return c >= 0x300 && c <= 0x36F;
}

bool has_separate_accents(std::string_view text) {
  for (std::size_t at = 0; at < text.size(); at += code_point_at(text, at).size) {
    if (is_separate_accent(code_point_at(text, at).value)) return true;
  }
  return false;
}

// The text with ? for each letter that has accents, however they are stored, or "" if none has.
// Telling one accent from another would take Unicode's tables.
std::string with_accents_masked(std::string_view text) {
  if (std::ranges::all_of(text, is_ascii)) return "";
  std::string masked;
  for (std::size_t at = 0; at < text.size(); at += code_point_at(text, at).size) {
    const char32_t c = code_point_at(text, at).value;
    if (is_separate_accent(c) && !masked.empty() && is_ascii(masked.back())) {
      masked.back() = '?';
    } else {
      append_utf8(masked, (c >= 0xC0 && c <= 0x24F) || (c >= 0x1E00 && c <= 0x1EFF) ? U'?' : c);
    }
  }
  return masked == text ? "" : masked;
}

std::string backwards(std::string word) {
  std::ranges::reverse(word);
  return word;
}

// Calls `visit` with each entry's id and display name, and decodes no packed entry if it can help
// it.
template <typename Visit>
void for_each_name(const Value& collection, Visit visit) {
  const Field* name = collection.type().element->field(display_name_field);
  if (name && name->type->kind != Kind::text) name = nullptr;
  const bool reads_in_place = !name || !collection.type().bare;
  collection.entries().for_each_leaf([&](const EntryNode& leaf) {
    for (std::size_t i = 0; i < leaf.size; ++i) {
      if (leaf.packed && reads_in_place) {
        visit(leaf.packed->id(i), name ? leaf.packed->text(i, *name) : "");
      } else {
        visit(leaf.entries()[i].id, display_name_of(leaf.entries()[i].value));
      }
    }
  });
}

// As Names::matching, for a folded word.
std::vector<std::string_view> scan_for(const Value& collection, std::string_view word) {
  std::vector<std::string_view> by_id;
  std::vector<std::string_view> by_name;
  for_each_name(collection, [&](std::string_view id, std::string_view name) {
    if (by_id.size() < 2 && folds_to(id, word)) by_id.push_back(id);
    if (by_name.size() < 2 && !word.empty() && folds_to(name, word)) by_name.push_back(id);
  });
  return by_id.empty() ? by_name : by_id;
}

}  // namespace

std::string_view display_name_of(const Value& entry) {
  const Value& name = entry.kind() == Kind::table ? entry.find(display_name_field) : absent_value;
  return name.kind() == Kind::text ? name.text() : "";
}

const Names::Index& Names::index_of(const Value& collection) {
  Index& index = indexes_[&collection.type()];
  if (index.collection.shares(collection)) return index;
  const auto update = [&](std::string_view id_view, const Value& old, const Value& now) {
    const std::string id(id_view);
    if (!now) {
      index.by_id.erase({folded(id), id});
      index.by_ending.erase({backwards(folded(id)), id});
      index.by_masked_id.erase({with_accents_masked(id), id});
    } else if (!old) {
      index.by_id.emplace(folded(id), id);
      index.by_ending.emplace(backwards(folded(id)), id);
      if (std::string masked = with_accents_masked(id); !masked.empty())
        index.by_masked_id.emplace(std::move(masked), id);
    }
    if (old) index.by_name.erase({folded(display_name_of(old)), id});
    if (const std::string_view name = display_name_of(now); !name.empty())
      index.by_name.emplace(folded(name), id);
  };
  for_each_unshared(index.collection.entries(), collection.entries(), update);
  index.collection = collection;
  return index;
}

void Names::return_to(const Value& baseline) {
  std::map<const Type*, Index> kept;
  for (const Value& field : baseline.fields()) {
    if (!field || !indexes_.contains(&field.type())) continue;
    index_of(field);
    kept.insert(indexes_.extract(&field.type()));
  }
  indexes_ = std::move(kept);
  renames_ = &no_renames;
  made_ids_.clear();
}

bool Names::should_scan(const Value& collection) {
  if (indexes_.contains(&collection.type()) || scans_left_ == 0) return false;
  --scans_left_;
  return true;
}

Names::Index Names::part_of_index_near(const Value& collection, std::string_view key) {
  Index index;
  for (Lookup* lookup : {&index.by_id, &index.by_ending}) {
    const auto word_for = [&](std::string_view id) {
      return lookup == &index.by_id ? folded(id) : backwards(folded(id));
    };
    std::vector<std::pair<std::string, std::string_view>> words;
    words.reserve(collection.entries().size());
    for_each_name(collection, [&](std::string_view id, std::string_view) {
      words.emplace_back(word_for(id), id);
    });
    const auto middle =
        std::partition(words.begin(), words.end(),
                       [word = word_for(key)](const auto& each) { return each.first < word; });
    const auto first = middle - std::min<std::ptrdiff_t>(reach, middle - words.begin());
    const auto last = middle + std::min<std::ptrdiff_t>(2 * reach, words.end() - middle);
    std::nth_element(words.begin(), first, middle);
    std::nth_element(middle, last, words.end());
    for (const auto& [word, id] : std::span(first, last)) lookup->emplace(word, id);
  }
  return index;
}

std::string_view Names::near_id(const Value& collection, std::string_view key) {
  // Short words are one letter away from many others.
  if (!collection || count_code_points(key) < 4) return "";
  const auto part =
      should_scan(collection) ? std::optional(part_of_index_near(collection, key)) : std::nullopt;
  const Index& index = part ? *part : index_of(collection);
  const auto without_digits = [](std::string_view id) {
    std::string rest(id);
    std::erase_if(
        rest, [](char c) { return is_digit(c) || c == '_' || c == '-' || c == ' ' || c == '.'; });
    return folded(rest);
  };
  const bool has_digits = std::ranges::any_of(key, is_digit);
  const std::string letters = without_digits(key);
  const auto is_typo_of = [&](const std::string& id) {
    // Ids that differ only in their numbers, such as tier2 and tier3, are meant to differ.
    const bool has_same_letters = without_digits(id) == letters;
    if (has_same_letters && has_digits) return false;
    const std::size_t typos = typos_between(key, id).value_or(2);
    return typos == 0 ? !has_digits : typos == 1 && !has_same_letters;
  };
  for (const auto& [lookup, word] : {std::pair(&index.by_id, folded(key)),
                                     std::pair(&index.by_ending, backwards(folded(key)))}) {
    auto at = lookup->lower_bound({word, ""});
    int left = reach;
    for (; left < 2 * reach && at != lookup->begin(); ++left) --at;
    for (; left > 0 && at != lookup->end(); --left, ++at) {
      if (is_typo_of(at->second)) return collection.entries().find(at->second)->id;
    }
  }
  return "";
}

std::string_view Names::with_same_accents(const Value& collection, std::string_view key) {
  const std::string masked = collection ? with_accents_masked(key) : "";
  if (masked.empty()) return "";
  const Lookup& lookup = index_of(collection).by_masked_id;
  auto at = lookup.lower_bound({masked, ""});
  for (int left = reach; left > 0 && at != lookup.end() && at->first == masked; --left, ++at) {
    if (has_separate_accents(at->second) != has_separate_accents(key))
      return collection.entries().find(at->second)->id;
  }
  return "";
}

std::vector<std::string_view> Names::matching(const Value& collection, std::string_view key) {
  if (!collection) return {};
  const std::string word = folded(trimmed(key));
  if (should_scan(collection)) return scan_for(collection, word);
  const Index& index = index_of(collection);
  std::vector<std::string_view> ids;
  for (const Lookup* lookup : {&index.by_id, &index.by_name}) {
    for (auto at = lookup->lower_bound({word, ""});
         at != lookup->end() && at->first == word && ids.size() < 2; ++at) {
      // The collection's own id outlives the index's copy.
      ids.push_back(collection.entries().find(at->second)->id);
    }
    if (!ids.empty()) break;
  }
  return ids;
}

}  // namespace rulepack::compiler
