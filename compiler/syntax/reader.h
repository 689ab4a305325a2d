// The first stage: bytes become a Source. Every fault is reported. A reader gives nothing if it
// could make nothing of the file, and after a syntax error it gives what stood before that.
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

// Makes UTF-8 with plain line feeds of what editors save. Null if it is not text.
SharedFile decode_text(const std::string& name, std::string bytes, Report& report,
                       bool is_editable = true);

// Gives nothing, in silence, unless the file is JSON to the letter. Throws Failure if too deep.
std::optional<Source> read_strict_json(const SharedFile& file, int deepest = max_depth);
// JSON as people and chat assistants write it, with a warning for each kind of slip.
std::optional<Source> read_forgiving_json(const SharedFile& file, Report& report);
// JSON as libGDX reads it, which many games use.
std::optional<Source> read_gdx_json(const SharedFile& file, Report& report);
std::optional<Source> read_yaml(const SharedFile& file, Report& report);

// A JSON file that is compiled into rulepack.
Source read_built_in(std::string_view name);

}  // namespace rulepack::compiler
