#include "compiler/host/curl.h"

#include <charconv>

#include "compiler/base/report.h"

#ifdef _WIN32
#include <windows.h>
#elif !defined(__EMSCRIPTEN__)
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

extern char** environ;  // NOLINT(readability-redundant-declaration): only glibc declares it.
#endif

namespace rulepack::compiler {
namespace {

using Wanted = std::function<bool(std::string_view)>;

// Each `run_curl` returns the exit status, or nothing if there is no curl. It stops reading when
// `wants_more` says so of the output, which ends curl. It never looks for curl in the working
// folder, since an untrusted mod could have put a file of that name there.

#ifdef _WIN32

std::optional<int> run_curl(const std::vector<std::string>& arguments, const Wanted& wants_more,
                            std::string& output) {
  std::wstring program(MAX_PATH, L'\0');
  program.resize(GetSystemDirectoryW(program.data(), MAX_PATH));
  program += L"\\curl.exe";
  std::wstring line = L"curl";
  for (const std::string& argument : arguments)
    line.append(L" ").append(argument.begin(), argument.end());
  SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
  STARTUPINFOW start{};
  start.cb = sizeof start;
  start.dwFlags = STARTF_USESTDHANDLES;
  HANDLE reading = nullptr;
  if (!CreatePipe(&reading, &start.hStdOutput, &inherited, 0)) return std::nullopt;
  SetHandleInformation(reading, HANDLE_FLAG_INHERIT, 0);
  PROCESS_INFORMATION process{};
  const bool has_started = CreateProcessW(program.c_str(), line.data(), nullptr, nullptr, TRUE,
                                          CREATE_NO_WINDOW, nullptr, nullptr, &start, &process);
  CloseHandle(start.hStdOutput);
  std::array<char, 1 << 14> piece{};
  for (DWORD got = 0;
       wants_more(output) &&
       ReadFile(reading, piece.data(), static_cast<DWORD>(piece.size()), &got, nullptr);)
    output.append(piece.data(), got);
  CloseHandle(reading);
  if (!has_started) return std::nullopt;
  DWORD status = 1;
  WaitForSingleObject(process.hProcess, INFINITE);
  GetExitCodeProcess(process.hProcess, &status);
  CloseHandle(process.hProcess);
  CloseHandle(process.hThread);
  return static_cast<int>(status);
}

#elif defined(__EMSCRIPTEN__)

std::optional<int> run_curl(const std::vector<std::string>& /*arguments*/,
                            const Wanted& /*wants_more*/, std::string& /*output*/) {
  throw Failure(codes::cannot_read, "",
                "only the native rulepack reads a store on a web server; copy it to a folder");
}

#else

std::string path_of_curl() {
  const char* folders = std::getenv("PATH");
  for (const std::string_view folder : split(folders ? folders : "/usr/bin", ":")) {
    std::string path = join_path(folder, "curl");
    if (folder.starts_with('/') && access(path.c_str(), X_OK) == 0) return path;
  }
  return {};
}

std::optional<int> run_curl(std::vector<std::string> arguments, const Wanted& wants_more,
                            std::string& output) {
  std::string program = path_of_curl();
  std::array<int, 2> ends{};
  if (program.empty() || pipe(ends.data()) != 0) return std::nullopt;
  std::vector<char*> words(arguments.size() + 2);
  words[0] = program.data();
  std::ranges::transform(arguments, words.begin() + 1,
                         [](std::string& word) { return word.data(); });
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addclose(&actions, ends[0]);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  pid_t child = 0;
  const bool has_started =
      posix_spawn(&child, program.c_str(), &actions, nullptr, words.data(), environ) == 0;
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  std::array<char, 1 << 14> piece{};
  for (ssize_t got = 0;
       wants_more(output) && (got = ::read(ends[0], piece.data(), piece.size())) > 0;)
    output.append(piece.data(), static_cast<std::size_t>(got));
  close(ends[0]);
  int status = 0;
  if (!has_started || waitpid(child, &status, 0) != child) return std::nullopt;
  return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

#endif

std::string_view curl_error(int status) {
  switch (status) {
    case 1: return "it leads to an address that is not http or https";
    case 6: return "there is no such host";
    case 7: return "the server cannot be reached";
    case 28: return "the server took too long";
    case 60: return "the server's certificate is not trusted";
    case 63: return "it is too large";
    default: return "the transfer failed";
  }
}

}  // namespace

Response fetch_with_curl(const std::string& address, SizeLimit limit,
                         bool (*is_expected)(std::string_view start)) {
  constexpr std::size_t status_size = 3;  // The HTTP status follows the body.
  const std::size_t most = limit.mebibytes << 20;
  const std::string options = formatted(
      "-q --globoff --silent --compressed --location --max-redirs 5 --proto =http,https "
      "--proto-redir =http,https --connect-timeout 10 --speed-time 15 --max-time 300 "
      "--max-filesize {} --write-out %{{http_code}} --url",
      most);
  std::vector<std::string> arguments;
  for (const std::string_view word : split(options, " ")) arguments.emplace_back(word);
  arguments.push_back(address);
  Response response{};
  std::string& body = response.body;
  // An error page is short, so a long answer must begin as the expected file does.
  const auto is_foreign = [&](std::string_view output) {
    return output.size() > std::size_t{1} << 20 && !is_expected(output);
  };
  const auto status = run_curl(
      arguments,
      [&](std::string_view output) {
        return output.size() <= most + status_size && !is_foreign(output);
      },
      body);
  if (is_foreign(body))
    throw Failure(codes::cannot_read, address,
                  "the server answers with something other than this file");
  if (!status)
    throw Failure(codes::cannot_read, address,
                  "reading a store on a web server needs curl, which was not found");
  limit.enforce(address, body.size() - std::min(body.size(), status_size));
  if (*status != 0 || body.size() < status_size)
    throw Failure(codes::cannot_read, address,
                  formatted("{} (curl gave status {})", curl_error(*status), *status));
  std::from_chars(body.data() + body.size() - status_size, body.data() + body.size(),
                  response.status);
  body.resize(body.size() - status_size);
  return response;
}

}  // namespace rulepack::compiler
