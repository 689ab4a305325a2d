#include "compiler/base/report.h"

#include <algorithm>
#include <iterator>
#include <unordered_map>

namespace rulepack::compiler {

Diagnostic diagnose(const Code& code, Place place, Path path, std::string message, Hints hints) {
  Diagnostic diagnostic{code.severity,
                        std::string(code.name),
                        std::move(message),
                        to_text(path),
                        place.locate(),
                        std::move(hints.suggestion),
                        {},
                        {},
                        std::move(path)};
  if (place.file) diagnostic.message.insert(0, place.file->cell_label(diagnostic.location));
  if (const auto file = hints.related.place.file) {
    Location& other = diagnostic.related.emplace_back(hints.related.place.locate());
    other.message = file->cell_label(other).append(hints.related.label);
  }
  for (Replacement& replacement : hints.fix) {
    if (!replacement.place.file || !replacement.place.file->is_editable()) continue;
    const Location at = replacement.place.locate();
    diagnostic.fix.push_back(
        {at.file, at.line, at.column, at.end_line, at.end_column, std::move(replacement.text)});
  }
  diagnostic.safe = hints.is_safe && !diagnostic.fix.empty();
  return diagnostic;
}

Failure::Failure(const Code& code, std::string_view file, std::string message) {
  Diagnostic diagnostic = diagnose(code, {}, {}, std::move(message));
  diagnostic.location.file = file;
  diagnostic_ = std::make_shared<const Diagnostic>(std::move(diagnostic));
}

Failure::Failure(const Code& code, Place place, std::string message, Hints hints)
    : diagnostic_(std::make_shared<const Diagnostic>(
          diagnose(code, place, {}, std::move(message), std::move(hints)))),
      offset_(place.offset) {}

bool Report::is_full(Severity severity) const {
  const auto index = static_cast<std::size_t>(severity);
  return counts_[index] - dropped_[index] >= most_kept;
}

bool Report::is_allowed(Severity severity, std::string_view code, const std::string& file) const {
  return severity == Severity::warning &&
         (std::ranges::count(policy_.allowed, code) > 0 ||
          (!allowed_in_.empty() && allowed_in_.contains({file, std::string(code)})));
}

bool Report::admit(Severity severity, std::string_view code, const std::string& file) {
  if (is_allowed(severity, code, file)) return false;
  const bool is_first = !kept_codes_.contains(code);
  if (is_first) kept_codes_.emplace(code);
  if (is_full(severity) && !is_first) {
    count_dropped(severity, std::string(code), file, 1);
    return false;
  }
  ++counts_[static_cast<std::size_t>(severity)];
  return true;
}

void Report::count_dropped(Severity severity, const std::string& code, const std::string& file,
                           std::size_t count) {
  counts_[static_cast<std::size_t>(severity)] += count;
  dropped_[static_cast<std::size_t>(severity)] += count;
  dropped_kinds_[{severity, code, file}] += count;
}

void Report::add(Diagnostic diagnostic) {
  if (admit(diagnostic.severity, diagnostic.code, diagnostic.location.file))
    kept_.push_back(std::move(diagnostic));
}

void Report::add(const Code& code, Place place, Path path, std::string message, Hints hints) {
  if (admit(code.severity, code.name, place.file ? place.file->name() : ""))
    kept_.push_back(diagnose(code, place, std::move(path), std::move(message), std::move(hints)));
}

void Report::add(const Code& code, std::string_view file, std::string message) {
  add(Failure(code, file, std::move(message)).diagnostic());
}

void Report::add_for_key(const Code& code, Place place, std::string_view key, std::string message,
                         Hints hints) {
  Diagnostic diagnostic = diagnose(code, place, {key}, std::move(message), std::move(hints));
  diagnostic.path = key;
  add(std::move(diagnostic));
}

void Report::add_once(const Code& code, Place place, Path path, std::string message, Hints hints) {
  if (place.file) {
    const std::tuple key(place.file->serial(), place.offset, code.name);
    if (is_full(code.severity) ? reported_.contains(key) : !reported_.insert(key).second) return;
  }
  add(code, place, std::move(path), std::move(message), std::move(hints));
}

bool Report::attempt(const std::function<void()>& work, std::string_view file) {
  try {
    work();
    return true;
  } catch (const Failure& failure) {
    add(failure.diagnostic());
  } catch (const std::bad_alloc&) {
    add(codes::too_large, file, "there is not enough memory for this input");
  } catch (const std::exception& error) {
    add(codes::internal_error, file,
        formatted("this is a fault in rulepack, not in your files: {}", error.what()));
  }
  return false;
}

void Report::allow_in(const SourceFiles& files, const std::vector<std::string>& codes) {
  if (codes.empty()) return;
  for (const SharedFile& file : files) {
    for (const std::string& code : codes) {
      allowed_in_.emplace(file->name(), code);
      if (const auto dropped = dropped_kinds_.extract({Severity::warning, code, file->name()})) {
        counts_[0] -= dropped.mapped();
        dropped_[0] -= dropped.mapped();
      }
    }
  }
  counts_[0] -= std::erase_if(kept_, [&](const Diagnostic& diagnostic) {
    return diagnostic.severity == Severity::warning &&
           allowed_in_.contains({diagnostic.location.file, diagnostic.code});
  });
}

void Report::absorb(Report other, const std::function<bool(Diagnostic&)>& keep) {
  std::ranges::move(other.files_, std::back_inserter(files_));
  std::set<std::string> taken_codes;
  for (Diagnostic& diagnostic : other.kept_) {
    if (keep && !keep(diagnostic)) continue;
    if (!other.dropped_kinds_.empty()) taken_codes.insert(diagnostic.code);
    add(std::move(diagnostic));
  }
  // Diagnostics past the cap were not stored, so `keep` cannot filter them. They count if it kept
  // any of the same code.
  for (const auto& [kind, count] : other.dropped_kinds_) {
    const auto& [severity, code, file] = kind;
    if (taken_codes.contains(code) && !is_allowed(severity, code, file))
      count_dropped(severity, code, file, count);
  }
}

std::vector<Diagnostic> Report::sorted() const {
  if (kept_.empty()) return {};
  std::unordered_map<std::string_view, std::size_t> ranks;
  const auto rank = [&](const std::string& file) {
    return ranks.emplace(file, ranks.size()).first->second;
  };
  for (const std::string& file : files_) rank(file);
  // A mod on the wrong baseline has many errors. `doubtful-stack` explains them, so it goes first.
  const auto leads = [](const Diagnostic& each) { return each.code == codes::doubtful_stack.name; };

  std::vector<std::tuple<std::size_t, int, int, std::size_t>> order;
  for (const Diagnostic& diagnostic : kept_) {
    const Location& at = diagnostic.location;
    order.emplace_back(leads(diagnostic) ? 0 : rank(at.file) + 1, at.line, at.column, order.size());
  }
  std::ranges::sort(order);
  std::vector<Diagnostic> diagnostics;
  diagnostics.reserve(order.size() + 1);
  for (const auto& key : order) diagnostics.push_back(kept_[std::get<3>(key)]);

  std::vector<std::string> dropped;
  if (dropped_[1] > 0) dropped.push_back(counted(dropped_[1], "more error"));
  if (dropped_[0] > 0) dropped.push_back(counted(dropped_[0], "more warning"));
  if (!dropped.empty()) {
    diagnostics.push_back(
        diagnose(codes::not_shown, {}, {}, formatted("not shown: {}", joined(dropped, " and "))));
  }
  return diagnostics;
}

Diagnostic Report::first_error() const {
  const std::vector<Diagnostic> all = sorted();
  return *std::ranges::find(all, Severity::error, &Diagnostic::severity);
}

std::string did_you_mean(std::string_view suggestion) {
  return suggestion.empty() ? "" : formatted("; did you mean \"{}\"?", shortened(suggestion, 1000));
}

}  // namespace rulepack::compiler
