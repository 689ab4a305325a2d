#include <utf8.h>

#include "compiler/syntax/reader.h"

namespace rulepack::compiler {
namespace {

using namespace std::string_view_literals;

// Names the format, with advice, if the bytes are clearly not a usable text file. Otherwise "".
std::string_view foreign_kind(std::string_view bytes) {
  if (bytes.starts_with("{\\rtf")) return "rich text (RTF); save it as plain text, in UTF-8";
  if (bytes.starts_with("PK\3\4"))
    return "a zip archive or a word processor's document; unpack it, or save it as plain text";
  if (bytes.starts_with("\x1F\x8B")) return "compressed with gzip; unpack it first";
  if (has_other_compression(bytes)) return "compressed; unpack it first";
  if (bytes.starts_with("\xD0\xCF\x11\xE0"))
    return "an old Office document; save a workbook as .xlsx";
  if (bytes.starts_with("\xFF\xFE\0\0"sv) || bytes.starts_with("\0\0\xFE\xFF"sv))
    return "in UTF-32; save it as UTF-8";
  return "";
}

// For UTF-16, the index of the high byte in each pair. Without a BOM, leading ASCII shows it.
std::optional<std::size_t> utf16_order(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE")) return 1;
  if (bytes.starts_with("\xFE\xFF")) return 0;
  if (bytes.size() < 4) return std::nullopt;
  for (const std::size_t high : {0U, 1U}) {
    if (!bytes[high] && !bytes[high + 2] && bytes[1 - high] && bytes[3 - high]) return high;
  }
  return std::nullopt;
}

// An unpaired surrogate or odd byte becomes invalid UTF-8, which decode_text then reports.
std::string from_utf16(std::string_view bytes, std::size_t high) {
  std::u16string units;
  for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
    units += static_cast<char16_t>(static_cast<unsigned char>(bytes[at + high]) << 8 |
                                   static_cast<unsigned char>(bytes[at + 1 - high]));
  }
  std::string text;
  try {
    utf8::utf16to8(units.begin(), units.end(), std::back_inserter(text));
  } catch (const utf8::exception&) {
    return text + '\xFF';
  }
  if (bytes.size() % 2 != 0) text += '\xFF';
  return text;
}

void unify_line_ends(std::string& text) {
  std::size_t kept = text.find('\r');
  if (kept == npos) return;
  for (std::size_t at = kept; at < text.size(); ++at) {
    if (text[at] == '\r' && text[at + 1] == '\n') continue;
    text[kept++] = text[at] == '\r' ? '\n' : text[at];
  }
  text.resize(kept);
}

}  // namespace

bool has_other_compression(std::string_view bytes) {
  // zstd, xz, lz4 and 7z. The first letters of bzip2 could begin a text, so more of it is tested.
  constexpr std::array magic{"\x28\xB5\x2F\xFD"sv, "\3757zXZ"sv, "\4\x22\x4D\x18"sv,
                             "7z\xBC\xAF"sv};
  return std::ranges::any_of(magic,
                             [&](std::string_view start) { return bytes.starts_with(start); }) ||
         (bytes.starts_with("BZh") && bytes.size() > 3 && is_digit(bytes[3]));
}

std::string utf8_of(std::string bytes) {
  const auto order = utf16_order(bytes);
  return order ? from_utf16(bytes, *order) : std::move(bytes);
}

std::string encoded_like(std::string_view original, std::string text) {
  const auto high = utf16_order(original);
  if (!high) return text;
  std::u16string units;
  utf8::utf8to16(text.begin(), text.end(), std::back_inserter(units));
  std::string bytes(2 * units.size(), '\0');
  for (std::size_t i = 0; i < units.size(); ++i) {
    bytes[2 * i + *high] = static_cast<char>(units[i] >> 8);
    bytes[2 * i + 1 - *high] = static_cast<char>(units[i] & 0xFF);
  }
  return bytes;
}

SharedFile decode_text(const std::string& name, std::string bytes, Report& report,
                       bool is_editable) {
  report.note_file(name);
  if (const std::string_view kind = foreign_kind(bytes); !kind.empty()) {
    report.add(codes::bad_encoding, name, formatted("this file is {}", kind));
    return nullptr;
  }
  const auto order = utf16_order(bytes);
  bytes = utf8_of(std::move(bytes));
  if (bytes.starts_with("\uFEFF")) bytes.erase(0, 3);
  unify_line_ends(bytes);

  const std::size_t zero = bytes.find('\0');
  const std::size_t bad = std::min(zero, find_invalid_utf8(bytes));
  if (bad == npos) return std::make_shared<const SourceFile>(name, std::move(bytes), is_editable);
  const SourceFile shown(name,
                         with_invalid_utf8_replaced(std::string_view(bytes).substr(0, bad + 256)));
  report.add(codes::bad_encoding, place_in(shown, bad, code_point_at(shown.text(), bad).size), {},
             zero != npos ? "this file is not UTF-8 text: it holds a zero byte"
             : order
                 ? "this file is damaged UTF-16: it holds half a character; save it as UTF-8"
                 : "this character is not UTF-8; save the file again with UTF-8 as its encoding");
  return nullptr;
}

}  // namespace rulepack::compiler
