// nlohmann/json's SAX interface gives no positions, so a custom input iterator records the offset.
#include <nlohmann/json.hpp>

#include "compiler/syntax/reader.h"
#include "compiler/syntax/tree_builder.h"

namespace rulepack::compiler {
namespace {

struct Cursor {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;

  const char* at;
  const char** published;

  const char& operator*() const { return *at; }
  Cursor& operator++() {
    *published = ++at;
    return *this;
  }
  bool operator==(const Cursor& other) const { return at == other.at; }
};

class JsonListener {
 public:
  JsonListener(const SharedFile& file, int deepest)
      : file_(*file), text_(file->text()), tree_(file, Syntax::json, deepest) {}

  std::optional<Source> parse() {
    const Cursor begin{text_.data(), &reached_};
    const Cursor end{text_.data() + text_.size(), &reached_};
    if (!nlohmann::json::sax_parse(begin, end, this)) return std::nullopt;
    return tree_.finish();
  }

  bool null() { return word(Form::null); }
  bool boolean(bool) { return word(Form::boolean); }
  bool number_integer(std::int64_t) { return word(Form::number); }
  bool number_unsigned(std::uint64_t) { return word(Form::number); }
  bool number_float(double, const std::string&) { return word(Form::number); }
  bool key(const std::string& text) { return string(text); }
  bool string(const std::string& text) {
    const Place place = token();
    const bool has_escapes = text.size() + 2 != place.length;
    tree_.add({Form::quoted, place,
               has_escapes ? tree_.keep(text) : text_.substr(place.offset + 1, text.size())});
    return true;
  }
  bool start_object(std::size_t) { return open(Form::object); }
  bool start_array(std::size_t) { return open(Form::list); }
  bool end_object() { return close(); }
  bool end_array() { return close(); }
  static bool binary(nlohmann::json::binary_t&) { return false; }
  static bool parse_error(std::size_t, const std::string&, const nlohmann::json::exception&) {
    return false;
  }

 private:
  // The place of the token just read. Commas and colons have no events, so they are skipped here.
  Place token() {
    while (is_blank(text_[done_]) || text_[done_] == ',' || text_[done_] == ':') ++done_;
    const std::size_t start =
        std::exchange(done_, static_cast<std::size_t>(reached_ - text_.data()));
    return place_in(file_, start, done_ - start);
  }

  bool word(Form form) {
    Place place = token();
    // The lexer finds a number's end by reading one character more.
    if (form == Form::number && !is_digit(text_[done_ - 1])) {
      --done_;
      --place.length;
    }
    tree_.add({form, place, place.text()});
    return true;
  }

  bool open(Form form) {
    tree_.open(form, token());
    return true;
  }

  bool close() {
    tree_.add(tree_.close(token().end()));
    return true;
  }

  const SourceFile& file_;
  std::string_view text_;
  TreeBuilder tree_;
  const char* reached_ = nullptr;
  std::size_t done_ = 0;
};

}  // namespace

std::optional<Source> read_strict_json(const SharedFile& file, int deepest) {
  if (file->text().starts_with("\uFEFF")) return std::nullopt;  // The lexer would skip it unseen.
  return JsonListener(file, deepest).parse();
}

std::optional<Source> parse_json_text(std::string_view text) {
  std::optional<Source> source;
  Report().attempt([&] {
    source = read_strict_json(std::make_shared<const SourceFile>("", std::string(text)));
  });
  return source;
}

}  // namespace rulepack::compiler
