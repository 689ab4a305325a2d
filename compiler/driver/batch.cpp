#include "compiler/driver/batch.h"

#include <atomic>
#include <future>
#include <unordered_map>

#include "compiler/base/files.h"
#include "compiler/games/registry.h"

namespace rulepack::compiler {
namespace {

struct Job {
  std::string path;
  std::string file;
  std::unique_ptr<Report> findings = {};  // Most mods have none.
  std::unique_ptr<BatchPack> pack = {};
};

bool is_mod_folder(const std::string& path) {
  const auto is_own = [&](const BuiltInGame& each) { return each.game.is_own_mod(path); };
  try {
    return !mod_file_in(path).empty() || std::ranges::any_of(built_in_games(), is_own);
  } catch (const Failure&) {
    return true;  // Its job will meet the same fault, and report it.
  }
}

std::vector<Job> find_jobs(const BatchOptions& options) {
  const bool writes_here = is_same_file(options.folder, options.output);
  std::vector<Job> jobs;
  for (const auto& [name, is_folder] : list_folder(options.folder)) {
    const std::string path = join_path(options.folder, name);
    const std::string extension = is_folder ? "" : extension_of(name);
    if (is_folder ? !is_mod_folder(path) : !is_one_of(extension, {".json", ".yaml", ".yml"}))
      continue;
    if (writes_here && name == "manifest.json") continue;
    jobs.push_back({path, name.substr(0, name.size() - extension.size()) + ".rulepack"});
  }
  if (jobs.empty())
    throw Failure(codes::usage, options.folder,
                  "this folder has no mods: no .json, .yaml or .yml file, and no mod folder");
  std::ranges::sort(jobs, {}, [](const Job& job) { return std::tie(job.file, job.path); });
  return jobs;
}

// In any letter case, since the packs may end up on a file system that ignores it.
void refuse_namesakes(std::vector<Job>& jobs, const Report& report) {
  std::unordered_map<std::string, Job*> seen;
  for (Job& job : jobs) {
    const auto [first, is_new] = seen.emplace(folded(job.file), &job);
    if (is_new) continue;
    job.findings = std::make_unique<Report>(report.fresh());
    job.findings->add(Failure(
        codes::same_name, job.path,
        compose("this and {} would both give {}; rename one", first->second->path, job.file)));
    if (!first->second->findings) first->second->findings = std::make_unique<Report>();
  }
}

void run(Job& job, const Baseline& baseline, const BatchOptions& options, Report report) {
  report.attempt([&] {
    const ModInput input = open_mod(job.path, 0, report);
    const Stack stack = merge_stack(baseline, {&input, 1}, report);
    if (options.on_stack) options.on_stack(stack, report);
    report.drop_baseline_warnings();  // Or each mod would repeat them.
    if (report.failed()) return;
    const Pack pack = stack.pack();
    std::optional<AtomicFile> draft;
    if (!options.output.empty()) draft.emplace(join_path(options.output, job.file), pack.bytes());
    job.pack = std::make_unique<BatchPack>(BatchPack{job.file, pack.bytes().size(),
                                                     stack.mods.front().title, pack.ruleset_hash(),
                                                     pack.gameplay_hash(), std::move(draft)});
  });
  if (!report.empty()) job.findings = std::make_unique<Report>(std::move(report));
}

void run_all(std::vector<Job>& jobs, const Baseline& baseline, const BatchOptions& options,
             const Report& report) {
  std::atomic<std::size_t> next = 0;
  std::mutex progress;
  std::size_t done = 0;
  const auto work = [&] {
    for (std::size_t index = next++; index < jobs.size(); index = next++) {
      if (options.before_job) options.before_job();
      if (!jobs[index].findings) run(jobs[index], baseline, options, report.fresh());
      if (!options.on_progress) continue;
      const std::lock_guard lock(progress);
      options.on_progress(++done, jobs.size());
    }
  };
  std::vector<std::future<void>> helpers;
  for (std::size_t i = 1; i < std::min<std::size_t>(options.jobs, jobs.size()); ++i) {
    // With `deferred` too, a thread that the system refuses is no fault: the others do its share.
    helpers.push_back(std::async(std::launch::async | std::launch::deferred, work));
  }
  work();
  for (auto& helper : helpers) helper.get();
}

}  // namespace

std::optional<Batch> compile_each(const BatchOptions& options, Report& report) {
  std::vector<Job> jobs = find_jobs(options);
  Report ignored;  // The first mod says which game it is. Its own job reports its faults.
  const ModInput first = open_mod(jobs.front().path, 0, ignored);
  auto baseline = load_baseline(options.baseline, {&first, 1}, report);
  if (!baseline) return std::nullopt;
  if (baseline->game->has_foreign_baseline()) report.drop_baseline_warnings();

  refuse_namesakes(jobs, report);
  if (!options.output.empty()) make_folder(options.output);
  run_all(jobs, *baseline, options, report);

  Batch batch{std::move(*baseline), {}};
  batch.packs.reserve(jobs.size());
  for (Job& job : jobs) {
    if (job.findings) report.absorb(std::move(*job.findings));
    if (job.pack) batch.packs.push_back(std::move(*job.pack));
    job = {};
  }
  batch.failures = jobs.size() - batch.packs.size();
  return batch;
}

}  // namespace rulepack::compiler
