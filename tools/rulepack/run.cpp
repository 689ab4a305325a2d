// Runs one subcommand, puts its files in place, and only then prints what it left.
#include "compiler/host/disk.h"
#include "compiler/host/web_store.h"
#include "compiler/workspace/identify.h"
#include "compiler/workspace/project.h"
#include "compiler/workspace/prompt.h"
#include "tools/rulepack/command.h"
#include "tools/rulepack/each.h"
#include "tools/rulepack/report_text.h"
#include "tools/rulepack/watch.h"

namespace rulepack::cli {
namespace {

// An error in the command line must still be printed in the format that the line asks for.
std::string format_in(const std::vector<std::string>& words) {
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (words[i] == "--format" && i + 1 < words.size()) return words[i + 1];
    if (words[i].starts_with("--format=")) return words[i].substr(9);
  }
  return "text";
}

void take_project(Arguments& arguments, Invocation& call) {
  const Project project =
      find_project(disk(), "", arguments.inputs,
                   arguments.game.empty() && arguments.baseline.empty(), call.report);
  call.project_file = project.file;
  take_defaults(arguments, project.defaults);
  if (arguments.format == "json") return;
  if (!project.file.empty()) call.console.complain(formatted("Using {}\n", project.file));
  for (const std::string& remark : project.remarks) call.console.complain(remark + '\n');
}

void open_workspace(const Command& command, Invocation& call) {
  const std::string& store = call.arguments.store;
  const bool has_store = !store.empty() && contains(command.options, "--store");
  const bool only_reads = &command != &build_command && &command != &store_command;
  if (has_store && is_link(store)) {
    if (!only_reads)
      refuse_usage(
          formatted("{} needs a store that is a folder; one on a web server can only be read from",
                    command.name));
    call.web_store = std::make_unique<WebStore>(store, disk());
  } else if (has_store && only_reads && !disk().exists(store)) {
    call.report.add(codes::missing_store, "",
                    formatted("there is no store {}, so it counts as empty", in_quotes(store)));
  }
  call.workspace.emplace(call.web_store ? *call.web_store : disk());
}

void execute(const std::vector<std::string>& words, Arguments& arguments, Invocation& call) {
  const Parsed parsed = parse(words, arguments);
  call.text = parsed.help;
  call.text_is_json = !parsed.command;
  if (!parsed.command) return;
  call.command = parsed.command->name;
  if (arguments.store.empty()) arguments.store = call.console.environment("RULEPACK_STORE");
  if (arguments.format == "text" && descriptor_named_by(arguments.output) == 1)
    arguments.output = "-";
  if (arguments.output == "-" && is_one_of(arguments.format, {"json", "github"}))
    refuse_usage("-o - needs standard output for itself, so leave --format out");
  if (!arguments.no_config && contains(parsed.command->options, "--game"))
    take_project(arguments, call);
  Report of_project = std::exchange(call.report, report_for(arguments));
  call.report.absorb(std::move(of_project));
  if (call.report.failed()) return;
  open_workspace(*parsed.command, call);
  parsed.command->run(call);
  if (!call.outputs.empty()) heed_interrupt(call);
  if (!call.outputs.empty() && !call.file_to_remove.empty()) remove_file(call.file_to_remove);
  // Unlike commit_together, this keeps no copies, which thousands of packs would make slow.
  for (AtomicFile& output : call.outputs) output.commit();
}

// The library names no flags, since a game may show its messages. Here they are the best advice.
// Such advice ends its message, so a user's text that the message quotes is never touched.
void name_flags(Diagnostic& diagnostic) {
  if (!is_one_of(diagnostic.code,
                 {codes::usage.name, codes::wrong_format.name, codes::not_reproducible.name,
                  codes::unknown_field.name, codes::bad_sheet.name}))
    return;
  for (const std::string_view option : {"baseline", "game"}) {
    const std::string words = formatted(" as the {}", option);
    std::string& message = diagnostic.message;
    if (message.ends_with(words))
      message.replace(message.size() - words.size(), words.size(), formatted(" with --{}", option));
  }
}

std::string count_line(const Report& report) {
  const std::size_t errors = report.error_count();
  const std::size_t warnings = report.warning_count();
  if (errors == 0 && report.failed())
    return formatted("{}, which --strict does not allow\n", counted(warnings, "warning"));
  if (errors + warnings < 2) return "";
  std::vector<std::string> parts;
  if (errors > 0) parts.push_back(counted(errors, "error"));
  if (warnings > 0) parts.push_back(counted(warnings, "warning"));
  return joined(parts) + '\n';
}

std::string fix_advice(const Invocation& call, std::span<const Diagnostic> diagnostics) {
  if (call.command != check_command.name || call.report.error_count() > 0 || call.arguments.fix ||
      call.arguments.diff || !call.workspace || !call.workspace->last_baseline())
    return "";
  const SourceFiles& of_baseline = call.workspace->last_baseline()->unfinished.files;
  const auto count =
      static_cast<std::size_t>(std::ranges::count_if(diagnostics, [&](const Diagnostic& each) {
        const std::string& file = each.location.file;
        return each.safe && disk().kind(file) == FileKind::regular &&
               std::ranges::count(of_baseline, file, &SourceFile::name) == 0;
      }));
  return count == 0
             ? ""
             : formatted("There is a safe fix for {}; try --fix\n", counted(count, "warning"));
}

// Tells whether the result arrived.
bool print_result(Invocation& call, std::span<const Diagnostic> diagnostics) {
  const std::string& format = call.arguments.format;
  if (!call.project_file.empty()) call.json["config"] = call.project_file;
  if (format == "json" && !(call.text_is_json && !call.text.empty()))
    return call.console.print(with_diagnostics(std::move(call.json), diagnostics));
  if (format == "prompt" && !diagnostics.empty())
    return call.console.print(
        prompt_text(diagnostics, call.workspace ? call.workspace->last_baseline().get() : nullptr));
  if (format != "github") {
    const bool colour = !diagnostics.empty() && call.console.is_terminal() &&
                        call.console.environment("NO_COLOR").empty();
    call.console.complain(report_text(diagnostics, colour) + count_line(call.report) +
                          fix_advice(call, diagnostics));
    return call.console.print(call.text);
  }
  std::string text = report_annotations(diagnostics);
  if (call.report.failed() && call.report.error_count() == 0)
    text += "::error title=strict::" + count_line(call.report);
  text += call.text;
  // The runner takes "##[" anywhere in a line for a command, and the text may quote a mod.
  for (std::size_t at = 0; (at = text.find("##[", at)) != npos;) text.insert(at + 2, " ");
  return call.console.print(text);
}

int status_of(const Invocation& call, std::span<const Diagnostic> diagnostics) {
  const auto prevented_the_work = [](const Diagnostic& diagnostic) {
    return is_one_of(diagnostic.code, {codes::usage.name, codes::cannot_read.name,
                                       codes::cannot_write.name, codes::internal_error.name});
  };
  if (std::ranges::any_of(diagnostics, prevented_the_work)) return 2;
  return call.report.failed() || call.exit_code ? 1 : 0;
}

// What --watch is to wait for. It includes what was named but could not be read.
std::vector<std::string> watched_by(const Invocation& call) {
  const Arguments& arguments = call.arguments;
  if (!call.workspace) return {call.project_file};
  const std::set<std::string> read = call.workspace->files().take_all();
  std::vector<std::string> paths = arguments.inputs;
  paths.insert(paths.end(), read.begin(), read.end());
  paths.insert(paths.end(), {call.project_file, arguments.game, arguments.baseline,
                             arguments.phrasebook, arguments.assets, arguments.each});
  return paths;
}

int run_once(const std::vector<std::string>& words, Console& console,
             std::vector<std::string>& watched) {
  Arguments arguments;
  Invocation call{arguments, console};
  if (!call.report.attempt([&] { execute(words, arguments, call); })) {
    arguments.format = format_in(words);
    call.text.clear();
    call.json = Json::object();
  }
  call.outputs.clear();

  int status = 2;
  Report late;
  late.attempt([&] {
    std::vector<Diagnostic> diagnostics = call.report.sorted();
    std::ranges::for_each(diagnostics, name_flags);
    if (!print_result(call, diagnostics))
      throw Failure(codes::cannot_write, "<stdout>", "cannot write the result");
    status = status_of(call, diagnostics);
  });
  for (const Diagnostic& diagnostic : late.sorted()) console.complain(to_text(diagnostic));
  const bool is_misused =
      std::ranges::count(call.report.sorted(), codes::usage.name, &Diagnostic::code) > 0;
  if (arguments.watch && !is_misused && late.empty()) watched = watched_by(call);
  return status;
}

}  // namespace

int run(const std::vector<std::string>& words, Console& console) {
  while (true) {
    const auto started = std::filesystem::file_time_type::clock::now();
    std::vector<std::string> watched;
    const int status = run_once(words, console, watched);
    if (watched.empty()) return status;
    console.complain("Watching for changes; Ctrl-C stops.\n");
    if (!wait_for_change(watched, started, console)) return status;
  }
}

}  // namespace rulepack::cli
