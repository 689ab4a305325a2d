// How much memory large inputs may take, and how far a save may be unpacked.
#include <zlib.h>

#include "compiler/base/format.h"
#include "compiler/base/report.h"
#include "compiler/syntax/wrappings.h"
#include "tests/support/support.h"

namespace rulepack::testing {
namespace {

constexpr std::uint64_t one_mebibyte = 1 << 20;

// Deflate's blocks for these bytes. They refer to nothing before them, so they can be repeated.
std::string deflated_blocks(std::string bytes, bool are_last) {
  z_stream stream{};
  REQUIRE(deflateInit2(&stream, Z_BEST_COMPRESSION, Z_DEFLATED, -MAX_WBITS, 8,
                       Z_DEFAULT_STRATEGY) == Z_OK);
  std::string blocks(bytes.size() + 1024, '\0');
  stream.next_in = reinterpret_cast<Bytef*>(bytes.data());
  stream.avail_in = static_cast<uInt>(bytes.size());
  stream.next_out = reinterpret_cast<Bytef*>(blocks.data());
  stream.avail_out = static_cast<uInt>(blocks.size());
  const int status = deflate(&stream, are_last ? Z_FINISH : Z_FULL_FLUSH);
  blocks.resize(stream.total_out);
  deflateEnd(&stream);
  REQUIRE(status == (are_last ? Z_STREAM_END : Z_OK));
  return blocks;
}

// A zip's member that holds so many mebibytes of spaces and then the text.
std::string zipped_after_spaces(std::uint64_t mebibytes, const std::string& text) {
  std::string member = "PK\3\4" + std::string(26, '\0');
  member[8] = Z_DEFLATED;
  // zlib inflates lines several times as fast as a run of one byte.
  std::string lines(one_mebibyte, ' ');
  for (std::size_t at = 0; at < lines.size(); at += 128) lines[at] = '\n';
  const std::string spaces = deflated_blocks(std::move(lines), false);
  for (; mebibytes > 0; --mebibytes) member += spaces;
  return member + deflated_blocks(text, true);
}

// It lies under every wrapping that is taken off. Nothing is sought in the innermost layer, so that
// one costs no more than inflating it.
std::string wrapped_to_the_limit(std::string save) {
  for (int layer = 1; layer < compiler::most_wrappings; ++layer)
    save = zipped_after_spaces(0, save);
  return save;
}

class CountingSink final : public compiler::Sink {
 public:
  explicit CountingSink(std::uint64_t& total) : total_(total) {}

  void take(std::string_view piece) override { total_ += piece.size(); }
  void finish() override {}

 private:
  std::uint64_t& total_;
};

}  // namespace

// The sanitizers reserve terabytes of addresses, so no program of theirs starts under `ulimit -v`.
#if !RULEPACK_IS_SANITIZED

namespace {

Ran within_mebibytes(int mebibytes, const std::string& line) {
  return shell(compiler::formatted("ulimit -v {} && {}", mebibytes * 1024, line));
}

}  // namespace

TEST_CASE("a long stack of mods does not copy a large baseline for each") {
  const Scratch scratch;
  std::string items;
  for (int item = 0; item < 20'000; ++item)
    items += compiler::formatted("i{}: {{price: 9}}, ", item);
  game_with("table Item { id: string (key); price: int; }", "items: [Item];",
            compiler::formatted("items: {{{}}}", items));
  for (int mod = 0; mod < 1000; ++mod)
    write(compiler::formatted("mods/{}.yaml", mod),
          compiler::formatted("name: M{}\nitems: {{i{}: {{price: 1}}}}", mod, mod * 20));
  // Even one pointer to each entry for each mod would come to 160 MB.
  const Ran ran = within_mebibytes(
      128, "rulepack build --game g.fbs --baseline base.yaml mods/*.yaml -o out.rulepack");
  INFO(ran.out);
  REQUIRE(ran.status == 0);
  const auto pack = Pack::open("out.rulepack");
  REQUIRE(pack);
  CHECK(pack->mods().size() == 1000);
  CHECK(value_in(*pack, "items.i19980.price") == "1");
}

TEST_CASE("a save may be larger than memory, as it is or once it is unpacked") {
  const Scratch scratch;
  const std::string stamp = build({}).stamp();
  write("plain.sav", std::string(72 * one_mebibyte, ' ') + stamp);
  write("packed.sav", "HEAD" + wrapped_to_the_limit(zipped_after_spaces(256, stamp)));
  CHECK(within_mebibytes(64, "rulepack stamp plain.sav").out == stamp + '\n');
  CHECK(within_mebibytes(64, "rulepack stamp packed.sav").out == stamp + '\n');
}

#endif

TEST_CASE("a save is unpacked up to 4 GiB, and no further") {
  std::uint64_t unpacked = 0;
  std::uint64_t as_given = 0;
  const auto sink = compiler::unwrapping_sink("bomb.sav", [&](const auto& wrapping) {
    return std::make_unique<CountingSink>(wrapping->depth > 0 ? unpacked : as_given);
  });
  const std::string save = wrapped_to_the_limit(zipped_after_spaces(4100, "end"));
  compiler::Report report;
  REQUIRE_FALSE(report.attempt([&] {
    sink->take(save);
    sink->finish();
  }));
  CHECK(to_text(report.first_error()) ==
        "bomb.sav: error: it is too large: an unpacked save may be 4 GiB at most [too-large]\n");
  CHECK(unpacked > 4095 * one_mebibyte);
  CHECK(unpacked <= 4096 * one_mebibyte);
}

}  // namespace rulepack::testing
