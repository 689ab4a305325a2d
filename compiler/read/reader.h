// The first stage: bytes become a Source. Whatever gives nothing has reported why.
#pragma once

#include <optional>
#include <string>

#include "compiler/base/files.h"
#include "compiler/base/report.h"
#include "compiler/model/source.h"

namespace rulepack::compiler {

inline constexpr SizeLimit json_limit{64, "a JSON file"};
inline constexpr SizeLimit yaml_limit{8, "a YAML file"};

using SharedFile = std::shared_ptr<const SourceFile>;

// Reads a file, "-" or a link. `mod` is as for SourceFile.
std::optional<Source> read_source(const std::string& argument, int mod, Report& report);
// The same for bytes in hand. The name's extension tells JSON from YAML, or else the content does.
std::optional<Source> read_source(const std::string& name, std::string bytes, int mod,
                                  Report& report);

// Makes UTF-8 with plain line feeds of what editors save.
SharedFile decode_text(const std::string& name, std::string bytes, int mod, Report& report);

bool is_link(std::string_view text);
// The JSON that the link's "mod=" holds.
std::optional<std::string> mod_in_link(const std::string& name, std::string_view link,
                                       Report& report);

// Gives nothing, in silence, unless the file is JSON to the letter. Throws SyntaxFault if too deep.
std::optional<Source> read_strict_json(const SharedFile& file);
// JSON as people and chat assistants write it, with a warning for each kind of slip.
std::optional<Source> read_forgiving_json(const SharedFile& file, Report& report);
// JSON as libGDX reads it, which many games use.
std::optional<Source> read_gdx_json(const SharedFile& file, Report& report);
std::optional<Source> read_yaml(const SharedFile& file, Report& report);

// A JSON file that is compiled into rulepack.
Source read_built_in(std::string_view name);

}  // namespace rulepack::compiler
