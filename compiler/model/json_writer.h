// Writes values as JSON. In one walk it can write two texts: the whole, and the same without the
// cosmetic fields. model/canonical.h and model/hashes.h are the ways to use it.
#pragma once

#include <functional>
#include <string>

#include "compiler/model/canonical.h"

namespace rulepack::compiler {

class JsonWriter {
 public:
  // Takes the next piece of each text.
  using Sink = std::function<void(std::string_view whole, std::string_view gameplay)>;

  // Appends to `out`, which is whole again once the writer is gone.
  JsonWriter(std::string& out, JsonStyle style)
      : out_(out), start_(out.size()), used_(start_), style_(style) {}
  // Writes both texts in compact form, and hands them on in pieces. `buffer` starts empty.
  JsonWriter(std::string& buffer, Sink sink) : out_(buffer), sink_(std::move(sink)) {}
  JsonWriter(const JsonWriter&) = delete;
  JsonWriter& operator=(const JsonWriter&) = delete;
  ~JsonWriter() { out_.resize(used_); }

  void write(const Value& value);
  void write_number(double number, Storage storage);
  void write_text(std::string_view text);
  // "a":1,"b":2, with no braces around it.
  void write_members(std::span<const Entry> entries);
  // {"game": ..., "rules": ...}
  void write_document(std::string_view game, const Value& rules);

  // Hands all that has been written to the sink.
  void flush();

 private:
  void write_integer(const Value& value);
  void write_real(const Value& value);
  void write_table(const Type& type, std::span<const Value> values);
  void write_collection(Entries entries);
  void write_leaf(const EntryNode& leaf);
  void write_entry(const Entry& entry);
  void write_colon();

  // What is written between these two calls stays out of the second text. The calls may nest.
  void begin_cosmetic();
  void end_cosmetic();

  void open(char bracket);
  void next();
  void close(char bracket);
  void break_line();

  char* room(std::size_t size);
  void put(char c);
  void put(std::string_view text);

  std::string& out_;  // It is written through a pointer, since most pieces are a few bytes long.
  std::size_t start_ = 0;
  std::size_t used_ = 0;
  JsonStyle style_;
  std::size_t depth_ = 0;
  bool is_empty_ = true;  // Whether the innermost open bracket has nothing in it yet.

  Sink sink_;
  std::string gameplay_;
  // The text before this offset has been copied to gameplay_, or left out.
  std::size_t copied_ = 0;
  int cosmetic_depth_ = 0;
};

}  // namespace rulepack::compiler
