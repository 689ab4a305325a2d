#include "tools/rulepack/each.h"

#include "compiler/host/threads.h"

namespace rulepack::cli {

void heed_interrupt(const Invocation& call) {
  if (call.console.is_interrupted())
    throw Failure(codes::cannot_write, call.arguments.output, "interrupted, so it stays as it was");
}

void refuse_mods_beside_each(const Arguments& arguments) {
  if (!arguments.inputs.empty())
    refuse_usage("--each takes its mods from its folder, so give no others");
}

std::optional<Batch> run_each(Invocation& call, BatchOptions options) {
  const Arguments& arguments = call.arguments;
  refuse_mods_beside_each(arguments);
  options.folder = arguments.each;
  options.runner = on_threads(arguments.jobs);
  const bool shows_progress = call.console.is_terminal();  // Asking takes a system call.
  std::mutex progress;
  std::size_t done = 0;
  options.after_job = [&](std::size_t total) {
    heed_interrupt(call);
    if (!shows_progress) return;
    const std::lock_guard lock(progress);
    call.show_progress(++done, total, "mod");
  };
  auto batch = build_each(*call.workspace, arguments, std::move(options), call.report);
  if (call.report.failed() && !arguments.keep_going) return std::nullopt;
  return batch;
}

}  // namespace rulepack::cli
