// A link is only ever taken apart. Nothing here, or anywhere in rulepack, opens one.
#include "compiler/read/reader.h"
#include "runtime/src/base64url.h"

namespace rulepack::compiler {

bool is_link(std::string_view text) {
  return text.starts_with("https://") || text.starts_with("http://");
}

std::optional<std::string> mod_in_link(const std::string& name, std::string_view link,
                                       Report& report) {
  const auto refuse = [&](const std::string& message) {
    report.add(Failure(codes::bad_link, name, message));
    return std::nullopt;
  };
  std::optional<std::string_view> encoded;
  for (std::size_t at = link.find_first_of("#?&"); at != npos;) {
    const std::size_t end = link.find_first_of("#?&", at + 1);
    const std::string_view parameter = link.substr(at + 1, end - at - 1);
    if (parameter.starts_with("mod=")) {
      if (encoded) return refuse("the link has mod= twice; keep one");
      encoded = parameter.substr(4);
    }
    at = end;
  }
  if (!encoded) {
    return refuse(
        "the link has no mod= part, and rulepack downloads nothing; in a shell, put the whole link "
        "in quotes");
  }
  // Mail programs wrap long links, and some encoders pad them.
  std::string digits(*encoded);
  std::erase_if(digits, is_blank);
  while (digits.ends_with('=') || digits.ends_with("%3D"))
    digits.resize(digits.size() - (digits.back() == '=' ? 1 : 3));
  auto json = detail::from_base64url(digits);
  if (!json || json->empty())
    return refuse("the link's mod= part is cut off or damaged; copy the whole link again");
  return json;
}

}  // namespace rulepack::compiler
