#include "compiler/content/translations.h"

#include <deque>

#include "compiler/bind/former_names.h"
#include "compiler/content/glossary.h"
#include "compiler/language/former_ids.h"
#include "compiler/model/marked_texts.h"
#include "compiler/syntax/fixes.h"
#include "compiler/syntax/mod_limits.h"
#include "compiler/syntax/po.h"
#include "compiler/syntax/reader.h"
#include "compiler/validate/text_limits.h"
#include "runtime/src/envelope.h"

namespace rulepack::compiler {
namespace {

// "pt" for "pt_BR", or "" if the text does not start with the code of a language.
std::string main_part_of(std::string_view tag) {
  const std::string_view part = tag.substr(0, tag.find_first_of("-_@."));
  return (part.size() == 2 || part.size() == 3) && std::ranges::all_of(part, is_letter)
             ? folded(part)
             : "";
}

void warn_of_other_language(const PoString& header, const std::string& tag, Report& report) {
  for (std::string_view line : split(header.text, "\n")) {
    if (take_prefix(line, std::string_view("Language:").size()) != "Language:") continue;
    if (const std::string stated = main_part_of(trimmed(line));
        !stated.empty() && stated != main_part_of(tag))
      report.add(codes::doubtful_value, start_of(header.place), {},
                 formatted("the header has the language {}, but the name of the file makes it {}",
                           in_quotes(trimmed(line)), in_quotes(tag)));
  }
}

// "pt-BR" for lang/pt_BR.po, or "" if the file is not named after a language.
std::string language_of(std::string_view path) {
  const std::string_view name = file_name(path);
  std::string tag(name.substr(0, name.find('.')));
  std::ranges::replace(tag, '_', '-');
  const std::string language = main_part_of(tag);
  tag.replace(0, language.size(), language);
  const auto is_in_tag = [](char c) { return is_name_character(c) || c == '-' || c == '@'; };
  const bool is_tag = !language.empty() && tag.size() <= detail::max_tag_size &&
                      std::ranges::all_of(tag, is_in_tag);
  // A name may have an encoding, as de_DE.UTF-8.po has, but de.old.po is no second file for German.
  return is_tag && is_one_of(folded(name.substr(tag.size())), {".po", ".utf-8.po", ".utf8.po"})
             ? tag
             : "";
}

struct CurrentPath {
  Path path;
  const Field* field = nullptr;  // Null if the schema has no such path.
  bool is_renamed = false;
  bool is_renamed_by_mod = false;
};

CurrentPath current_path(Position at, std::string_view context) {
  CurrentPath current{parse_path(context).value_or(Path())};
  for (PathStep& step : current.path) {
    if (!step.index && at.type->kind == Kind::list) at = at.of_item();
    if (const Field* field = step.index ? nullptr : at.type->successor_of(step.key);
        field && field->name != step.key) {
      step.key = field->name;
      current.is_renamed = true;
    } else if (const auto id =
                   at.type->kind == Kind::collection ? current_id(at, step.key) : std::nullopt) {
      step.key = id->id;
      current.is_renamed = true;
      current.is_renamed_by_mod = current.is_renamed_by_mod || id->rename->origin != from_baseline;
    }
    const auto inside = at.of_step(step);
    if (!inside) return current;
    at = *inside;
  }
  if (!current.path.empty()) current.field = at.field;
  return current;
}

class TranslationReader {
 public:
  TranslationReader(const TranslatedRules& target, Report& report)
      : rules_(target.rules),
        names_(target.renames),
        root_(root_of_mod(target.game, target.rules, names_)),
        report_(report) {}

  void read(const SourceFile& file, std::string language) {
    PoFile po = read_po(file, report_);
    warn_of_other_language(po.header, language, report_);
    if (po.entries.empty() && po.fuzzy_count > 0)
      report_.add(codes::no_effect, file.name(),
                  "this file translates nothing, since all its translations are marked fuzzy, or "
                  "as needing work");
    catalogues_.push_back({std::move(language)});
    for (PoEntry& entry : po.entries) {
      CurrentPath at = current_path(root_, entry.context.text);
      Candidate& added = candidates_.emplace_back(
          Candidate{std::move(entry), std::move(at), catalogues_.size() - 1});
      if (added.entry.context.text.empty() || added.at.field)
        fits_[added.entry.source.text][without_indexes(added.at.path)].candidates.push_back(&added);
    }
  }

  std::vector<SharedCatalogue> finish() {
    if (!fits_.empty())
      for_each_marked_text(rules_, Mark::translate,
                           std::bind_front(&TranslationReader::match, this));
    for (Candidate& each : candidates_) {
      if (!each.fits && !each.entry.context.text.empty()) {
        warn_of_stale(each);
      } else if (!each.is_refused) {
        if (each.at.is_renamed) warn_of_rename(each);
        catalogues_[each.catalogue].translations.push_back(
            {to_text(each.at.path), each.entry.source.text, std::move(each.entry.text.text)});
      }
    }
    std::vector<SharedCatalogue> shared;
    for (Catalogue& each : catalogues_)
      shared.push_back(std::make_shared<const Catalogue>(std::move(each)));
    return shared;
  }

