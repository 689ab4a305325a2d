#include "compiler/bind/lists.h"

#include <unordered_set>

#include "compiler/bind/doubts.h"
#include "compiler/bind/key_errors.h"
#include "compiler/bind/values.h"
#include "compiler/language/short_forms.h"
#include "compiler/merge/apply.h"
#include "compiler/model/derived_parts.h"

namespace rulepack::compiler {
namespace {

// What an item to remove must be like. In a table, only the fields that are written count.
Value bind_pattern(const Binding& binding, const Field& owner, const Type& type, const Node& node,
                   const Trail& at) {
  const Setting setting{node, node};
  if (type.kind != Kind::table) {
    Field unbounded;
    unbounded.ref = owner.ref;
    unbounded.bounds = (type.kind == Kind::list ? *type.element : type).range;
    return bind_value(binding, binding.position_of(type, unbounded), {&setting, 1}, at);
  }
  const GroupedSettings by_field =
      settings_by_field(binding, binding.position_of(type), {&setting, 1}, at);
  std::vector<Value> fields(type.fields.size());
  for (const Field& field : type.fields) {
    for (const Setting& given : by_field.of(field.index)) {
      fields[field.index] =
          given.value.is_null()
              ? field.default_value.by(binding.written_at(given.value))
              : bind_pattern(binding, field, *field.type, given.value, at / field.name);
    }
  }
  return binding.arena.table(type, fields, binding.written_at(node));
}

bool is_like(const Value& value, const Value& pattern) {
  if (value.kind() != Kind::table || pattern.kind() != Kind::table) return value == pattern;
  return std::ranges::equal(value.fields(), pattern.fields(),
                            [](const Value& field, const Value& wanted) {
                              return !wanted.is_written() || is_like(field, wanted);
                            });
}

using ValueSet = std::unordered_set<Value, ValueHash>;

class ListBinder {
 public:
  ListBinder(const Binding& binding, const Position& position, const Trail& at)
      : binding_(binding),
        position_(position),
        element_(*position.type->element),
        at_(at),
        by_(position.old->provenance()) {}

  // Tells whether the list had no errors.
  bool bind(std::span<const Setting> settings) {
    const auto is_operation = [this](const Setting& setting) {
      return setting.value.is_object() && !is_list_of_one(position_, setting.value);
    };
    if (settings.size() == 1 && !is_operation(settings.front()))
      return take_whole(settings.front().value, true);
    std::vector<Setting> ranked(settings.begin(), settings.end());
    std::ranges::stable_sort(ranked, {}, &Setting::rank);
    std::vector<Setting> wholes;
    std::ranges::remove_copy_if(ranked, std::back_inserter(wholes), is_operation);
    const auto first = std::find_if_not(ranked.rbegin(), ranked.rend(), is_operation).base();
    if (!wholes.empty() &&
        !take_whole(winner_of(binding_, wholes, at_).value, first == ranked.end()))
      return false;
    if (!is_set_) items_.assign(position_.old->items().begin(), position_.old->items().end());
    for (const Setting& setting : std::span(first, ranked.end())) take_operations(setting.value);
    if (position_.type->is_flags) {
      const Value flags = list();  // This has each flag once.
      items_.assign(flags.items().begin(), flags.items().end());
    }
    if (first != ranked.end()) check_count(items_.size(), ranked.back().value);
    if (!is_set_ && !*position_.old && steps_.empty())
      by_ = binding_.written_at(ranked.back().value);
    return is_valid_ && (position_.type->length == 0 || items_.size() == position_.type->length);
  }

  Value list() const { return binding_.arena.list(*position_.type, items_, by_); }
  std::vector<Edit> edits() {
    if (!is_set_) return std::move(steps_);
    return {{at_.path(), list()}};
  }

 private:
  std::vector<Value> bind_items(std::span<const Node> nodes) {
    std::vector<Value> items;
    items.reserve(nodes.size());
    for (const Node& node : nodes) {
      const Setting setting{node, node};
      items.push_back(bind_value(binding_, position_.of_item(), {&setting, 1}, at_[items.size()]));
      is_valid_ = is_valid_ && items.back();
    }
    return items;
  }

