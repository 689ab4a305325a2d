// Reads YAML through yaml-cpp's events. yaml-cpp's own tree drops repeated keys and second
// documents, guesses the types of scalars, and expands aliases without a limit.
#include <yaml-cpp/binary.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <sstream>
#include <unordered_map>
#include <unordered_set>

#include "compiler/model/schema.h"
#include "compiler/syntax/reader.h"
#include "compiler/syntax/tree_builder.h"
#include "compiler/syntax/yaml_errors.h"
#include "compiler/syntax/yaml_workarounds.h"

namespace rulepack::compiler {
namespace {

constexpr std::size_t max_aliased_values = 1'000'000;

class YamlListener final : public YAML::EventHandler {
 public:
  YamlListener(const SharedFile& file, const ScannedYaml& scanned)
      : file_(*file), text_(scanned.text), scalars_(scanned.scalars), tree_(file, Syntax::yaml) {}

  TreeBuilder& tree() { return tree_; }

  void OnDocumentStart(const YAML::Mark& mark) override { document_ = offset_of(mark); }
  void OnDocumentEnd() override { has_document_ = true; }

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    // A last "---" opens a document with nothing in it.
    if (has_document_ && text_.substr(document_).starts_with("---") &&
        offset_of(mark) >= text_.size())
      return;
    // The event does not say how null was spelt, and for an empty value it marks the next token.
    const std::size_t at = past_properties(offset_of(mark));
    const std::string_view word = text_.substr(at, text_.find_first_of(" \t\n:,]}", at) - at);
    const bool is_key = text_.substr(at + word.size()).starts_with(':');
    const bool spelt =
        is_one_of(word, {"~", "null", "Null", "NULL"}) && is_key == tree_.wants_key();
    const Place place = place_in(file_, at, spelt ? word.size() : 0);
    add({!spelt ? Form::empty : is_key ? Form::plain : Form::null, place, place.text()}, anchor);
  }

  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override {
    refuse_tag(mark, tag);
    const std::size_t at = past_properties(offset_of(mark));
    const char first = at < text_.size() ? text_[at] : ' ';
    std::string_view text = value;
    std::size_t end = at + text.size();
    if (const auto scanned = scalars_.find(at); scanned != scalars_.end()) {
      end = scanned->second.end;
      if (scanned->second.value) text = *scanned->second.value;
    }
    if (tag != "?" && (first == '|' || first == '>'))
      text = text.substr(0, text.find_last_not_of('\n') + 1);
    std::string decoded;
    if (tag == "tag:yaml.org,2002:binary")
      text = decoded = from_binary(value, place_in(file_, at, end - at));
    const Form form = tag == "tag:yaml.org,2002:null" ? Form::null
                      : tag == "!" || tag == "tag:yaml.org,2002:str" || !decoded.empty()
                          ? Form::quoted
                          : Form::plain;
    add({form, place_in(file_, at, end - at), tree_.keep(text)}, anchor);
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const Place place = place_in(file_, offset_of(mark));
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end())
      throw Failure{codes::bad_alias, place, "this alias stands inside its own anchor"};
    const Extent& extent = found->second.second;
    if ((aliased_ += extent.values) > max_aliased_values) {
      throw Failure{
          codes::bad_alias, place,
          formatted("the aliases expand to more than {}", counted(max_aliased_values, "value"))};
    }
    if (tree_.depth() + extent.depth > max_depth) throw nested_too_deep(place);
    tree_.count(extent.values);
    add(found->second.first, YAML::NullAnchor, extent);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value) override {
    open(Form::list, mark, tag, anchor);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value) override {
    open(Form::object, mark, tag, anchor);
  }
  void OnSequenceEnd() override { close(); }
  void OnMapEnd() override { close(); }

 private:
  // How large a node is with its aliases expanded.
  struct Extent {
    std::size_t values;
    std::size_t depth;
  };

  std::size_t offset_of(const YAML::Mark& mark) const {
    return std::min(static_cast<std::size_t>(std::max(mark.pos, 0)), text_.size());
  }

