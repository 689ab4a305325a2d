#include "tools/rulepack/command.h"

#include "compiler/host/disk.h"
#include "compiler/language/documents.h"
#include "compiler/syntax/formats.h"
#include "compiler/syntax/po.h"
#include "compiler/syntax/reader.h"
#include "compiler/workspace/folders.h"
#include "runtime/src/envelope.h"

namespace rulepack::cli {

namespace {

// The tree of a file's first lines, if it is JSON or YAML.
std::optional<Source> start_of_source(const std::string& path) {
  Report ignored;
  return syntax_of_name(path) ? read_source(path, disk().peek(path, 4096), ignored) : std::nullopt;
}

// Only `convert` writes a mod, and no command writes a schema, so such an output must be a mistake.
void protect_mod_or_schema(const std::string& output) {
  if (disk().kind(output) != FileKind::regular) return;
  const auto source = start_of_source(output);
  const bool is_mod = source && has_title(source->root) && !is_document(source->root);
  if (is_mod || (is_schema_name(output) && disk().size(output) > 0))
    refuse_usage(formatted("-o would overwrite the {} {}; give -o another file name",
                           is_mod ? "mod" : "schema", output));
}

// A dump of a pack does not read the baseline that the settings name, but must not replace its
// files either. Only an earlier dump may be replaced there.
void protect_baseline(const std::string& output, const std::string& baseline) {
  if (baseline.empty() || !format_of(output) || disk().kind(output) != FileKind::regular) return;
  if (!lies_within(disk(), baseline, output)) return;
  if (const auto source = start_of_source(output); source && is_document(source->root)) return;
  refuse_usage(formatted(
      "-o would overwrite {}, which is the game's own data; give -o another file name", output));
}

std::string inventory_lines(const Inventory& inventory) {
  std::size_t size = 0;
  for (const Inventory::File& file : inventory.files) size += file.size;
  std::string lines =
      inventory.files.empty()
          ? ""
          : formatted("  files     {} ({})\n", inventory.files.size(), counted(size, "byte"));
  for (const auto& [tag, translated, total] : inventory.languages)
    lines += formatted("  language  {}, for {} of {}\n", printable(tag), translated,
                       counted(total, "text"));
  return lines;
}

}  // namespace

std::optional<OperationResult> Invocation::perform() {
  auto result = compiler::perform(*find_operation(command), *workspace, arguments, report);
  if (result && arguments.format == "json") json = to_json(*result);
  return result;
}

std::vector<std::string> Invocation::files_read() const {
  std::vector<std::string> files = workspace->files().paths();
  if (!project_file.empty()) files.push_back(project_file);
  return files;
}

void Invocation::protect_inputs(const std::string& output) const {
  if (disk().kind(output) != FileKind::regular) return;
  for (const std::string& input : files_read()) {
    if (disk().is_same(input, output))
      refuse_usage(formatted("-o would overwrite the input {}; choose another name", input));
  }
}

void Invocation::protect_sources(const std::string& output) const {
  protect_inputs(output);
  const bool is_source_name =
      format_of(output) || is_schema_name(output) || extension_of(output) == ".zip";
  const std::string start = is_source_name ? disk().peek(output, 64) : "";
  if (start.empty() || detail::looks_like_pack(start)) return;
  refuse_usage(
      formatted("-o would put a pack over the source file {}; give -o another file name", output));
}

bool Invocation::deliver(std::string_view bytes) {
  if (arguments.output.empty() || arguments.output == "-") {
    text = bytes;
    return false;
  }
  protect_inputs(arguments.output);
  if (is_po_name(arguments.output) && disk().size(arguments.output) > 0)
    refuse_usage(formatted("-o would overwrite the translation {}; give -o another file name",
                           arguments.output));
  if (command != "convert") protect_mod_or_schema(arguments.output);
  if (command == "dump") protect_baseline(arguments.output, arguments.baseline);
  console.hold_interrupts();  // Only an orderly end takes a temporary away.
  outputs.emplace_back(arguments.output, bytes);
  return true;
}

void Invocation::deliver_text(const std::string& content, const char* member) {
  if (deliver(content)) {
    json["file"] = arguments.output;
    text = formatted("Wrote {}\n", printable(arguments.output));
  } else if (member) {
    json[member] = content;
  } else {
    text_is_json = true;
  }
}

void Invocation::describe(const Summary& summary, std::string_view headline) {
  text = formatted("{}\n  game      {}\n", printable(headline), summary.stamp.game);
  if (const std::string& version = summary.lineage.game_version; !version.empty())
    text += formatted("  version   {}\n", printable(version));
  for (const Title& mod : summary.mods) {
    text += formatted("  mod       {}{}{}{}\n", summary.is_from_store() ? "first stored as " : "",
                      printable(label_of(mod)), mod.author.empty() ? "" : ", by ",
                      printable(mod.author));
  }
  text += formatted("  ruleset   {}\n  gameplay  {}\n", summary.stamp.ruleset.hex(),
                    summary.stamp.gameplay.hex());
  if (summary.baseline) text += formatted("  baseline  {}\n", summary.baseline->hex());
  if (summary.inventory) text += inventory_lines(*summary.inventory);
  add_caveat(summary.caveat);
}

void Invocation::add_caveat(const std::string& caveat) {
  if (!caveat.empty()) text += caveat + '\n';
}

bool Invocation::fails_gate(Match match) const {
  if (arguments.fail_on.empty() || match == Match::exact) return false;
  return arguments.fail_on == "wording" || match != Match::same_gameplay;
}

void Invocation::show_progress(std::size_t done, std::size_t total, std::string_view noun) {
  if (!console.is_terminal()) return;
  // The cursor stays at the start of the line, where whatever comes next writes over it.
  if (done == total) return console.complain("\x1b[K");
  if (done % (total / 200 + 1) == 0)
    console.complain(formatted("{} of {}\r", done, counted(total, noun)));
}

void refuse_usage(const std::string& message) {
  throw Failure(codes::usage, "", message);
}

}  // namespace rulepack::cli
