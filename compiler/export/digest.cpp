#include "compiler/export/digest.h"

#include "compiler/base/format.h"
#include "compiler/base/text.h"
#include "compiler/language/names.h"

namespace rulepack::compiler {
namespace {

std::string readable(const Value& value);

std::string readable_items(std::span<const Value> items) {
  std::vector<std::string> texts(items.size());
  std::ranges::transform(items, texts.begin(), readable);
  const bool is_prose = std::ranges::any_of(
      texts, [](const std::string& text) { return contains(text, ",") || text.size() > 30; });
  std::string all;
  for (const std::string& text : texts)
    all.append(all.empty() ? "" : is_prose ? "\n" : ", ").append(text);
  return all;
}

std::string readable(const Value& value) {
  if (value.kind() == Kind::boolean) return value.is_true() ? "yes" : "no";
  if (value.kind() == Kind::list) return readable_items(value.items());
  if (value.kind() != Kind::table && value.kind() != Kind::collection) return cell_of(value);
  std::vector<std::string> parts;
  for (const auto& [id, entry] : value.entries())
    parts.push_back(formatted("{} {}", id, readable(entry)));
  for (const Field& field : value.type().fields) {
    if (const Value& inner = value.fields()[field.index]; inner && inner != field.default_value)
      parts.push_back(formatted("{} {}", folded(label_for(field.name)), readable(inner)));
  }
  return joined(parts);
}

// Labels the path from step `start` on, as in "Yields: food". Ids stay as they are.
std::string label_within(const Value& rules, const Path& path, std::size_t start) {
  std::string label;
  for (std::size_t at = start; at < path.size(); ++at) {
    const bool is_id = value_at(rules, std::span(path).first(at)).kind() == Kind::collection;
    const std::string word = is_id ? path[at].key : label_for(path[at].key);
    label += label.empty() ? word : ": " + (is_id ? word : folded(word));
  }
  return label.empty() ? "Value" : label;
}

void add_lines(Digest::Item& item, const Change& change, const std::string& label) {
  if (!is_of_list(change)) {
    item.lines.push_back({label, change.before ? readable(change.before) : "not set",
                          change.after ? readable(change.after) : "not set", &change});
    return;
  }
  const auto [lost, gained] =
      word_list_change(change, {"loses ", "gains ", "has another order", readable_items});
  item.lines.push_back({label, lost, gained});
}

void add_fields_of_new(Digest::Item& item, const Value& entry) {
  if (entry.kind() != Kind::table) return item.lines.push_back({"Value", "", readable(entry)});
  for (const Field& field : entry.type().fields) {
    const Value& value = entry.fields()[field.index];
    std::string text =
        value && value != field.default_value && !field.position ? readable(value) : "";
    if (!text.empty() && (field.name != display_name_field || text != item.name))
      item.lines.push_back({label_for(field.name), "", std::move(text)});
  }
}

std::string summary_in_words(const std::map<std::string_view, std::set<Path>>& by_status) {
  std::vector<std::string> parts;
  parts.reserve(by_status.size());
  for (const auto& [status, entries] : by_status) {
    parts.push_back(formatted("{} {}",
                              parts.empty() ? counted(entries.size(), "entry", "entries")
                                            : std::to_string(entries.size()),
                              status));
  }
  return parts.empty() ? "Nothing changes." : joined(parts, " and ") + '.';
}

}  // namespace

std::string label_for(std::string_view field) {
  std::string label;
  for (std::size_t at = 0; at < field.size(); ++at) {
    const char c = field[at] == '_' ? ' ' : field[at];
    const bool starts_word = at > 0 && is_capital(c) && !is_capital(field[at - 1]);
    if (starts_word && !label.ends_with(' ')) label += ' ';
    // A run of capitals is an abbreviation.
    const bool stays = !starts_word || (at + 1 < field.size() && is_capital(field[at + 1]));
    label += stays ? c : static_cast<char>(c - 'A' + 'a');
  }
  if (!label.empty() && label[0] >= 'a' && label[0] <= 'z')
    label[0] = static_cast<char>(label[0] - 'a' + 'A');
  return label;
}

std::string_view name_or_id(std::string_view id, const Value& entry) {
  const std::string_view name = display_name_of(entry);
  return name.empty() ? id : name;
}

Digest digest_of(const Comparison& comparison) {
  const auto& [old_rules, new_rules] = comparison.rules;
  Digest digest;
  std::map<std::string_view, std::set<Path>> by_status;
  for (const ChangeGroup& changes : groups_of(comparison)) {
    Digest::Group& group = digest.groups.emplace_back(Digest::Group{changes.title, changes.notes});
    Path last{""};
    for (const Change* change : changes.changes) {
      const Path& path = change->path;
      const Value& rules = change->after ? new_rules : old_rules;
      const Field* section = new_rules.type().field(path.front().key);
      if (!section) section = old_rules.type().field(path.front().key);
      const bool is_in_entry = path.size() > 1 && section->type->kind == Kind::collection;
      const Path holder(path.begin(), path.begin() + (is_in_entry ? 2 : path.size() > 1 ? 1 : 0));
      const bool is_whole = holder == path;
      if (std::exchange(last, holder) != holder) {
        group.items.push_back({is_in_entry ? label_for(path.front().key) : "",
                               is_in_entry
                                   ? std::string(name_or_id(holder[1].key, value_at(rules, holder)))
                               : holder.empty() ? "General"
                                                : label_for(holder.front().key),
                               !is_whole || (change->before && change->after) ? "changed"
                               : change->after                                ? "new"
                                                                              : "removed"});
      }
      Digest::Item& item = group.items.back();
      item.path = holder;
      by_status[item.status].insert(holder);
      if (item.status == "new") add_fields_of_new(item, change->after);
      if (item.status == "changed")
        add_lines(item, *change, label_within(rules, path, holder.size()));
    }
  }
  const auto is_rename = [](const Change& change) { return !change.renamed_from.empty(); };
  digest.summary = !by_status.empty() || digest.groups.empty() ? summary_in_words(by_status)
                   : std::ranges::any_of(comparison.changes, is_rename) ? "No value changes."
                                                                        : "Only the order changes.";
  return digest;
}

}  // namespace rulepack::compiler
