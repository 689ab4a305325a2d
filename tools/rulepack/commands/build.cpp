#include "compiler/host/disk.h"
#include "compiler/host/store.h"
#include "tools/rulepack/command.h"
#include "tools/rulepack/depfile.h"
#include "tools/rulepack/each.h"

namespace rulepack::cli {
namespace {

void build_one(Invocation& call) {
  const Arguments& arguments = call.arguments;
  if (arguments.keep_going) refuse_usage("--keep-going goes with --each");
  const auto built = call.perform();
  if (!built) return;
  const Pack& pack = *built->pack;
  call.protect_sources(arguments.output);
  stage_depfile(call, arguments.output);
  if (call.deliver(pack.bytes()))
    call.describe(std::get<Summary>(built->data), formatted("Built {} ({})", arguments.output,
                                                            counted(pack.bytes().size(), "byte")));
  if (arguments.store.empty()) return;
  // The baseline goes first, so that a stored pack's portable stamps always resolve.
  add_to_store(arguments.store, pack_of(*call.workspace->last_baseline()), call.report);
  add_to_store(arguments.store, pack, call.report);
  if (!call.report.failed()) return;
  call.outputs.clear();  // For a warning from the store, under --strict.
  call.text.clear();
  call.json = Json::object();
}

void stage_batch(Invocation& call) {
  const Arguments& arguments = call.arguments;
  // Thousands of temporaries may be waiting on disk, which only an orderly end takes away.
  call.console.hold_interrupts();
  std::mutex staging;
  std::map<std::string, AtomicFile> staged;
  const auto stage = [&](const BatchPack& row, const Pack& pack) {
    AtomicFile temporary(join_path(arguments.output, row.file), pack.bytes());
    const std::lock_guard lock(staging);
    staged.emplace(row.file, std::move(temporary));
  };
  const auto batch = run_each(call, {.on_pack = stage});
  if (!batch) return;
  // Of the files that were read, only a baseline can be named like a pack.
  if (const std::string name(file_name(arguments.baseline)); staged.contains(name))
    call.protect_inputs(join_path(arguments.output, name));
  if (!arguments.store.empty()) {
    add_to_store(arguments.store, pack_of(*batch->baseline), call.report);
    for (const SharedBaseline& other : batch->baseline->alternatives)
      add_to_store(arguments.store, pack_of(*other), call.report);
  }
  std::vector<AtomicFile> temporaries;
  for (auto& [file, temporary] : staged) {
    heed_interrupt(call);
    if (!arguments.store.empty())
      add_to_store(arguments.store, read_pack(disk(), temporary.temporary()), call.report);
    temporaries.push_back(std::move(temporary));
  }
  if (call.report.failed() && !arguments.keep_going) return;
  for (const std::string& file : batch->failed) {
    if (const std::string old = join_path(arguments.output, file); disk().exists(old)) {
      call.report.add(
          codes::stale_pack, old,
          "its mod failed, so this earlier pack stays but is no longer in the manifest");
    }
  }
  // The old manifest goes first and the new one comes last, so whoever sees a manifest can count on
  // its packs, even if the command was killed in between.
  call.json = to_json(*batch);
  const std::string manifest = join_path(arguments.output, "manifest.json");
  call.protect_inputs(manifest);
  call.outputs = std::move(temporaries);
  stage_depfile(call, manifest);
  call.outputs.emplace_back(manifest, json_text(call.json));
  call.file_to_remove = manifest;
  const std::size_t failures = batch->failed.size();
  call.text = formatted("Built {} and manifest.json in {}{}\n",
                        counted(batch->packs.size(), "pack"), printable(arguments.output),
                        failures > 0 ? formatted("; {} failed", counted(failures, "mod")) : "");
  call.add_caveat(batch->baseline->caveat());
}

void build_batch(Invocation& call) {
  const std::string& output = call.arguments.output;
  if (output == "-") refuse_usage("with --each, -o names a folder");
  const bool had_folder = disk().exists(output);
  make_folder(output);
  if (!call.report.attempt([&] { stage_batch(call); })) {
    call.json = Json::object();
    call.outputs.clear();
  }
  std::error_code ignored;
  if (call.outputs.empty() && !had_folder) std::filesystem::remove(native_path(output), ignored);
}

void run_build(Invocation& call) {
  if (call.arguments.output.empty()) refuse_usage("build needs -o, to say where the pack goes");
  if (call.arguments.output == "-" && (call.arguments.watch || !call.arguments.depfile.empty()))
    refuse_usage("--watch and --depfile need a file for -o");
  call.arguments.each.empty() ? build_one(call) : build_batch(call);
}

}  // namespace

const Command build_command{
    "build",
    "Check mods, merge them in order, and write the pack",
    {"MOD", "A file, a folder, a link or -; with none, the baseline itself"},
    "-o --game --baseline --store --strict --allow --each --keep-going -j --depfile --watch",
    "rulepack build my-mod.yaml -o my-mod.rulepack\n  rulepack build --each mods -o packs",
    run_build};

}  // namespace rulepack::cli
