#include "compiler/store/store.h"
#include "tools/rulepack/command.h"
#include "tools/rulepack/each.h"

namespace rulepack::cli {
namespace {

void build_one(Invocation& call) {
  const Arguments& arguments = call.arguments;
  if (arguments.keep_going) refuse_usage("--keep-going goes with --each");
  const auto stack =
      compile(call.baseline_choice(), open_mods(arguments.operands, call.report), call.report);
  if (!stack || call.report.failed()) return;
  const Pack pack = stack->pack();
  if (call.deliver(pack.bytes()))
    call.describe(pack,
                  compose("Built {} ({})", arguments.output, counted(pack.bytes().size(), "byte")));
  if (arguments.store.empty()) return;
  // The baseline goes first, so that a stored pack's portable stamps always resolve.
  add_to_store(arguments.store, pack_of(stack->baseline));
  add_to_store(arguments.store, pack);
}

void stage_batch(Invocation& call) {
  const Arguments& arguments = call.arguments;
  // Thousands of drafts may be waiting on disk, which only an orderly end takes away.
  call.console.hold_interrupts();
  const auto heed_interrupt = [&] {
    if (call.console.is_interrupted())
      throw Failure(codes::cannot_write, arguments.output, "interrupted, so it stays as it was");
  };
  auto batch = run_each(call, {.output = arguments.output, .before_job = heed_interrupt});
  if (!batch) return;
  if (!arguments.store.empty()) add_to_store(arguments.store, pack_of(batch->baseline));
  std::vector<AtomicFile> drafts;
  for (BatchPack& pack : batch->packs) {
    heed_interrupt();
    if (!pack.draft) continue;
    if (!arguments.store.empty()) add_to_store(arguments.store, read_pack(pack.draft->draft()));
    drafts.push_back(std::move(*pack.draft));
  }
  // The manifest goes last: whoever sees it can count on its packs.
  Json manifest = manifest_of(*batch);
  drafts.emplace_back(join_path(arguments.output, "manifest.json"), json_text(manifest));
  call.outputs = std::move(drafts);
  call.json = std::move(manifest);
  call.text =
      compose("Built {} and manifest.json in {}{}\n", counted(batch->packs.size(), "pack"),
              printable(arguments.output),
              batch->failures > 0 ? compose("; {} failed", counted(batch->failures, "mod")) : "");
}

void build_each(Invocation& call) {
  const std::string& output = call.arguments.output;
  if (output == "-") refuse_usage("with --each, -o names a folder");
  const bool had_folder = path_exists(output);
  call.report.attempt([&] { stage_batch(call); });
  std::error_code ignored;
  if (call.outputs.empty() && !had_folder) std::filesystem::remove(native_path(output), ignored);
}

void build(Invocation& call) {
  if (call.arguments.output.empty()) refuse_usage("build needs -o, to say where the pack goes");
  call.arguments.each.empty() ? build_one(call) : build_each(call);
}

}  // namespace

const Command build_command{
    "build",
    "Check mods, merge them in order, and write the pack",
    {"MOD", 0, Operands::any, "A file, a folder, a link or -; with none, the baseline itself"},
    "-o --game --baseline --store --strict --allow --each --keep-going -j",
    "rulepack build my-mod.yaml -o my-mod.rulepack\n  rulepack build --each mods -o packs",
    build};

}  // namespace rulepack::cli
