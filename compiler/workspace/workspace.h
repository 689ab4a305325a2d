// The compiler as its fronts see it. Each command is an operation here, which reads through Files,
// puts its findings in a report, and gives plain data. None prints, writes or throws, and none
// gives a result if the report has failed, except where it says so.
#pragma once

#include <map>

#include "compiler/model/canonical.h"
#include "compiler/workspace/batch.h"
#include "compiler/workspace/convert.h"
#include "compiler/workspace/read_log.h"
#include "compiler/workspace/request.h"
#include "compiler/workspace/results.h"

namespace rulepack::compiler {

// An empty report with that policy, or one with an error if the policy allows an unknown code.
Report report_for(WarningPolicy policy);

// The forms of a ruleset beside the JSON that is hashed.
enum class DumpForm { yaml, workbook, flatbuffer };

// It keeps the baselines that it has loaded for the next call. One thread may use it at a time.
class Workspace {
 public:
  explicit Workspace(const Files& files) : files_(files) {}

  // These take mods.
  std::optional<Stack> stack(const Request& request, Report& report, StackOptions options = {});
  // For an editor: whatever could be made of the mods, even if the report has failed.
  std::optional<Stack> draft(const Request& request, Report& report);
  // The size takes the encoding of a pack, which a check has no other need of.
  std::optional<Summary> check(const Request& request, bool with_size, Report& report);
  std::optional<Built> build(const Request& request, Report& report);
  // It gives the packs of the mods that passed, even if others failed.
  std::optional<Batch> each(const Request& request, BatchOptions options, Report& report);

  // These take only a game and its baseline.
  std::optional<std::string> starter(const Request& request, Report& report);
  std::optional<std::string> editor_schema(const Request& request, Syntax syntax, Report& report);

  // These take any input: a mod, a pack, a save, a stamp or a hash.
  std::optional<Info> info(const Request& request, Report& report);
  std::optional<std::string> dump(const Request& request, JsonStyle style, Report& report);
  std::optional<std::string> dump_as(const Request& request, DumpForm form, Report& report);
  std::optional<std::string> stamp(const Request& request, bool portable, Report& report);
  std::optional<Explanation> explain(const Request& request, std::string_view path, Report& report);
  std::optional<Comparison> diff(const Request& request, Report& report);
  std::optional<std::string> convert(const Request& request, ModForm form, Report& report);

  // The files of a mod in the own format of `game`, which must be the inputs' game.
  std::optional<FilesInMemory> convert_to(const Request& request, std::string_view game,
                                          Report& report);

  // The save is the request's input, or the bytes given.
  std::optional<Pack> reproduce(const Request& request, Report& report);
  std::optional<Pack> reproduce(const Request& request, std::string_view save, Report& report);

  // The inputs are files and folders, and `against` is any input or "". It gives the saves that
  // could be read, even if others could not.
  using Progress = std::function<void(std::size_t done, std::size_t total)>;
  std::optional<Census> saves(const Request& request, const std::string& against,
                              const Progress& progress, Report& report);

  // These give the packs that are sound, even if others are not.
  std::vector<Verified> verify(const Request& request, Report& report);
  // A damaged entry is a warning in a listing, and an error if each is to be verified in full.
  std::vector<Summary> list_store(const Request& request, bool verifies, Report& report);

  // The one that the last operation on mods went by, or null.
  const Baseline* last_baseline() const { return last_baseline_.get(); }
  // Drops the baselines that this file, which has changed, is or may become a part of.
  void forget(std::string_view path);
  void forget_all() { baselines_.clear(); }

  // Every file that any operation has read so far.
  std::vector<std::string> files_read() const { return files_.paths(); }
  // And every folder that it listed, where a new file could change a result.
  std::vector<std::string> folders_read() const { return files_.folders(); }

 private:
  // One side of a comparison. A stamp gives a verdict even if its rules cannot be found.
  struct Side {
    std::string name;
    Stamp stamp;
    std::optional<Unpacked> pack;
  };
  struct Convertible;

  // The edge, where whatever is thrown becomes a diagnostic. The work gives an optional.
  template <typename Work>
  static auto guarded(Report& report, Work work) {
    decltype(work()) result;
    report.attempt([&] { result = work(); });
    if (report.failed()) result.reset();
    return result;
  }

  // Gives null after reporting errors.
  SharedBaseline baseline(const BaselineChoice& choice, Report& report);
  // The request's baseline, or if it names none, that of the game which the mods name.
  SharedBaseline baseline(const Request& request, std::span<const ModInput> mods, Report& report);
  // With a report that has failed, the stack is what could be made of the inputs.
  std::optional<Stack> stack_of(const Request& request, std::optional<Input> opened, Report& report,
                                StackOptions options = {});
  // Null if the request has no `since`, or after reporting errors.
  SharedBaseline earlier_baseline(const Request& request, const Baseline& now, Report& report);
  // Builds or reproduces the input, as need be.
  std::optional<Unpacked> unpack(const Request& request, Input input, Report& report);
  std::optional<Unpacked> unpack_first(const Request& request, Report& report);
  std::optional<Side> side_of(const Request& request, const std::string& argument, Report& report);

  std::optional<Convertible> convertible(const Request& request, Report& report);

  struct KeptBaseline {
    SharedBaseline baseline;
    std::vector<std::string> files;
    std::vector<std::string> folders;
  };

  ReadLog files_;
  std::map<BaselineChoice, KeptBaseline> baselines_;
  SharedBaseline last_baseline_;
};

}  // namespace rulepack::compiler