  // flatc writes flags as "Up Fire", or as one number.
  Node as_list_of_flags(const Node& node) const {
    std::vector<Node>& items = binding_.state->lists.emplace_back();
    for (const std::string_view name : split(node.text(), " ")) {
      if (!name.empty()) items.push_back(Node(node.form(), node.place(), name).in(node.syntax()));
    }
    return Node(node.place(), std::span<const Node>(items)).in(node.syntax());
  }

  bool take_whole(const Node& node, bool is_final) {
    if (position_.type->is_flags && (node.is_text() || node.form() == Form::number))
      return take_whole(as_list_of_flags(node), is_final);
    if (is_list_of_one(position_, node)) {
      Binding::deepen(node, at_);
      doubt_list_of_one(binding_, element_, node, at_);
      return take_whole(Node(node.place(), std::span(&node, 1)).in(node.syntax()), is_final);
    }
    if (!node.is_list() && (!node.is_null() || is_final)) {
      refuse_form(binding_, node, at_, "a list, in [ ]");
      return false;
    }
    doubt_items(binding_, node, at_);
    std::vector<Value> items = bind_items(node.items());
    if (is_final) check_count(items.size(), node);
    if (position_.field->unique) refuse_repeats(node, items);
    // Dropping only the faulty items would shift the paths of the rest.
    if (is_valid_) std::tie(items_, by_) = std::pair(std::move(items), binding_.written_at(node));
    is_set_ = true;
    return is_valid_;
  }

  void check_count(std::size_t count, const Node& node) const {
    const Field& field = *position_.field;
    if (field.type != position_.type && position_.type->is_flags)
      return;  // These flags are one item of the field's list, and the counts are for that list.
    if (count <= field.max_items && (count >= field.min_items || binding_.in_template)) return;
    const std::string limit = field.min_items == field.max_items
                                  ? formatted("exactly {}", field.min_items)
                              : count < field.min_items ? formatted("at least {}", field.min_items)
                                                        : formatted("at most {}", field.max_items);
    binding_.report_at(
        codes::wrong_count, node, at_,
        formatted("{} {} {}, but must have {}", at_.name(), node.is_object() ? "would have" : "has",
                  counted(count, "item"), limit));
  }

  void refuse_repeats(const Node& list, std::span<const Value> items) const {
    if (items.size() < 2 || (items.size() == 2 && items[0] != items[1])) return;
    ValueSet seen;
    for (std::size_t i = 0; i < items.size(); ++i) {
      const auto [first, is_new] = seen.insert(items[i]);
      if (is_new || !items[i]) continue;
      binding_.report_at(codes::repeated_item, list.items()[i], at_[i],
                         formatted("{} is in {} twice", describe(list.items()[i]), at_.name()),
                         {.related = {first->place(), "it is first here"}});
    }
  }

  void take_operations(const Node& node) {
    const Member* removal = nullptr;
    const Member* addition = nullptr;
    for (const Member& member : node.members()) {
      const Directive* directive = resolve(position_, member).directive;
      if (!directive) return refuse_operation(member.key);
      if ((directive->scopes & scope::list) == 0)
        continue;  // The list is a bare entry, and has a mode.
      binding_.warn_unless_plain(member.key, at_);
      doubt_items(binding_, member.value, at_);
      if (const Member* first =
              std::exchange(directive == &directives::add ? addition : removal, &member))
        refuse_repeat(binding_.report, member.key, first->key, at_ / directive->name);
    }
    if (node.members().empty()) refuse_form(binding_, node, at_, "a list, in [ ]");
    if (removal) take_step(EditKind::remove_items, items_to_remove(removal->value), removal->value);
    if (addition) take_step(EditKind::add_items, items_to_add(addition->value), addition->value);
  }

  void refuse_operation(const Node& key) {
    const std::string nearest =
        binding_.report.speller().nearest(key.text(), directives_in(scope::list), &Directive::name);
    binding_.report_at(
        codes::wrong_type, key, at_,
        formatted("{} must be a list, in [ ], or changes to one, as {{{}: [...], {}: [...]}}{}",
                  at_.name(), directives::add.name, directives::remove.name, did_you_mean(nearest)),
        respelling(key, nearest));
    is_valid_ = false;
  }

