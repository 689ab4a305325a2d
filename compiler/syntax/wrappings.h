// Removes what games wrap their saves in: gzip, zlib, zip, base64, UTF-16 and percent-encoding. A
// wrapping may begin anywhere, such as after a header or inside a JSON string. So every candidate
// is tried, and a failed attempt is not an error.
#pragma once

#include <functional>
#include <memory>
#include <string_view>

namespace rulepack::compiler {

// Takes the pieces of a stream of bytes.
class Sink {
 public:
  virtual ~Sink() = default;

  virtual void take(std::string_view piece) = 0;
  virtual void finish() = 0;
  // Whether the last piece ended in the middle of something that this sink is reading.
  virtual bool is_midway() const { return false; }
};

inline constexpr int most_wrappings = 4;

// What lies around a stream of bytes.
struct Wrapping {
  std::shared_ptr<const Wrapping> outer = {};
  int depth = 0;  // It is 0 for the file itself, and 2 for gzip inside base64.
  // Set when a compressed stream turns out to be cut off or to fail its checksum.
  bool is_damaged = false;

  bool is_sound() const { return !is_damaged && (!outer || outer->is_sound()); }
};

// Makes a sink for the bytes as they are, or for something that was unwrapped.
using SinkMaker = std::function<std::unique_ptr<Sink>(std::shared_ptr<const Wrapping>)>;

// The sink uses constant memory. After unpacking 4 GiB in all, it throws a Failure about `file`.
std::unique_ptr<Sink> unwrapping_sink(std::string_view file, SinkMaker make_sink);

}  // namespace rulepack::compiler
