#include <rulepack/compiler.h>
#include <rulepack/compiler_c.h>

#include "compiler/workspace/results_json.h"

// NOLINTBEGIN(readability-identifier-naming): their names are C's.
struct rulepack_options {
  rulepack::compiler::BuildOptions build;
  std::string store;
};

struct rulepack_outcome {
  explicit rulepack_outcome(rulepack::compiler::Outcome outcome)
      : pack(std::move(outcome.pack)),
        json(rulepack::compiler::with_diagnostics(rulepack::compiler::Json::object(),
                                                  outcome.diagnostics)) {
    for (const auto& diagnostic : outcome.diagnostics) text += to_text(diagnostic);
  }

  std::optional<rulepack::Pack> pack;
  std::string json;
  std::string text;
};
// NOLINTEND(readability-identifier-naming)

namespace {

// Errors in the input become diagnostics, so the only exception here is running out of memory.
template <typename Work>
auto or_zero(Work work) -> decltype(work()) {
  try {
    return work();
  } catch (const std::exception&) {
    return {};
  }
}

}  // namespace

rulepack_options* rulepack_options_new() {
  return or_zero([] { return new rulepack_options; });
}

int rulepack_options_set(rulepack_options* options, rulepack_option option, const char* value) {
  return or_zero([&] {
    switch (option) {
      case RULEPACK_OPTION_MOD: options->build.mods.emplace_back(value); return 1;
      case RULEPACK_OPTION_GAME: options->build.game = value; return 1;
      case RULEPACK_OPTION_BASELINE: options->build.baseline = value; return 1;
      case RULEPACK_OPTION_UNIQUES: options->build.uniques = value; return 1;
      case RULEPACK_OPTION_ASSETS: options->build.assets = value; return 1;
      case RULEPACK_OPTION_STORE: options->store = value; return 1;
      case RULEPACK_OPTION_ALLOW: options->build.allow.emplace_back(value); return 1;
      case RULEPACK_OPTION_STRICT: options->build.strict = true; return 1;
      case RULEPACK_OPTION_RESERVED: break;
    }
    return 0;
  });
}

int rulepack_options_add_file(rulepack_options* options, const char* path, const void* bytes,
                              size_t size) {
  return or_zero([&] {
    options->build.files[path] = std::string_view(static_cast<const char*>(bytes), size);
    return 1;
  });
}

void rulepack_options_free(rulepack_options* options) {
  delete options;
}

rulepack_outcome* rulepack_build(const rulepack_options* options) {
  return or_zero([&] { return new rulepack_outcome(rulepack::compiler::build(options->build)); });
}

rulepack_outcome* rulepack_reproduce(const rulepack_options* options, const void* save,
                                     size_t size) {
  return or_zero([&] {
    const auto& given = options->build;
    return new rulepack_outcome(
        rulepack::compiler::reproduce({static_cast<const char*>(save), size},
                                      {options->store, given.game, given.baseline, given.files}));
  });
}

const void* rulepack_outcome_pack(const rulepack_outcome* outcome, size_t* size) {
  *size = outcome->pack ? outcome->pack->bytes().size() : 0;
  return outcome->pack ? outcome->pack->bytes().data() : nullptr;
}

const char* rulepack_outcome_text(const rulepack_outcome* outcome) {
  return outcome->text.c_str();
}

const char* rulepack_outcome_json(const rulepack_outcome* outcome) {
  return outcome->json.c_str();
}

void rulepack_outcome_free(rulepack_outcome* outcome) {
  delete outcome;
}
