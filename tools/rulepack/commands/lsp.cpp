#include <charconv>

#include "compiler/host/disk.h"
#include "compiler/lsp/language_server.h"
#include "compiler/syntax/reader.h"
#include "tools/rulepack/command.h"

namespace rulepack::cli {
namespace {

// Each message has headers as in HTTP. Gives nothing at the end of the input.
std::optional<std::string> next_message(Console& console) {
  constexpr std::string_view length_header = "content-length:";
  constexpr std::size_t longest_header = 1000;
  std::optional<std::size_t> length;
  for (std::string line; line.size() < longest_header;) {
    const std::string byte = console.read(1);
    if (byte.empty()) return std::nullopt;
    line += byte;
    if (byte != "\n") continue;
    if (trimmed(line).empty() && length) {
      SizeLimit{baseline_limit.mebibytes, "a message"}.enforce("<stdin>", *length);
      return console.read(*length);
    }
    if (folded(line).starts_with(length_header)) {
      const std::string_view digits = trimmed(std::string_view(line).substr(length_header.size()));
      std::from_chars(digits.data(), digits.data() + digits.size(), length.emplace());
    }
    line.clear();
  }
  refuse_usage("this is not the Language Server Protocol; lsp is for an editor to start");
}

void run_lsp(Invocation& call) {
  const Arguments& arguments = call.arguments;
  const auto from_root = [](const std::string& path) {
    return disk().exists(path) ? disk().absolute(path) : path;
  };
  const std::string home = call.console.environment("HOME");
  LanguageServer server(&disk(),
                        {.baseline = from_root(arguments.baseline),
                         .phrasebook = from_root(arguments.phrasebook),
                         .assets = from_root(arguments.assets)},
                        home.empty() ? call.console.environment("USERPROFILE") : home);
  while (!server.exit_status()) {
    const auto message = next_message(call.console);
    if (!message) return;
    for (const std::string& reply : server.handle(*message))
      call.console.print(formatted("Content-Length: {}\r\n\r\n{}", reply.size(), reply));
  }
  call.exit_code = server.exit_status() != 0;
}

}  // namespace

const Command lsp_command{"lsp",
                          "Serve an editor over standard input and output, as a language server",
                          {},
                          "--baseline --uniques --assets --stdio",
                          "rulepack lsp",
                          run_lsp};

}  // namespace rulepack::cli
