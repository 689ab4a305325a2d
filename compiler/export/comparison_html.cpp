#include <cmath>

#include "compiler/base/file_paths.h"
#include "compiler/base/format.h"
#include "compiler/base/text.h"
#include "compiler/export/digest.h"

namespace rulepack::compiler {
namespace {

constexpr std::string_view head = R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
:root { color-scheme: light dark; --page: #f6f5f1; --card: #fff; --ink: #1d2125; --soft: #5a6169; --line: #dddbd3; --up: #1f63b8; --down: #a8480a; }
@media (prefers-color-scheme: dark) {
  :root { --page: #15181c; --card: #1e2227; --ink: #e8eaed; --soft: #a4acb6; --line: #363c44; --up: #82b6f7; --down: #f2a566; }
}
body { font: 16px/1.45 system-ui, sans-serif; background: var(--page); color: var(--ink); margin: 0; overflow-wrap: break-word; }
main { max-width: 66rem; margin: 2rem auto; padding: 0 1rem; }
h1 { margin: 0; line-height: 1.2; }
h2 { margin: 2rem 0 .7rem; font-size: 1.2rem; }
h3 { margin: 0; font-size: 1.05rem; }
p { margin: .4rem 0; }
small, dt, .aside, .was { color: var(--soft); }
small { font-weight: 400; font-size: .85rem; }
.cards { display: grid; gap: .7rem; grid-template-columns: repeat(auto-fill, minmax(min(100%, 20rem), 1fr)); align-items: start; }
article { background: var(--card); border: 1px solid var(--line); border-radius: .6rem; padding: .8rem 1rem; }
dl, dd { margin: 0; }
dl > div { display: flex; flex-wrap: wrap; justify-content: space-between; gap: 0 1rem; margin-top: .5rem; }
dt, dd { min-width: 0; }
dd { white-space: pre-line; }
.number { white-space: nowrap; font-variant-numeric: tabular-nums; margin-left: auto; }
.long, .bars { flex-basis: 100%; }
.long > span, .bar { display: block; }
.up { color: var(--up); }
.down { color: var(--down); }
.bar { height: .25rem; margin-top: .15rem; min-width: 2px; border-radius: 2px; background: currentColor; }
.bar.was { opacity: .35; }
</style>
)";

// Escapes text for HTML, and keeps its line breaks.
std::string html_text(std::string_view text) {
  std::string out;
  for (const std::string_view line : split(text, "\n")) {
    if (line.data() != text.data()) out += '\n';
    for (const char c : printable(line))
      out += c == '<'   ? "&lt;"
             : c == '>' ? "&gt;"
             : c == '&' ? "&amp;"
             : c == '"' ? "&quot;"
                        : std::string(1, c);
  }
  return out;
}

// Draws the old number as a bar above the new one, on a scale that includes both and zero.
std::string numbers_html(const Digest::Line& line, const std::string& trend) {
  const double before = line.change->before.number();
  const double after = line.change->after.number();
  const double low = std::min({before, after, 0.0});
  const double span = std::max({before, after, 0.0}) - low;
  const std::string_view direction = after > before ? "up" : "down";
  const auto bar = [&](double number, std::string_view kind) {
    return formatted(R"(<span class="bar {}" style="margin-left:{:.1f}%;width:{:.1f}%"></span>)",
                     kind, 100 * (std::min(number, 0.0) - low) / span,
                     100 * std::abs(number) / span);
  };
  return formatted(
      R"(<dd class="number"><span class="was">{} →</span> <b>{}</b> <span class="{}">{}</span></dd>)"
      R"(<dd class="bars" aria-hidden="true">{}{}</dd>)",
      line.before, line.after, direction, trend, bar(before, "was"), bar(after, direction));
}

std::string line_html(const Digest::Line& line) {
  if (const std::string trend = line.change ? trend_of(*line.change) : ""; !trend.empty())
    return numbers_html(line, trend);
  const bool is_long = line.before.size() + line.after.size() > 30;
  return formatted(R"(<dd{}><span class="was">{}{}</span> <span>{}</span></dd>)",
                   is_long ? R"( class="long")" : "", html_text(line.before),
                   line.change ? " →" : "", html_text(line.after));
}

std::string group_html(const Digest::Group& group) {
  std::string html = formatted("<h2>{}</h2>\n", group.title);
  for (const std::string& note : group.notes) html += formatted("<p>{}.</p>\n", html_text(note));
  html += "<div class=\"cards\">\n";
  for (const Digest::Item& item : group.items) {
    html += formatted("<article><h3>{} <small>{}{}</small></h3>", html_text(item.name),
                      item.status == "changed" ? ""
                      : item.status == "new"   ? "new in "
                                               : "removed from ",
                      html_text(item.section));
    std::string lines;
    for (const Digest::Line& line : item.lines)
      lines += formatted("\n<div><dt>{}</dt>{}</div>", html_text(line.label), line_html(line));
    html += lines.empty() ? "</article>\n" : formatted("<dl>{}</dl></article>\n", lines);
  }
  return html + "</div>\n";
}

// The page may be published, so it names no folders.
std::string side_name(std::span<const Title> titles, std::string_view input) {
  std::string name;
  for (const Title& title : titles) name.append(name.empty() ? "" : " + ").append(title.name);
  return html_text(name.empty() ? file_name(input) : name);
}

}  // namespace

std::string comparison_html(const Comparison& comparison) {
  const Verdict verdict = verdict_of(comparison.match);
  const Digest digest = digest_of(comparison);
  const std::vector<Title>& mods = comparison.titles.second;
  std::string html = formatted("{0}<title>{1}: {2}</title>\n<main>\n<h1>{1}</h1>\n", head,
                               side_name(mods, comparison.after), verdict.title);
  if (mods.size() == 1 && !mods.front().author.empty())
    html += formatted("<p class=\"aside\">by {}</p>\n", html_text(mods.front().author));
  if (mods.size() == 1 && !mods.front().description.empty())
    html += formatted("<p>{}</p>\n", html_text(mods.front().description));
  html += formatted("<p><b>{}:</b> {}. {}</p>\n<p class=\"aside\">Compared with {}.</p>\n",
                    verdict.title, verdict.meaning, digest.groups.empty() ? "" : digest.summary,
                    side_name(comparison.titles.first, comparison.before));
  for (const std::string& sentence : differences_in_mods(comparison))
    html += formatted("<p class=\"aside\">{}</p>\n", html_text(sentence));
  for (const Digest::Group& group : digest.groups) html += group_html(group);
  if (!comparison.content.empty()) html += "<h2>Files and languages</h2>\n";
  for (const std::string& sentence : differences_in_content(comparison))
    html += formatted("<p>{}</p>\n", html_text(sentence));
  return html + "</main>\n</html>\n";
}

}  // namespace rulepack::compiler
