// The compiler's results in the JSON of the Language Server Protocol.
#pragma once

#include "compiler/lsp/assist.h"
#include "compiler/lsp/lines.h"

namespace rulepack::compiler {

// A document that is not a file, such as one that was never saved, gets a path in a folder that
// does not exist. `language` gives it an extension.
std::string path_of_uri(std::string_view uri, std::string_view language = "");
std::string uri_of_path(std::string_view path);

// The document's text must be that of `lines`.
Json completion_list(const Document& document, const Lines& lines, const Json& position);
Json hover_json(const Document& document, const Lines& lines, const Json& position);

}  // namespace rulepack::compiler
