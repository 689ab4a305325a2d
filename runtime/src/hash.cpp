#include <rulepack/rulepack.h>

#include <algorithm>

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace rulepack {
namespace {

constexpr std::string_view hex_digits = "0123456789abcdef";

}  // namespace

Hash Hash::of(std::string_view data) {
  XXH128_canonical_t digest;
  XXH128_canonicalFromHash(&digest, XXH3_128bits(data.data(), data.size()));
  Hash hash;
  std::copy_n(digest.digest, hash.bytes.size(), hash.bytes.begin());
  return hash;
}

std::optional<Hash> Hash::parse(std::string_view hex) {
  Hash hash;
  if (hex.size() != 2 * hash.bytes.size()) return std::nullopt;
  for (std::size_t i = 0; i < hex.size(); ++i) {
    const char c = hex[i];
    if ((c < '0' || c > '9') && (c < 'a' || c > 'f')) return std::nullopt;
    const int digit = c <= '9' ? c - '0' : c - 'a' + 10;
    hash.bytes[i / 2] = static_cast<std::uint8_t>(hash.bytes[i / 2] << 4 | digit);
  }
  return hash;
}

std::string Hash::hex() const {
  std::string text;
  text.reserve(2 * bytes.size());
  for (const std::uint8_t byte : bytes) {
    text += hex_digits[byte >> 4];
    text += hex_digits[byte & 15];
  }
  return text;
}

}  // namespace rulepack
