#include "compiler/syntax/workbook_parts.h"

#include <charconv>

#include "compiler/syntax/archive.h"
#include "compiler/syntax/mod_limits.h"

namespace rulepack::compiler {
namespace {

std::string_view without_prefix(std::string_view name) {
  return name.substr(name.rfind(':') + 1);
}

}  // namespace

std::vector<Element> elements_in(Element parent, std::string_view name) {
  std::vector<Element> found;
  for (const Element each : parent) {
    if (without_prefix(each.name()) == name) found.push_back(each);
  }
  return found;
}

Element element_in(Element parent, std::string_view name) {
  return parent.find_child([&](Element each) { return without_prefix(each.name()) == name; });
}

std::string_view attribute_of(Element element, std::string_view name) {
  return element.find_attribute([&](auto each) { return without_prefix(each.name()) == name; })
      .value();
}

std::size_t count_in(std::string_view digits, std::size_t otherwise) {
  std::from_chars(digits.data(), digits.data() + digits.size(), otherwise);
  return otherwise;
}

WorkbookParts::WorkbookParts(const std::string& path, std::string bytes)
    : path_(path), archive_(open_archive(path, std::move(bytes), MemberNames::folded)) {}

Failure WorkbookParts::damaged(std::string_view problem) const {
  return {codes::bad_sheet, path_, formatted("this is no sound .xlsx workbook: {}", problem)};
}

bool WorkbookParts::has(std::string_view name) const {
  return archive_->kind(path_of(name)) == FileKind::regular;
}

pugi::xml_document WorkbookParts::read(std::string_view name) const {
  if (!has(name)) throw damaged(formatted("it lacks the part {}", in_quotes(name)));
  const std::string xml = archive_->read(path_of(name), mod_limit);
  // A cell has two or three elements, each with two tags.
  enforce_value_count(path_, static_cast<std::size_t>(std::ranges::count(xml, '<')) / 4);
  pugi::xml_document document;
  const auto result = document.load_buffer(
      xml.data(), xml.size(), pugi::parse_default | pugi::parse_ws_pcdata | pugi::parse_doctype);
  if (!result) throw damaged(formatted("{}: {}", name, result.description()));
  if (document.find_child([](Element each) { return each.type() == pugi::node_doctype; }))
    throw damaged(formatted("{} has a doctype", name));
  return document;
}

std::map<std::string, std::string> WorkbookParts::links_of(std::string_view name) const {
  const pugi::xml_document list =
      read(join_path(folder_of(name), formatted("_rels/{}.rels", file_name(name))));
  std::map<std::string, std::string> links;
  for (const Element link : elements_in(list.document_element(), "Relationship")) {
    const std::string_view target = attribute_of(link, "Target");
    links[std::string(file_name(attribute_of(link, "Type")))] =
        links['#' + std::string(attribute_of(link, "Id"))] =
            normal_path(target.starts_with('/') ? std::string(target.substr(1))
                                                : join_path(folder_of(name), target));
  }
  return links;
}

}  // namespace rulepack::compiler
