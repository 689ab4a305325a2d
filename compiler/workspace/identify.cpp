#include "compiler/workspace/identify.h"

#include "compiler/pack/unpacked.h"
#include "compiler/syntax/archive.h"
#include "compiler/syntax/mod_limits.h"
#include "compiler/syntax/reader.h"
#include "compiler/syntax/sheets.h"
#include "compiler/workspace/mod_input.h"
#include "compiler/workspace/save_scan.h"
#include "runtime/src/envelope.h"

namespace rulepack::compiler {
namespace {

bool is_hex(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789abcdefABCDEF") == npos;
}

bool has_stamp(std::string_view bytes) {
  const auto stamp = Stamp::find(bytes);
  return stamp || stamp.error().code != ErrorCode::no_stamp;
}

bool holds_stamp(const Node& node) {
  return has_stamp(node.text()) || std::ranges::any_of(node.items(), holds_stamp) ||
         std::ranges::any_of(node.members(), holds_stamp, &Member::value);
}

// A save may be JSON or YAML too. A mod has a stamp only in its description or in a comment.
bool is_mod_that_quotes_a_stamp(std::string_view name, std::string_view bytes) {
  if (contains(bytes, "-mod/1\"") && contains(bytes.substr(0, 200), "\"format\"")) return true;
  if (syntax_of_name(name) != Syntax::yaml || bytes.size() > yaml_limit.mebibytes << 20)
    return false;
  Report ignored;
  const auto source = read_source(std::string(name), std::string(bytes), ignored);
  return source && source->is_complete() && source->root.member("name") &&
         std::ranges::none_of(source->root.members(), [](const Member& member) {
           return member.key.text() != "description" && holds_stamp(member.value);
         });
}

bool looks_like_mod(std::string_view name, std::string_view bytes) {
  if (syntax_of_name(name) == Syntax::yaml || contains(bytes, "-mod/")) return true;
  Report ignored;
  const SharedFile start = decode_text("", std::string(bytes.substr(0, 4096)), ignored);
  const std::string_view text = start ? trimmed(start->text()) : bytes.substr(0, 4096);
  // JSON with no format is more likely a save that was never stamped.
  return contains(text, "-mod/") || is_link(text) ||
         (!text.starts_with('{') && (contains(text, "name:") || contains(text, "\"name\"")));
}

// Whether a stamp that is wrapped in it would make it a save.
bool may_be_wrapped_save(const Input& input) {
  if (input.kind == InputKind::archive) {
    bool is_mod = false;
    Report().attempt([&] { is_mod = holds_mod(input); });
    return !is_mod;
  }
  std::string start = input.bytes.substr(0, 4096);
  std::erase(start, '\0');  // It may be UTF-16.
  return input.kind == InputKind::other ||
         (input.kind == InputKind::mod && !is_sheet_name(input.name) &&
          syntax_of_name(input.name) != Syntax::yaml && !contains(start, "-mod/"));
}

// A save may be larger than memory, so a large file is not read unless it proves to be none.
std::optional<Input> open_large_save(const Files& files, const std::string& path) {
  const std::uintmax_t size = files.size(path);
  if (size <= yaml_limit.mebibytes << 20) return std::nullopt;
  const std::string start = files.peek(path, 200);
  const InputKind kind = identify(path, start);
  const bool fits_mod = size <= (looks_like_zip(start) ? mod_limit : json_limit).mebibytes << 20;
  if (kind == InputKind::pack || is_sheet_name(path) ||
      (fits_mod && (contains(start, "-mod/") || extension_of(path) == ".zip")))
    return std::nullopt;
  std::string essence = scan_save(files, path).essence();
  const bool fits_baseline = size <= baseline_limit.mebibytes << 20;
  if (essence.empty() && (fits_mod || (fits_baseline && syntax_of_name(path)))) return std::nullopt;
  return Input{InputKind::save, path, std::move(essence), path, &files};
}

}  // namespace

bool is_link(std::string_view text) {
  return text.starts_with("https://") || text.starts_with("http://");
}

InputKind identify(std::string_view name, std::string_view bytes) {
  if (detail::looks_like_pack(bytes) || extension_of(name) == ".rulepack") return InputKind::pack;
  if (is_sheet_name(name)) return InputKind::mod;
  if (is_link(bytes)) return InputKind::link;
  if (looks_like_zip(bytes) && (extension_of(name) == ".zip" || !has_stamp(bytes)))
    return InputKind::archive;
  if (has_stamp(bytes))
    return is_mod_that_quotes_a_stamp(name, bytes) ? InputKind::mod : InputKind::save;
  return looks_like_mod(name, bytes) ? InputKind::mod : InputKind::other;
}

Input open_input(const Files& files, const std::string& argument, Expect expect) {
  const FileKind kind = files.kind(argument);
  if (kind == FileKind::folder) return {InputKind::folder, argument, {}, argument, &files};
  if (kind == FileKind::missing) {
    if (is_link(argument)) return {InputKind::link, "<link>", argument};
    if (expect != Expect::mod && is_hex(argument) && argument.size() >= 8 && argument.size() <= 32)
      return {InputKind::hash, argument, folded(argument)};
    if (expect == Expect::anything && is_hex(argument) && argument.size() < 8) {
      throw Failure(codes::usage, "",
                    compose("{} is no file, and a hash needs at least 8 digits", argument));
    }
    const std::size_t word = argument.find("rulepack");
    if (expect == Expect::anything && word != npos && argument.find(':', word) != npos)
      return {InputKind::save, "", argument};
  }
  if (expect == Expect::anything && kind == FileKind::regular) {
    if (auto save = open_large_save(files, argument)) return std::move(*save);
  }
  SizeLimit limit = pack_limit;
  if (expect == Expect::baseline && syntax_of_name(argument) == Syntax::json) {
    limit = baseline_limit;
  } else if (is_sheet_name(argument) || (expect != Expect::anything && syntax_of_name(argument))) {
    limit = limit_for(argument);
  } else if (expect == Expect::mod && extension_of(argument) != ".rulepack") {
    limit = extension_of(argument) == ".zip" ? mod_limit : json_limit;
  }
  Input input{InputKind::other, display_name(argument), files.read(argument, limit),
              argument == "-" ? "" : argument, &files};
  input.kind = identify(input.name, input.bytes);
  if (expect == Expect::anything && may_be_wrapped_save(input)) {
    if (const SaveScan scan = scan_save(input.bytes, input.name); !scan.stamps.empty())
      std::tie(input.kind, input.bytes) = std::pair(InputKind::save, scan.essence());
  }
  return input;
}

}  // namespace rulepack::compiler
