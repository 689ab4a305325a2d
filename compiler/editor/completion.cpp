#include "compiler/bind/edits.h"
#include "compiler/bind/header.h"
#include "compiler/editor/assist.h"
#include "compiler/games/registry.h"
#include "compiler/model/canonical.h"
#include "compiler/write/starter.h"
#include "compiler/write/yaml.h"

namespace rulepack::compiler {
namespace {

// Editors filter the list themselves, so it is narrowed here only when it is longer than this.
constexpr std::size_t most_completions = 2000;

class Completer {
 public:
  Completer(const Document& document, const Spot& spot)
      : document_(document),
        spot_(spot),
        baseline_(*document.stack.baseline),
        at_(meaning_around(document, spot)),
        is_json_(document.syntax() == Syntax::json),
        is_plain_(document.native_part() || (is_json_ && baseline_.game.reads_json)) {}

  Completions complete(std::size_t cursor) {
    found_.replaced = spot_.text;
    if (spot_.may_be_value && !offer_phrases(cursor)) offer_values();
    if (spot_.may_be_key && at_.type && found_.items.empty()) offer_keys(*at_.type);
    return std::move(found_);
  }

 private:
  using Offered = Completion::Kind;

  // `is_whole` if it stands for all of the scalar, and so may bring quotes.
  std::string spelt(const std::string& text, bool is_whole) const {
    std::string quoted;
    append_json_text(quoted, text);
    if (spot_.quote == '\'') {
      quoted = "'" + text + "'";
      for (std::size_t at = 1; (at = quoted.find('\'', at)) < quoted.size() - 1; at += 2)
        quoted.insert(at, "'");
    }
    if (spot_.quote)
      return quoted.substr(1, quoted.size() - (is_whole && !spot_.is_closed ? 1 : 2));
    return !is_whole ? text : is_json_ ? quoted : yaml_inline(text);
  }

  void add_value(std::string_view label, Offered kind, std::string_view detail = {}) {
    found_.items.push_back(
        {std::string(label), spelt(std::string(label), true), kind, std::string(detail)});
  }

  void add_key(std::string_view label, Offered kind, std::string_view detail = {},
               std::string_view help = {}) {
    if (spot_.siblings->contains(label)) return;
    add_value(label, kind, detail);
    found_.items.back().help = help;
    if (!spot_.has_colon && (!spot_.quote || !spot_.is_closed)) found_.items.back().text += ": ";
  }

  template <typename Add>
  void for_each_id(const Value& collection, Add add) {
    found_.is_narrowed = collection.entries().size() > most_completions;
    const std::string typed = found_.is_narrowed ? folded(spot_.text) : "";
    for (const auto& [id, entry] : collection.entries()) {
      if (found_.items.size() < most_completions && (typed.empty() || contains(folded(id), typed)))
        add(id, display_name_of(entry));
    }
  }

  void offer_ids(const Path& collection) {
    for_each_id(
        value_at(document_.stack.rules(), collection),
        [&](std::string_view id, std::string_view name) { add_value(id, Offered::entry, name); });
  }

  bool offer_phrases(std::size_t cursor) {
    if (!baseline_.phrasebook || !at_.type || at_.type->kind != Kind::text) return false;
    auto phrases =
        baseline_.phrasebook->complete(document_.stack.rules(), at_.path, spot_.text, cursor);
    if (!phrases) return false;
    found_.replaced = phrases->part;
    for (auto& [text, detail, help] : phrases->offers) {
      found_.items.push_back({text, spelt(text, phrases->part.size() == spot_.text.size()),
                              Offered::phrase, std::move(detail), std::move(help)});
    }
    return true;
  }

  void offer_switch() {
    for (const char* word : {"true", "false"}) found_.items.push_back({word, word, Offered::value});
  }

