#include "compiler/export/yaml.h"

#include <yaml-cpp/emitter.h>

#include "compiler/base/format.h"
#include "compiler/base/text.h"
#include "compiler/language/directives.h"

namespace rulepack::compiler {
namespace {

constexpr std::size_t longest_flow = 72;

// yaml-cpp's emitter writes U+007F and U+202E raw, which other readers refuse, and turns U+FFFF
// into U+FFFD. So each such character is replaced by a mark: byte 1 and eight hex digits.
std::string with_marks(std::string_view text) {
  std::string marked;
  for (std::size_t at = 0; at < text.size(); at += code_point_at(text, at).size) {
    const auto [c, size] = code_point_at(text, at);
    const std::string_view character = text.substr(at, size);
    const bool is_no_character =
        (c & 0xFFFE) == 0xFFFE || (c >= 0xFDD0 && c <= 0xFDEF) || c == 0xFEFF;
    const bool needs_mark =
        c != '\n' && c != '\t' && (is_no_character || printable(character) != character);
    marked +=
        needs_mark ? formatted("\1{:08X}", static_cast<std::uint32_t>(c)) : std::string(character);
  }
  return marked;
}

std::string with_escapes_for_marks(std::string yaml) {
  for (std::size_t at = yaml.find('\\'); at != npos; at = yaml.find('\\', at + 2)) {
    if (yaml.compare(at, 8, "\\x010000") == 0) yaml.replace(at, 8, "\\u");
    if (yaml.compare(at, 4, "\\x01") == 0) yaml.replace(at, 4, "\\U");
  }
  return yaml;
}

// Whether text needs no quotes. The emitter leaves too much bare, such as No and 1.50.
bool is_safe_bare(std::string_view text, bool in_flow) {
  if (text.empty() || (is_ascii(text.front()) && !is_letter(text.front()) && !is_reserved(text)) ||
      trimmed(text) != text)
    return false;
  if (text.starts_with("“") || (in_flow && has_wide_comma(text))) return false;
  if (is_one_of(folded(text), {"true", "false", "yes", "no", "on", "off", "y", "n", "null"}))
    return false;
  return text.find_first_of(in_flow ? ":#\"\\\n\t\1,[]{}?" : ":#\"\\\n\t\1") == npos;
}

// Estimates a value's length on one line. Counting stops once it passes `longest_flow`.
std::size_t flow_length(const Json& json) {
  if (json.is_string()) return json.get_ref<const std::string&>().size();
  if (!json.is_structured()) return 4;
  std::size_t length = 0;
  for (auto item = json.begin(); item != json.end() && length <= longest_flow; ++item) {
    length += 2 + flow_length(*item) + (json.is_object() ? item.key().size() + 2 : 0);
  }
  return length;
}

void emit_text(YAML::Emitter& out, const std::string& text, bool in_flow) {
  const std::string marked = with_marks(text);
  if (!is_safe_bare(marked, in_flow)) out << YAML::DoubleQuoted;
  out << marked;
}

// `depth` is 0 for the whole mod, and 2 for an entry.
void emit(YAML::Emitter& out, const Json& json, int depth, bool in_flow) {
  if (json.is_string()) return emit_text(out, json.get_ref<const std::string&>(), in_flow);
  if (json.is_null()) {
    out << YAML::Null;
  } else if (!json.is_structured()) {
    out << json.dump();
  } else {
    in_flow = in_flow || json.empty() || (depth >= 2 && flow_length(json) <= longest_flow);
    out << (in_flow ? YAML::Flow : YAML::Block)
        << (json.is_object() ? YAML::BeginMap : YAML::BeginSeq);
    for (auto item = json.begin(); item != json.end(); ++item) {
      if (json.is_object()) emit_text(out, item.key(), in_flow);
      emit(out, *item, depth + 1, in_flow);
    }
    out << (json.is_object() ? YAML::EndMap : YAML::EndSeq);
  }
}

std::string member_text(const std::string& key, const Json& value, bool in_flow) {
  YAML::Emitter out;
  out.SetNullFormat(YAML::LowerNull);
  out << YAML::BeginMap;
  emit_text(out, key, false);
  emit(out, value, 1, in_flow);
  out << YAML::EndMap;
  return with_escapes_for_marks(out.c_str());
}

}  // namespace

std::string yaml_text(const Json& object) {
  std::string text;
  for (auto member = object.begin(); member != object.end(); ++member) {
    text.append(member->is_object() && !text.empty() ? "\n" : "")
        .append(member_text(member.key(), *member, false))
        .append("\n");
  }
  return text;
}

std::string yaml_inline(const Json& value) {
  return yaml_line("k", value).substr(3);
}

std::string yaml_line(const std::string& key, const Json& value) {
  return member_text(key, value, true);
}

}  // namespace rulepack::compiler
