#include "compiler/bind/bind.h"

#include "compiler/bind/edits.h"
#include "compiler/bind/fixed_values.h"
#include "compiler/bind/former_names.h"
#include "compiler/bind/header.h"
#include "compiler/bind/key_errors.h"
#include "compiler/bind/lists.h"
#include "compiler/bind/named_parts.h"
#include "compiler/bind/relations.h"
#include "compiler/bind/sheets.h"
#include "compiler/bind/values.h"
#include "compiler/language/documents.h"
#include "compiler/merge/renaming.h"

namespace rulepack::compiler {
namespace {

// The members at the top of a file that are rules.
Node without_directives(const Binding& binding, const Node& root, Scopes scopes) {
  std::vector<Member> members(root.members().begin(), root.members().end());
  std::erase_if(members,
                [&](const Member& member) { return find_directive(member.key.text(), scopes); });
  return binding.with_members(root, std::move(members));
}

// The header has dealt with the directives of the main file.
std::vector<Setting> settings_of_mod(const Binding& binding, const Position& top,
                                     const Parts& parts) {
  std::vector<Setting> settings;
  for (const Source& source : parts.sources) {
    const bool is_main = &source == parts.sources.data() && !source.sheet;
    const Node root = is_main ? source.root : with_field_named(binding, top, parts, source);
    if (!holds_members(binding, root, {}, "a part of a mod: an object of changes")) continue;
    for (const Member& member : is_main ? std::span<const Member>() : root.members()) {
      const Directive* directive = find_directive(member.key.text(), scope::part_file);
      if (directive && !directive->is_plain())
        check_file_directive(binding, root, member, *directive);
      // The order of the mods and their files are settled before any sheet is read.
      if ((directive == &directives::only_if || directive == &directives::files) && source.sheet)
        binding.report_at(
            codes::bad_sheet, member.key, {},
            formatted("a sheet cannot have {}; include the sheet from a part that has it",
                      directive->name));
    }
    settings.push_back(
        {.key = root,
         .value = without_directives(binding, root, is_main ? scope::main_file : scope::part_file),
         .default_mode = default_mode_of(root, parts.sources.front().root)});
  }
  return settings;
}

std::optional<Node> rules_of_document(const Binding& binding, const Node& root,
                                      const Schema& schema) {
  const Trail top;
  const Member* named = root.member(directives::game.name);
  const Member* rules = root.member(directives::rules.name);
  if (!named || (!rules && !root.member(directives::include.name))) {
    binding.report.add(
        codes::wrong_format, start_of(root.place()), {},
        has_title(root)
            ? "this is a mod, not a baseline"
            : formatted("a baseline needs two members: game, which is {}, and rules", schema.game));
    return std::nullopt;
  }
  for (const Member& member : root.members()) {
    const std::string_view key = member.key.text();
    const Directive* directive = find_directive(key, scope::baseline_file | scope::document);
    if (!directive || directive->name != key) {
      binding.report_at(
          codes::unknown_field, member.key, top / key,
          formatted("a baseline has only game and rules; put {} inside rules", in_quotes(key)));
    } else if (const Member* last = root.member(key); last != &member) {
      binding.report_at(codes::repeated_key, last->key, top / key,
                        formatted("{} is written twice", key),
                        {.related = {member.key.place(), "it is first written here"}});
      return std::nullopt;
    }
  }
  if (named->value.text() == schema.game) return rules ? rules->value : root.with({});
  binding.report_at(
      codes::wrong_format, named->value, top / directives::game.name,
      formatted("this baseline is for the game {}, not {}; give that game's .fbs file as the game",
                describe(named->value), in_quotes(schema.game)));
  return std::nullopt;
}

std::string game_version_in(const Binding& binding, const Parts& parts) {
  const Member* first = nullptr;
  const Trail top;
  for (const Source& source : parts.sources) {
    for (const Member& member : source.root.members()) {
      if (member.key.text() != directives::version.name) continue;
      if (first)
        refuse_repeat(binding.report, member.key, first->key, top / directives::version.name);
      if (!first) first = &member;
    }
  }
  return first ? read_version(binding, first->value) : "";
}

Value bind_parts(const Binding& binding, const Parts& parts, const Schema& schema,
                 bool is_game_named) {
  const std::size_t errors = binding.report.error_count();
  std::vector<Setting> settings;
  for (const Source& source : parts.sources) {
    const bool may_be_bare = is_game_named || &source != parts.sources.data();
    const Node root =
        may_be_bare ? with_field_named(binding, binding.position_of(*schema.root), parts, source)
                    : source.root;
    if (root.form() == Form::empty && parts.sources.size() > 1) continue;
    if (!holds_object(binding, root, "a ruleset document: an object with game and rules")) continue;
    if (may_be_bare && is_bare(root, *schema.root)) {
      settings.push_back({root, without_directives(binding, root, scope::baseline_file)});
    } else if (const auto rules = rules_of_document(binding, root, schema)) {
      binding.state->documents.insert(source.file.get());
      settings.push_back({*rules, *rules});
    }
  }
  if (settings.empty() && binding.report.error_count() > errors) return {};
  if (settings.empty()) settings.push_back({{}, Node().with({})});
  return bind_rules(binding, *schema.root, settings);
}

// Which sections a foundation inherits depends on which ones it writes.
Value start_for_sections(const Binding& binding, const Position& root,
                         std::span<const Setting> settings, const Value& baseline) {
  Report repeated;
  const GroupedSettings by_field = settings_by_field(
      {binding.game, binding.arena, repeated, binding.origin, binding.earlier}, root, settings, {});
  return binding.game.rules->start_of_foundation(
      baseline, [&](const Field& field) { return by_field.has(field.index); }, binding.arena);
}

}  // namespace

void bind_mod(const Binding& binding, Parts parts, const Value& baseline, Renames& renames,
              Mod& mod) {
  std::erase_if(parts.sources, [&](const Source& part) { return mod.skips(*part.file); });
  const Game& game = binding.game;
  // A foundation inherits no section that it writes, so it is bound as if it inherited none.
  const auto writes_all = [](const Field&) { return true; };
  const Value bare = mod.is_foundation
                         ? game.rules->start_of_foundation(baseline, writes_all, binding.arena)
                         : Value();
  const Earlier& given = *binding.earlier;
  const Earlier earlier = bare ? Earlier{bare, given.removals, given.names, &mod} : given;
  Position root = root_of_mod(game, earlier.rules, earlier.names);
  root.finished = &earlier.finished;
  const Parts read =
      with_sheets_as_rows(std::move(parts), root, bare ? bare : baseline, binding.report);
  mod.is_complete = read.is_complete;
  with_report_for(read, binding.report, [&](Report& report) {
    const Binding own{game, binding.arena, report, binding.origin, &earlier};
    for (const Source& source : read.sources) own.state->weight.values += source.values;
    const std::vector<Setting> settings = settings_of_mod(own, root, read);
    release_taken_ids(own, root, settings, renames);
    edit_value(own, root, settings, {}, mod.edits);
    refuse_fixed_changes(own, *root.old, mod.edits);
    report_misses(own);
    if (mod.is_foundation) mod.start = start_for_sections(own, root, settings, baseline);
    mod.part_paths = std::move(own.state->part_paths);
    mod.templates = std::move(own.state->templates);
    mod.renames = std::move(own.state->renames);
    for (Rename& rename : mod.renames)
      std::tie(rename.origin, rename.mod_name) = std::tie(own.origin, mod.title.name);
  });
}

void bind_baseline(Parts parts, const Game& game, bool is_game_named, Ruleset& ruleset,
                   Arena& arena, Report& report) {
  const Schema& schema = *ruleset.schema;
  parts =
      with_sheets_as_rows(std::move(parts), {&game, nullptr, schema.root}, absent_value, report);
  with_report_for(parts, report, [&](Report& own) {
    const Binding binding{game, arena, own};
    ruleset.rules = bind_parts(binding, parts, schema, is_game_named);
    ruleset.part_paths = std::move(binding.state->part_paths);
    ruleset.lineage.game_version = game_version_in(binding, parts);
    if (ruleset.rules)
      record_renames(binding.state->renames, ruleset.rules, ruleset.lineage.renames, own);
  });
}

}  // namespace rulepack::compiler
