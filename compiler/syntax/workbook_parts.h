// A workbook is a zip of XML files, which are called parts and link to each other (ECMA-376).
#pragma once

#include <map>
#include <pugixml.hpp>

#include "compiler/base/files.h"
#include "compiler/base/report.h"

namespace rulepack::compiler {

using Element = pugi::xml_node;

// These go by the name without its prefix, since some programs write <x:row> for <row>.
std::vector<Element> elements_in(Element parent, std::string_view name);
Element element_in(Element parent, std::string_view name);
std::string_view attribute_of(Element element, std::string_view name);

// The number that the digits spell, or `otherwise` if there are none.
std::size_t count_in(std::string_view digits, std::size_t otherwise);

// Every method throws Failure if the workbook is damaged.
class WorkbookParts {
 public:
  WorkbookParts(const std::string& path, std::string bytes);

  const std::string& path() const { return path_; }
  Failure damaged(std::string_view problem) const;

  bool has(std::string_view name) const;
  pugi::xml_document read(std::string_view name) const;
  // The parts that `name` links to. Each has two keys: its type ("styles") and its id ("#rId1").
  std::map<std::string, std::string> links_of(std::string_view name) const;

 private:
  // The names of parts match in any letter case.
  std::string path_of(std::string_view name) const { return join_path(path_, folded(name)); }

  std::string path_;
  std::shared_ptr<const Files> archive_;
};

}  // namespace rulepack::compiler
