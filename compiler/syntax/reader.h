// The first stage: bytes become a Source. A reader reports every error. After a syntax error it
// returns what came before the error, and for an unreadable file it returns nothing.
#pragma once

#include <optional>
#include <string>

#include "compiler/model/schema.h"
#include "compiler/syntax/formats.h"

namespace rulepack::compiler {

// The name's extension tells JSON from YAML, or else the content does.
Syntax syntax_of(std::string_view name, std::string_view text);
std::optional<Source> read_source(const std::string& name, std::string bytes, Report& report);
std::optional<Source> read_source(const SharedFile& file, Report& report);

// Whether the bytes are compressed in a way that rulepack cannot undo, such as zstd or xz.
bool has_other_compression(std::string_view bytes);
// Converts what editors save to UTF-8 with LF line ends. Null if the bytes are not text.
SharedFile decode_text(const std::string& name, std::string bytes, Report& report,
                       bool is_editable = true);
// Converts only the encoding, and keeps any BOM and the line ends.
std::string utf8_of(std::string bytes);
// Converts such a text back to the encoding of the bytes that it came from.
std::string encoded_like(std::string_view original, std::string text);

// Returns nothing, and reports nothing, unless the file is valid JSON. Throws Failure if too deep.
std::optional<Source> read_strict_json(const SharedFile& file, int deepest = max_depth);
// The same for a text that is in no file. It returns nothing for one that is too deep.
std::optional<Source> parse_json_text(std::string_view text);

// JSON as people and chat assistants write it, with a warning for each kind of mistake.
std::optional<Source> read_forgiving_json(const SharedFile& file, Report& report);
// JSON as libGDX reads it, which many games use.
std::optional<Source> read_gdx_json(const SharedFile& file, Report& report);
std::optional<Source> read_yaml(const SharedFile& file, Report& report);

}  // namespace rulepack::compiler
