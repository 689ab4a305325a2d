#include <rulepack/compiler.h>
#include <rulepack/compiler_c.h>

#include "compiler/host/library.h"
#include "compiler/model/canonical.h"
#include "compiler/pack/unpacked.h"
#include "compiler/workspace/results_json.h"

namespace compiler = rulepack::compiler;

// NOLINTBEGIN(readability-identifier-naming): their names are C's.
struct rulepack_options {
  compiler::BuildOptions build;
  std::string store;
};

struct rulepack_outcome {
  explicit rulepack_outcome(compiler::Outcome outcome, std::vector<std::string> paths = {})
      : pack(std::move(outcome.pack)),
        watch_paths(std::move(paths)),
        json(compiler::with_diagnostics(compiler::Json::object(), outcome.diagnostics)) {
    for (const auto& diagnostic : outcome.diagnostics) text += to_text(diagnostic);
  }

  std::optional<rulepack::Pack> pack;
  std::shared_ptr<const compiler::Baseline> baseline;
  std::optional<std::string> dump;
  std::vector<std::string> watch_paths;
  std::string json;
  std::string text;
};
// NOLINTEND(readability-identifier-naming)

namespace {

// Errors in the input become diagnostics, so the only exception here is running out of memory.
template <typename Work>
auto or_zero(bool has_arguments, Work work) -> decltype(work()) {
  try {
    return has_arguments ? work() : decltype(work()){};
  } catch (const std::exception&) {
    return {};
  }
}

bool are_bytes(const void* bytes, std::size_t size) {
  return bytes || size == 0;
}

bool is_on(const char* value) {
  return !value || !compiler::is_one_of(value, {"0", "false"});
}

bool set_option(rulepack_options& options, rulepack_option option, const char* value) {
  const auto set = [&](std::string& text) {
    if (value) text = value;
    return value != nullptr;
  };
  const auto add = [&](std::vector<std::string>& list) {
    return value && set(list.emplace_back());
  };
  compiler::BuildOptions& build = options.build;
  switch (option) {
    case RULEPACK_OPTION_MOD: return add(build.mods);
    case RULEPACK_OPTION_GAME: return set(build.game);
    case RULEPACK_OPTION_BASELINE: return set(build.baseline);
    case RULEPACK_OPTION_UNIQUES: return set(build.uniques);
    case RULEPACK_OPTION_ASSETS: return set(build.assets);
    case RULEPACK_OPTION_INCLUDE: return add(build.include);
    case RULEPACK_OPTION_STORE: return set(options.store);
    case RULEPACK_OPTION_ALLOW: return add(build.allow);
    case RULEPACK_OPTION_STRICT: build.strict = is_on(value); return true;
    case RULEPACK_OPTION_LOOSE_FILES_INCLUDE: build.loose_files_include = is_on(value); return true;
    case RULEPACK_OPTION_RESERVED: break;
  }
  return false;
}

// The pack is borrowed, since with its art it may be far larger than its rules.
std::string rules_as_json(const void* bytes, std::size_t size, std::string_view language) {
  const auto pack = rulepack::Pack::view(bytes, size);
  if (!pack) throw compiler::failure_of(pack.error(), "");
  const compiler::Unpacked unpacked(*pack, "");
  const compiler::Ruleset ruleset =
      language.empty() ? unpacked.ruleset() : in_language(unpacked, language);
  return compiler::document_of(pack->game(), ruleset.rules);
}

}  // namespace

rulepack_options* rulepack_options_new() {
  return or_zero(true, [] { return new rulepack_options; });
}

int rulepack_options_set(rulepack_options* options, rulepack_option option, const char* value) {
  return or_zero(options, [&] { return set_option(*options, option, value) ? 1 : 0; });
}

int rulepack_options_add_file(rulepack_options* options, const char* path, const void* bytes,
                              size_t size) {
  return or_zero(options && path && are_bytes(bytes, size), [&] {
    options->build.files[path] = std::string_view(static_cast<const char*>(bytes), size);
    return 1;
  });
}

int rulepack_options_use_baseline(rulepack_options* options, const rulepack_outcome* loaded) {
  if (!options || !loaded || !loaded->baseline) return 0;
  options->build.loaded = loaded->baseline;
  return 1;
}

void rulepack_options_free(rulepack_options* options) {
  delete options;
}

rulepack_outcome* rulepack_build(const rulepack_options* options) {
  return or_zero(options, [&] {
    std::vector<std::string> paths;
    compiler::Outcome outcome = compiler::build_watching(options->build, &paths);
    return new rulepack_outcome(std::move(outcome), std::move(paths));
  });
}

rulepack_outcome* rulepack_load_baseline(const rulepack_options* options) {
  return or_zero(options, [&] {
    const compiler::BuildOptions& given = options->build;
    std::vector<std::string> paths;
    auto [baseline, diagnostics] =
        compiler::load_baseline({given.game, given.baseline, given.files, given.uniques,
                                 given.assets, given.include, &paths});
    auto* outcome = new rulepack_outcome({std::nullopt, std::move(diagnostics)}, std::move(paths));
    outcome->baseline = std::move(baseline);
    return outcome;
  });
}

rulepack_outcome* rulepack_reproduce(const rulepack_options* options, const void* save,
                                     size_t size) {
  return or_zero(options && are_bytes(save, size), [&] {
    const compiler::BuildOptions& given = options->build;
    return new rulepack_outcome(compiler::reproduce(
        {static_cast<const char*>(save), size},
        {options->store, given.game, given.baseline, given.files, given.include, given.loaded}));
  });
}

rulepack_outcome* rulepack_dump(const void* pack, size_t size, const char* language) {
  return or_zero(are_bytes(pack, size), [&] {
    compiler::Report report;
    std::optional<std::string> dump;
    report.attempt([&] { dump = rules_as_json(pack, size, language ? language : ""); });
    auto* outcome = new rulepack_outcome({std::nullopt, report.sorted()});
    outcome->dump = std::move(dump);
    return outcome;
  });
}

const void* rulepack_outcome_pack(const rulepack_outcome* outcome, size_t* size) {
  const std::string_view bytes =
      outcome && outcome->pack ? outcome->pack->bytes() : std::string_view();
  if (size) *size = bytes.size();
  return bytes.data();
}

const char* rulepack_outcome_dump(const rulepack_outcome* outcome) {
  return outcome && outcome->dump ? outcome->dump->c_str() : nullptr;
}

const char* rulepack_outcome_watch_path(const rulepack_outcome* outcome, size_t index) {
  return outcome && index < outcome->watch_paths.size() ? outcome->watch_paths[index].c_str()
                                                        : nullptr;
}

const char* rulepack_outcome_text(const rulepack_outcome* outcome) {
  return outcome ? outcome->text.c_str() : nullptr;
}

const char* rulepack_outcome_json(const rulepack_outcome* outcome) {
  return outcome ? outcome->json.c_str() : nullptr;
}

void rulepack_outcome_free(rulepack_outcome* outcome) {
  delete outcome;
}