  void offer_directive_values() {
    if (at_.directive == "$template") offer_switch();
    if (at_.directive == "format") add_value(baseline_.schema().mod_format(), Offered::value);
    if (at_.directive == "$mode") {
      for (const std::string_view mode : mode_names) add_value(mode, Offered::value);
    }
    if (at_.directive == "$allow") {
      for (const Code& code : warning_codes()) add_value(code.name, Offered::value);
    }
    if (at_.directive != "$from" || !at_.collection) return;
    offer_ids(at_.collection_path);
    std::erase_if(found_.items,
                  [&](const Completion& item) { return item.label == at_.path.back(); });
  }

  void offer_values() {
    if (!at_.type) return offer_directive_values();
    if (at_.is_row && !spot_.may_be_key) return offer_ids(at_.collection_path);
    // On a line of its own, a list takes a dash or an operation.
    const Type& type =
        at_.type->kind == Kind::list && !spot_.may_be_key ? *at_.type->element : *at_.type;
    if (type.kind == Kind::boolean) offer_switch();
    if (type.kind == Kind::enumeration) {
      for (const Enumerator& each : type.enumerators) add_value(each.name, Offered::value);
    }
    if ((type.kind == Kind::text || type.is_number()) && at_.field && !at_.field->ref.empty())
      offer_ids({at_.field->ref});
  }

  void offer_directives(std::span<const std::string_view> names) {
    for (const std::string_view name : names) {
      if (!is_plain_ || !name.starts_with('$'))
        add_key(name, Offered::directive, "", help_for(name));
    }
  }

  void offer_fields(const Type& table) {
    const bool is_mod = !document_.stack.mods.empty();
    const Policy policy = is_mod && at_.collection ? Policy(at_.collection->mods) : std::nullopt;
    if (at_.is_row) add_key(at_.collection->type->key.name, Offered::field, "its id");
    for (const Field& field : table.fields) {
      const bool is_barred =
          at_.value && !table.is_union && !is_available(field, at_.value, policy);
      if (field.position || (is_mod && field.fixed) || is_barred) continue;
      const Bounds bounds =
          at_.value ? baseline_.game.rules->bounds(field, at_.value) : field.bounds;
      add_key(field.name, Offered::field, describe_field(field, *field.type, bounds), field.help);
    }
    if (at_.is_entry && policy != ModPolicy::edit) offer_directives(entry_directives);
    if (!at_.path.empty() || !is_mod) return;
    offer_directives(header_keys);
    offer_directives(header_directives);
  }

  void offer_keys(const Type& type) {
    if (type.kind == Kind::table) return offer_fields(type);
    if (type.kind == Kind::list && !is_plain_) {
      add_key("add", Offered::directive, "", "Items to append to the list.");
      add_key("remove", Offered::directive, "", "Items to take out of the list.");
    }
    if (type.kind != Kind::collection || document_.stack.mods.empty()) return;
    for_each_id(at_.value, [&](std::string_view id, std::string_view name) {
      add_key(id, Offered::entry, name);
    });
    if (!is_json_) add_key("all", Offered::directive, "", "Every entry that has the fields given.");
  }

  const Document& document_;
  const Spot& spot_;
  const Baseline& baseline_;
  const Meaning at_;
  const bool is_json_;
  const bool is_plain_;  // The game reads it itself, and knows nothing of rulepack's own keys.
  Completions found_;
};

}  // namespace

std::size_t cursor_in(const Spot& spot, const Document& document, std::size_t cursor) {
  const auto start = static_cast<std::size_t>(spot.text.data() - document.text.data());
  return std::clamp(cursor, start, start + spot.text.size()) - start;
}

Completions complete(const Document& document, std::size_t cursor) {
  const auto spot = spot_at(document.text, document.syntax(), cursor);
  // Just outside its quotes, there is nothing to complete.
  if (!spot ||
      spot->text.data() + cursor_in(*spot, document, cursor) != document.text.data() + cursor)
    return {};
  return Completer(document, *spot).complete(cursor_in(*spot, document, cursor));
}

}  // namespace rulepack::compiler
