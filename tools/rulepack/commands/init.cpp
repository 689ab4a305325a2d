#include "compiler/workspace/project.h"
#include "tools/rulepack/command.h"

namespace rulepack::cli {
namespace {

// Either both files appear or neither does, and one that has appeared meanwhile is kept.
void write_new_files(Invocation& call, const FilesInMemory& files) {
  call.console.hold_interrupts();
  std::vector<AtomicFile> staged;
  for (const auto& [name, text] : files) staged.emplace_back(name, text);
  auto name = files.begin();
  for (AtomicFile& file : staged) {
    if (!file.commit_if_new()) {
      for (auto written = files.begin(); written != name; ++written) remove_file(written->first);
      throw Failure(codes::cannot_write, name->first, "it has appeared meanwhile, and is kept");
    }
    ++name;
  }
}

void run_init(Invocation& call) {
  const auto result = call.perform();
  if (!result) return;
  const auto& project = std::get<NewProject>(result->data);
  write_new_files(call, project.files);

  const std::string& game = project.summary.stamp.game;
  call.json["files"] = {game + ".fbs", project_file_name};
  call.text =
      formatted("Wrote {}.fbs and {}. The data builds as it is:\n", game, project_file_name);
  std::size_t widest = 0;
  for (const auto& [name, holds] : project.fields) widest = std::max(widest, name.size());
  for (const auto& [name, holds] : project.fields)
    call.text += formatted("  {}{}  {}\n", name, std::string(widest - name.size(), ' '), holds);
  call.text += formatted("\nRead {}.fbs, and tighten it by hand before you ship a pack:\n", game);
  for (const std::string& sentence : project.advice) call.text += formatted("  - {}\n", sentence);
  call.text += formatted("\nNext: rulepack build -o {}.rulepack\n", game);
}

}  // namespace

const Command init_command{"init",
                           "Write a schema and rulepack.yaml for your game's data",
                           {"DATA", "A folder of JSON, YAML, CSV or workbooks, or one such file"},
                           "--name",
                           "rulepack init data --name my-game",
                           run_init};

}  // namespace rulepack::cli
