#include "compiler/workspace/identify.h"

#include "compiler/language/documents.h"
#include "compiler/pack/built_in.h"
#include "compiler/pack/unpacked.h"
#include "compiler/syntax/archive.h"
#include "compiler/syntax/mod_limits.h"
#include "compiler/syntax/reader.h"
#include "compiler/workspace/baseline.h"
#include "compiler/workspace/folders.h"
#include "compiler/workspace/installations.h"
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
  const bool is_yaml = syntax_of_name(name) == Syntax::yaml;
  if (bytes.size() > (is_yaml ? yaml_limit : json_limit).mebibytes << 20) return false;
  // A mod in JSON names its format. This test spares a save in JSON from being parsed.
  if (!is_yaml && !contains(bytes, mod_format_marker)) return false;
  Report ignored;
  const auto source = read_source(std::string(name), std::string(bytes), ignored);
  if (source && !is_yaml) return !game_named_by(source->root).empty() && !is_document(source->root);
  return source && source->is_complete() && has_title(source->root) &&
         std::ranges::none_of(source->root.members(), [](const Member& member) {
           return member.key.text() != directives::description.name && holds_stamp(member.value);
         });
}

bool looks_like_mod(std::string_view name, std::string_view bytes) {
  if (syntax_of_name(name) == Syntax::yaml || contains(bytes, mod_format_marker)) return true;
  Report ignored;
  const SharedFile start = decode_text("", std::string(bytes.substr(0, 4096)), ignored);
  const std::string_view text = start ? trimmed(start->text()) : bytes.substr(0, 4096);
  // JSON with no format is more likely a save that was never stamped.
  return contains(text, mod_format_marker) || is_link(text) ||
         (!text.starts_with('{') && (contains(text, "name:") || contains(text, "\"name\"")));
}

// This goes by the bytes alone, and the name counts only where they leave a doubt.
InputKind kind_of_bytes(std::string_view name, std::string_view bytes) {
  if (detail::looks_like_pack(bytes) || extension_of(name) == ".rulepack") return InputKind::pack;
  if (is_sheet_name(name) || is_link(bytes)) return InputKind::mod;
  if (extension_of(name) == ".zip" && looks_like_zip(bytes)) return InputKind::unknown;
  if (has_stamp(bytes))
    return is_mod_that_quotes_a_stamp(name, bytes) ? InputKind::mod : InputKind::save;
  return !looks_like_zip(bytes) && looks_like_mod(name, bytes) ? InputKind::mod
                                                               : InputKind::unknown;
}

// Whether the file says outright that it is a mod, so that no wrapped stamp can make it a save.
bool is_surely_mod(const Input& input) {
  std::string start = input.bytes.substr(0, 4096);
  std::erase(start, '\0');  // It may be UTF-16.
  return input.kind == InputKind::mod &&
         (is_link(start) || contains(start, mod_format_marker) ||
          (format_of(input.name) && syntax_of_name(input.name) != Syntax::json));
}

// If a stamp is wrapped in the input, this makes the input a save and returns true.
bool unwrap_save(Input& input) {
  const SaveScan scan = scan_save(input.bytes, input.name);
  if (!scan.stamps.empty())
    std::tie(input.kind, input.bytes) = std::pair(InputKind::save, scan.outermost_stamps());
  return !scan.stamps.empty();
}

// Bare rules have some of the game's fields at their top, and nothing that only a mod can have.
bool holds_bare_rules(const Node& root, const Type& rules, bool could_be_mod) {
  bool has_rules = false;
  for (const Member& member : root.members()) {
    const std::string_view key = member.key.text();
    if (find_directive(key, scope::baseline_file) == &directives::schema) continue;
    const bool is_rules = rules.field(key) || find_directive(key, scope::baseline_file);
    if (find_directive(key, scope::main_file) && (!is_rules || (could_be_mod && !is_reserved(key))))
      return false;
    has_rules = has_rules || is_rules;
  }
  return has_rules;
}

enum class IsRuleset { no, yes, doubtful_no, doubtful_yes };

// A mod, a sheet and bare rules look much alike. This tells whether the file is a whole ruleset.
IsRuleset judge_as_ruleset(const Input& input, const Options& options) {
  const Game* game = game_named_in(options);
  const bool could_be_mod =
      !game || options.loaded || !options.baseline.empty() || built_in_releases(game->id) > 0;
  if (is_sheet_name(input.name)) return could_be_mod ? IsRuleset::doubtful_no : IsRuleset::yes;
  const bool may_be_document =
      contains(input.bytes, directives::rules.name) && contains(input.bytes, directives::game.name);
  if (is_link(input.bytes) || (!may_be_document && !game)) return IsRuleset::no;
  Report ignored;
  std::optional<Source> source;
  ignored.attempt([&] { source = read_source(input.name, input.bytes, ignored); });
  if (!source || is_document(source->root)) return source ? IsRuleset::yes : IsRuleset::no;
  auto schema = options.loaded ? options.loaded->unfinished.schema : nullptr;
  if (!schema && game)
    ignored.attempt([&] { schema = read_schema(*input.files, options, ignored); });
  // A schema that is broken is then reported, rather than that the file is no save.
  if (!schema && !could_be_mod) return IsRuleset::yes;
  if (!schema || !holds_bare_rules(source->root, *schema->root, could_be_mod)) return IsRuleset::no;
  return could_be_mod ? IsRuleset::doubtful_yes : IsRuleset::yes;
}

