#include "compiler/model/marked_texts.h"

namespace rulepack::compiler {
namespace {

void visit_within(const Field& field, const Value& value, const Trail& at, Mark mark,
                  const TextVisitor& visit) {
  if (!value || (field.mark != mark && !value.type().holds(mark))) return;
  if (value.kind() == Kind::text && !value.text().empty()) visit(field, value, at);
  for (std::size_t i = 0; i < value.items().size(); ++i)
    visit_within(field, value.items()[i], at[i], mark, visit);
  for (const Field& inner : value.type().fields)
    visit_within(inner, value.fields()[inner.index], at / inner.name, mark, visit);
  value.entries().for_each_leaf([&](const EntryNode& leaf) {
    scan_leaf(leaf, [&](const Entry& entry) {
      visit_within(entry_field(field), entry.value, at / entry.id, mark, visit);
    });
  });
}

}  // namespace

void for_each_marked_text(const Value& rules, Mark mark, const TextVisitor& visit) {
  visit_within({}, rules, {}, mark, visit);
}

}  // namespace rulepack::compiler
