#include "compiler/bind/lists.h"

#include <unordered_map>
#include <unordered_set>

#include "compiler/bind/doubts.h"
#include "compiler/bind/key_faults.h"
#include "compiler/bind/values.h"
#include "compiler/merge/apply.h"
#include "compiler/model/canonical.h"

namespace rulepack::compiler {
namespace {

// What an item to remove must be like. In a table, only the fields that are written count.
Value bind_pattern(const Binding& binding, const Type& type, const Node& node, const Trail& at) {
  const Setting setting{node, node};
  if (type.kind != Kind::table) {
    Field unbounded;
    unbounded.bounds = (type.kind == Kind::list ? *type.element : type).range;
    return bind_value(binding, {unbounded, type, absent_value}, nullptr, {&setting, 1}, at);
  }
  const std::vector<Settings> by_field =
      settings_by_field(binding, type, nullptr, {&setting, 1}, at);
  std::vector<Value> fields(type.fields.size());
  for (const Field& field : type.fields) {
    for (const Setting& given : by_field[field.index]) {
      fields[field.index] = given.value.is_null()
                                ? field.fallback.by(binding.written_at(given.value))
                                : bind_pattern(binding, *field.type, given.value, at / field.name);
    }
  }
  return Value::of_fields(type, std::move(fields), binding.written_at(node));
}

bool is_like(const Value& value, const Value& pattern) {
  if (value.kind() != Kind::table || pattern.kind() != Kind::table) return value == pattern;
  return std::ranges::equal(value.fields(), pattern.fields(),
                            [](const Value& field, const Value& wanted) {
                              return !wanted.is_written() || is_like(field, wanted);
                            });
}

class ListBinder {
 public:
  ListBinder(const Binding& binding, const Target& target, const Trail& at)
      : binding_(binding),
        target_(target),
        element_(*target.type.element),
        at_(at),
        list_(target.old) {}

  // Tells whether all was sound.
  bool bind(std::span<const Setting> settings) {
    const auto is_operation = [](const Setting& setting) { return setting.value.is_object(); };
    if (settings.size() == 1 && !is_operation(settings.front()))
      return take_whole(settings.front().value, true);
    Settings ranked(settings.begin(), settings.end());
    std::ranges::stable_sort(ranked, {}, &Setting::rank);
    Settings wholes;
    std::ranges::remove_copy_if(ranked, std::back_inserter(wholes), is_operation);
    const auto first = std::find_if_not(ranked.rbegin(), ranked.rend(), is_operation).base();
    if (!wholes.empty() &&
        !take_whole(winner_of(binding_, wholes, at_).value, first == ranked.end()))
      return false;
    for (const Setting& setting : std::span(first, ranked.end())) take_operations(setting.value);
    if (first != ranked.end()) check_count(list_.items().size(), ranked.back().value);
    is_sound_ =
        is_sound_ && (target_.type.length == 0 || list_.items().size() == target_.type.length);
    if (!list_) list_ = Value::of_items(target_.type, {}, binding_.written_at(ranked.back().value));
    return is_sound_;
  }

  const Value& list() const { return list_; }
  std::vector<Edit> edits() {
    return is_set_ ? std::vector<Edit>{{at_.path(), list_}} : std::move(steps_);
  }

 private:
  std::vector<Value> bind_items(std::span<const Node> nodes) {
    std::vector<Value> items;
    items.reserve(nodes.size());
    for (const Node& node : nodes) {
      const Setting setting{node, node};
      items.push_back(bind_value(binding_, {target_.field, element_, absent_value}, nullptr,
                                 {&setting, 1}, at_[items.size()]));
      is_sound_ = is_sound_ && items.back();
    }
    return items;
  }

  // flatc writes flags as "Up Fire", or as one number.
  Node as_list_of_flags(const Node& node) const {
    std::vector<Node>& items = binding_.tally->lists.emplace_back();
    for (const std::string_view name : split(node.text(), " ")) {
      if (!name.empty()) items.push_back(Node(node.form(), node.place(), name).in(node.syntax()));
    }
    return Node(node.place(), std::span<const Node>(items)).in(node.syntax());
  }

  bool take_whole(const Node& node, bool is_final) {
    if (target_.type.is_flags && (node.is_text() || node.form() == Form::number))
      return take_whole(as_list_of_flags(node), is_final);
    if (!node.is_list() && (!node.is_null() || is_final)) {
      refuse_form(binding_, node, at_, "a list, in [ ]");
      return false;
    }
    doubt_items(binding_, node, at_);
    std::vector<Value> items = bind_items(node.items());
    if (is_final) check_count(items.size(), node);
    if (target_.field.unique) refuse_repeats(node, items);
    // Dropping only the faulty items would shift the paths of the rest.
    if (is_sound_)
      list_ = Value::of_items(target_.type, std::move(items), binding_.written_at(node));
    is_set_ = true;
    return is_sound_;
  }

  void check_count(std::size_t count, const Node& node) const {
    const Field& field = target_.field;
    if (field.type != &target_.type && target_.type.is_flags)
      return;  // An item of the field's list.
    if (count <= field.max_items && (count >= field.min_items || binding_.in_template)) return;
    const std::string limit = field.min_items == field.max_items
                                  ? compose("exactly {}", field.min_items)
                              : count < field.min_items ? compose("at least {}", field.min_items)
                                                        : compose("at most {}", field.max_items);
    binding_.fault(codes::wrong_count, node, at_,
                   compose("{} {} {}, but must have {}", at_.name(),
                           node.is_object() ? "would have" : "has", counted(count, "item"), limit));
  }

