// A user's file in memory, and places in it.
#pragma once

#include <rulepack/compiler.h>

#include <cstdint>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "compiler/base/id.h"

namespace rulepack::compiler {

class SourceFile : public Numbered<SourceFile> {
 public:
  // Values keep an offset and a length in this many bits each.
  static constexpr int offset_bits = 29;
  static constexpr std::uint32_t offset_mask = (1U << offset_bits) - 1;

  // `is_editable` is false if fixes cannot be applied, as for text that was unpacked from a link.
  SourceFile(std::string name, std::string text, bool is_editable = true);

  // A worksheet has no text, so this makes a stand-in: a line for each row, a space for each cell.
  SourceFile(std::string workbook, std::string sheet, const std::vector<std::size_t>& row_widths);

  const std::string& name() const { return name_; }
  std::string_view text() const { return text_; }
  bool is_editable() const { return is_editable_; }
  // A number that identifies this file. Unlike its id, it is never reused.
  std::uint64_t serial() const { return serial_; }

  Location locate(std::size_t offset, std::size_t length) const;
  // The prefix for a message about a worksheet's cell, such as "items!C4: ". Empty in other files.
  std::string cell_label(const Location& at) const;

 private:
  struct Cursor {
    int line = 1;
    int column = 1;
    void advance(std::string_view text);
  };

  Cursor cursor_at(std::size_t offset) const;

  std::string name_;
  std::string text_;
  std::string sheet_;
  bool is_editable_;
  std::uint64_t serial_;
  // The cursor at every 256th byte, so that many errors in one long line take linear time.
  mutable std::vector<Cursor> checkpoints_;
  mutable std::once_flag indexed_;
};

// "A" for 0, and "AA" for 26.
std::string column_letters(std::size_t column);

using SharedFile = std::shared_ptr<const SourceFile>;
// Places name their files by id, so whatever stores places must keep the files alive.
using SourceFiles = std::vector<SharedFile>;

// A range of bytes in a file. A default, or a value from a pack, has a place with no file.
struct Place {
  Id<SourceFile> file = {};
  std::uint32_t offset = 0;
  std::uint32_t length = 0;

  std::size_t end() const { return std::size_t{offset} + length; }
  std::string_view text() const { return file ? file->text().substr(offset, length) : ""; }
  Location locate() const { return file ? file->locate(offset, length) : Location{}; }
};

inline Place place_in(const SourceFile& file, std::size_t offset, std::size_t length = 1) {
  offset = std::min(offset, file.text().size());
  length = std::min(length, file.text().size() - offset);
  return {file.id(), static_cast<std::uint32_t>(offset), static_cast<std::uint32_t>(length)};
}

// The first character of a place, for a diagnostic that would otherwise mark a whole object.
inline Place start_of(Place place) {
  place.length = std::min(place.length, 1U);
  return place;
}

}  // namespace rulepack::compiler
