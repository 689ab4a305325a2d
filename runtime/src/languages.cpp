// A translation is made by copying the rules, appending the translated texts, and pointing each
// offset at its new text. Pack::rules verifies the result like any other buffer, so the offsets
// that a forged pack names cannot make a reader overrun.
#include <algorithm>
#include <cstring>

#include "envelope.h"
#include "file.h"

namespace rulepack {
namespace {

using detail::view_of;
using flatbuffers::uoffset_t;

// The keys of the languages that serve for the tag, the most general first. For "sr_RS@latin" they
// are sr, sr-rs, sr@latin and sr-rs@latin.
std::vector<std::string> chain_for(std::string_view tag) {
  const std::string key = detail::language_key(tag.substr(0, 2 * detail::max_tag_size));
  const std::string modifier = key.substr(std::min(key.find('@'), key.size()));
  const std::string base = key.substr(0, key.size() - modifier.size()) + '-';
  std::vector<std::string> chain;
  for (std::size_t end = 0; (end = base.find('-', end + 1)) != std::string::npos;)
    chain.push_back(base.substr(0, end));
  for (std::size_t i = 0, count = modifier.empty() ? 0 : chain.size(); i < count; ++i)
    chain.push_back(chain[i] + modifier);
  return chain;
}

void write_number(std::string& buffer, std::size_t at, std::size_t number) {
  const auto stored = flatbuffers::EndianScalar(static_cast<uoffset_t>(number));
  std::memcpy(&buffer[at], &stored, sizeof stored);
}

// Returns the position of the new string.
std::size_t append_string(std::string& buffer, std::string_view text) {
  const std::size_t at =
      buffer.size() + flatbuffers::PaddingBytes(buffer.size(), sizeof(uoffset_t));
  buffer.resize(at + sizeof(uoffset_t));
  write_number(buffer, at, text.size());
  buffer.append(text).push_back('\0');
  return at;
}

// Each part of the catalogue is appended at most once, which bounds the size of the result.
bool translate(std::string& rules, std::size_t own_size, const envelope::Language& language) {
  const std::string_view catalogue = view_of(language.catalogue());
  std::string_view last = catalogue.substr(0, 0);
  std::size_t string = 0;
  for (const envelope::Translated* each : *language.translated()) {
    if (std::uint64_t{each->offset_at()} + sizeof(uoffset_t) > own_size ||
        std::uint64_t{each->start()} + each->size() > catalogue.size())
      return false;
    const std::string_view text = catalogue.substr(each->start(), each->size());
    if (string == 0 || text.data() != last.data()) {
      if (text.data() < last.data() + last.size() ||
          rules.size() + text.size() > detail::max_pack_size)
        return false;
      string = append_string(rules, last = text);
    }
    write_number(rules, each->offset_at(), string - each->offset_at());
  }
  return true;
}

}  // namespace

std::string detail::language_key(std::string_view tag) {
  std::string key(tag);
  if (const std::size_t dot = key.find('.'); dot != std::string::npos)
    key.erase(dot, key.find('@', dot) - dot);
  for (char& c : key)
    c = c == '_' ? '-' : c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return key;
}

std::vector<std::string_view> Pack::languages() const {
  std::vector<std::string_view> tags;
  if (const auto* all = detail::envelope_of(*this).languages()) {
    for (const envelope::Language* each : *all) tags.push_back(view_of(each->tag()));
  }
  return tags;
}

Result<Pack> Pack::in_language(std::string_view tag) const {
  Pack translated(owner_, bytes_);
  const envelope::Pack& root = detail::envelope_of(*this);
  if (!root.languages()) return translated;
  std::string rules;
  for (const std::string& key : chain_for(tag)) {
    const auto has_key = [&](const envelope::Language* each) {
      return detail::language_key(view_of(each->tag())) == key;
    };
    const auto language = std::find_if(root.languages()->begin(), root.languages()->end(), has_key);
    if (language == root.languages()->end()) continue;
    if (rules.empty()) rules = view_of(root.rules());
    if (!translate(rules, root.rules()->size(), **language))
      return detail::damaged("a translation is unsound");
  }
  if (rules.empty()) return translated;
  detail::FileBytes copy = detail::aligned_copy(rules);
  translated.translation_owner_ = std::move(copy.owner);
  translated.translation_ = copy.bytes;
  return translated;
}

}  // namespace rulepack
