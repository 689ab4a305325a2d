#include "compiler/syntax/reader.h"
#include "tests/support/support.h"

namespace rulepack::testing {
namespace {

using namespace compiler;
using namespace std::string_literals;

// The tree in short: quoted text has quotes, and all else has none.
std::string sketch(const Node& node) {
  std::vector<std::string> parts;
  for (const Node& item : node.items()) parts.push_back(sketch(item));
  for (const Member& member : node.members())
    parts.push_back(formatted("{}={}", member.key.text(), sketch(member.value)));
  if (node.is_list() || node.is_object()) return formatted("({})", joined(parts));
  return node.form() == Form::quoted ? formatted("'{}'", node.text()) : std::string(node.text());
}

// The tree, or the code of the error.
std::string outcome(const std::optional<Source>& source, const Report& report) {
  return source && source->is_complete() ? sketch(source->root) : report.sorted().back().code;
}

std::string as(const std::string& name, const std::string& text) {
  Report report;
  return outcome(read_source(name, text, report), report);
}

std::string as_gdx(const std::string& text) {
  Report report;
  return outcome(read_gdx_json(std::make_shared<const SourceFile>("", text), report), report);
}

}  // namespace

TEST_CASE("strict JSON has exact places") {
  const auto source = read_strict_json(
      std::make_shared<const SourceFile>("", R"( {"a\n" : [ -1.5e2,true , "é" ],"b":7})"));
  REQUIRE(source);
  const Member& first = source->root.members()[0];
  CHECK(first.key.place().text() == R"("a\n")");
  CHECK(first.value.items()[0].place().text() == "-1.5e2");
  CHECK(first.value.items()[2].place().text() == "\"é\"");
  CHECK(source->root.members()[1].value.place().text() == "7");
}

TEST_CASE("files read the same however an editor saved them") {
  CHECK(as("m.json", "\uFEFF{\"a\":\r\n1}") == "(a=1)");
  CHECK(as("m.yaml", "a: 1\rb: 2\r") == "(a=1, b=2)");
  CHECK(as("m.yaml",
           "\xFF\xFE"
           "a\0:\0 \0\x3D\xD8\x00\xDE"s) == "(a=😀)");
  CHECK(as("m.yaml", "\0a\0:\0 \0b"s) == "(a=b)");
  CHECK(as("m.json", "{\"a\":\"L\xE9gion\"}") == "bad-encoding");
  CHECK(as("m.json", "{\"a\":1}\0 more"s) == "bad-encoding");
}

TEST_CASE("without an extension, the content tells JSON from YAML") {
  CHECK(as("m", "Sure:\n```json\n{\"a\": 1}\n```") == "(a=1)");
  CHECK(as("m", "Sure:\n```yaml\na: {b: 1}\n```\nEnjoy: it") == "(a=(b=1))");
  CHECK(as("m.txt", "a: {b: 1}") == "(a=(b=1))");
}

TEST_CASE("chat JSON takes only what has one meaning") {
  CHECK(as("m.json", "{“a”: “it’s \"\"}") == "unclosed-quote");
  CHECK(as("m.json", "{“a”: “it’s “so” good”, \"b\": \"x”}") == "(a='it’s “so” good', b='x')");
  CHECK(as("m.json", "{a: 1 b: 2\n c: [1, 2,],}") == "(a=1, b=2, c=(1, 2))");
  CHECK(as("m.json", "{\u00A0\"a\":\u00A0\"// no comment\"}") == "(a='// no comment')");
  CHECK(as("m.json", R"({"a": "say "hi" now"})") == "unclosed-quote");
  CHECK(as("m.json", R"({"a": [1 2]})") == "syntax");
  CHECK(as("m.json", R"("a": {"b": 1})") == "syntax");
  CHECK(as("m.json", "{\"a\": 1}\nor else:\n{\"a\": 2}") == "second-document");
}

TEST_CASE("libGDX's dialect is taken to the letter") {
  CHECK(as_gdx("[, a b\n 'c', /* x */ {k y: v // z\n},\n]") == "(a b, 'c', (k y=v))");
  CHECK(as_gdx("{\"a\":}") == "(a=)");
  CHECK(as_gdx("[\"a\nb\"] /* open") == "('a\nb')");
  for (const char* text : {R"(["a" "b"])", "[{}{}]", "[1,,2]", "[\"a\"\n,]", R"(["\q"])", "[1] 2",
                           "[\"a\" /*\n*/ \"b\"]"}) {
    INFO(text);
    CHECK(as_gdx(text) == "syntax");
  }
}

TEST_CASE("YAML keeps spellings, merges anchors and trims blocks") {
  CHECK(as("m.yaml", "null: ~\nb:\nNull: 010") == "(null=~, b=, Null=010)");
  CHECK(as("m.yaml", "a: &x {k: 1, l: 2}\nb: {<<: *x, K: 3}") == "(a=(k=1, l=2), b=(K=3, l=2))");
  CHECK(as("m.yaml", "a: >\n  one [\n  two\nb: it's [fine\n") == "(a='one [ two', b=it's [fine)");
  CHECK(as("m.yaml", "---\na: 1\n---\n") == "(a=1)");
  CHECK(as("m.yaml", "{a: 1},") == "second-document");
  CHECK(as("m.yaml", "a: &x [*x]") == "bad-alias");
  CHECK(as("m.yaml", "a: \"open\nb: 1\n") == "unclosed-quote");
}

TEST_CASE("valid YAML that yaml-cpp stumbles on is read") {
  CHECK(as("m.yaml", "{a: Who?, b: [?x, Lost? Ask.]}") == "(a=Who?, b=(?x, Lost? Ask.))");
  CHECK(as("m.yaml", "\t\na:\t1\n\t# note\nb: |\n  x\n  \t\n  y") == "(a=1, b='x\n\t\ny')");
  CHECK(as("m.yaml", "a:\n  b:\n    \"one\n    two: three\"") == "(a=(b='one two: three'))");
  CHECK(as("m.yaml", R"(a: "\_\N\ud83d\ude00\x41")") == "(a='\u00A0\xC2\x85😀A')");
  CHECK(as("m.yaml", "a: one\n  \u00A0two\n  \"three") == "(a=one \u00A0two \"three)");
  CHECK(as("m.yaml", "a: {long\n  key: 1, \"b\n  c\": 2}") == "(a=(long key=1, b c=2))");
  CHECK(as("m.yaml", "a: 'end\n\n\n  '") == "(a='end\n\n')");
  CHECK(as("m.yaml", R"("a": [!!int "5", !!null "null", !!str 5])") == "(a=(5, null, '5'))");
  CHECK(as("m.yaml", R"(a: "\ud83d")") == "syntax");
}

TEST_CASE("each reader keeps what stood before a syntax error") {
  Report report;
  CHECK(sketch(read_source("m.json", R"({"a": [1, 2], "b": {"c": 3, "d")", report).value().root) ==
        "(a=(1, 2), b=(c=3, d=))");
  CHECK(sketch(read_source("m.yaml", "a: 1\nb:\n  c: 2\n d: 3\n", report).value().root) ==
        "(a=1, b=(c=2))");
  CHECK(report.error_count() == 2);
}

TEST_CASE("aliases cannot expand without end") {
  std::string text = "a0: &a0 [x, x]\n";
  for (int i = 1; i < 30; ++i) text += formatted("a{0}: &a{0} [*a{1}, *a{1}]\n", i, i - 1);
  CHECK(as("m.yaml", text) == "bad-alias");
}

}  // namespace rulepack::testing
