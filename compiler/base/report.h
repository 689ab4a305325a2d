// Where every stage puts what it finds.
#pragma once

#include <rulepack/compiler.h>

#include <set>
#include <stdexcept>
#include <string>
#include <tuple>
#include <vector>

#include "compiler/base/codes.h"
#include "compiler/base/compose.h"
#include "compiler/base/nearest.h"
#include "compiler/base/source_file.h"
#include "compiler/base/text.h"

namespace rulepack::compiler {

// A fault with no place in a text, after which the work cannot go on: a file that will not open, a
// damaged pack. It is thrown, and becomes a diagnostic at the edge.
class Failure : public std::runtime_error {
 public:
  Failure(const Code& code, std::string_view file, const std::string& message)
      : std::runtime_error(message), code_(code), file_(file) {}

  const Code& code() const { return code_; }
  const std::string& file() const { return file_; }

 private:
  Code code_;
  std::string file_;
};

struct Hints {
  std::string suggestion = {};
  Place related = {};
};

// Which warnings count, and for how much.
struct WarningPolicy {
  bool strict = false;
  std::vector<std::string> allowed = {};
};

class Report {
 public:
  Report() = default;
  explicit Report(WarningPolicy policy) : policy_(std::move(policy)) {}

  void add(const Code& code, Place place, std::string path, std::string message, Hints hints = {});
  void add(const Failure& failure);
  // For text that may be read many times over, through `all` or an alias, but is one fault.
  void add_once(const Code& code, Place place, std::string path, std::string message,
                Hints hints = {});

  // Runs the work, and reports a Failure that it throws.
  template <typename Work>
  void attempt(Work&& work) {
    try {
      work();
    } catch (const Failure& failure) {
      add(failure);
    }
  }

  // Diagnostics are sorted by file in the order that this hears of them.
  void note_file(const std::string& name) { files_.push_back(name); }
  // A report without this one's findings, and with its policy.
  Report fresh() const { return Report(policy_); }
  // Takes over another report's findings, after its own.
  void absorb(Report other);
  // Takes over only its errors, as warnings of that code, with the consequence added to each.
  void absorb_as(const Code& warning, std::string_view consequence, Report other);
  void drop_baseline_warnings();

  bool empty() const { return findings_.empty(); }
  std::size_t error_count() const { return errors_; }
  // Whether there are errors, or warnings that a strict policy counts as such.
  bool failed() const { return errors_ > 0 || (policy_.strict && !findings_.empty()); }
  std::vector<Diagnostic> sorted() const;

  // The search for near names has a budget, which is the report's.
  Speller& speller() { return speller_; }

 private:
  struct Finding {
    Diagnostic diagnostic;
    bool in_baseline;
  };

  void record(const Code& code, Diagnostic diagnostic, bool in_baseline);

  WarningPolicy policy_;
  std::vector<Finding> findings_;
  std::vector<std::string> files_;
  std::set<std::tuple<const SourceFile*, std::uint32_t, std::string_view>> said_;
  std::size_t errors_ = 0;
  Speller speller_;
};

// "; did you mean "x"?", or nothing without a suggestion.
std::string did_you_mean(std::string_view suggestion);

}  // namespace rulepack::compiler