  void refuse_repeats(const Node& list, std::span<const Value> items) const {
    std::unordered_map<std::string, Place> seen;
    for (std::size_t i = 0; i < items.size(); ++i) {
      const auto [first, is_new] = seen.emplace(json_of(items[i]), items[i].place());
      if (is_new || !items[i]) continue;
      binding_.fault(codes::repeated_item, list.items()[i], at_[i],
                     compose("{} is in {} twice", describe(list.items()[i]), at_.name()),
                     {.related = {first->second, "it is first here"}});
    }
  }

  void take_operations(const Node& node) {
    constexpr std::array<std::string_view, 2> names{"remove", "add"};
    std::array<const Member*, 2> found{};
    for (const Member& member : node.members()) {
      if (member.key.text() == "$mode" && target_.field.name == "value")
        continue;  // A bare entry's.
      const auto* name = std::ranges::find(names, folded(member.key.text()));
      if (name == names.end()) {
        const std::string nearest = binding_.report.speller().nearest(member.key.text(), names);
        binding_.fault(
            codes::wrong_type, member.key, at_,
            compose(
                "{} must be a list, in [ ], or changes to one, as {{add: [...], remove: [...]}}{}",
                at_.name(), did_you_mean(nearest)),
            respelling(member.key, nearest));
        is_sound_ = false;
        return;
      }
      binding_.warn_unless_plain(member.key, at_);
      doubt_items(binding_, member.value, at_);
      if (const Member* first =
              std::exchange(found[static_cast<std::size_t>(name - names.begin())], &member))
        refuse_repeat(binding_, member.key, first->key, at_ / *name);
    }
    if (node.members().empty()) refuse_form(binding_, node, at_, "a list, in [ ]");
    if (found[0]) take_step(Operation::take_out, items_to_remove(found[0]->value), found[0]->value);
    if (found[1]) take_step(Operation::add, items_to_add(found[1]->value), found[1]->value);
  }

  void take_step(Operation operation, std::vector<Value> items, const Node& node) {
    if (!is_sound_) return;
    Edit step{at_.path(),
              Value::of_items(target_.type, std::move(items), binding_.written_at(node)),
              operation};
    list_ = result_of(step, list_);
    steps_.push_back(std::move(step));
  }

  std::vector<Value> items_to_add(const Node& node) {
    std::vector<Value> items = bind_items(one_or_many(node));
    if (!target_.field.unique) return items;
    std::unordered_set<std::string> present;
    for (const Value& item : list_.items()) present.insert(json_of(item));
    std::erase_if(items, [&](const Value& item) { return !present.insert(json_of(item)).second; });
    return items;
  }

  std::vector<Value> items_to_remove(const Node& node) {
    std::unordered_set<std::string> present;
    for (const Value& item : list_.items()) present.insert(json_of(item));
    std::vector<Value> items;
    for (const Node& each : one_or_many(node)) {
      const std::size_t errors = binding_.report.error_count();
      const Value pattern = bind_pattern(binding_, element_, each, at_);
      if (!pattern || binding_.report.error_count() > errors) continue;
      const std::size_t earlier = items.size();
      if (element_.kind == Kind::table) {
        binding_.expand({list_.items().size() / 16, 0}, each);  // Each pattern meets each item.
        std::ranges::copy_if(list_.items(), std::back_inserter(items),
                             [&](const Value& item) { return is_like(item, pattern); });
      } else if (present.contains(json_of(pattern))) {
        items.push_back(pattern);
      }
      note_removal(each, items.size() > earlier);
    }
    return items;
  }

  // Through `all`, one item is removed from many lists, and it is enough that one has it.
  void note_removal(const Node& item, bool has_matched) const {
    const auto [miss, is_new] =
        binding_.tally->misses.try_emplace({item.place().file->serial(), item.place().offset});
    if (has_matched) miss->second.reset();
    if (has_matched || !is_new) return;
    const std::string nearest =
        binding_.report.speller().nearest(item.text(), list_.items(), &Value::text);
    miss->second =
        diagnose(codes::no_effect, item.place(), at_.text(),
                 compose("{} has no {} to remove{}", at_.name(),
                         item.is_object() ? "such item" : describe(item), did_you_mean(nearest)),
                 respelling(item, nearest));
  }

  const Binding& binding_;
  const Target& target_;
  const Type& element_;
  const Trail& at_;
  Value list_;
  std::vector<Edit> steps_;
  bool is_set_ = false;
  bool is_sound_ = true;
};

}  // namespace

Value bind_list(const Binding& binding, const Target& target, std::span<const Setting> settings,
                const Trail& at) {
  ListBinder binder(binding, target, at);
  return binder.bind(settings) ? binder.list() : Value();
}

void edit_list(const Binding& binding, const Target& target, std::span<const Setting> settings,
               const Trail& at, std::vector<Edit>& edits) {
  ListBinder binder(binding, target, at);
  if (binder.bind(settings)) std::ranges::move(binder.edits(), std::back_inserter(edits));
}

void report_misses(const Binding& binding) {
  for (auto& [place, warning] : std::exchange(binding.tally->misses, {})) {
    if (warning) binding.report.add(std::move(*warning));
  }
}

}  // namespace rulepack::compiler
