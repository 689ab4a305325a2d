// Runs one subcommand, prints what it left, and only then commits its files.
#include "compiler/games/registry.h"
#include "tools/rulepack/command.h"
#include "tools/rulepack/diagnostics.h"

namespace rulepack::cli {
namespace {

WarningPolicy policy_of(const Arguments& arguments) {
  std::vector<std::string_view> warnings;
  for (const Code& code : arguments.allow.empty() ? std::vector<Code>() : all_codes()) {
    if (code.severity == Severity::warning) warnings.push_back(code.name);
  }
  for (const std::string& code : arguments.allow) {
    if (std::ranges::find(warnings, code) != warnings.end()) continue;
    refuse_usage(compose("--allow takes the code of a warning, and {} is not one{}",
                         in_quotes(code), did_you_mean(Speller().nearest(code, warnings))));
  }
  return {arguments.strict, arguments.allow};
}

// Even a fault in the command line is to come in the format that it asks for.
std::string format_in(const std::vector<std::string>& words) {
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (words[i] == "--format" && i + 1 < words.size()) return words[i + 1];
    if (words[i].starts_with("--format=")) return words[i].substr(9);
  }
  return "text";
}

void execute(const std::vector<std::string>& words, Arguments& arguments, Invocation& call) {
  try {
    const Parsed parsed = parse(words, arguments);
    call.text = parsed.help;
    call.text_is_json = !parsed.command;
    if (!parsed.command) return;
    if (arguments.store.empty()) arguments.store = call.console.setting("RULEPACK_STORE");
    if (arguments.output == "-" && arguments.format != "text")
      refuse_usage("-o - needs standard output for itself, so leave --format out");
    call.report = Report(policy_of(arguments));
    parsed.command->run(call);
    return;
  } catch (const Failure& failure) {
    call.report.add(failure);
  } catch (const std::bad_alloc&) {
    call.report.add(Failure(codes::too_large, "", "there is not enough memory for this input"));
  }
  arguments.format = format_in(words);
  call.text.clear();
  call.json = Json::object();
  call.outputs.clear();
}

std::string tally(std::span<const Diagnostic> diagnostics, bool failed) {
  const auto errors = static_cast<std::size_t>(
      std::ranges::count(diagnostics, Severity::error, &Diagnostic::severity));
  const std::size_t warnings = diagnostics.size() - errors;
  if (errors == 0 && failed)
    return compose("{}, which --strict does not allow\n", counted(warnings, "warning"));
  if (diagnostics.size() < 2) return "";
  std::vector<std::string> parts;
  if (errors > 0) parts.push_back(counted(errors, "error"));
  if (warnings > 0) parts.push_back(counted(warnings, "warning"));
  return joined(parts) + '\n';
}

// Tells whether the result arrived.
bool print(Invocation& call, std::span<const Diagnostic> diagnostics) {
  const std::string& format = call.arguments.format;
  if (format == "json" && !(call.text_is_json && !call.text.empty())) {
    return call.console.print(with_diagnostics(std::move(call.json), diagnostics));
  }
  const bool colour = !diagnostics.empty() && call.console.is_terminal() &&
                      call.console.setting("NO_COLOR").empty();
  std::string text;
  for (const Diagnostic& diagnostic : diagnostics)
    text += format == "github" ? diagnostic_annotation(diagnostic) : to_text(diagnostic, colour);
  if (format != "github") {
    call.console.complain(text + tally(diagnostics, call.report.failed()));
    return call.console.print(call.text);
  }
  // The runner takes "##[" anywhere in a line for a command, and the result may quote a mod.
  for (std::size_t at = 0; (at = call.text.find("##[", at)) != npos;) call.text.insert(at + 2, " ");
  return call.console.print(text + call.text);
}

int status_of(const Invocation& call, std::span<const Diagnostic> diagnostics) {
  const auto is_ours = [](const Diagnostic& diagnostic) {
    return is_one_of(diagnostic.code,
                     {codes::usage.name, codes::cannot_read.name, codes::cannot_write.name});
  };
  if (std::ranges::any_of(diagnostics, is_ours)) return 2;
  return call.report.failed() || call.exit_code ? 1 : 0;
}

}  // namespace

int run(const std::vector<std::string>& words, Console& console) {
  Arguments arguments;
  Invocation call{arguments, console, {}};
  execute(words, arguments, call);
  const std::vector<Diagnostic> diagnostics = call.report.sorted();

  Report late;
  late.attempt([&] {
    if (!print(call, diagnostics))
      throw Failure(codes::cannot_write, "<stdout>", "cannot write the result");
    for (AtomicFile& output : call.outputs) output.commit();
  });
  for (const Diagnostic& diagnostic : late.sorted()) console.complain(to_text(diagnostic));
  return late.failed() ? 2 : status_of(call, diagnostics);
}

}  // namespace rulepack::cli
