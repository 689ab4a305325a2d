#include <zlib.h>

#include <random>

#include "compiler/base/format.h"
#include "compiler/host/disk.h"
#include "compiler/syntax/archive.h"
#include "compiler/workspace/operations.h"
#include "compiler/workspace/save_scan.h"
#include "runtime/src/base64url.h"
#include "tests/support/support.h"

namespace rulepack::testing {
namespace {

std::string as_zlib(const std::string& bytes) {
  std::string packed(compressBound(bytes.size()), '\0');
  uLongf size = packed.size();
  compress(reinterpret_cast<Bytef*>(packed.data()), &size,
           reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
  return packed.substr(0, size);
}

std::string as_gzip(const std::string& bytes) {
  write("inner", bytes);
  return shell("gzip -c inner").out;
}

std::string as_zip(const std::string& bytes) {
  return compiler::zip_of({{"a.png", "picture"}, {"slot/save", bytes}});
}

// As a program that mails it, and then one that puts it in JSON, would write it.
std::string as_base64(const std::string& bytes) {
  const std::string digits = detail::to_base64url(bytes);
  std::string text = R"({"data": ")";
  for (std::size_t at = 0; at < digits.size(); ++at) {
    text += digits[at] == '-' ? "+" : digits[at] == '_' ? "\\/" : digits.substr(at, 1);
    if (at % 76 == 75) text += "\\r\\n";
  }
  return text + "\"}";
}

std::string as_utf16(const std::string& text) {
  std::string wide = "\xFF\xFE";
  for (const char c : text) wide.append({c, '\0'});
  return wide;
}

std::string as_percent(const std::string& bytes) {
  std::string text;
  for (const char c : bytes)
    text += std::isalnum(static_cast<unsigned char>(c))
                ? std::string(1, c)
                : compiler::formatted("%{:02X}", static_cast<unsigned char>(c));
  return text;
}

// The disk, but no file on it can be had whole.
class OnlyInPieces final : public compiler::Files {
 public:
  compiler::FileKind kind(std::string_view path) const override { return disk_.kind(path); }
  std::vector<compiler::FolderItem> list(std::string_view path) const override {
    return disk_.list(path);
  }
  std::string read(std::string_view path, compiler::SizeLimit /*limit*/) const override {
    throw compiler::Failure(compiler::codes::cannot_read, path, "it was read whole");
  }
  void stream(std::string_view path,
              const std::function<void(std::string_view)>& take) const override {
    disk_.stream(path, [&](std::string_view piece) {
      largest_piece = std::max(largest_piece, piece.size());
      take(piece);
    });
  }
  std::uintmax_t size(std::string_view path) const override { return disk_.size(path); }
  std::string peek(std::string_view path, std::size_t size) const override {
    largest_piece = std::max(largest_piece, size);
    return disk_.peek(path, size);
  }

  mutable std::size_t largest_piece = 0;

