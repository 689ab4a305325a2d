#include "compiler/pack/languages.h"

#include "compiler/base/report.h"
#include "compiler/content/glossary.h"
#include "compiler/pack/buffer.h"
#include "compiler/pack/text_links.h"
#include "compiler/validate/text_limits.h"

namespace rulepack::compiler {
namespace {

using detail::view_of;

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
  for_each_translatable_link(
      schema, rules,
      [&](const Field& field, std::string_view source, const Trail& at, std::uint32_t link) {
        ++translatable;
        const auto index = glossary.find(source, at);
        if (!index) return;
        const std::string& text = glossary.translations()[*index]->text;
        if (misfit_of_text(field, text).empty())
          language.translated.emplace_back(link, starts[*index],
                                           static_cast<std::uint32_t>(text.size()));
      });
  std::ranges::stable_sort(language.translated, {}, &envelope::Translated::start);
  return language;
}

}  // namespace

EncodedLanguages encode_languages(std::span<const SharedCatalogue> catalogues, const Schema& schema,
                                  std::string_view rules) {
  EncodedLanguages encoded;
  for (const auto& own : by_language(catalogues))
    encoded.languages.push_back(encode_language(own, schema, rules, encoded.translatable));
  return encoded;
}

std::vector<SharedCatalogue> decode_languages(const Pack& pack, std::string_view file) {
  std::vector<SharedCatalogue> catalogues;
  const auto* languages = detail::envelope_of(pack).languages();
  if (!languages) return catalogues;
  std::size_t size = 0;  // A forged pack may use the same bytes for all its languages.
  for (const envelope::Language* language : *languages) {
    const std::string_view tag = view_of(language->tag());
    std::string_view rest = view_of(language->catalogue());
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
    catalogues.push_back(std::make_shared<const Catalogue>(std::move(catalogue)));
  }
  return catalogues;
}

void require_only_translatable_texts(const Pack& pack, const Schema& schema,
                                     std::string_view file) {
  const envelope::Pack& root = detail::envelope_of(pack);
  if (!root.languages()) return;
  std::set<std::uint32_t> links;
  for_each_translatable_link(schema, view_of(root.rules()),
                             [&](const Field&, std::string_view, const Trail&, std::uint32_t link) {
                               links.insert(link);
                             });
  for (const envelope::Language* language : *root.languages()) {
    const std::string_view catalogue = view_of(language->catalogue());
    std::uint32_t last_start = 0;
    for (const envelope::Translated* each : *language->translated()) {
      const std::size_t start = each->start();
      // A text is one whole piece of the catalogue. Many links may lead to it, and it is searched
      // once.
      require(links.contains(each->link()) && start >= std::max(last_start, 1U) &&
                  start < catalogue.size() && catalogue[start - 1] == '\0',
              file);
      require(std::exchange(last_start, each->start()) == start ||
                  catalogue.find('\0', start) - start == each->size(),
              file);
    }
  }
}

}  // namespace rulepack::compiler
