#include "compiler/bind/json_values.h"

#include <cmath>

#include "compiler/bind/doubts.h"
#include "compiler/bind/key_errors.h"
#include "compiler/model/canonical.h"
#include "compiler/model/number.h"
#include "compiler/syntax/reader.h"

namespace rulepack::compiler {
namespace {

// JSON has no +5, .5 or 007, so in YAML those stay texts and keep their spelling.
bool is_json_number(std::string_view text) {
  if (text.starts_with('-')) text.remove_prefix(1);
  return !text.empty() && is_digit(text.front()) && is_digit(text.back()) &&
         !(text.size() > 1 && text[0] == '0' && is_digit(text[1])) && Decimal::parse(text);
}

class CanonicalWriter {
 public:
  // Errors in a text that was parsed by itself are reported at `written`.
  CanonicalWriter(const Binding& binding, const Node& written, const Trail& at)
      : binding_(binding), written_(written), at_(at) {}

  std::string text_of(const Node& node) {
    write(node);
    return std::move(json_);
  }

 private:
  void write(const Node& node) {
    const std::string_view text = node.text();
    const bool is_bare = node.form() != Form::quoted;
    if (node.is_object()) {
      write_object(node);
    } else if (node.is_list()) {
      json_ += '[';
      for (const Node& item : node.items()) {
        if (&item != node.items().data()) json_ += ',';
        write(item);
      }
      json_ += ']';
    } else if (node.is_null() || node.form() == Form::empty) {
      json_ += "null";
    } else if (is_bare && is_one_of(text, {"true", "True", "TRUE", "false", "False", "FALSE"})) {
      json_ += folded(text);
    } else if (node.form() == Form::number || (is_bare && is_json_number(text))) {
      write_number(text);
    } else {
      append_json_text(json_, text);
    }
  }

  // RFC 8785 would round a whole number beyond 2^53, which may be an id, so such a number keeps its
  // digits. What no double can hold becomes a text.
  void write_number(std::string_view text) {
    const auto number = Decimal::parse(text);
    if (!number || !std::isfinite(number->to_double())) return append_json_text(json_, text);
    const auto whole = number->to_integer();
    json_ += whole ? whole->text() : number_text(number->to_double());
  }

  void write_object(const Node& object) {
    std::vector<const Member*> members;
    for (const Member& member : object.members()) members.push_back(&member);
    std::ranges::stable_sort(members, canonical_less,
                             [](const Member* member) { return member->key.text(); });
    json_ += '{';
    for (std::size_t i = 0; i < members.size(); ++i) {
      const auto& [key, value] = *members[i];
      if (i > 0 && key.text() == members[i - 1]->key.text())
        refuse_repeat(binding_.report, placed(key), placed(members[i - 1]->key), at_ / key.text());
      if (i > 0) json_ += ',';
      append_json_text(json_, key.text());
      json_ += ':';
      write(value);
    }
    json_ += '}';
  }

  Node placed(const Node& key) const {
    return key.place().file == written_.place().file ? key : key.at(written_.place());
  }

  const Binding& binding_;
  const Node& written_;
  const Trail& at_;
  std::string json_;
};

// A text that was pasted from a dump would be encoded a second time.
void doubt_json_text(const Binding& binding, const Node& node, const Trail& at) {
  doubt_text(binding, node, at);
  if (!is_one_of(node.text().substr(0, 1), {"{", "["}) || !parse_json_text(node.text())) return;
  binding.report_at(
      codes::doubtful_value, node, at,
      formatted(
          "{} is a text with JSON in it; to give that value itself, leave out the quotes around it",
          at.name()));
}

// A dump shows the JSON as a text, and must read back as the same value.
bool is_json_already(const Binding& binding, const Node& node) {
  return node.is_text() && (dialect_of(node).holds_json_as_text ||
                            binding.state->documents.contains(&*node.place().file));
}

}  // namespace

Value bind_json(const Binding& binding, const Position& position, const Node& node,
                const Trail& at) {
  if (node.form() == Form::empty && binding.is_mod()) {
    refuse_form(binding, node, at, "a number, a text, a list or an object");
    return {};
  }
  std::optional<Source> parsed;
  if (is_json_already(binding, node)) {
    parsed = parse_json_text(node.text());
    if (!parsed) {
      binding.report_at(codes::wrong_type, node, at,
                        formatted("{} is {}, but must be JSON here, where a text has double quotes "
                                  "around it",
                                  at.name(), describe(node)));
      return {};
    }
  }
  if (!parsed && binding.is_mod() && node.is_text()) doubt_json_text(binding, node, at);
  const std::string json = CanonicalWriter(binding, node, at).text_of(parsed ? parsed->root : node);
  return binding.arena.text(*position.type, json, binding.written_at(node));
}

}  // namespace rulepack::compiler
