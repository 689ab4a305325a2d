#include "compiler/pack/languages.h"

#include "compiler/base/files.h"
#include "compiler/base/report.h"
#include "compiler/content/glossary.h"
#include "compiler/pack/buffer.h"
#include "compiler/pack/text_offsets.h"
#include "compiler/validate/text_limits.h"

namespace rulepack::compiler {
namespace {

void require(bool is_sound, std::string_view file) {
  if (!is_sound)
    throw Failure(codes::bad_pack, file, "the pack is damaged: a translation is unsound");
}

// Also the translations that apply to no text go in, since a later mod may bring their text back.
EncodedLanguage encode_language(std::span<const Catalogue* const> catalogues, const Schema& schema,
                                std::string_view rules, std::uint32_t& translatable) {
  const Glossary glossary(catalogues);
  EncodedLanguage language{catalogues.front()->language};
  std::vector<std::uint32_t> starts;
  for (const Translation* each : glossary.translations()) {
    language.catalogue.append(each->context).append(1, '\0').append(each->source).append(1, '\0');
    starts.push_back(static_cast<std::uint32_t>(language.catalogue.size()));
    require_pack_size(language.catalogue.append(each->text).append(1, '\0').size());
  }
  translatable = 0;
  std::map<std::pair<std::size_t, const Field*>, bool>
      fits;  // Whether a translation keeps to a field's limits.
  std::size_t repeated = 0;
  for_each_translatable_offset(
      schema, rules,
      [&](const Field& field, std::string_view source, const Trail& at, std::uint32_t offset_at) {
        ++translatable;
        const auto index = glossary.find(source, at);
        if (!index) return;
        const std::string& text = glossary.translations()[*index]->text;
        const auto [verdict, is_new] = fits.try_emplace({*index, &field});
        if (is_new) verdict->second = misfit_of_text(field, text).empty();
        if (!verdict->second) return;
        // A reader may apply several languages in turn, as for sr_RS@latin.
        if (!is_new)
          SizeLimit{most_repeated_translations / 4 >> 20,
                    "the repeats of one language's translations"}
              .enforce(language.tag, repeated += text.size());

        language.translated.emplace_back(offset_at, starts[*index],
                                         static_cast<std::uint32_t>(text.size()));
      });
  std::ranges::stable_sort(language.translated, {}, &envelope::Translated::start);
  return language;
}

}  // namespace

void require_language_count(std::size_t count) {
  if (count > detail::max_languages)
    throw Failure(
        codes::too_large, "",
        formatted("a pack may have at most {}", counted(detail::max_languages, "language")));
}

EncodedLanguages encode_languages(const Content& content, const Schema& schema,
                                  std::string_view rules) {
  std::set<const Catalogue*> of_mods;
  for (const SharedCatalogue& each : content.catalogues_of_mods()) of_mods.insert(each.get());
  EncodedLanguages encoded;
  for (const auto& own : by_language(content.catalogues)) {
    EncodedLanguage& language =
        encoded.languages.emplace_back(encode_language(own, schema, rules, encoded.translatable));
    for (const Catalogue* each : own)
      language.from_mods +=
          of_mods.contains(each) ? static_cast<std::uint32_t>(each->translations.size()) : 0;
  }
  return encoded;
}

Content decode_languages(const Pack& pack, std::string_view file) {
  Content content;
  std::vector<SharedCatalogue> of_mods;
  const auto* languages = detail::envelope_of(pack).languages();
  if (!languages) return content;
  std::size_t size = 0;  // A forged pack may use the same bytes for all its languages.
  for (const envelope::Language* language : *languages) {
    const std::string_view tag = detail::view_of(language->tag());
    std::string_view rest = detail::view_of(language->catalogue());
    size += tag.size() + rest.size() +
            std::size_t{language->translated()->size()} * sizeof(envelope::Translated);
    require(size <= pack.bytes().size() && find_invalid_utf8(tag) == npos &&
                find_invalid_utf8(rest) == npos,
            file);
    const auto next_text = [&] {
      require(rest.find('\0') != npos, file);
      std::string text(take_prefix(rest, rest.find('\0')));
      rest.remove_prefix(1);
      return text;
    };
    Catalogue catalogue{std::string(tag)};
    while (!rest.empty()) {
      const Translation& added =
          catalogue.translations.emplace_back(Translation{next_text(), next_text(), next_text()});
      require(!added.source.empty() && !added.text.empty(), file);
    }
    std::vector<Translation>& all = catalogue.translations;
    require(language->from_mods() <= all.size(), file);
    const auto first_of_mods = all.end() - static_cast<std::ptrdiff_t>(language->from_mods());
    of_mods.push_back(std::make_shared<const Catalogue>(
        Catalogue{catalogue.language, {first_of_mods, all.end()}}));
    all.erase(first_of_mods, all.end());
    content.catalogues.push_back(std::make_shared<const Catalogue>(std::move(catalogue)));
  }
  content.from_mods = of_mods.size();
  content.catalogues.insert(content.catalogues.end(), of_mods.begin(), of_mods.end());
  return content;
}

void require_only_translatable_texts(const Pack& pack, const Schema& schema,
                                     std::string_view file) {
  const envelope::Pack& root = detail::envelope_of(pack);
  if (!root.languages()) return;
  std::set<std::uint32_t> offsets;
  for_each_translatable_offset(schema, detail::view_of(root.rules()),
                               [&](const Field&, std::string_view, const Trail&,
                                   std::uint32_t offset_at) { offsets.insert(offset_at); });
  for (const envelope::Language* language : *root.languages()) {
    const std::string_view catalogue = detail::view_of(language->catalogue());
    std::uint32_t last_start = 0;
    for (const envelope::Translated* each : *language->translated()) {
      const std::size_t start = each->start();
      // A text is one whole piece of the catalogue. Many offsets may lead to it, and it is searched
      // once.
      require(offsets.contains(each->offset_at()) && start >= std::max(last_start, 1U) &&
                  start < catalogue.size() && catalogue[start - 1] == '\0',
              file);
      require(std::exchange(last_start, each->start()) == start ||
                  catalogue.find('\0', start) - start == each->size(),
              file);
    }
  }
}

}  // namespace rulepack::compiler
