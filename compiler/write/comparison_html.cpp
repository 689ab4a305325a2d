#include <cmath>

#include "compiler/base/compose.h"
#include "compiler/base/text.h"
#include "compiler/write/comparison.h"

namespace rulepack::compiler {
namespace {

constexpr std::string_view head = R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
:root { color-scheme: light dark; --line: #8884; --was: #8889; --up: #2f7fd6; --down: #d9731a; }
body { font: 15px/1.45 system-ui, sans-serif; max-width: 62rem; margin: 2rem auto; padding: 0 1rem; }
h1 { margin-bottom: 0; }
table { width: 100%; border-collapse: collapse; table-layout: fixed; }
th, td { padding: .4rem .6rem; border-top: 1px solid var(--line); text-align: left; vertical-align: top; }
th, td, p { overflow-wrap: anywhere; }
tbody th { font: 13px/1.7 ui-monospace, monospace; }
.bars { display: flex; gap: .6rem; align-items: center; }
.bars > div { flex: 1; }
.bars > span { min-width: 4rem; text-align: right; font-variant-numeric: tabular-nums; }
.bar { height: .45rem; margin: .15rem 0; min-width: 1px; background: var(--was); }
.up { background: var(--up); }
.down { background: var(--down); }
</style>
)";

std::string html_text(std::string_view text) {
  std::string out;
  for (const char c : printable(text)) {
    out += c == '<'   ? "&lt;"
           : c == '>' ? "&gt;"
           : c == '&' ? "&amp;"
           : c == '"' ? "&quot;"
                      : std::string(1, c);
  }
  return out;
}

// Before above after, on a scale that holds both and zero.
std::string bars_of(const Change& change) {
  const std::string trend = trend_of(change);
  if (trend.empty()) return "";
  const double before = change.before.number();
  const double after = change.after.number();
  const double low = std::min({before, after, 0.0});
  const double span = std::max({before, after, 0.0}) - low;
  const auto bar = [&](double number, std::string_view kind) {
    return compose(R"(<div class="bar {}" style="margin-left:{:.1f}%;width:{:.1f}%"></div>)", kind,
                   100 * (std::min(number, 0.0) - low) / span, 100 * std::abs(number) / span);
  };
  return compose(R"(<div class="bars"><div aria-hidden="true">{}{}</div><span>{}</span></div>)",
                 bar(before, "was"), bar(after, after > before ? "up" : "down"), trend);
}

std::string table_of(const ChangeGroup& group) {
  const bool has_bars = std::ranges::any_of(
      group.changes, [](const Change* change) { return !trend_of(*change).empty(); });
  std::string html = compose("<h2>{}</h2>\n", group.title);
  for (const std::string& line : group.reorderings)
    html += compose("<p>{}.</p>\n", html_text(line));
  if (group.changes.empty()) return html;
  html += compose(
      "<table>\n<thead><tr><th "
      "style=\"width:30%\">Field<th>Before<th>After{}<tbody>\n",
      has_bars ? "<th style=\"width:34%\">Change" : "");
  for (const Change* change : group.changes) {
    const auto [before, after] = cells_of(*change);
    html += compose("<tr><th scope=\"row\">{}<td>{}<td>{}{}\n", html_text(to_text(change->path)),
                    html_text(before), html_text(after), has_bars ? "<td>" + bars_of(*change) : "");
  }
  return html + "</table>\n";
}

}  // namespace

std::string comparison_html(const Comparison& comparison) {
  const Verdict verdict = verdict_of(comparison.match);
  std::string html = compose(
      "{0}<title>{1}: {3}</title>\n<h1>{1}</h1>\n<p>From <strong>{2}</strong> to "
      "<strong>{3}</strong>: {4}.</p>\n",
      head, verdict.title, html_text(comparison.before), html_text(comparison.after),
      verdict.meaning);
  for (const std::string& sentence : differences_in_mods(comparison))
    html += compose("<p>{}</p>\n", html_text(sentence));
  for (const ChangeGroup& group : groups_of(comparison)) html += table_of(group);
  return html + "</html>\n";
}

}  // namespace rulepack::compiler
