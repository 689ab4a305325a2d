#include "compiler/syntax/wrappings.h"

#include <zlib.h>

#include "compiler/base/files.h"
#include "compiler/base/report.h"
#include "compiler/syntax/base64_runs.h"

namespace rulepack::compiler {
namespace {

constexpr std::size_t piece_size = 1 << 16;

struct Unwrapping {
  std::string file;
  SinkMaker make_sink;
  std::uint64_t unpacked = 0;
};

// One stream of bytes. It passes full-sized pieces to the caller's sink and to each unwrapper.
class Layer final : public Sink {
 public:
  Layer(std::shared_ptr<Unwrapping> work, Wrapping wrapping);

  void take(std::string_view piece) override {
    if (wrapping_->depth > 0)
      SizeLimit{4096, "an unpacked save"}.enforce(work_->file, work_->unpacked += piece.size());
    while (!piece.empty()) {
      const std::string_view part = piece.substr(0, piece_size - held_.size());
      piece.remove_prefix(part.size());
      if (held_.append(part).size() == piece_size) flush();
    }
  }

  void finish() override {
    flush();
    for (const auto& sink : sinks_) sink->finish();
  }

  bool is_midway() const override { return std::ranges::any_of(sinks_, &Sink::is_midway); }

  void flush() {
    for (const auto& sink : sinks_) sink->take(held_);
    held_.clear();
  }

  std::unique_ptr<Layer> inner() const {
    return std::make_unique<Layer>(work_, Wrapping{wrapping_, wrapping_->depth + 1});
  }
  void mark_as_damaged() { wrapping_->is_damaged = true; }

 private:
  std::shared_ptr<Unwrapping> work_;
  std::shared_ptr<Wrapping> wrapping_;
  std::string held_;
  std::vector<std::unique_ptr<Sink>> sinks_;
};

// Passes what it is given to a layer of its own, which it makes when there is something to pass.
class Unwrapper : public Sink {
 public:
  explicit Unwrapper(const Layer& outer) : outer_(outer) {}

  void take(std::string_view piece) override { give(piece); }

  void finish() override {
    if (const auto ended = std::move(inner_)) ended->finish();
  }

  void give(std::string_view bytes) {
    if (!inner_ && !bytes.empty()) inner_ = outer_.inner();
    if (inner_) inner_->take(bytes);
  }

 protected:
  std::unique_ptr<Layer> inner_;

 private:
  const Layer& outer_;
};

// Inflates gzip, zlib and zip. minizip needs the directory at the end of a zip, so it cannot
// stream. This reads each member's own header instead. An uncompressed member needs no unwrapping.
class Inflater final : public Unwrapper {
 public:
  using Unwrapper::Unwrapper;
  Inflater(const Inflater&) = delete;
  Inflater& operator=(const Inflater&) = delete;
  ~Inflater() override { inflateEnd(&stream_); }

  void take(std::string_view piece) override {
    std::string_view rest = held_.append(piece);
    while (!rest.empty() && (is_open_ || find_start(rest))) inflate_some(rest);
    held_.erase(0, held_.size() - rest.size());
  }

  void finish() override {
    // The padding makes find_start try a short stream at the very end too.
    take(std::string(zip_header_size, ' '));
    if (is_open_ && inner_) inner_->mark_as_damaged();
    Unwrapper::finish();
  }

 private:
  static constexpr std::size_t zip_header_size = 30;

  static constexpr std::string_view gzip_start = "\x1F\x8B\x08";

  // Deflate with any size of window, no dictionary, and the header's own check (RFC 1950).
  static bool is_zlib_start(std::string_view bytes) {
    const auto first = static_cast<unsigned char>(bytes[0]);
    const auto second = static_cast<unsigned char>(bytes[1]);
    return (first & 0x8F) == Z_DEFLATED && (second & 0x20) == 0 && (first * 256 + second) % 31 == 0;
  }

  bool find_start(std::string_view& rest) {
    // The members of a gzip file follow each other directly, and are one stream.
    if (rest.size() >= zip_header_size && !rest.starts_with(gzip_start)) Unwrapper::finish();
    for (; rest.size() >= zip_header_size; rest.remove_prefix(1)) {
      if ((rest[0] & 0x8F) != Z_DEFLATED && rest[0] != 'P' && rest[0] != '\x1F') continue;
      const auto number_at = [&](std::size_t at) {
        return static_cast<unsigned char>(rest[at]) +
               std::size_t{256} * static_cast<unsigned char>(rest[at + 1]);
      };
      const bool is_member = rest.starts_with("PK\3\4") && number_at(8) == Z_DEFLATED;
      if (!is_member && !rest.starts_with(gzip_start) && !is_zlib_start(rest)) continue;
      to_skip_ = is_member ? zip_header_size + number_at(26) + number_at(28) : 0;
      const int format = is_member ? -MAX_WBITS : MAX_WBITS + 32;  // Raw, or either header.
      if ((stream_.state ? inflateReset2(&stream_, format) : inflateInit2(&stream_, format)) !=
          Z_OK)
        throw std::bad_alloc();
      return is_open_ = true;
    }
    return false;
  }

