// What an editor may offer at the cursor.
#include "compiler/content/named_files.h"
#include "compiler/export/starter.h"
#include "compiler/export/yaml.h"
#include "compiler/games/registry.h"
#include "compiler/language/permissions.h"
#include "compiler/lsp/assist.h"
#include "compiler/model/canonical.h"

namespace rulepack::compiler {
namespace {

// Editors filter the list themselves, so it is narrowed here only when it is longer than this.
constexpr std::size_t most_completions = 2000;

class Completer {
 public:
  // The offset counts from the start of the cursor's text.
  Completer(const Document& document, const Cursor& cursor, std::size_t offset)
      : document_(document),
        cursor_(cursor),
        offset_(offset),
        syntax_(document.syntax()),
        baseline_(*document.stack.baseline),
        site_(site_around(document, cursor)) {}

  Completions complete() {
    found_.replaced = cursor_.text;
    if (cursor_.may_be_value && !offer_phrases()) offer_values();
    if (cursor_.may_be_key && site_.position && found_.items.empty()) offer_keys(*site_.position);
    return std::move(found_);
  }

 private:
  using Offered = Completion::Kind;

  // A text that stands for all of the scalar may bring its own quotes.
  std::string spelt(const std::string& text) const {
    const bool is_whole = found_.replaced.size() == cursor_.text.size();
    std::string quoted;
    append_json_text(quoted, text);
    if (cursor_.quote == '\'') {
      quoted = "'" + text + "'";
      for (std::size_t at = 1; (at = quoted.find('\'', at)) < quoted.size() - 1; at += 2)
        quoted.insert(at, "'");
    }
    if (cursor_.quote)
      return quoted.substr(1, quoted.size() - (is_whole && !cursor_.is_closed ? 1 : 2));
    return !is_whole ? text : syntax_ == Syntax::json ? quoted : yaml_inline(text);
  }

  Completion& add_value(std::string_view text, Offered kind, std::string_view detail = {},
                        std::string_view help = {}) {
    return found_.items.emplace_back(Completion{std::string(text), spelt(std::string(text)), kind,
                                                std::string(detail), std::string(help)});
  }

  // Tells whether it was added. A key that the object has already is not.
  bool add_key(std::string_view key, Offered kind, std::string_view detail = {},
               std::string_view help = {}) {
    if (cursor_.siblings->contains(key)) return false;
    std::string& text = add_value(key, kind, detail, help).text;
    const bool is_whole = found_.replaced.size() == cursor_.text.size();
    if (is_whole && !cursor_.has_colon && (!cursor_.quote || !cursor_.is_closed)) text += ": ";
    return true;
  }

  // An entry is offered under its id, and again under its display name. Both write the id.
  void offer_entries(const Value& collection, bool as_keys,
                     std::span<const std::string_view> except = {}) {
    found_.is_narrowed = collection.entries().size() > most_completions;
    const std::string typed = found_.is_narrowed ? folded(found_.replaced) : "";
    for (const auto& [id, entry] : collection.entries()) {
      const std::string_view name = display_name_of(entry);
      if (found_.is_narrowed && found_.items.size() >= most_completions) break;
      if (std::ranges::count(except, id) > 0 ||
          (!typed.empty() && !contains(folded(id), typed) && !contains(folded(name), typed)))
        continue;
      if (!as_keys) add_value(id, Offered::entry, name);
      if (!as_keys || !add_key(id, Offered::entry, name) || name.empty() ||
          folded(name) == folded(id))
        continue;
      found_.items.push_back(
          {std::string(name), found_.items.back().text, Offered::entry, std::string(id)});
    }
  }

  bool offer_phrases() {
    if (!baseline_.phrasebook || !site_.position || site_.position->type->kind != Kind::text)
      return false;
    const auto phrases =
        baseline_.phrasebook->complete(document_.stack.rules(), site_.path, cursor_.text, offset_);
    if (!phrases) return false;
    found_.replaced = phrases->part;
    for (const auto& [text, detail, help] : phrases->offers)
      add_value(text, Offered::phrase, detail, help);
    return true;
  }

  void offer_switch() {
    for (const char* word : {"true", "false"}) found_.items.push_back({word, word, Offered::value});
  }

