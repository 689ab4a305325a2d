#include "compiler/workspace/batch.h"

#include <unordered_map>

#include "compiler/bind/header.h"
#include "compiler/syntax/formats.h"
#include "compiler/syntax/unread.h"
#include "compiler/workspace/identify.h"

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

bool is_job(const Files& files, const FolderItem& item, const std::string& path) {
  if (!item.is_folder()) {
    // Reading a pipe would wait for ever.
    return item.kind != FileKind::special && syntax_of_name(path) && looks_like_rules(files, path);
  }
  bool is_mod = true;  // If it cannot be opened, its job will meet the same error and report it.
  Report().attempt([&] { is_mod = open_input(files, path, Expect::mod).kind == InputKind::mod; });
  return is_mod;
}

// Names are compared in any letter case, since the packs may end up on a file system that does so.
std::vector<Job> plan_jobs(const Files& files, std::span<const std::string> paths) {
  std::vector<Job> jobs;
  std::unordered_map<std::string, std::size_t> seen;
  for (const std::string& path : paths) {
    Job& job = jobs.emplace_back(Job{pack_name(files, path)});
    const auto [first, is_new] = seen.emplace(folded(job.file), jobs.size() - 1);
    const bool is_text = find_invalid_utf8(job.file) == npos;
    if (is_new && is_text) continue;
    job.is_refused = jobs[first->second].is_refused = true;
    job.findings = std::make_unique<Report>();
    job.findings->add(
        is_text ? codes::same_name : codes::bad_encoding, path,
        is_text ? formatted("this and {} would both give {}; rename one", paths[first->second],
                            job.file)
                : "its name is not UTF-8, so the manifest could not name its pack; rename it");
  }
  return jobs;
}

Relations relations_in(const ModInput& mod) {
  Relations relations = relations_of(mod.parts);
  if (relations.self.id.empty()) relations.self.id = mod.default_id;
  return relations;
}

// The mods of one folder, which may require each other.
class ModIndex {
 public:
  // With `meets_conditions`, a mod that a part's $if names counts as required.
  ModIndex(const Files& files, std::span<const std::string> paths, const Options& options,
           bool meets_conditions = false)
      : files_(files), paths_(paths), options_(options), meets_conditions_(meets_conditions) {}

  ModInput open(const std::string& path, Report& report) const {
    return open_mod(files_, path, options_, report);
  }

  // `inputs` has one mod. This puts all the mods that it requires before it, in the order in which
  // they are named. Throws Failure if they are too many.
  void add_requirements(const std::string& path, std::vector<ModInput>& inputs, Report& report) {
    // Each pack holds its whole stack, so without limits a folder's cost could grow with its
    // square.
    constexpr std::size_t longest_chain = 100;
    constexpr std::size_t most_required = 1000;
    std::set<std::string_view> taken{path};
    std::vector<const Listed*> found;
    std::vector<std::size_t> depths;
    const auto take = [&](std::span<const std::string> required, std::size_t depth) {
      for (const std::string& id : required) {
        for (const Listed& other : with_id(id)) {
          if (!taken.insert(*other.path).second) continue;
          if (depth > longest_chain || found.size() == most_required) {
            throw Failure(codes::too_large, path,
                          formatted("in a folder of mods, one may require at most {}, directly or "
                                    "not, and at most {} in a chain",
                                    counted(most_required, "mod"), longest_chain));
          }
          found.push_back(&other);
          depths.push_back(depth);
        }
      }
    };
    take(wanted_by(relations_in(inputs.front())), 1);
    for (std::size_t next = 0; next < found.size(); ++next)
      take(found[next]->required, depths[next] + 1);
    for (const Listed* each : found) inputs.push_back(open(*each->path, report));
    std::ranges::reverse(inputs);
  }

 private:
  struct Listed {
    const std::string* path;
    std::vector<std::string> required;
  };

  // Last first, since add_requirements reverses all that it finds.
  std::vector<std::string> wanted_by(const Relations& relations) const {
    std::vector<ModName> names = relations.required;
    for (const PartCondition& condition : relations.conditions) {
      if (meets_conditions_)
        names.insert(names.end(), condition.mods.begin(), condition.mods.end());
    }
    std::vector<std::string> ids(names.size());
    std::ranges::transform(names, ids.rbegin(), &ModName::id);
    return ids;
  }