  void inflate_some(std::string_view& rest) {
    const std::size_t skipped = std::min(to_skip_, rest.size());
    to_skip_ -= skipped;
    rest.remove_prefix(skipped);
    const bool is_first = stream_.total_in == 0;
    stream_.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(rest.data()));
    stream_.avail_in = static_cast<uInt>(rest.size());
    out_.resize(piece_size);
    int status = Z_OK;
    do {
      stream_.next_out = reinterpret_cast<Bytef*>(out_.data());
      stream_.avail_out = piece_size;
      status = inflate(&stream_, Z_NO_FLUSH);
      give({out_.data(), piece_size - stream_.avail_out});
    } while (status == Z_OK && stream_.avail_out == 0);
    is_open_ = status == Z_OK || status == Z_BUF_ERROR;
    if (!is_open_ && status != Z_STREAM_END) {
      if (inner_) inner_->mark_as_damaged();
      Unwrapper::finish();
    }
    // A false header may overlap a real one, so the search resumes at the next byte.
    const std::size_t used = rest.size() - stream_.avail_in;
    const bool was_false = !is_open_ && status != Z_STREAM_END && is_first && used < 1024;
    rest.remove_prefix(was_false ? std::min<std::size_t>(1, rest.size()) : used);
  }

  z_stream stream_{};
  bool is_open_ = false;
  std::size_t to_skip_ = 0;
  std::string held_;
  std::string out_;
};

// Replaces a byte that cannot occur in an encoded text with ?. A copy of compressed bytes with a
// few of them changed would still inflate, and might give a stamp that no save has.
char masked_unless_text(char c) {
  return is_ascii(c) && (c >= ' ' || is_blank(c)) ? c : '?';
}

// Decodes UTF-16 or percent-encoding, but only in the pieces that show signs of the encoding.
class TextReader final : public Unwrapper {
 public:
  struct Encoding {
    bool (*shows_in)(std::string_view text);
    // Returns how many bytes at the end are left for the next piece.
    std::size_t (*decode)(std::string_view text, std::string& out);
  };

  TextReader(const Layer& outer, Encoding encoding) : Unwrapper(outer), encoding_(encoding) {}

  void take(std::string_view piece) override {
    held_.append(piece);
    if (inner_) inner_->flush();
    std::size_t kept = std::min<std::size_t>(held_.size(), 200);  // The first sign may come late.
    const bool shows = encoding_.shows_in(held_);
    if (std::exchange(showed_, shows) || shows || is_midway()) {
      std::string decoded;
      kept = encoding_.decode(held_, decoded);
      give(decoded);
    } else {
      finish();
    }
    held_.erase(0, held_.size() - kept);
  }

  bool is_midway() const override { return inner_ && inner_->is_midway(); }

 private:
  Encoding encoding_;
  std::string held_;
  bool showed_ = false;
};

// All that matters here is ASCII, which in UTF-16 of either order is the same bytes between zeros.
constexpr TextReader::Encoding utf16_text{
    [](std::string_view text) {
      constexpr std::size_t span = 32;
      for (std::size_t start = 0; start + span < text.size(); start += span) {
        std::size_t at = start + (text[start] == 0 ? 1 : 0);
        while (at < start + span && text[at] != 0 && text[at + 1] == 0) at += 2;
        if (at >= start + span) return true;
      }
      return false;
    },
    [](std::string_view text, std::string& out) {
      std::erase(out = text, '\0');
      std::ranges::transform(out, out.begin(), masked_unless_text);
      return std::size_t{0};
    }};

constexpr TextReader::Encoding percent_text{
    // These escapes appear in an encoded stamp (:), base64 (+ / =), gzip (8B) and escape (%).
    [](std::string_view text) {
      for (std::size_t at = 0; (at = text.find('%', at)) != npos; ++at) {
        if (is_one_of(folded(text.substr(at + 1, 2)), {"3a", "2b", "2f", "3d", "8b", "25"}))
          return true;
      }
      return false;
    },
    [](std::string_view text, std::string& out) {
      for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '%' && text.size() - at < 3) return text.size() - at;
        const auto byte = text[at] == '%' ? hex_digits(text.substr(at + 1), 2) : std::nullopt;
        out += byte ? static_cast<char>(*byte) : masked_unless_text(text[at]);
        if (byte) at += 2;
      }
      return std::size_t{0};
    }};

Layer::Layer(std::shared_ptr<Unwrapping> work, Wrapping wrapping)
    : work_(std::move(work)), wrapping_(std::make_shared<Wrapping>(std::move(wrapping))) {
  sinks_.push_back(work_->make_sink(wrapping_));
  if (wrapping_->depth == most_wrappings) return;
  sinks_.push_back(std::make_unique<Inflater>(*this));
  sinks_.push_back(base64_sink([this] { return std::make_unique<Unwrapper>(*this); }));
  sinks_.push_back(std::make_unique<TextReader>(*this, utf16_text));
  sinks_.push_back(std::make_unique<TextReader>(*this, percent_text));
}

}  // namespace

std::unique_ptr<Sink> unwrapping_sink(std::string_view file, SinkMaker make_sink) {
  return std::make_unique<Layer>(
      std::make_shared<Unwrapping>(Unwrapping{std::string(file), std::move(make_sink)}),
      Wrapping());
}

}  // namespace rulepack::compiler
