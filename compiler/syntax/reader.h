// The first stage: bytes become a Source. Every fault is reported. A reader gives nothing if it
// could make nothing of the file, and after a syntax error it gives what stood before that.
#pragma once

#include <optional>
#include <string>

#include "compiler/base/files.h"
#include "compiler/base/report.h"
#include "compiler/model/schema.h"
#include "compiler/model/source.h"

namespace rulepack::compiler {

inline constexpr SizeLimit json_limit{64, "a JSON file"};
inline constexpr SizeLimit baseline_limit{256, "a baseline in JSON"};
inline constexpr SizeLimit sheet_limit{64, "a spreadsheet"};
inline constexpr SizeLimit yaml_limit{8, "a YAML file"};

// The syntax that a file's extension promises, if it is a known one.
std::optional<Syntax> syntax_of_name(std::string_view name);
// The limit for a text file of that name.
SizeLimit limit_for(std::string_view name);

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