  // Finding a mod by its id takes reading them all, so that waits until one requires another.
  std::span<const Listed> with_id(const std::string& id) {
    std::call_once(indexed_, [&] {
      for (const std::string& path : paths_) {
        Report ignored;
        const Relations relations = relations_in(open(path, ignored));
        by_id_[relations.self.id].push_back({&path, wanted_by(relations)});
      }
    });
    const auto found = by_id_.find(id);
    return found == by_id_.end() ? std::span<const Listed>() : found->second;
  }

  const Files& files_;
  std::span<const std::string> paths_;
  const Options& options_;
  bool meets_conditions_;
  std::once_flag indexed_;
  std::unordered_map<std::string, std::vector<Listed>> by_id_;
};

class BatchCompiler {
 public:
  BatchCompiler(const Files& files, const Options& shared, std::span<const std::string> paths,
                const BatchOptions& options)
      : index_(files, paths, shared),
        baseline_(shared.loaded),
        options_(options),
        needs_sizes_(shared.wants_pack_size()) {}

  void run(const std::string& path, Job& job, Report& report) {
    std::vector<ModInput> inputs{index_.open(path, report)};
    Report of_stack = report.fresh();
    index_.add_requirements(path, inputs, of_stack);
    const Stack stack = compile(baseline_, inputs, inputs.size() == 1 ? report : of_stack);
    if (inputs.size() > 1) keep_own_findings(inputs, std::move(of_stack), report);
    if (options_.on_stack) options_.on_stack(stack, report);
    if (report.failed()) return;
    if (!options_.on_pack) {
      const Stamp stamp = stack.stamp();
      job.pack = std::make_unique<BatchPack>(
          BatchPack{job.file, needs_sizes_ ? stack.pack_size() : 0, stack.mods.back().title,
                    stamp.ruleset, stamp.gameplay, stack.baseline->hashes.ruleset});
      return;
    }
    const Pack pack = stack.pack();
    BatchPack row{job.file,
                  pack.bytes().size(),
                  stack.mods.back().title,
                  pack.ruleset_hash(),
                  pack.gameplay_hash(),
                  pack.baseline_hash()};
    options_.on_pack(row, pack);
    job.pack = std::make_unique<BatchPack>(std::move(row));
  }

 private:
  // A requirement's own errors come from its own job, and need not be said again for each
  // dependent.
  static void keep_own_findings(std::span<const ModInput> inputs, Report found, Report& report) {
    const ModInput& own = inputs.back();
    std::optional<Diagnostic> foreign_error;
    const std::size_t errors = report.error_count();
    report.absorb(std::move(found), [&](const Diagnostic& diagnostic) {
      const auto holds_it = [&](const ModInput& mod) {
        const std::string& file = diagnostic.location.file;
        return file == mod.input.name || file.starts_with(join_path(mod.input.name, "")) ||
               std::ranges::any_of(mod.parts.sources, [&](const Source& source) {
                 return source.file->name() == file;
               });
      };
      const bool is_foreign = !holds_it(own) && std::ranges::any_of(inputs, holds_it);
      if (is_foreign && diagnostic.severity == Severity::error && !foreign_error)
        foreign_error = diagnostic;
      return !is_foreign;
    });
    if (!foreign_error || report.error_count() > errors) return;
    report.add(codes::unmet_requirement, own.input.name,
               formatted("it cannot be built on {}, where {}", foreign_error->location.file,
                         foreign_error->message));
  }

  ModIndex index_;
  const SharedBaseline& baseline_;
  const BatchOptions& options_;
  bool needs_sizes_;
};

// Why a file that looks like a mod is none of the folder's, or "" if it does not look like one.
std::string reason_to_skip(const Files& files, const FolderItem& item, const std::string& path) {
  if (extension_of(path) == ".zip") return "--each takes no archives; unpack it here";
  if (!looks_like_rules(files, path)) return "";
  if (item.kind == FileKind::special) return "it is a pipe or device";
  const std::string advice = renaming_advice(path);
  return advice.empty() ? "--each takes only .json, .yaml and .yml files, and mod folders" : advice;
}

}  // namespace

