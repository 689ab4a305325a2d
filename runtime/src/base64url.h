// Unpadded base64url (RFC 4648, section 5).
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace rulepack::detail {

inline constexpr std::string_view base64url_digits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

std::string to_base64url(std::string_view bytes);
std::optional<std::string> from_base64url(std::string_view text);

}  // namespace rulepack::detail
