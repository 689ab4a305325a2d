#include "compiler/workspace/operations.h"

#include <array>

namespace rulepack::compiler {

std::span<const Operation> all_operations() {
  constexpr std::size_t any = Operation::any_number;
  static constexpr std::array<Operation, 14> table{{
      {"init", 1, 1, perform_init},
      {"new", 0, 0, perform_new, "text"},
      {"schema", 0, 0, perform_schema, "text"},
      {"check", 0, any, perform_check},
      {"build", 0, any, perform_build},
      {"info", 1, 1, perform_info},
      {"dump", 1, 1, perform_dump},
      {"stamp", 1, 1, perform_stamp, "stamp"},
      {"explain", 2, 2, perform_explain},
      {"diff", 1, 2, perform_diff, "text"},
      {"convert", 1, any, perform_convert, "mod"},
      {"reproduce", 1, 1, perform_reproduce},
      {"verify", 1, any, perform_verify, "", true},
      {"saves", 1, any, perform_saves, "", true},
  }};
  return table;
}

const Operation* find_operation(std::string_view name) {
  const auto found = std::ranges::find(all_operations(), name, &Operation::name);
  return found == all_operations().end() ? nullptr : &*found;
}

std::optional<OperationResult> perform(const Operation& operation, Workspace& workspace,
                                       const Options& options, Report& report) {
  std::optional<OperationResult> result;
  report.attempt([&] {
    // An empty list, which a program may well give where a person would not, needs no refusal.
    const std::size_t count = options.inputs.size();
    if (operation.most_inputs != Operation::any_number &&
        (count < operation.least_inputs || count > operation.most_inputs))
      throw Failure(codes::usage, "",
                    formatted("{} cannot take {}", operation.name, counted(count, "input")));
    result = operation.run(workspace, options, report);
  });
  if (report.failed() && !operation.survives_errors) result.reset();
  return result;
}

}  // namespace rulepack::compiler
