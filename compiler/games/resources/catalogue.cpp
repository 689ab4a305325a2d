// This only regroups the files' nodes into the shape of a ruleset document. The usual binder then
// checks them, and each node keeps its place in its file.
#include "compiler/games/resources/catalogue.h"

#include <deque>

#include "compiler/bind/values.h"
#include "compiler/games/resources/resources.h"
#include "compiler/merge/apply.h"
#include "compiler/syntax/reader.h"
#include "compiler/syntax/unread.h"

namespace rulepack::compiler::resources {
namespace {

Member named(std::string_view key, Place place, std::span<const Member> members) {
  return {{Form::quoted, place, key}, {place, members}};
}

class CatalogueReader {
 public:
  CatalogueReader(const Files& files, Ruleset& ruleset, Arena& arena, Report& report)
      : files_(files), ruleset_(ruleset), binding_{game(), arena, report} {}

  void read(const std::string& folder) {
    const Node* catalogue = open(join_path(folder, catalogue_file));
    if (catalogue) take_catalogue(*catalogue);
    if (const std::string deposits = join_path(folder, "deposits"); files_.is_folder(deposits)) {
      for (const FolderItem& item : files_.list(deposits)) {
        if (item.is_folder() || item.kind == FileKind::special ||
            extension_of(item.name) != ".json" || game().is_comment(item.name))
          continue;
        if (const Node* deposit = open(join_path(deposits, item.name)))
          take_entry(*deposit, top_ / "deposits", deposits_);
      }
    }
    const Place start = catalogue ? catalogue->place() : Place();
    const std::array rules{named("resources", start, resources_),
                           named("deposits", start, deposits_),
                           named("quality_scale", start, levels_)};
    ruleset_.rules =
        bind_rules(binding_, *ruleset_.schema->root, {start, std::span<const Member>(rules)});
    check_lists();
    warn_of_unread(folder);
  }

 private:
  void warn_of_unread(const std::string& folder) const {
    for (const std::string& path : rules_below(files_, folder)) {
      const bool is_deposit = folded(path.substr(folder.size())).find("deposits/") != npos;
      // Mods may well be kept beside the catalogue.
      const bool may_be_mod = syntax_of_name(path) == Syntax::yaml ||
                              contains(files_.peek(path, 200), mod_format_marker);
      if (opened_.contains(path) || game().is_comment(file_name(path)) ||
          (may_be_mod && !is_deposit))
        continue;
      const std::string advice = renaming_advice(path);
      binding_.report.add(
          codes::unread_file, path,
          "this file is not read: " +
              (advice.empty()
                   ? "a catalogue is resources.json and the .json files directly in deposits"
                   : advice));
    }
  }

  const Node* open(const std::string& path) {
    opened_.insert(path);
    auto source = read_source(path, files_.read(path, json_limit), binding_.report);
    if (!source || !source->is_complete()) return nullptr;
    ruleset_.files.push_back(source->file);
    return &sources_.emplace_back(std::move(*source)).root;
  }

  void take_catalogue(const Node& root) {
    if (!root.is_object())
      return refuse_form(binding_, root, top_,
                         "an object with the lists bonus, luxury and strategic");
    constexpr std::array<std::string_view, 3> lists{"bonus", "luxury", "strategic"};
    for (const Member& member : root.members()) {
      const std::string_view key = member.key.text();
      if (key == "_schema_notes") take_levels(member.value);
      if (game().is_comment(key)) continue;
      if (std::ranges::find(lists, key) == lists.end()) {
        const std::string nearest = binding_.report.speller().nearest(key, lists);
        binding_.report_at(codes::unknown_field, member.key, top_ / key,
                           formatted("{} is not one of the lists bonus, luxury and strategic{}",
                                     in_quotes(key), did_you_mean(nearest)),
                           respelling(member.key, nearest));
      } else if (!member.value.is_list()) {
        refuse_form(binding_, member.value, top_ / key, "a list of resources");
      }
      for (const Node& item : member.value.items()) {
        if (take_entry(item, top_ / "resources", resources_)) listed_under_.push_back(key);
      }
    }
  }

  // The notes are prose, except for each quality level's multiplier.
  void take_levels(const Node& notes) {
    const Member* scale = notes.member("quality_scale");
    if (!scale) return;
    for (const Member& level : scale->value.members()) {
      if (!level.value.is_object()) continue;
      if (const Member* multiplier = level.value.member("multiplier")) {
        levels_.push_back({level.key, {level.value.place(), std::span(multiplier, 1)}});
      } else if (!game().is_comment(level.key.text())) {
        const Trail scale_trail = top_ / "quality_scale";
        binding_.report_at(codes::missing_field, level.key, scale_trail / level.key.text(),
                           "a level of quality needs a multiplier");
      }
    }
  }

  bool take_entry(const Node& entry, const Trail& at, std::vector<Member>& entries) const {
    const Member* id = entry.member("id");
    if (!id || !id->value.is_text()) {
      binding_.report_at(
          codes::missing_field, entry, at,
          formatted("each of the {} must be an object with an id, as text", at.name()));
      return false;
    }
    entries.push_back({id->value, entry});
    return true;
  }

  // A resource without a category takes that of the list it is in. A written category must match.
  void check_lists() {
    std::vector<Edit> edits;
    for (std::size_t i = 0; i < resources_.size(); ++i) {
      const Path path{"resources", std::string(resources_[i].key.text()), "category"};
      const Value& category = value_at(ruleset_.rules, path);
      if (!category || category.text() == listed_under_[i]) continue;
      const auto list =
          std::ranges::find(category.type().enumerators, listed_under_[i], &Enumerator::name);
      if (list == category.type().enumerators.end()) continue;
      if (!resources_[i].value.member("category")) {
        edits.push_back(
            {path, Value::of_number(category.type(), list->number, {resources_[i].key.place()})});
      } else if (category.is_written()) {
        binding_.report.add(
            wrong_category, category.place(), path,
            formatted("{} is {}, but the entry is in the list {}; move it, or change its category",
                      to_text(path), category.text(), list->name),
            {list->name});
      }
    }
    ruleset_.rules = apply_edits(ruleset_.rules, edits, binding_.arena);
  }

  const Files& files_;
  Ruleset& ruleset_;
  const Binding binding_;
  const Trail top_;
  std::set<std::string> opened_;
  std::deque<Source> sources_;
  std::vector<Member> resources_;
  std::vector<std::string_view> listed_under_;  // The list that each of `resources_` came from.
  std::vector<Member> deposits_;
  std::vector<Member> levels_;
};

}  // namespace

void read_catalogue(const Input& folder, Ruleset& ruleset, Arena& arena, Report& report) {
  CatalogueReader(*folder.files, ruleset, arena, report).read(folder.path);
}

}  // namespace rulepack::compiler::resources
