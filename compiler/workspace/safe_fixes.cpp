#include "compiler/workspace/safe_fixes.h"

#include "compiler/base/memory_files.h"
#include "compiler/syntax/layout.h"
#include "compiler/syntax/po.h"
#include "compiler/syntax/reader.h"
#include "compiler/syntax/text_edits.h"
#include "compiler/workspace/workspace.h"

namespace rulepack::compiler {
namespace {

// One fix may uncover or overlap another, so they are made in passes. Each trial compiles the
// stack.
constexpr int most_trials = 200;

// The stack as it compiles with some of its files changed.
struct Trial {
  std::optional<Stack> stack;
  std::vector<Diagnostic> diagnostics;
};

bool keeps_comments(const std::string& path, const std::string& before, const std::string& after) {
  if (is_sheet_name(path) || is_po_name(path)) return true;
  Report ignored;
  const auto old_source = read_source(path, before, ignored);
  const auto source = read_source(path, after, ignored);
  return old_source && source && lost_comment(*old_source, *source).empty();
}

// No value may differ, but for a sentence that the game has retired and its successor.
bool means_the_same(const Value& old, const Value& now, const Phrasebook* phrasebook) {
  const auto is_same = [&](const Value& a, const Value& b) {
    return means_the_same(a, b, phrasebook);
  };
  return std::ranges::all_of(diff(old, now), [&](const Change& change) {
    if (!phrasebook) return false;
    return is_of_list(change)
               ? std::ranges::equal(change.before.items(), change.after.items(), is_same)
               : phrasebook->is_successor(change.before.text(), change.after.text());
  });
}

bool has_same_effect(const Stack& a, const Stack& b) {
  const auto is_same = [&](const Value& old, const Value& now) {
    return means_the_same(old, now, a.baseline->phrasebook.get());
  };
  const auto title_of = [](const Mod& mod) {
    return std::tie(mod.title.name, mod.title.author, mod.title.description, mod.title.id,
                    mod.title.version);
  };
  return std::ranges::equal(a.merged, b.merged, is_same) &&
         std::ranges::equal(a.mods, b.mods, {}, title_of, title_of) &&
         a.lineage.renames == b.lineage.renames &&
         are_same(a.content.catalogues, b.content.catalogues);
}

class StackFixer {
 public:
  StackFixer(const Files& files, Options options, std::string_view only_file)
      : files_(files), options_(std::move(options)), original_(compile_with({})) {
    for (const Diagnostic& each : original_.diagnostics) {
      if (each.severity == Severity::error) known_errors_.emplace(each.path, each.message);
    }
    if (!original_.stack) return;
    // Nothing can be proved of a skipped part, or of a mod that could not be read whole.
    for (const Mod& mod : original_.stack->mods) {
      for (const SharedFile& file : mod.is_complete ? mod.files : SourceFiles()) {
        if (!mod.skips(*file) && files.kind(file->name()) == FileKind::regular &&
            (only_file.empty() || files.is_same(only_file, file->name())))
          writable_.insert(file->name());
      }
    }
  }

  // Gives the files that change.
  FilesInMemory run() {
    for (std::vector<Diagnostic> left = original_.diagnostics; trials_left_ > 0;) {
      std::erase_if(left, [&](const Diagnostic& each) { return !can_fix(each); });
      Pass pass;
      accept_all_that_hold(left, pass);
      if (pass.fixes.empty()) break;
      fixed_ = std::move(pass.files);
      left = std::move(pass.diagnostics);
    }
    return std::move(fixed_);
  }

 private:
  // The fixes that have been proved together, and what they give.
  struct Pass {
    std::vector<const Diagnostic*> fixes;
    FilesInMemory files;
    std::vector<Diagnostic> diagnostics;
  };

  bool can_fix(const Diagnostic& diagnostic) const {
    return diagnostic.safe && std::ranges::all_of(diagnostic.fix, [&](const TextEdit& edit) {
             return writable_.contains(edit.file) && stays_on_its_line(edit);
           });
  }

  Trial compile_with(const FilesInMemory& changed) const {
    const MemoryFiles overlay(changed, &files_);
    Report report = report_for(options_);
    std::optional<Stack> stack = Workspace(overlay).stack(options_, report);
    return {std::move(stack), report.sorted()};
  }

  // If the fixes fail together, this halves them until it has found those that fail.
  void accept_all_that_hold(std::span<const Diagnostic> fixes, Pass& pass) {
    if (fixes.empty() || trials_left_ == 0) return;
    --trials_left_;
    std::vector<const Diagnostic*> together = pass.fixes;
    for (const Diagnostic& each : fixes) together.push_back(&each);
    if (auto proved = prove(std::move(together))) {
      pass = std::move(*proved);
    } else if (fixes.size() > 1) {
      accept_all_that_hold(fixes.first(fixes.size() / 2), pass);
      accept_all_that_hold(fixes.subspan(fixes.size() / 2), pass);
    }
  }

  std::optional<Pass> prove(std::vector<const Diagnostic*> fixes) const {
    std::map<std::string, std::vector<TextEdit>> by_file;
    for (const Diagnostic* each : fixes) {
      for (const TextEdit& edit : each->fix) by_file[edit.file].push_back(edit);
    }
    FilesInMemory changed = fixed_;
    for (auto& [path, edits] : by_file) {
      const std::string before =
          fixed_.contains(path) ? fixed_.at(path) : files_.read(path, limit_for(path));
      changed[path] = encoded_like(before, with_edits(utf8_of(before), std::move(edits)));
      if (!keeps_comments(path, before, changed[path])) return std::nullopt;
    }
    Trial trial = compile_with(changed);
    const auto is_new_error = [&](const Diagnostic& each) {
      return each.severity == Severity::error && !known_errors_.contains({each.path, each.message});
    };
    if (!trial.stack || std::ranges::any_of(trial.diagnostics, is_new_error) ||
        !has_same_effect(*original_.stack, *trial.stack))
      return std::nullopt;
    return Pass{std::move(fixes), std::move(changed), std::move(trial.diagnostics)};
  }

  const Files& files_;
  const Options options_;
  FilesInMemory fixed_;  // By the passes so far.
  const Trial original_;
  std::set<std::pair<std::string, std::string>> known_errors_;  // A path and a message.
  std::set<std::string> writable_;
  int trials_left_ = most_trials;
};

}  // namespace

Fixes safe_fixes(const Files& files, const Options& options,
                 std::span<const std::vector<std::string>> stacks, std::string_view only_file) {
  Fixes fixes;
  Options own = options;
  own.since.clear();
  for (const std::vector<std::string>& mods : stacks) {
    own.inputs = mods;
    const MemoryFiles so_far(fixes.files, &files);  // Several stacks may have the same mod.
    for (auto& [path, bytes] : StackFixer(so_far, own, only_file).run())
      fixes.files[path] = std::move(bytes);
  }
  for (const auto& [path, bytes] : fixes.files)
    fixes.diff += unified_diff(path, utf8_of(files.read(path, limit_for(path))), utf8_of(bytes));
  return fixes;
}

}  // namespace rulepack::compiler