std::vector<std::string> find_mods(const Files& files, const BatchOptions& options) {
  std::vector<std::pair<std::string, std::string>> found;
  for (const FolderItem& item : files.list(options.folder)) {
    const std::string path = join_path(options.folder, item.name);
    if (is_job(files, item, path)) found.emplace_back(pack_name(files, path), path);
  }
  if (found.empty()) {
    const std::vector<std::string> strays = rules_below(files, options.folder);
    throw Failure(codes::usage, options.folder,
                  "this folder has no mods: no .json, .yaml or .yml file, and no mod folder" +
                      (strays.empty() ? "" : formatted("; {} does not count", strays.front())));
  }
  std::ranges::sort(found);
  std::vector<std::string> paths;
  paths.reserve(found.size());
  for (auto& each : found) paths.push_back(std::move(each.second));
  return paths;
}

void warn_of_strays(const Files& files, const BatchOptions& options,
                    std::span<const std::string> mods, std::span<const std::string> read,
                    Report& report) {
  const std::set<std::string_view> jobs(mods.begin(), mods.end());
  std::set<std::string> taken;
  const auto is_read = [&](const std::string& path) {
    if (taken.empty()) {
      for (const std::string& each : read) taken.insert(files.absolute(each));
    }
    return taken.contains(files.absolute(path));
  };
  for (const FolderItem& item : files.list(options.folder)) {
    const std::string path = join_path(options.folder, item.name);
    if (jobs.contains(path)) continue;
    if (!item.is_folder()) {
      if (const std::string reason = reason_to_skip(files, item, path);
          !reason.empty() && !is_read(path))
        report.add(codes::unread_file, path, "this file is not read: " + reason);
      continue;
    }
    std::vector<std::string> inside =
        is_tools_folder(item.name) ? std::vector<std::string>() : rules_below(files, path);
    std::erase_if(inside, is_read);
    if (inside.empty()) continue;
    report.add(codes::unread_file, inside.front(),
               formatted("this file is not read{}: {} is no mod folder, and --each looks no deeper",
                         inside.size() > 1
                             ? formatted(", nor {} near it", counted(inside.size() - 1, "other"))
                             : "",
                         path));
  }
}

std::map<std::string, std::vector<std::string>> with_requirements(const Files& files,
                                                                  const std::set<std::string>& mods,
                                                                  const Options& options) {
  std::map<std::string, std::vector<std::string>> stacks;
  // An index takes reading every mod of its folder, so the mods of one folder share it.
  std::map<std::string, std::vector<std::string>> neighbours;
  std::map<std::string, ModIndex> indexes;
  for (const std::string& path : mods) {
    Report ignored;
    std::vector<ModInput> inputs{open_mod(files, path, options, ignored)};
    const std::string folder(folder_of(path));
    const auto add_requirements = [&] {
      if (!indexes.contains(folder))
        indexes.try_emplace(folder, files,
                            neighbours[folder] = find_mods(files, {.folder = folder}), options,
                            true);
      indexes.at(folder).add_requirements(path, inputs, ignored);
    };
    const Relations relations = relations_in(inputs.front());
    if (!relations.required.empty() || !relations.conditions.empty())
      ignored.attempt(add_requirements);
    for (const ModInput& mod : inputs) stacks[path].push_back(mod.input.name);
  }
  return stacks;
}

Batch compile_each(const Files& files, const Options& shared, std::span<const std::string> paths,
                   const BatchOptions& options, Report& report) {
  std::vector<Job> jobs = plan_jobs(files, paths);
  BatchCompiler compiler(files, shared, paths, options);
  const std::function<void(std::size_t)> run = [&](std::size_t index) {
    if (Job& job = jobs[index]; !job.is_refused) {
      Report own = report.fresh();
      own.attempt([&] { compiler.run(paths[index], job, own); }, paths[index]);
      if (!own.empty()) job.findings = std::make_unique<Report>(std::move(own));
    }
    if (options.after_job) options.after_job(jobs.size());
  };
  if (options.runner) {
    options.runner(jobs.size(), run);
  } else {
    for (std::size_t index = 0; index < jobs.size(); ++index) run(index);
  }

  Batch batch{shared.loaded};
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