 private:
  struct Candidate {
    PoEntry entry;
    CurrentPath at;
    std::size_t catalogue;
    bool fits = false;
    bool is_refused = false;
  };

  // The candidates for one source text in one field, list or, with no context, anywhere.
  struct Group {
    std::vector<Candidate*> candidates;
    std::set<const Field*> tried;
  };

  void match(const Field& field, const Value& text, const Trail& at) {
    const auto found = fits_.find(text.text());
    if (found == fits_.end()) return;
    for (const std::string& context : {without_indexes(at.path()), std::string()}) {
      const auto group = found->second.find(context);
      if (group == found->second.end() || !group->second.tried.insert(&field).second) continue;
      for (Candidate* each : group->second.candidates) {
        each->fits = true;
        const std::string misfit = misfit_of_text(field, each->entry.text.text);
        if (misfit.empty()) continue;
        each->is_refused = !context.empty();
        report_.add_once(codes::unfit_translation, each->entry.text.place, at.path(),
                         formatted("this translation is not used for {}: {}", at.name(), misfit));
      }
    }
  }

  void warn_of_stale(const Candidate& stale) {
    const auto& [context, source, text] = stale.entry;
    const Value& now = stale.at.field ? value_at(rules_, stale.at.path) : absent_value;
    const std::string path = shortened(context.text, 160);
    const bool has_changed = now.kind() == Kind::text && stale.at.field->mark == Mark::translate;
    report_.add(codes::stale_translation, has_changed ? source.place : context.place, stale.at.path,
                "this translation is not used: " +
                    (!stale.at.field
                         ? formatted("its context {} is no path in the rules; with no context, it "
                                     "would serve every equal text that has no other translation",
                                     in_quotes(context.text))
                     : has_changed ? formatted("{} is {}, not {}", path, in_quotes(now.text()),
                                               in_quotes(source.text))
                     : stale.at.field->mark != Mark::translate
                         ? formatted("the game does not translate {}", path)
                         : formatted("the rules have no {} at {}", in_quotes(source.text), path)));
  }

  // Another mod's rename holds only while that mod is there, so the fix is for the game's alone.
  void warn_of_rename(const Candidate& renamed) {
    const PoString& context = renamed.entry.context;
    const std::string current = to_text(renamed.at.path);
    report_.add(codes::renamed, context.place, renamed.at.path, was_renamed(context.text, current),
                renamed.at.is_renamed_by_mod
                    ? Hints()
                    : as_safe({current, {}, {{context.place, po_quoted(current)}}}));
  }

  const Value& rules_;
  Names names_;
  const Position root_;
  Report& report_;
  std::vector<Catalogue> catalogues_;
  std::deque<Candidate> candidates_;
  // By source text, and then by the context without its indexes.
  std::unordered_map<std::string_view, std::map<std::string, Group>> fits_;
};

}  // namespace

Translations read_translations(const Files& files, const std::string& folder,
                               std::vector<std::string> paths, const TranslatedRules& target,
                               Report& report) {
  Translations read;
  std::ranges::sort(paths);
  std::uintmax_t size = 0;
  for (const std::string& path : paths)
    mod_limit.enforce(folder, size += files.size(join_path(folder, path)));
  TranslationReader reader(target, report);
  std::map<std::string, std::string> by_key;
  for (const std::string& path : paths) {
    const std::string name = join_path(folder, path);
    std::string language = language_of(path);
    if (folder_of(path) != language_folder || language.empty()) {
      read.unread.emplace(name, formatted("a translation must lie in {0} and be named after its "
                                          "language, as {0}/de.po and {0}/pt-BR.po are",
                                          language_folder));
    } else if (const auto [first, is_new] = by_key.emplace(detail::language_key(language), path);
               !is_new) {
      read.unread.emplace(name,
                          formatted("{} is for the same language; join the two", first->second));
    } else if (SharedFile file = decode_text(name, files.read(name, po_limit), report)) {
      reader.read(*read.files.emplace_back(std::move(file)), std::move(language));
    }
  }
  read.catalogues = reader.finish();
  return read;
}

void follow_renames(std::vector<SharedCatalogue>& catalogues, const TranslatedRules& target) {
  Names names(target.renames);
  const Position root = root_of_mod(target.game, target.rules, names);
  for (SharedCatalogue& shared : catalogues) {
    Catalogue catalogue = *shared;
    for (Translation& each : catalogue.translations) {
      if (const CurrentPath current = current_path(root, each.context); current.is_renamed)
        each.context = to_text(current.path);
    }
    shared = std::make_shared<const Catalogue>(std::move(catalogue));
  }
}

}  // namespace rulepack::compiler
