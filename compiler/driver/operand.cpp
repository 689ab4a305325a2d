#include "compiler/driver/operand.h"

#include "compiler/driver/reproduce.h"
#include "compiler/pack/unpacked.h"
#include "compiler/read/reader.h"
#include "runtime/src/envelope.h"

namespace rulepack::compiler {
namespace {

// A save may be JSON too, and a mod may quote a stamp.
bool is_mod(const std::string& path, std::string_view bytes) {
  if (Stamp::find(bytes))
    return contains(bytes, "-mod/1\"") && contains(bytes.substr(0, 200), "\"format\"");
  const bool has_mod_name = is_one_of(extension_of(path), {".json", ".yaml", ".yml"});
  return has_mod_name || (contains(bytes, "name") && find_invalid_utf8(bytes) == npos) ||
         is_link(bytes);
}

}  // namespace

Operand read_operand(const std::string& argument, bool allow_mods) {
  if (argument != "-" && !path_exists(argument)) {
    if (is_hash_prefix(argument)) return HashPrefix{argument};
    if (contains(argument, "rulepack") && contains(argument.substr(argument.find("rulepack")), ":"))
      return stamp_in(argument, "");
    if (allow_mods && is_link(argument)) return ModText{};
    if (!argument.empty() && is_hash_prefix(argument + "00000000")) {
      throw Failure(codes::usage, "",
                    compose("{} is no file, and a hash needs at least 8 digits", argument));
    }
  }
  if (allow_mods && is_folder(argument)) return ModText{};
  std::string bytes = read_file(argument, pack_limit);
  const std::string name = display_name(argument);
  if (detail::looks_like_pack(bytes) || extension_of(argument) == ".rulepack")
    return adopt_pack(std::move(bytes), name);
  if (!allow_mods || !is_mod(argument, bytes)) return stamp_in(bytes, name);
  json_limit.enforce(name, bytes.size());
  return ModText{std::move(bytes)};
}

}  // namespace rulepack::compiler
