// Finds the mod in a chat assistant's reply. Prose may stand around it, braces and all, but
// whatever could be more of the mod is an error: dropping it would change the rules in silence.
#include "compiler/syntax/relaxed_json.h"

namespace rulepack::compiler {
namespace {

struct Found {
  Source source;
  RelaxedJson reader;
  std::size_t start;
  bool has_format;
  bool stands_alone;  // As opposed to being quoted in a sentence.

  bool matters() const { return has_format || stands_alone; }
};

class ModFinder {
 public:
  explicit ModFinder(const SharedFile& file) : file_(file), text_(file->text()) {}

  Source find(Report& report) {
    RelaxedJson lead = reader_at(0);
    lead.skip_space();
    first_ = lead.position();
    for (std::size_t at = text_.find_first_of("{[", first_); at != npos;)
      at = text_.find_first_of("{[", consider(at));
    // An object in mid-sentence with no title is a quotation, or a piece of YAML.
    if (!best_ || !(best_->matters() || best_->source.root.member("name") ||
                    best_->source.root.member("game")))
      throw nothing_found();
    refuse_remains();
    warn(report);
    return best_->source;
  }

  // After `find` has thrown: as much of the mod as stood before a syntax error in it.
  const std::optional<Source>& salvaged() const { return salvaged_; }

 private:
  RelaxedJson reader_at(std::size_t at) const { return {file_, JsonFlavor::chat, at}; }

  bool opens_json(std::size_t at) const {
    const std::string_view rest = trimmed(text_.substr(at + 1, 64));
    if (at == first_) return text_[at] == '{' || rest.empty() || !is_letter(rest.front());
    if (text_[at] == '[') return false;
    // Looking past a comment for each brace in it would take quadratic time.
    if (rest.starts_with('/') || rest.starts_with('#')) return stands_alone(at);
    return reader_at(at + 1).at_member();
  }

  bool stands_alone(std::size_t at) const {
    const std::size_t last = at == 0 ? npos : text_.find_last_not_of(" \t,", at - 1);
    return at == first_ || last == npos || text_[last] == '\n' || text_[last] == '}';
  }

  // Tries to read JSON at `at`, and returns the offset from which to go on searching.
  std::size_t consider(std::size_t at) {
    if (!opens_json(at)) return at + 1;
    RelaxedJson reader = reader_at(at);
    const auto mentions_format = [&] {
      return contains(text_.substr(at, reader.position() - at), mod_format_marker);
    };
    Source source;
    try {
      source = reader.read();
    } catch (const Failure& error) {
      if (!stands_alone(at) && !mentions_format() && error.is(codes::syntax))
        return std::max(reader.position(), at + 1);
      salvaged_ = reader.salvage(error);
      throw;
    }
    const std::size_t end = reader.position();
    const bool has_format = mentions_format();
    weigh({std::move(source), std::move(reader), at, has_format, stands_alone(at)});
    return end;
  }

  void weigh(Found found) {
    if (best_ && best_->matters() && found.matters()) {
      if (best_->has_format) refuse_remains();
      throw Failure{codes::second_document,
                    place_in(*file_, found.start),
                    "a second object starts here; a file holds one mod, so keep one or join them",
                    {.related = {place_in(*file_, best_->start), "the first starts here"}}};
    }
    if (!best_ || found.matters()) best_.emplace(std::move(found));
  }

  // Members outside the braces mean that a brace is missing, or that there is one too many.
  void refuse_remains() const {
    const auto is_member = [&](std::size_t at) {
      return at < text_.size() && !is_letter(text_[at]) && reader_at(at).at_member();
    };
    if (first_ < best_->start && is_member(first_)) {
      throw Failure{codes::syntax, place_in(*file_, first_),
                    "this stands before the mod's opening {; put it inside"};
    }
    const std::size_t end = best_->reader.position();
    RelaxedJson after = reader_at(end);
    after.skip_space();
    const std::size_t next =
        std::min(text_.find_first_not_of(",}] \t\n", after.position()), text_.size());
    const bool parted = contains(text_.substr(after.position(), next - after.position()), ",");
    if (is_member(next) || (parted && reader_at(next).at_member())) {
      throw Failure{codes::syntax,
                    place_in(*file_, next),
                    "this stands after the } that ends the mod; look for a } too many above it",
                    {.related = {place_in(*file_, end - 1), "the mod ends here"}}};
    }
  }

  void warn(Report& report) const {
    best_->reader.warn(report);
    std::size_t outside = text_.find_first_not_of(" \t\n");
    if (outside == best_->start)
      outside = text_.find_first_not_of(" \t\n", best_->reader.position());
    if (outside == npos) return;
    report.add(codes::surrounding_text, place_in(*file_, outside, text_.size()), {},
               "the text outside the outermost brackets is ignored, but a game may refuse it");
  }

  Failure nothing_found() const {
    if (first_ == text_.size()) return {codes::syntax, place_in(*file_, 0, 0), "the file is empty"};
    return {codes::syntax, place_in(*file_, first_, text_.size()),
            "there is no mod in JSON here, which starts with {; if this is YAML, give the file the "
            "extension .yaml"};
  }

  const SharedFile& file_;
  std::string_view text_;
  std::size_t first_ = 0;  // Past the blanks and comments at the top.
  std::optional<Found> best_;
  std::optional<Source> salvaged_;
};

}  // namespace

std::optional<Source> read_forgiving_json(const SharedFile& file, Report& report) {
  ModFinder finder(file);
  try {
    if (auto source = read_strict_json(file)) return source;
    return finder.find(report);
  } catch (const Failure& error) {
    report.add(error.diagnostic());
    return finder.salvaged();
  }
}

}  // namespace rulepack::compiler
