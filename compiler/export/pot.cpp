#include "compiler/export/pot.h"

#include "compiler/model/lookup.h"
#include "compiler/model/marked_texts.h"
#include "compiler/syntax/po.h"
#include "compiler/syntax/text_edits.h"

namespace rulepack::compiler {
namespace {

// `msgfmt -c` warns of each of these fields that is missing. They have no date, so that equal rules
// give equal files. msginit and editors fill them in.
constexpr std::string_view pot_header = R"(msgid ""
msgstr ""
"Project-Id-Version: {}\n"
"PO-Revision-Date: \n"
"Last-Translator: \n"
"Language-Team: \n"
"Language: {}\n"
"MIME-Version: 1.0\n"
"Content-Type: text/plain; charset=UTF-8\n"
"Content-Transfer-Encoding: 8bit\n"
)";

// As gettext does, this starts a new string after each line break.
std::string po_lines(std::string_view text) {
  const std::vector<std::string_view> lines = lines_with_ends(text);
  if (lines.size() <= 1) return po_quoted(text);
  std::string strings = R"("")";
  for (const std::string_view line : lines) strings += '\n' + po_quoted(line);
  return strings;
}

std::string notes_on(const Field& field) {
  std::string notes;
  for (const std::string_view line : split(field.help, "\n")) {
    if (!trimmed(line).empty()) notes += formatted("#. {}\n", printable(trimmed(line)));
  }
  if (field.line) notes += "#. One line.\n";
  if (field.max_length != Field::unlimited)
    notes += formatted("#. At most {}.\n", counted(field.max_length, "character"));
  return notes;
}

}  // namespace

std::string pot_of(const PotContents& contents) {
  if (!contents.rules.type().holds_translatable)
    throw Failure(
        codes::usage, "",
        "this game has nothing to translate: no field of its schema has the attribute translate");
  const std::string language = po_quoted(contents.language);
  std::string pot =
      formatted(pot_header, contents.documented.game, language.substr(1, language.size() - 2));
  for_each_marked_text(
      contents.rules, Mark::translate, [&](const Field& field, const Value& text, const Trail& at) {
        const Path path = at.path();
        const std::string context = to_text(path);
        if (value_at(contents.except, path) == text || !fits_in_po(text.text()) ||
            !fits_in_po(context))
          return;
        const auto slot = slot_at(*contents.documented.root, path);
        const Value& translated = value_at(contents.translated, path);
        pot +=
            formatted("\n{}msgctxt {}\nmsgid {}\nmsgstr {}\n",
                      notes_on(slot ? *slot->field : field), po_quoted(context),
                      po_lines(text.text()), po_lines(translated == text ? "" : translated.text()));
      });
  return pot;
}

}  // namespace rulepack::compiler