 private:
  const Files& disk_ = compiler::disk();
};

}  // namespace

TEST_CASE("a stamp is found under up to four wrappings, wherever the pieces of the stream end") {
  const Scratch scratch;
  const std::string stamp = build({"data/tessera4x/mods/river-kings.yaml"}).portable_stamp();
  constexpr std::array wrappings{as_zlib, as_gzip, as_zip, as_base64, as_percent, as_utf16};
  std::mt19937 random(17);
  for (int round = 0; round < 60; ++round) {
    // The stamp begins just before the first piece ends, or soon after the start.
    std::string save(round % 2 == 0 ? 65536 - random() % 100 : random() % 100, ' ');
    for (char& c : save) c = "ab ,1"[random() % 5];
    save += stamp;
    std::string order;
    bool is_text = true;
    for (std::size_t layers = 1 + random() % 4; layers > 0; --layers) {
      const std::size_t kind = random() % (is_text ? 6 : 5);
      save = "HEAD\n" + wrappings[kind](save);
      is_text = kind == 3 || kind == 4;
      order += std::to_string(kind);
    }
    INFO("round " << round << ", wrappings " << order);
    CHECK(compiler::scan_save(save, "").outermost_stamps() == stamp);
  }
}

TEST_CASE("a save's own stamp wins over one that is packed inside it") {
  const Scratch scratch;
  const Pack own =
      build({"data/tessera4x/mods/river-kings.yaml", "--store", "store"}, "own.rulepack");
  write("game.sav", as_gzip(own.stamp() + as_zlib(std::string(99, ' ') + build({}).stamp())));
  CHECK(output_of({"stamp", "game.sav", "--store", "store"}) == own.stamp() + '\n');
  CHECK(run({"diff", "game.sav", "own.rulepack", "--exit-code"}).status == 0);
  CHECK(output_of({"saves", "game.sav"}).find(own.baseline_hash().hex()) != std::string::npos);
}

TEST_CASE("a large save is scanned a piece at a time") {
  const Scratch scratch;
  const std::string stamp = build({}).stamp();
  write("large.json", std::string(9 << 20, ' ') + stamp);
  const OnlyInPieces files;
  compiler::Workspace workspace(files);
  compiler::Report report;
  CHECK(perform_stamp(workspace, {.inputs = {"large.json"}}, report).document == stamp);
  CHECK(files.largest_piece <= 1 << 20);
}

TEST_CASE("a zipped mod with a save in it is a mod") {
  const Scratch scratch;
  const std::string stamp = build({}).stamp();
  write("mod.zip", compiler::zip_of({{"mod.yaml", "name: Zipped"}, {"demo.sav", stamp}}));
  CHECK(output_of({"info", "mod.zip"}).find("Zipped") != std::string::npos);
}

TEST_CASE("a stamp is found in base64 however that is laid out, and in any zlib or gzip") {
  const Scratch scratch;
  build({});
  const std::string stamp = output_of({"stamp", "out.rulepack"});
  std::mt19937 dice(1);
  std::string noise(150'000, '\0');
  for (char& c : noise) c = static_cast<char>(dice());
  write("save", noise + stamp);
  for (
      const char* maker :
      {R"(gzip -c save | base64 -w0 | sed 's/+/\\u002B/g')",
       R"(gzip -c save | base64 -w 68 | sed 's/^/\t\t/')", "gzip -c save | base64 -w 70",
       "gzip -c save | base64 -w 33 | sed 's/$/\\&#13;/'", "gzip -c save | base64 | tr '\\n' ' '",
       "printf 0; gzip -c save | base64 -w0", R"(printf '\1\2SAV'; base64 -w0 save)",
       "head -c -30 save | gzip; tail -c 30 save | gzip",
       R"sh(python3 -c "import sys,zlib; z=zlib.compressobj(9,8,9); sys.stdout.buffer.write(z.compress(open('save','rb').read()[-99:]*3)+z.flush())")sh"}) {
    INFO(maker);
    REQUIRE(shell(compiler::formatted("({}) >a.sav", maker)).status == 0);
    CHECK(run({"stamp", "a.sav"}).out == stamp);
  }
}

TEST_CASE("a damaged stream adds no stamp to a save that has a sound one") {
  const Scratch scratch;
  const Pack pack = build({});
  const std::string filler(500, '.');
  std::string damaged =
      as_zlib(build({write("m.yaml", "name: M\nunits: {scout: {cost: 9}}")}, "m.rulepack").stamp() +
              filler);
  damaged.back() ^= 1;
  CHECK(compiler::scan_save(damaged, "").stamps.size() == 1);
  const compiler::SaveScan scan = compiler::scan_save(damaged + as_zlib(pack.stamp() + filler), "");
  REQUIRE(scan.stamps.size() == 1);
  CHECK(scan.stamps.front().stamp.ruleset == pack.ruleset_hash());
}

}  // namespace rulepack::testing