  // yaml-cpp marks a node at its anchor or tag. This skips both, to the node's content.
  std::size_t past_properties(std::size_t at) const {
    while (at < text_.size() && (text_[at] == '&' || text_[at] == '!')) {
      at = std::min(text_.find_first_not_of(" \t\n", text_.find_first_of(" \t\n,]}", at)),
                    text_.size());
    }
    return at;
  }

  void refuse_tag(const YAML::Mark& mark, const std::string& tag) const {
    // PyYAML writes the standard tags when it is told to quote everything.
    constexpr std::string_view standard = "tag:yaml.org,2002:";
    if (is_one_of(tag, {"", "?", "!"}) ||
        (tag.starts_with(standard) &&
         is_one_of(tag.substr(standard.size()),
                   {"str", "int", "float", "bool", "null", "seq", "map", "set", "omap", "pairs",
                    "binary", "timestamp", "merge"})))
      return;
    throw Failure{codes::syntax, place_in(file_, offset_of(mark)),
                  "YAML takes this ! for a tag, which rulepack does not read; if it is text, put "
                  "it in quotes"};
  }

  void refuse_second_document() const {
    if (!has_document_) return;
    const bool marked = text_.substr(document_).starts_with("---");
    throw Failure{
        codes::second_document, place_in(file_, document_),
        marked ? "a second document starts here; a file holds one mod"
               : "this stands outside the mod; check its indentation, and the brackets before it"};
  }

  void open(Form form, const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor) {
    refuse_second_document();
    refuse_tag(mark, tag);
    tree_.open(form, place_in(file_, past_properties(offset_of(mark))));
    open_.push_back({anchor, {1, 1}});
    tags_.push_back(tag);
  }

  void close() {
    const auto [anchor, extent] = open_.back();
    open_.pop_back();
    const Node node = with_tag(with_closing_bracket(tree_.close()), tags_.back());
    tags_.pop_back();
    add(with_merges(node), anchor, extent);
  }

  // A !!set is written as keys with no values, and is a list. An !!omap is written as a list of
  // single members, and is an object.
  Node with_tag(const Node& node, std::string_view tag) {
    const bool is_set = node.is_object() && tag.ends_with(":set");
    if (!is_set && !(node.is_list() && (tag.ends_with(":omap") || tag.ends_with(":pairs"))))
      return node;
    tree_.open(is_set ? Form::list : Form::object, node.place());
    for (const Member& member : node.members()) tree_.add(member.key);
    for (const Node& item : node.items()) {
      if (item.members().size() != 1)
        throw Failure{codes::syntax, item.place(),
                      "each item of an !!omap must be one key with its value"};
      tree_.add(item.members().front().key);
      tree_.add(item.members().front().value);
    }
    return tree_.close().at(node.place());
  }

  static std::string from_binary(const std::string& base64, Place place) {
    const std::vector<unsigned char> bytes = YAML::DecodeBase64(base64);
    std::string text(bytes.begin(), bytes.end());
    if ((text.empty() && !trimmed(base64).empty()) || find_invalid_utf8(text) != npos)
      throw Failure{codes::bad_encoding, place, "!!binary must be the base64 of a text in UTF-8"};
    return text;
  }

  // Extends a node's place over its closing bracket, whose event has no position.
  Node with_closing_bracket(const Node& node) const {
    const Place place = node.place();
    const std::size_t next = text_.find_first_not_of(" \t\n,", place.end());
    if (next == npos || text_[next] != (node.is_list() ? ']' : '}') ||
        !contains("[{", place.text().substr(0, 1)))
      return node;
    return node.at(place_in(file_, place.offset, next + 1 - place.offset));
  }

  void add(const Node& node, YAML::anchor_t anchor, Extent extent = {1, 0}) {
    refuse_second_document();
    if (tree_.wants_key() && !node.is_text()) {
      throw Failure{codes::syntax, node.place(),
                    "a key must be a name; write several entries as: a, b"};
    }
    // Long text counts for more, since each use of it is copied.
    extent.values += node.text().size() / 64;
    if (anchor != YAML::NullAnchor) anchors_[anchor] = {node, extent};
    if (!open_.empty()) {
      Extent& parent = open_.back().second;
      parent = {parent.values + extent.values, std::max(parent.depth, extent.depth + 1)};
    }
    tree_.add(node);
  }

