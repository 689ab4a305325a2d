#include "tools/rulepack/each.h"

#include <thread>

namespace rulepack::cli {

std::optional<Batch> run_each(Invocation& call, BatchOptions options) {
  const Arguments& arguments = call.arguments;
  if (!arguments.operands.empty())
    refuse_usage("--each takes its mods from its folder, so give no others");
  options.folder = arguments.each;
  options.baseline = call.baseline_choice();
  options.jobs =
      arguments.jobs > 0 ? arguments.jobs : std::max(std::thread::hardware_concurrency(), 1U);
  if (call.console.is_terminal()) {
    // The cursor stays at the start of the line, where whatever comes next writes over it.
    options.on_progress = [&](std::size_t done, std::size_t total) {
      if (done == total) return call.console.complain("\x1b[K");
      if (done % (total / 200 + 1) == 0)
        call.console.complain(compose("{} of {}\r", done, counted(total, "mod")));
    };
  }
  auto batch = compile_each(options, call.report);
  if (call.report.failed() && !arguments.keep_going) return std::nullopt;
  return batch;
}

Json manifest_of(const Batch& batch) {
  Json packs = Json::array();
  const std::string baseline = batch.baseline.hash.hex();
  for (const BatchPack& pack : batch.packs) {
    Json& row = packs.emplace_back(Json::object());
    append_member(row, "file", pack.file);
    append_member(row, "size", pack.size);
    append_member(row, "name", pack.title.name);
    append_member(row, "author", pack.title.author);
    append_member(row, "description", pack.title.description);
    append_member(row, "ruleset", pack.ruleset.hex());
    append_member(row, "gameplay", pack.gameplay.hex());
    append_member(row, "baseline", baseline);
  }
  Json manifest = {{"game", batch.baseline.schema().game}};
  append_member(manifest, "packs", std::move(packs));
  return manifest;
}

}  // namespace rulepack::cli
