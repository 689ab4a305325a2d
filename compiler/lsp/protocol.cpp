#include "compiler/lsp/protocol.h"

#include "compiler/syntax/reader.h"

namespace rulepack::compiler {
namespace {

Json range_of_view(const Lines& lines, std::string_view part) {
  const auto start = static_cast<std::size_t>(part.data() - lines.text().data());
  return lines.range_of(start, start + part.size());
}

}  // namespace

std::string path_of_uri(std::string_view uri, std::string_view language) {
  constexpr std::string_view scheme = "file:";
  if (!uri.starts_with(scheme)) {
    return formatted("/.unsaved/{}/untitled{}", Hash::of(uri).hex(),
                     syntax_of_name(uri)            ? extension_of(uri)
                     : language.starts_with("json") ? ".json"
                                                    : ".yaml");
  }
  // file:/a, file:///a and file://localhost/a are one path, and file://server/a is on a share.
  uri.remove_prefix(scheme.size());
  if (uri.starts_with("///")) uri.remove_prefix(2);
  if (uri.starts_with("//localhost/")) uri.remove_prefix(uri.find('/', 2));
  std::string path;
  for (std::size_t at = 0; at < uri.size(); ++at) {
    const auto byte = uri[at] == '%' ? hex_digits(uri.substr(at + 1), 2) : std::nullopt;
    path += byte ? static_cast<char>(*byte) : uri[at];
    if (byte) at += 2;
  }
  // "/c:/mods" is "c:/mods".
  return normal_path(path.size() > 2 && path[2] == ':' && is_absolute_path(path.substr(1))
                         ? path.substr(1)
                         : path);
}

std::string uri_of_path(std::string_view path) {
  std::string uri = path.starts_with('/') ? "file://" : "file:///";
  for (const char c : path) {
    uri += is_name_character(c) || contains("/-.~", {&c, 1})
               ? std::string(1, c)
               : formatted("%{:02X}", static_cast<unsigned char>(c));
  }
  return uri;
}

Json completion_list(const Document& document, const Lines& lines, const Json& position) {
  const Completions found = complete(document, lines.offset_of(position));
  Json items = Json::array();
  const Json range = found.items.empty() ? Json() : range_of_view(lines, found.replaced);
  for (const Completion& each : found.items) {
    Json item = {{"label", each.label},
                 {"kind", static_cast<int>(each.kind)},
                 {"sortText", formatted("{:05}", items.size())},
                 {"textEdit", {{"range", range}, {"newText", each.text}}}};
    if (!each.detail.empty()) item["detail"] = each.detail;
    if (!each.help.empty()) item["documentation"] = each.help;
    items.push_back(std::move(item));
  }
  return {{"isIncomplete", found.is_narrowed}, {"items", std::move(items)}};
}

Json hover_json(const Document& document, const Lines& lines, const Json& position) {
  const auto found = hover(document, lines.offset_of(position));
  if (!found) return nullptr;
  return {{"contents", {{"kind", "plaintext"}, {"value", found->text}}},
          {"range", range_of_view(lines, found->about)}};
}

}  // namespace rulepack::compiler
