#include "tests/support/support.h"

#include <sys/wait.h>
#include <unistd.h>

#include <cstring>
#include <fstream>

#include "compiler/base/format.h"
#include "compiler/export/json.h"
#include "compiler/host/disk.h"
#include "compiler/model/canonical.h"
#include "compiler/model/lookup.h"
#include "compiler/pack/unpacked.h"
#include "runtime/src/envelope.h"
#include "tools/rulepack/console.h"

namespace rulepack::testing {
namespace {

struct Recorder final : cli::Console {
  bool print(std::string_view result) override {
    ran.out += result;
    return true;
  }
  void complain(std::string_view diagnostics) override { ran.err += diagnostics; }

  Ran ran{};
};

}  // namespace

Scratch::Scratch() : home_(std::filesystem::current_path()) {
  std::string name = (std::filesystem::temp_directory_path() / "rulepack-test-XXXXXX").string();
  REQUIRE(mkdtemp(name.data()) != nullptr);
  folder_ = name;
  std::filesystem::current_path(folder_);
  std::filesystem::create_directory_symlink(in_source("data"), "data");
}

Scratch::~Scratch() {
  std::error_code ignored;
  std::filesystem::current_path(home_, ignored);
  std::filesystem::remove_all(folder_, ignored);
}

std::string in_source(const std::string& path) {
  return RULEPACK_SOURCE_DIR "/" + path;
}

std::string read(const std::string& path) {
  return compiler::disk().read(path, compiler::pack_limit);
}

std::string write(const std::string& path, std::string_view bytes) {
  std::filesystem::create_directories(std::filesystem::absolute(path).parent_path());
  REQUIRE((std::ofstream(path, std::ios::binary) << bytes << std::flush).good());
  return path;
}

Words files_in(const std::string& folder) {
  Words files;
  for (const std::filesystem::directory_entry& entry :
       std::filesystem::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file()) files.push_back(entry.path().lexically_normal().string());
  }
  std::ranges::sort(files);
  return files;
}

Ran run(const Words& words) {
  Recorder console;
  console.ran.status = cli::run(words, console);
  return console.ran;
}

std::string output_of(const Words& words) {
  const Ran ran = run(words);
  INFO(ran.err);
  REQUIRE(ran.status == 0);
  return ran.out;
}

Pack build(const Words& words, const std::string& file) {
  output_of(Words{"build", "-o", file} + words);
  return compiler::read_pack(compiler::disk(), file);
}

std::string value_in(const Pack& pack, const std::string& path) {
  const compiler::Unpacked unpacked(pack, "");
  return json_of(compiler::value_at(unpacked.rules(), compiler::parse_path(path).value()));
}

Ran shell(const std::string& line) {
  const std::string script = "unset RULEPACK_STORE; PATH='" RULEPACK_PROGRAM_DIR
                             "':$PATH; export LD_LIBRARY_PATH='" RULEPACK_PROGRAM_DIR
                             "/../lib'; exec 2>&1; " +
                             line;
  std::FILE* pipe = popen(script.c_str(), "r");
  REQUIRE(pipe != nullptr);
  Ran ran{};
  for (int c = 0; (c = std::fgetc(pipe)) != EOF;) ran.out += static_cast<char>(c);
  const int status = pclose(pipe);
  ran.status = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  return ran;
}

std::uint32_t format_version_of(const Pack& pack) {
  return detail::envelope_of(pack).format_version();
}

std::string resealed(std::string pack) {
  const std::size_t body = pack.size() - sizeof(Hash);
  std::memcpy(&pack[body], Hash::of({pack.data(), body}).bytes.data(), sizeof(Hash));
  return pack;
}

std::string mod_with(const std::string& changes, const std::string& file) {
  return write(file, compiler::formatted("name: {}\n{}\n", file, changes));
}

std::string codes_of(const Words& words) {
  const compiler::Json result = compiler::Json::parse(run(words + Words{"--format", "json"}).out);
  std::string codes;
  for (const compiler::Json& each : result.at("diagnostics"))
    codes.append(codes.empty() ? "" : " ").append(each.at("code").get<std::string>());
  return codes;
}

Words game_with(const std::string& tables, const std::string& root_fields,
                const std::string& rules) {
  return {"--game",
          write("g.fbs",
                compiler::formatted(
                    "include \"attributes.fbs\";\n{}\ntable R (game: \"g\") {{ {} }} root_type R;",
                    tables, root_fields)),
          "--baseline",
          write("base.yaml", compiler::formatted("{{game: g, rules: {{{}}}}}", rules))};
}

}  // namespace rulepack::testing