  void take_step(EditKind kind, const std::vector<Value>& items, const Node& node) {
    if (!is_valid_) return;
    by_ = binding_.written_at(node);
    change_items(steps_.emplace_back(
                     Edit{at_.path(), binding_.arena.list(*position_.type, items, by_), kind}),
                 items_);
    if (!present_) return;
    for (const Value& item : items)
      kind == EditKind::add_items ? void(present_->insert(item)) : void(present_->erase(item));
  }

  // The items so far, as a set. It is made once, since many parts of a mod may change one list.
  ValueSet& present() {
    return present_ ? *present_ : present_.emplace(items_.begin(), items_.end());
  }

  std::vector<Value> items_to_add(const Node& node) {
    std::vector<Value> items = bind_items(one_or_many(node));
    if (!position_.field->unique) return items;
    if (element_.holds_derived) {
      // The old items have their derived fields, and the new ones do not yet.
      ValueSet seen;
      const auto is_repeat = [&](const Value& item) {
        return !seen.insert(without_derived_values(item, binding_.arena)).second;
      };
      std::ranges::for_each(items_, is_repeat);
      std::erase_if(items, is_repeat);
      return items;
    }
    // For the first change to a long list, a set of the few new items is the cheaper to make.
    ValueSet absent(items.begin(), items.end());
    if (steps_.empty()) {
      for (const Value& item : items_) absent.erase(item);
    } else {
      std::erase_if(absent, [&](const Value& item) { return present().contains(item); });
    }
    std::erase_if(items, [&](const Value& item) { return absent.erase(item) == 0; });
    return items;
  }

  std::vector<Value> items_to_remove(const Node& node) {
    binding_.expand({items_.size() / 16, 0}, node);  // A removal meets each item.
    std::vector<Value> items;
    for (const Node& each : one_or_many(node)) {
      const std::size_t errors = binding_.report.error_count();
      const Value pattern = bind_pattern(binding_, *position_.field, element_, each, at_);
      if (!pattern || binding_.report.error_count() > errors) continue;
      const std::size_t earlier = items.size();
      if (element_.kind == Kind::table) {
        binding_.expand({items_.size() / 16, 0}, each);  // Each pattern meets each item.
        std::ranges::copy_if(items_, std::back_inserter(items),
                             [&](const Value& item) { return is_like(item, pattern); });
      } else if (present().contains(pattern)) {
        items.push_back(pattern);
      }
      note_removal(each, items.size() > earlier);
    }
    return items;
  }

  // Through `all`, one item is removed from many lists, and it is enough that one has it.
  void note_removal(const Node& item, bool has_matched) const {
    binding_.note_effect(item, has_matched, [&] {
      const std::string nearest =
          binding_.report.speller().nearest(item.text(), items_, &Value::text);
      return diagnose(
          codes::no_effect, item.place(), at_.path(),
          formatted("{} has no {} to remove{}", at_.name(),
                    item.is_object() ? "such item" : describe(item), did_you_mean(nearest)),
          respelling(item, nearest));
    });
  }

  const Binding& binding_;
  const Position& position_;
  const Type& element_;
  const Trail& at_;
  std::vector<Value> items_;
  Provenance by_;
  std::optional<ValueSet> present_;
  std::vector<Edit> steps_;
  bool is_set_ = false;
  bool is_valid_ = true;
};

}  // namespace

Value bind_list(const Binding& binding, const Position& position, std::span<const Setting> settings,
                const Trail& at) {
  ListBinder binder(binding, position, at);
  return binder.bind(settings) ? binder.list() : Value();
}

void edit_list(const Binding& binding, const Position& position, std::span<const Setting> settings,
               const Trail& at, std::vector<Edit>& edits) {
  ListBinder binder(binding, position, at);
  if (binder.bind(settings)) std::ranges::move(binder.edits(), std::back_inserter(edits));
}

void report_misses(const Binding& binding) {
  for (auto& [place, warning] : std::exchange(binding.state->misses, {})) {
    if (warning) binding.report.add(std::move(*warning));
  }
}

}  // namespace rulepack::compiler