// A zip that holds no mod or game may be a save.
Input identify_zip(Input zip, Expect expect, const Options& options) {
  if (expect != Expect::anything)
    return identify_archive(zip.name, open_archive(zip.name, std::move(zip.bytes)), expect,
                            options);
  std::optional<Input> folder;
  Report report;
  report.attempt([&] {
    folder = identify_archive(zip.name, open_archive(zip.name, zip.bytes), expect, options);
  });
  const bool is_plain_baseline =
      folder && folder->kind == InputKind::baseline && !folder->native_game;
  if ((!folder || folder->kind == InputKind::unknown || is_plain_baseline) && unwrap_save(zip))
    return zip;
  if (!folder) throw Failure(report.first_error());
  if (folder->kind == InputKind::unknown) return zip;
  folder->bytes = std::move(zip.bytes);
  return std::move(*folder);
}

Input identify_file(Input input, Expect expect, const Options& options) {
  input.kind = kind_of_bytes(input.name, input.bytes);
  if (input.kind == InputKind::unknown && looks_like_zip(input.bytes))
    return identify_zip(std::move(input), expect, options);
  if (expect == Expect::mod || input.kind == InputKind::pack) return input;
  if (expect == Expect::anything &&
      (input.kind == InputKind::save || (!is_surely_mod(input) && unwrap_save(input))))
    return input;
  input.native_game = owner_of_baseline(input, options);
  if (input.native_game || expect == Expect::baseline) {
    if (!is_link(input.bytes)) input.kind = InputKind::baseline;
    return input;
  }
  const IsRuleset verdict = judge_as_ruleset(input, options);
  if (verdict == IsRuleset::yes || verdict == IsRuleset::doubtful_yes)
    input.kind = InputKind::baseline;
  input.is_ambiguous = verdict == IsRuleset::doubtful_no || verdict == IsRuleset::doubtful_yes;
  return input;
}

// A save may be larger than memory, so a large file is not read unless it proves to be none.
std::optional<Input> open_large_save(const Files& files, const std::string& path) {
  const std::uintmax_t size = files.size(path);
  if (size <= yaml_limit.mebibytes << 20) return std::nullopt;
  const std::string start = files.peek(path, 200);
  const InputKind kind = kind_of_bytes(path, start);
  const bool fits_mod = size <= (looks_like_zip(start) ? mod_limit : json_limit).mebibytes << 20;
  if (kind == InputKind::pack || is_sheet_name(path) ||
      (fits_mod && (contains(start, mod_format_marker) || extension_of(path) == ".zip")))
    return std::nullopt;
  std::string stamps = scan_save(files, path).outermost_stamps();
  const bool fits_baseline = size <= baseline_limit.mebibytes << 20;
  if (stamps.empty() && (fits_mod || (fits_baseline && syntax_of_name(path)))) return std::nullopt;
  return Input{InputKind::save, path, std::move(stamps), path, &files};
}

// A large zip is mostly art, which a check does not read and a build reads straight into the pack.
std::optional<Input> open_large_mod(const Files& files, const std::string& path, Expect expect,
                                    const Options& options) {
  if (extension_of(path) != ".zip" || files.size(path) <= yaml_limit.mebibytes << 20 ||
      !looks_like_zip(files.peek(path, 4)))
    return std::nullopt;
  std::optional<Input> mod;
  // Whatever is wrong with it is found again when it is read whole.
  Report().attempt([&] {
    mod_limit.enforce(path, files.size(path));
    mod = identify_archive(path, open_archive_in_place(files, path), expect, options);
  });
  return mod && mod->kind == InputKind::mod ? mod : std::nullopt;
}

}  // namespace

bool is_hash(std::string_view text) {
  return is_hex(text) && text.size() >= 8 && text.size() <= 32;
}

bool is_link(std::string_view text) {
  return text.starts_with("https://") || text.starts_with("http://");
}

Input open_input(const Files& files, const std::string& argument, Expect expect,
                 const Options& options) {
  if (expect == Expect::anything && !options.baseline.empty() && files.exists(argument) &&
      files.is_same(argument, options.baseline))
    expect = Expect::baseline;
  if (auto installed = open_installation(files, argument, expect, options))
    return std::move(*installed);
  const FileKind kind = files.kind(argument);
  if (kind == FileKind::folder)
    return identify_folder(folder_input(files, argument), expect, options);
  if (kind == FileKind::missing) {
    if (is_link(argument)) return {InputKind::mod, "<link>", argument};
    if (expect != Expect::mod && is_hash(argument))
      return {InputKind::hash, argument, folded(argument)};
    if (expect == Expect::anything && is_hex(argument) && argument.size() < 8) {
      throw Failure(codes::usage, "",
                    formatted("{} is no file, and a hash needs at least 8 digits", argument));
    }
    const std::size_t word = argument.find("rulepack");
    if (expect == Expect::anything && word != npos && argument.find(':', word) != npos)
      return {InputKind::save, "", argument};
  }
  if (expect == Expect::anything && kind == FileKind::regular) {
    if (auto save = open_large_save(files, argument)) return std::move(*save);
  }
  if (expect != Expect::baseline && kind == FileKind::regular) {
    if (auto mod = open_large_mod(files, argument, expect, options)) return std::move(*mod);
  }
  SizeLimit limit = pack_limit;
  if (expect == Expect::baseline && syntax_of_name(argument) == Syntax::json) {
    limit = baseline_limit;
  } else if (is_sheet_name(argument) || (expect != Expect::anything && syntax_of_name(argument))) {
    limit = limit_for(argument);
  } else if (expect == Expect::mod && extension_of(argument) != ".rulepack") {
    limit = extension_of(argument) == ".zip" ? mod_limit : json_limit;
  }
  return identify_file({InputKind::unknown, display_name(argument), files.read(argument, limit),
                        argument == "-" ? "" : argument, &files},
                       expect, options);
}

}  // namespace rulepack::compiler
