#include "compiler/bind/entry_directives.h"

#include "compiler/bind/key_errors.h"
#include "compiler/bind/scalars.h"

namespace rulepack::compiler {

void check_mode(const Binding& binding, const Node& value, const Trail& at) {
  if (mode_named(value.text()) != Mode::unstated) return;
  const std::string nearest = binding.report.speller().nearest(value.text(), mode_names);
  binding.report_at(
      codes::bad_mode, value, at,
      formatted("{} is {}, but must be {}{}", directives::mode.name, describe(value),
                joined({mode_names.begin(), mode_names.end()}, " or "), did_you_mean(nearest)),
      respelling(value, nearest));
}

void check_directives(const Binding& binding, const Position& position, const Node& entry,
                      const Trail& at) {
  static const Type flag{Kind::boolean};
  for (const Member& member : entry.members()) {
    if (!is_reserved(member.key.text())) continue;
    const Directive* directive = resolve(position, member).directive;
    // Among fields, the binder of the table reports an unknown key.
    if (!directive && &unwrapped(*position.collection, entry) != &entry) {
      binding.report_at(codes::unknown_field, member.key, at / member.key.text(),
                        formatted("{} cannot have {}", at.name(), describe(member.key)));
    }
    if (!directive) continue;
    const Trail inside = at / directive->name;
    binding.warn_unless_plain(member.key, inside);
    if (const Member* last = entry.member(directive->name); last != &member) {
      refuse_repeat(binding.report, last->key, member.key, inside);
    } else if (directive == &directives::mode) {
      check_mode(binding, member.value, inside);
    } else if ((directive->scopes & scope::extensible_entry) == 0) {
      // The values of $was and $where are checked as they are read.
    } else if (position.type->kind != Kind::table) {
      binding.report_at(codes::bad_copy, member.key, inside,
                        formatted("{} is a single value, so it has no fields to copy", at.name()));
    } else if (directive->takes == Directive::Takes::flag) {
      bind_scalar(binding, binding.position_of(flag), member.value, inside);
    } else if (!member.value.is_word()) {
      refuse_form(binding, member.value, inside, "the id of the entry to copy");
    }
  }
}

}  // namespace rulepack::compiler
