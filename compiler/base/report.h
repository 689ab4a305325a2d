// The report that collects every stage's diagnostics, and the exception that abandons a stage.
#pragma once

#include <rulepack/compiler.h>

#include <array>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "compiler/base/codes.h"
#include "compiler/base/format.h"
#include "compiler/base/nearest.h"
#include "compiler/base/path.h"
#include "compiler/base/source_file.h"
#include "compiler/base/text.h"

namespace rulepack::compiler {

// A second place that explains a diagnostic, such as the first of two equal keys.
struct Note {
  Place place = {};
  std::string_view label = {};
};

// New text for a place in a file. syntax/fixes.h builds the usual kinds.
struct Replacement {
  Place place;
  std::string text;
};

struct Hints {
  std::string suggestion = {};
  Note related = {};
  std::vector<Replacement> fix = {};
  bool is_safe = false;  // The fix only spells out what rulepack reads anyway. It is no guess.
};

inline Hints as_safe(Hints hints) {
  hints.is_safe = true;
  return hints;
}

Diagnostic diagnose(const Code& code, Place place, Path path, std::string message,
                    Hints hints = {});

// An error after which a piece of work cannot go on: a file that will not open, broken syntax, a
// damaged pack. It holds a finished diagnostic, so it may outlive the file that it is about.
class Failure : public std::exception {
 public:
  Failure(const Code& code, std::string_view file, std::string message);
  Failure(const Code& code, Place place, std::string message, Hints hints = {});

  explicit Failure(Diagnostic diagnostic)
      : diagnostic_(std::make_shared<const Diagnostic>(std::move(diagnostic))) {}

  const char* what() const noexcept override { return diagnostic_->message.c_str(); }
  const Diagnostic& diagnostic() const { return *diagnostic_; }
  bool is(const Code& code) const { return diagnostic_->code == code.name; }
  const std::string& file() const { return diagnostic_->location.file; }
  std::size_t offset() const { return offset_; }

 private:
  std::shared_ptr<const Diagnostic> diagnostic_;  // Shared, so that copying cannot throw.
  std::size_t offset_ = 0;
};

// `strict` makes any warning fail the run. `allowed` lists the codes of warnings to drop.
struct WarningPolicy {
  bool strict = false;
  std::vector<std::string> allowed = {};
};

class Report {
 public:
  // Past this many errors, or warnings, the rest are only counted. The first of each code is always
  // kept, so that allowing one code in a flood does not leave a failure without a reason.
  static constexpr std::size_t most_kept = 10'000;

  Report() = default;
  explicit Report(WarningPolicy policy) : policy_(std::move(policy)) {}

  void add(Diagnostic diagnostic);
  void add(const Code& code, Place place, Path path, std::string message, Hints hints = {});
  // Reports on a whole file, or on no file if `file` is empty.
  void add(const Code& code, std::string_view file, std::string message);
  // Reports on a key outside the ruleset, such as a directive or a column's header. The
  // diagnostic's path is the key as written.
  void add_for_key(const Code& code, Place place, std::string_view key, std::string message,
                   Hints hints = {});
  // Reports a code only once for each place, since `all` or an alias may bind one text many times.
  void add_once(const Code& code, Place place, Path path, std::string message, Hints hints = {});

  // Runs `work`, reports whatever it throws, and returns whether it finished. Running out of memory
  // is reported against `file`.
  bool attempt(const std::function<void()>& work, std::string_view file = {});

  // Registers a file. Diagnostics are sorted by file in the order of these calls.
  void note_file(const std::string& name) { files_.push_back(name); }
  // Drops past and future warnings that have one of `codes` and are in one of `files`.
  void allow_in(const SourceFiles& files, const std::vector<std::string>& codes);
  // An empty report with this one's policy.
  Report fresh() const { return Report(policy_); }
  // Moves in another report's diagnostics. `keep` may change each one, or return false to drop it.
  void absorb(Report other, const std::function<bool(Diagnostic&)>& keep = {});

  bool empty() const { return error_count() + warning_count() == 0; }
  std::size_t error_count() const { return counts_[1]; }
  std::size_t warning_count() const { return counts_[0]; }
  // Whether there are errors, or warnings that a strict policy counts as such.
  bool failed() const { return error_count() > 0 || (policy_.strict && !empty()); }
  // The diagnostics in source order. If some were past the cap, a final one says how many.
  std::vector<Diagnostic> sorted() const;

  // The first error in source order. The report must have an error.
  Diagnostic first_error() const;

  // All spelling suggestions in a report share this speller's budget.
  Speller& speller() { return speller_; }

 private:
  bool is_full(Severity severity) const;
  bool is_allowed(Severity severity, std::string_view code, const std::string& file) const;
  // Counts a diagnostic unless its code is allowed, and returns whether to store it.
  bool admit(Severity severity, std::string_view code, const std::string& file);
  void count_dropped(Severity severity, const std::string& code, const std::string& file,
                     std::size_t count);

  WarningPolicy policy_;
  std::set<std::pair<std::string, std::string>> allowed_in_;  // A file, and a code.
  std::vector<Diagnostic> kept_;
  std::set<std::string, std::less<>> kept_codes_;
  std::array<std::size_t, 2> counts_{};  // Both arrays are indexed by severity.
  std::array<std::size_t, 2> dropped_{};
  // How many were dropped of each severity, code and file, since a later policy may allow them.
  std::map<std::tuple<Severity, std::string, std::string>, std::size_t> dropped_kinds_;
  std::vector<std::string> files_;
  std::set<std::tuple<std::uint64_t, std::uint32_t, std::string_view>> reported_;  // For add_once.
  Speller speller_;
};

// "; did you mean "x"?", or nothing without a suggestion.
std::string did_you_mean(std::string_view suggestion);

}  // namespace rulepack::compiler
