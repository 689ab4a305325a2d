// The operations that every front offers. Each reads through the workspace, puts what it finds in a
// report, and gives plain data. None prints or writes.
#pragma once

#include "compiler/workspace/batch.h"
#include "compiler/workspace/results.h"
#include "compiler/workspace/workspace.h"

namespace rulepack::compiler {

// It may throw Failure, and may give an empty result after reporting errors.
using OperationBody = OperationResult(Workspace& workspace, const Options& options, Report& report);

struct Operation {
  static constexpr std::size_t any_number = 1 << 20;

  std::string_view name;
  std::size_t least_inputs;
  std::size_t most_inputs;
  OperationBody* run;
  // The member of the JSON result that holds its document, or "" if the document is bytes.
  std::string_view document_member = {};
  // It deals with each input by itself, and has a result for some even if others fail.
  bool survives_errors = false;
};

std::span<const Operation> all_operations();
// Null if there is none of that name.
const Operation* find_operation(std::string_view name);

// It does not throw. It gives no result if the report has failed, unless the operation says so.
std::optional<OperationResult> perform(const Operation& operation, Workspace& workspace,
                                       const Options& options, Report& report);

// The bodies, by the file that has them: initializing, building, inspecting, dumping, convert and
// saves.
OperationBody perform_init;
OperationBody perform_new, perform_schema, perform_check, perform_build;
OperationBody perform_info, perform_stamp, perform_explain, perform_diff, perform_reproduce,
    perform_verify;
OperationBody perform_dump;
OperationBody perform_convert;
OperationBody perform_saves;

// An id that `init` takes for a game, made of any name.
std::string game_id_for(std::string_view name);

// The safe fixes for the mods, which `check --fix` makes before it checks them. Gives nothing after
// reporting that the game cannot be loaded, and may throw Failure.
std::optional<Fixes> fix_mods(Workspace& workspace, Options options, Report& report);

// The rest need threads or a store on a disk, so only the command offers them.

// It gives the packs of the mods that passed, even if others failed.
std::optional<Batch> build_each(Workspace& workspace, Options options, BatchOptions batch,
                                Report& report);
// As fix_mods, for each mod of the folder together with those that it requires.
std::optional<Fixes> fix_each(Workspace& workspace, Options options, const std::string& folder,
                              Report& report);
// A damaged entry is a warning in a listing, and an error if each is to be verified in full.
std::vector<Summary> summarize_store(const Files& files, const std::string& store, bool verifies,
                                     Report& report);

}  // namespace rulepack::compiler
