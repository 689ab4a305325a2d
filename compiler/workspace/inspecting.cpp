// The operations that take any input, and look at the ruleset that it stands for.
#include "compiler/bind/header.h"
#include "compiler/pack/buffer.h"
#include "compiler/pack/exact.h"
#include "compiler/pack/stored.h"
#include "compiler/syntax/reader.h"
#include "compiler/workspace/explain.h"
#include "compiler/workspace/identify.h"
#include "compiler/workspace/reproduce.h"
#include "compiler/workspace/workspace.h"
#include "compiler/write/workbook.h"
#include "compiler/write/yaml.h"

namespace rulepack::compiler {
namespace {

bool is_mod(const Input& input) {
  return input.kind == InputKind::mod || input.kind == InputKind::link ||
         input.kind == InputKind::folder || (input.kind == InputKind::archive && holds_mod(input));
}

// A ruleset document, or the brief of a game, is a ruleset too.
bool is_baseline(const Input& input, const Request& request) {
  // A game's own folder may be either. As a mod, it would need a baseline to be given.
  if (input.kind == InputKind::folder)
    return is_native_baseline(input) && (request.baseline.empty() || !holds_mod(input));
  if (input.kind != InputKind::mod && input.kind != InputKind::other) return false;
  if (is_native_baseline(input)) return true;
  if (!contains(input.bytes, "rules") || !contains(input.bytes, "game")) return false;
  Report ignored;
  const auto source = read_source(input.name, input.bytes, ignored);
  return source && is_document(source->root);
}

}  // namespace

Summary summary_of(const Pack& pack) {
  return {{std::string(pack.game()), pack.ruleset_hash(), pack.gameplay_hash(), std::nullopt, {}},
          pack.baseline_hash(),
          pack.bytes().size(),
          titles_of(pack)};
}

std::optional<Unpacked> Workspace::unpack(const Request& request, Input input, Report& report) {
  const std::string name = input.name;
  if (input.kind == InputKind::pack)
    return Unpacked(adopt_pack(std::move(input.bytes), name), name);
  if (input.kind == InputKind::hash)
    return Unpacked(reproduce_hash(files_, request, input.bytes, report), name);
  std::optional<Stack> stack;
  if (is_baseline(input, request)) {
    const std::string path = input.path.empty() ? "-" : input.path;
    stack = stack_of({.game = request.game,
                      .baseline = path,
                      .include = request.include,
                      .uniques = request.uniques},
                     std::nullopt, report);
  } else if (is_mod(input)) {
    stack = stack_of(request, std::move(input), report);
  } else {
    return Unpacked(reproduce_stamp(files_, request, stamp_in(input.bytes, name), report), name);
  }
  if (!stack || report.error_count() > 0) return std::nullopt;
  return Unpacked(stack->pack(), name, stack->baseline->unfinished.schema);
}

std::optional<Unpacked> Workspace::unpack_first(const Request& request, Report& report) {
  return unpack(request, open_input(files_, request.inputs.at(0), Expect::anything), report);
}

std::optional<Info> Workspace::info(const Request& request, Report& report) {
  return guarded(report, [&]() -> std::optional<Info> {
    Input input = open_input(files_, request.inputs.at(0), Expect::anything);
    const InputKind kind = input.kind;
    if (kind != InputKind::save && (kind != InputKind::archive || is_mod(input))) {
      const auto pack = unpack(request, std::move(input), report);
      if (!pack) return std::nullopt;
      Info info{kind, summary_of(pack->pack())};
      info.summary.is_from_store = kind == InputKind::hash;
      return info;
    }
    // Only the store knows which mods a stamp came of.
    const Stamp stamp = stamp_in(input.bytes, input.name);
    const auto stored = sound_entry(files_, request.store, stamp.ruleset, report);
    Summary summary = stored ? summary_of(stored->pack()) : Summary{{}, stamp.baseline};
    summary.stamp = stamp;
    summary.is_from_store = true;
    return Info{InputKind::save, std::move(summary)};
  });
}

std::optional<std::string> Workspace::dump(const Request& request, JsonStyle style,
                                           Report& report) {
  return guarded(report, [&] {
    const auto pack = unpack_first(request, report);
    return pack ? std::optional(document_of(pack->pack().game(), pack->rules(), style))
                : std::nullopt;
  });
}

std::optional<std::string> Workspace::dump_as(const Request& request, DumpForm form,
                                              Report& report) {
  return guarded(report, [&]() -> std::optional<std::string> {
    const auto pack = unpack_first(request, report);
    if (!pack) return std::nullopt;
    if (form == DumpForm::workbook) return workbook_of(pack->rules());
    if (form == DumpForm::flatbuffer) return encode_rules(*pack->ruleset().schema, pack->rules());
    return yaml_text({{"game", pack->pack().game()}, {"rules", to_json(pack->rules())}});
  });
}

std::optional<std::string> Workspace::stamp(const Request& request, bool portable, Report& report) {
  return guarded(report, [&]() -> std::optional<std::string> {
    const auto pack = unpack_first(request, report);
    if (!pack) return std::nullopt;
    pack->verify();
    return portable ? pack->pack().portable_stamp() : pack->pack().stamp();
  });
}

std::optional<Explanation> Workspace::explain(const Request& request, std::string_view path,
                                              Report& report) {
  return guarded(report, [&] {
    const auto pack = unpack_first(request, report);
    return pack ? std::optional(explain_path(*pack, path)) : std::nullopt;
  });
}

std::optional<Workspace::Side> Workspace::side_of(const Request& request,
                                                  const std::string& argument, Report& report) {
  Input input = open_input(files_, argument, Expect::anything);
  Side side{input.name, {}, std::nullopt};
  const bool is_save = input.kind == InputKind::save;
  if (is_save) side.stamp = stamp_in(input.bytes, input.name);
  if (side.name.empty()) side.name = "stamp " + side.stamp.ruleset.hex().substr(0, 8);
  try {
    side.pack = unpack(request, std::move(input), report);
  } catch (const Failure& failure) {
    if (!is_save || !failure.is(codes::not_reproducible) || request.inputs.size() == 1) throw;
    report.add(codes::not_compared, side.name,
               compose("its fields cannot be listed: {}", failure.what()));
    return side;
  }
  if (!side.pack) return std::nullopt;
  side.stamp = summary_of(side.pack->pack()).stamp;
  return side;
}

std::optional<Comparison> Workspace::diff(const Request& request, Report& report) {
  return guarded(report, [&]() -> std::optional<Comparison> {
    const auto before = side_of(request, request.inputs.at(0), report);
    if (request.inputs.size() == 1) {
      if (!before || !before->pack) return std::nullopt;
      const Unpacked& pack = *before->pack;
      std::vector<Change> changes = compiler::diff(pack.baseline(), pack.rules());
      const Match match = match_of(changes);
      return Comparison{match,
                        "the baseline",
                        before->name,
                        std::move(changes),
                        {pack.ruleset().schema},
                        std::nullopt,
                        {pack.baseline(), pack.rules()},
                        {{}, titles_of(pack.pack())}};
    }
    const auto after = side_of(request, request.inputs[1], report);
    if (!before || !after) return std::nullopt;
    Comparison comparison{before->stamp.match(after->stamp), before->name, after->name, {}};
    if (before->pack && after->pack && comparison.match != Match::different_game) {
      comparison.changes = compiler::diff(before->pack->rules(), after->pack->rules());
      const auto mods_of = [](const Pack& pack) {
        const bool is_known = !pack.mods().empty() || pack.ruleset_hash() == pack.baseline_hash();
        return is_known ? std::optional(titles_of(pack)) : std::nullopt;
      };
      const auto old_mods = mods_of(before->pack->pack());
      const auto new_mods = mods_of(after->pack->pack());
      if (old_mods && new_mods) comparison.mods = {*old_mods, *new_mods};
      comparison.rules = {before->pack->rules(), after->pack->rules()};
      comparison.titles = {titles_of(before->pack->pack()), titles_of(after->pack->pack())};
      comparison.schemas = {before->pack->ruleset().schema, after->pack->ruleset().schema};
    }
    return comparison;
  });
}

// It has either a stack or a pack.
struct Workspace::Convertible {
  SharedBaseline baseline;
  std::optional<Stack> stack;
  std::optional<Unpacked> pack;
};

std::optional<Workspace::Convertible> Workspace::convertible(const Request& request,
                                                             Report& report) {
  std::optional<Input> single;
  if (request.inputs.size() == 1) single = open_input(files_, request.inputs[0], Expect::anything);
  if (!single || is_mod(*single) || single->kind == InputKind::other) {
    auto stack = stack_of(request, std::move(single), report);
    if (!stack || report.failed()) return std::nullopt;
    return Convertible{stack->baseline, std::move(stack), std::nullopt};
  }
  auto pack = unpack(request, std::move(*single), report);
  if (!pack) return std::nullopt;
  const SharedBaseline base =
      request.baseline.empty() ? baseline_of(*pack) : baseline(request, {}, report);
  if (!base) return std::nullopt;
  if (base->schema().game != pack->pack().game())
    throw Failure(codes::usage, "", "the baseline is of another game than the pack");
  return Convertible{base, std::nullopt, std::move(pack)};
}

std::optional<std::string> Workspace::convert(const Request& request, ModForm form,
                                              Report& report) {
  return guarded(report, [&]() -> std::optional<std::string> {
    const auto from = convertible(request, report);
    if (!from) return std::nullopt;
    return from->stack ? convert_stack(*from->stack, form)
                       : convert_pack(*from->pack, from->baseline, form);
  });
}

std::optional<FilesInMemory> Workspace::convert_to(const Request& request, std::string_view game,
                                                   Report& report) {
  return guarded(report, [&]() -> std::optional<FilesInMemory> {
    const auto from = convertible(request, report);
    if (!from) return std::nullopt;
    const Baseline& base = *from->baseline;
    if (base.game.id != game || !base.game.format->writes_mods()) {
      throw Failure(codes::usage, "",
                    compose("these rules are for the game {}, so they cannot become a mod for {}",
                            base.schema().game, game));
    }
    if (const auto& stack = from->stack) {
      return convert_to_native(from->baseline,
                               {base.unfinished.rules, stack->merged.back(), stack->rules(),
                                std::ranges::any_of(stack->mods, &Mod::is_foundation)},
                               report);
    }
    const Value rules = in_type(
        *base.schema().root, from->pack->rules(),
        {codes::wrong_format, from->pack->file(), "this pack is of another version of the game"});
    return convert_to_native(from->baseline, {base.rules, rules, rules, std::nullopt}, report);
  });
}

std::optional<Pack> Workspace::reproduce(const Request& request, Report& report) {
  return guarded(report, [&]() -> std::optional<Pack> {
    const Input input = open_input(files_, request.inputs.at(0), Expect::anything);
    if (input.kind == InputKind::hash) return reproduce_hash(files_, request, input.bytes, report);
    if (input.kind == InputKind::pack || input.kind == InputKind::folder) {
      throw Failure(codes::usage, input.name,
                    compose("this is a {}; reproduce takes a hash, a stamp or a save",
                            input.kind == InputKind::pack ? "pack already" : "folder"));
    }
    return reproduce_stamp(files_, request, stamp_in(input.bytes, input.name), report);
  });
}

std::optional<Pack> Workspace::reproduce(const Request& request, std::string_view save,
                                         Report& report) {
  return guarded(report, [&] {
    return std::optional(reproduce_stamp(files_, request, stamp_in(save, ""), report));
  });
}

std::vector<Verified> Workspace::verify(const Request& request, Report& report) {
  std::vector<Verified> sound;
  for (const std::string& path : request.inputs) {
    report.attempt(
        [&] {
          const Unpacked pack(read_pack(files_, path), display_name(path));
          pack.verify();
          sound.push_back({pack.file(), pack.pack().ruleset_hash()});
        },
        path);
  }
  return sound;
}

std::vector<Summary> Workspace::list_store(const Request& request, bool verifies, Report& report) {
  std::vector<Summary> sound;
  const auto take = [&](const Hash& hash) {
    if (!verifies) {
      if (const auto pack = open_entry(files_, request.store, hash))
        sound.push_back(summary_of(*pack));
    } else if (const auto entry = verified_entry(files_, request.store, hash)) {
      sound.push_back(summary_of(entry->pack()));
    }
  };
  Report damage;
  report.attempt([&] {
    if (!files_.is_folder(request.store))
      throw Failure(codes::cannot_read, request.store, "there is no such store");
    for (const Hash& hash : compiler::list_store(files_, request.store))
      damage.attempt([&] { take(hash); });
  });
  for (const Diagnostic& fault : damage.sorted()) {
    verifies ? report.add(fault)
             : report.add(codes::damaged_entry, fault.location.file, fault.message);
  }
  return sound;
}

}  // namespace rulepack::compiler