  // "<<" brings in the members that the object lacks, and the first source to have one wins.
  Node with_merges(const Node& node) {
    const auto is_merge = [](const Member& member) {
      return member.key.form() == Form::plain && member.key.text() == "<<";
    };
    if (std::ranges::none_of(node.members(), is_merge)) return node;
    std::vector<Member> members;
    std::unordered_set<std::string> keys;
    for (const Member& member : node.members()) {
      if (is_merge(member)) continue;
      members.push_back(member);
      keys.insert(folded(member.key.text()));
    }
    for (const Member& member : node.members()) {
      if (!is_merge(member)) continue;
      for (const Node& source :
           member.value.is_list() ? member.value.items() : std::span(&member.value, 1)) {
        if (!source.is_object())
          throw Failure{codes::bad_alias, member.key.place(),
                        "<< needs fields to bring in, such as *name"};
        const std::size_t first = members.size();
        for (const Member& inherited : source.members()) {
          if (!keys.contains(folded(inherited.key.text()))) members.push_back(inherited);
        }
        for (std::size_t i = first; i < members.size(); ++i)
          keys.insert(folded(members[i].key.text()));
      }
    }
    return tree_.object(node.place(), members);
  }

  const SourceFile& file_;
  std::string_view text_;
  const std::unordered_map<std::size_t, ScannedScalar>& scalars_;
  TreeBuilder tree_;
  std::vector<std::pair<YAML::anchor_t, Extent>> open_;
  std::vector<std::string> tags_;  // Of the open lists and objects.
  std::unordered_map<YAML::anchor_t, std::pair<Node, Extent>> anchors_;
  std::size_t aliased_ = 0;
  std::size_t document_ = 0;
  bool has_document_ = false;
};

// The text with all that is outside a Markdown fence blanked, so that offsets still hold.
std::string unfenced(const SourceFile& file, Report& report) {
  std::string text(file.text());
  const auto next_fence = [&](std::size_t from) {
    return from == npos ? npos : text.find("\n```", from);
  };
  const std::size_t opening = text.starts_with("```") ? 0 : next_fence(0);
  if (opening == npos) return text;
  const std::size_t body = text.find('\n', opening + 1);
  const std::size_t closing = next_fence(body);
  const Place fence = place_in(file, text.find('`', opening), 3);
  if (closing == npos)
    throw Failure{codes::cut_off, fence,
                  "this fence is never closed, so the text was probably cut off"};
  if (const std::size_t another = next_fence(closing + 1); another != npos) {
    throw Failure{codes::second_document, place_in(file, another + 1, 3),
                  "a second block starts here; a file holds one mod"};
  }
  report.add(codes::surrounding_text, fence, {}, "the text outside this Markdown fence is ignored");
  text.resize(closing + 1);
  return text.replace(0, body, body, ' ');
}

void parse_yaml(const SourceFile& file, const ScannedYaml& scanned, YamlListener& listener) {
  // The unterminated comment keeps yaml-cpp from missing an error at the very end of the file.
  std::istringstream stream(scanned.text + "\n#");
  try {
    YAML::Parser parser(stream);
    // Do not loop here: after a stray comma, yaml-cpp returns empty documents for ever.
    if (parser.HandleNextDocument(listener)) parser.HandleNextDocument(listener);
  } catch (const YAML::Exception& error) {
    const auto at = static_cast<std::size_t>(std::max(error.mark.pos, 0));
    // The scanner cuts the text off at its own error. Ignore any error that the cut itself causes.
    if (!scanned.error || at < scanned.text.size())
      throw explain_yaml_error(file, scanned.text, at, error.msg);
  }
  if (scanned.error) throw Failure(*scanned.error);
}

}  // namespace

std::optional<Source> read_yaml(const SharedFile& file, Report& report) {
  std::string text;
  if (!report.attempt([&] { text = unfenced(*file, report); })) return std::nullopt;
  const ScannedYaml scanned = scan_yaml(*file, std::move(text));
  YamlListener listener(file, scanned);
  try {
    parse_yaml(*file, scanned, listener);
    return listener.tree().finish();
  } catch (const Failure& error) {
    report.add(error.diagnostic());
    return listener.tree().salvage(error);
  }
}

}  // namespace rulepack::compiler