  void offer_directive_values(const Directive& directive) {
    using Takes = Directive::Takes;
    if (&directive == &directives::format)
      add_value(baseline_.schema().mod_format(), Offered::value);
    if (directive.takes == Takes::flag) offer_switch();
    if (directive.takes == Takes::mode) {
      for (const std::string_view mode : mode_names) add_value(mode, Offered::value);
    }
    if (directive.takes == Takes::warning_codes) {
      for (const Code& code : warning_codes()) add_value(code.name, Offered::value);
    }
    if (directive.takes == Takes::entry_id) {
      const std::string_view own = site_.path.back().key;
      offer_entries(value_at(document_.stack.rules(), site_.collection_path), false, {&own, 1});
    }
  }

  void offer_values() {
    if (!site_.position) return site_.directive ? offer_directive_values(*site_.directive) : void();
    const Value& rules = document_.stack.rules();
    if (site_.is_row && !cursor_.may_be_key)
      return offer_entries(value_at(rules, site_.collection_path), false);
    const Position& at = *site_.position;
    // On a line of its own, a list takes a dash or an operation.
    const Type& type =
        at.type->kind == Kind::list && !cursor_.may_be_key ? *at.type->element : *at.type;
    if (type.kind == Kind::boolean) offer_switch();
    if (type.kind == Kind::enumeration) {
      for (const Enumerator& each : type.enumerators) add_value(each.name, Offered::value);
    }
    if ((type.kind == Kind::text || type.is_number()) && !at.field->ref.empty())
      offer_entries(rules.find(at.field->ref), false);
    if (type.kind == Kind::text && at.field->mark == Mark::file) offer_paths(*at.field);
  }

  void offer_paths(const Field& field) {
    const auto paths = paths_for(field, baseline_.unfinished.content, document_.stack.mods);
    found_.is_narrowed = paths.size() > most_completions;
    const std::string typed = found_.is_narrowed ? folded(found_.replaced) : "";
    for (const std::string_view path : paths) {
      if (found_.items.size() < most_completions && contains(folded(path), typed))
        add_value(path, Offered::value);
    }
  }

  void offer_keys(const Position& at) {
    if (site_.is_row) add_key(at.collection->key.name, Offered::field, "its id");
    if (at.type->kind == Kind::collection && at.is_in_mod()) {
      const bool is_list = resolve(at, cursor_.meant, syntax_).kind == Meaning::Kind::entry_list;
      std::vector<std::string_view> listed =
          is_list ? names_in(cursor_.text) : std::vector<std::string_view>();
      if (is_list) found_.replaced = name_in_list(cursor_.text, offset_);
      std::erase(listed, found_.replaced);
      offer_entries(*at.old, true, listed);
      if (is_list) return;
    }
    for (const auto& [name, meaning] : keys_at(at, syntax_)) {
      if (meaning.directive) {
        if (!document_.native_part() && meaning.directive->scopes != scope::document)
          add_key(name, Offered::directive, "", meaning.directive->help);
        continue;
      }
      const Position outer = at.of_field(*meaning.field);
      const Position inside = meaning.inner ? outer.of_field(*meaning.inner) : outer;
      if (inside.field->position) continue;
      add_key(name, Offered::field,
              describe_field(*inside.field, *inside.type, inside.bounds) +
                  (meaning.inner ? ", in " + meaning.field->name : ""),
              inside.field->help);
    }
  }

  const Document& document_;
  const Cursor& cursor_;
  std::size_t offset_;
  Syntax syntax_;
  const Baseline& baseline_;
  const Site site_;
  Completions found_;
};

}  // namespace

std::size_t offset_in(const Cursor& cursor, const Document& document, std::size_t offset) {
  const auto start = static_cast<std::size_t>(cursor.text.data() - document.text.data());
  return std::clamp(offset, start, start + cursor.text.size()) - start;
}

Completions complete(const Document& document, std::size_t offset) {
  const auto cursor = scan_cursor(document.text, document.syntax(), offset);
  if (!cursor) return {};
  const std::size_t inner = offset_in(*cursor, document, offset);
  // Just outside the scalar's quotes, there is nothing to complete.
  if (cursor->text.data() + inner != document.text.data() + offset) return {};
  return Completer(document, *cursor, inner).complete();
}

}  // namespace rulepack::compiler
