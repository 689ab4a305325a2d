#include "compiler/workspace/batch.h"

#include <unordered_map>

namespace rulepack::compiler {
namespace {

struct Job {
  std::string file;
  bool is_refused = false;
  std::unique_ptr<Report> findings = {};  // Most mods have none.
  std::unique_ptr<BatchPack> pack = {};
};

std::string pack_name(const Files& files, const std::string& path) {
  return std::string(files.is_folder(path) ? file_name(path) : stem_of(path)) + ".rulepack";
}

bool holds_mod(const Files& files, const std::string& path) {
  try {
    return is_mod_folder({InputKind::folder, path, {}, path, &files});
  } catch (const Failure&) {
    return true;  // Its job will meet the same fault, and report it.
  }
}

// Names are compared in any letter case, since the packs may end up on a file system that does so.
std::vector<Job> plan_jobs(const Files& files, std::span<const std::string> paths) {
  std::vector<Job> jobs;
  std::unordered_map<std::string, std::size_t> seen;
  for (const std::string& path : paths) {
    Job& job = jobs.emplace_back(Job{pack_name(files, path)});
    const auto [first, is_new] = seen.emplace(folded(job.file), jobs.size() - 1);
    if (is_new) continue;
    job.is_refused = jobs[first->second].is_refused = true;
    job.findings = std::make_unique<Report>();
    job.findings->add(
        codes::same_name, path,
        compose("this and {} would both give {}; rename one", paths[first->second], job.file));
  }
  return jobs;
}

void run_job(Job& job, const ModInput& input, const SharedBaseline& baseline,
             const BatchOptions& options, Report& report) {
  const Stack stack = compile(baseline, {&input, 1}, report);
  if (options.on_stack) options.on_stack(stack, report);
  if (report.failed()) return;
  const Pack pack = stack.pack();
  BatchPack row{job.file, pack.bytes().size(), stack.mods.back().title, pack.ruleset_hash(),
                pack.gameplay_hash()};
  if (options.on_pack) options.on_pack(row, pack);
  job.pack = std::make_unique<BatchPack>(std::move(row));
}

}  // namespace

std::vector<std::string> find_mods(const Files& files, const BatchOptions& options,
                                   Report& /*report*/) {
  std::vector<std::pair<std::string, std::string>> found;
  for (const FolderItem& item : files.list(options.folder)) {
    const std::string path = join_path(options.folder, item.name);
    const bool is_mod = item.is_folder()
                            ? holds_mod(files, path)
                            : is_one_of(extension_of(item.name), {".json", ".yaml", ".yml"});
    if (is_mod && !(options.holds_output && item.name == "manifest.json"))
      found.emplace_back(pack_name(files, path), path);
  }
  if (found.empty())
    throw Failure(codes::usage, options.folder,
                  "this folder has no mods: no .json, .yaml or .yml file, and no mod folder");
  std::ranges::sort(found);
  std::vector<std::string> paths;
  for (auto& each : found) paths.push_back(std::move(each.second));
  return paths;
}

Batch compile_each(const Files& files, const SharedBaseline& baseline,
                   std::span<const std::string> paths, const BatchOptions& options,
                   Report& report) {
  std::vector<Job> jobs = plan_jobs(files, paths);
  const std::function<void(std::size_t)> run = [&](std::size_t index) {
    if (Job& job = jobs[index]; !job.is_refused) {
      Report own = report.fresh();
      const ModInput input = open_mod(files, paths[index], &baseline->game, own);
      own.attempt([&] { run_job(job, input, baseline, options, own); }, paths[index]);
      if (!own.empty()) job.findings = std::make_unique<Report>(std::move(own));
    }
    if (options.after_job) options.after_job(jobs.size());
  };
  if (options.runner) {
    options.runner(jobs.size(), run);
  } else {
    for (std::size_t index = 0; index < jobs.size(); ++index) run(index);
  }

  Batch batch{baseline};
  for (Job& job : jobs) {
    if (job.findings) report.absorb(std::move(*job.findings));
    if (job.pack) {
      batch.packs.push_back(std::move(*job.pack));
    } else {
      batch.failed.push_back(std::move(job.file));
    }
    job = {};
  }
  return batch;
}

}  // namespace rulepack::compiler
