#include "compiler/base/report.h"

#include <algorithm>
#include <iterator>
#include <unordered_map>

namespace rulepack::compiler {
namespace {

Location locate(Place place) {
  return place.file ? place.file->locate(place.offset, place.length) : Location{};
}

}  // namespace

void Report::record(const Code& code, Diagnostic diagnostic, bool in_baseline) {
  if (code.severity == Severity::error) {
    ++errors_;
  } else if (std::ranges::find(policy_.allowed, code.name) != policy_.allowed.end()) {
    return;
  }
  diagnostic.severity = code.severity;
  diagnostic.code = code.name;
  findings_.push_back({std::move(diagnostic), in_baseline});
}

void Report::add(const Code& code, Place place, std::string path, std::string message,
                 Hints hints) {
  Diagnostic diagnostic;
  diagnostic.message = std::move(message);
  diagnostic.path = std::move(path);
  diagnostic.location = locate(place);
  diagnostic.suggestion = std::move(hints.suggestion);
  if (hints.related.file) diagnostic.related.push_back(locate(hints.related));
  record(code, std::move(diagnostic), place.mod() == SourceFile::baseline);
}

void Report::add(const Failure& failure) {
  Diagnostic diagnostic;
  diagnostic.message = failure.what();
  diagnostic.location.file = failure.file();
  record(failure.code(), std::move(diagnostic), false);
}

void Report::add_once(const Code& code, Place place, std::string path, std::string message,
                      Hints hints) {
  if (!place.file || said_.emplace(place.file, place.offset, code.name).second) {
    add(code, place, std::move(path), std::move(message), std::move(hints));
  }
}

void Report::absorb(Report other) {
  std::ranges::move(other.findings_, std::back_inserter(findings_));
  std::ranges::move(other.files_, std::back_inserter(files_));
  errors_ += other.errors_;
}

void Report::absorb_as(const Code& warning, std::string_view consequence, Report other) {
  for (Finding& finding : other.findings_) {
    if (finding.diagnostic.severity != Severity::error) continue;
    finding.diagnostic.message += consequence;
    record(warning, std::move(finding.diagnostic), finding.in_baseline);
  }
}

void Report::drop_baseline_warnings() {
  std::erase_if(findings_, [](const Finding& finding) {
    return finding.in_baseline && finding.diagnostic.severity == Severity::warning;
  });
}

std::vector<Diagnostic> Report::sorted() const {
  if (findings_.empty()) return {};
  std::unordered_map<std::string_view, std::size_t> ranks;
  const auto rank = [&](const std::string& file) {
    return ranks.emplace(file, ranks.size()).first->second;
  };
  for (const std::string& file : files_) rank(file);

  std::vector<std::tuple<std::size_t, int, int, std::size_t>> order;
  for (const Finding& finding : findings_) {
    const Location& at = finding.diagnostic.location;
    order.emplace_back(rank(at.file), at.line, at.column, order.size());
  }
  std::ranges::sort(order);
  std::vector<Diagnostic> diagnostics;
  diagnostics.reserve(order.size());
  for (const auto& key : order) diagnostics.push_back(findings_[std::get<3>(key)].diagnostic);
  return diagnostics;
}

std::string did_you_mean(std::string_view suggestion) {
  return suggestion.empty() ? "" : compose("; did you mean {}?", in_quotes(suggestion));
}

}  // namespace rulepack::compiler
