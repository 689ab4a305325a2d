#include "compiler/bind/collections.h"

#include <unordered_map>

#include "compiler/bind/doubts.h"
#include "compiler/bind/edits.h"
#include "compiler/bind/key_faults.h"
#include "compiler/bind/values.h"
#include "compiler/merge/apply.h"
#include "compiler/merge/positions.h"

namespace rulepack::compiler {
namespace {

Weight weight_of(const Value& value) {
  Weight weight{value ? 1U : 0U, value.text().size()};
  for (const Value& part : value.kind() == Kind::list ? value.items() : value.fields())
    weight += weight_of(part);
  for (const Entry& entry : value.entries())
    (weight += weight_of(entry.value)).bytes += entry.id.size();
  return weight;
}

struct BoundEntry : EntrySettings {
  enum class State : std::uint8_t { waiting, binding, bound };

  State state = State::waiting;
  Value value = {};              // If it is new, copied or replaced.
  std::vector<Edit> edits = {};  // If it is changed or removed.
  std::string_view parent = {};
  bool starts_afresh = false;

  const Setting& main() const { return *std::ranges::max_element(settings, {}, &Setting::rank); }
  bool is_named_alone() const {
    return std::ranges::count(settings, Reach::alone, &Setting::reach) > 0;
  }
};

class CollectionBinder {
 public:
  // `known` is what there is to edit. Without it, all is new and `target.old` is being replaced.
  CollectionBinder(const Binding& binding, const Target& target, const Value* known,
                   const Trail& at)
      : binding_(binding),
        target_(target),
        type_(target.type),
        at_(at),
        known_(known ? *known : absent_value),
        is_editing_(known != nullptr),
        policy_(known && binding.is_mod() ? target.field.mods : ModPolicy::extend) {}

  // In the order of writing, and without templates.
  std::vector<BoundEntry> bind(std::span<const Setting> settings) {
    take(settings_by_entry(binding_, type_, known_, may_add(), settings, at_));
    for (BoundEntry& entry : entries_) bind_after_parents(entry);
    std::erase_if(entries_, [](const BoundEntry& entry) { return entry.directives.is_template; });
    std::optional<Positions> positions;  // Which reads every known entry.
    for (BoundEntry& entry : entries_) {
      if (!entry.value) continue;
      if (!positions) positions.emplace(type_, known_);
      entry.value = positions->assign(std::move(entry.value), known_.find(entry.id));
    }
    return std::move(entries_);
  }

 private:
  void take(std::vector<EntrySettings> all) {
    entries_.reserve(all.size());
    for (EntrySettings& each : all) entries_.push_back({std::move(each)});
  }

  bool may_add() const { return policy_ != ModPolicy::edit; }
  Target entry_target(const Value& old) const {
    return {entry_field(target_.field), *type_.element, old};
  }

  void refuse(const Code& code, const BoundEntry& entry, std::string_view problem) const {
    const Trail inside = at_ / entry.id;
    binding_.fault(code, entry.main().key, inside, compose("{} {}", inside.name(), problem));
  }

  // The entry of that id among those written here, or null.
  BoundEntry* written(std::string_view id) {
    if (by_id_.empty()) {
      for (BoundEntry& entry : entries_) by_id_.emplace(entry.id, &entry);
    }
    const auto found = by_id_.find(id);
    return found == by_id_.end() ? nullptr : found->second;
  }

  std::string_view parent_id(const Node& from) {
    if (known_.find(from.text()) || written(from.text()) || !binding_.is_mod()) return from.text();
    const auto matches = binding_.earlier->names.matching(known_, from.text());
    return matches.size() == 1 ? matches.front() : from.text();
  }

  // A chain of copies may be long, so this walks up it and then down again, without recursion.
  void bind_after_parents(BoundEntry& first) {
    if (first.state != BoundEntry::State::waiting) return;
    if (!first.directives.from) return bind_entry(first);
    std::vector<BoundEntry*> chain;
    BoundEntry* next = &first;
    while (next && next->state == BoundEntry::State::waiting) {
      BoundEntry& entry = *chain.emplace_back(next);
      entry.state = BoundEntry::State::binding;
      if (entry.directives.from) entry.parent = parent_id(*entry.directives.from);
      // One that replaces its namesake with a copy of it copies the old one.
      const bool copies_old_self = entry.parent == entry.id && known_.find(entry.id);
      next = entry.directives.from && !copies_old_self ? written(entry.parent) : nullptr;
    }
    if (next && next->state == BoundEntry::State::binding) refuse_circle(*next);
    for (; !chain.empty(); chain.pop_back()) bind_entry(*chain.back());
  }

  void refuse_circle(BoundEntry& start) {
    std::string circle(start.id);
    for (const BoundEntry* at = &start; circle.size() < 200;) {
      circle += compose("{} is a copy of {}", at == &start ? "" : ", which", at->parent);
      if ((at = written(at->parent)) == &start) break;
    }
    binding_.fault(codes::bad_copy, *start.directives.from, at_ / start.id,
                   compose("in {}, {}", at_.name(), circle));
  }

  Mode mode_of(const BoundEntry& entry) const {
    const Directives& directives = entry.directives;
    if (directives.mode != Mode::unstated) return directives.mode;
    if (directives.is_template) return Mode::add;
    if (directives.from) return policy_ == ModPolicy::replace ? Mode::replace : Mode::add;
    if (entry.default_mode != Mode::unstated) return entry.default_mode;
    // A sheet cannot tell a cell that was left blank from a value that is to go.
    if (entry.main().key.syntax() == Syntax::sheet && known_.find(entry.id)) return Mode::edit;
    const auto is_patch = [&](const Setting& setting) {
      return setting.reach() == Reach::alone && builds_on_old(*type_.element, setting.value);
    };
    // `all` and lists of keys adjust their entries even where naming one would replace it.
    const bool matters = is_editing_ && (policy_ == ModPolicy::replace || !known_.find(entry.id));
    return matters && (!entry.is_named_alone() || std::ranges::any_of(entry.settings, is_patch))
               ? Mode::edit
               : Mode::unstated;
  }

  void bind_entry(BoundEntry& entry) {
    const Trail inside = at_ / entry.id;
    const Mode mode = mode_of(entry);
    const Value& old = known_.find(entry.id);
    const bool must_exist = mode == Mode::edit || mode == Mode::optional;
    if (type_.bare && refuse_fixed(binding_, *type_.bare, entry.settings, inside)) {
      // Nothing more can be said of it.
    } else if (removes(binding_, *type_.element, entry.settings, inside)) {
      remove(entry, mode, inside);
    } else if (must_exist && (entry.directives.from || entry.directives.is_template)) {
      refuse(codes::bad_mode, entry, "cannot be both an edit and a copy or template");
    } else if (!old && (must_exist || !may_add())) {
      if (mode != Mode::optional)
        refuse_unknown(entry, may_add() ? "; to add one, write $mode: new and plain values" : "");
    } else if (old && (mode == Mode::add || entry.directives.is_template)) {
      refuse(codes::bad_mode, entry,
             may_add() && !entry.directives.is_template
                 ? "exists already, so it cannot be new; choose another id, or write $mode: replace"
                 : "exists already, so it cannot be new");
    } else if (mode == Mode::replace && !may_add()) {
      refuse(codes::bad_mode, entry, "cannot be replaced, since the game lets a mod only edit it");
    } else if (old && (must_exist || (mode == Mode::unstated && policy_ != ModPolicy::replace))) {
      edit_value(binding_, entry_target(old), &type_, entry.settings, inside, policy_, entry.edits);
    } else if (old || is_sound_id(entry, mode)) {
      entry.starts_afresh = mode != Mode::unstated;
      Binding own = binding_;
      own.in_template = own.in_template || entry.directives.is_template;
      entry.directives.from ? copy(own, entry, inside) : make(own, entry, inside);
    }
    entry.state = BoundEntry::State::bound;
  }

  // A misspelt entry is read as the one meant, so that its own faults need no second run.
  void refuse_unknown(const BoundEntry& entry, std::string_view advice) {
    const std::string meant = refuse_unknown_entry(
        binding_, known_, {entry.main().key, entry.main().value}, at_,
        may_add() ? advice : ", and a mod cannot add one; `rulepack new` lists them all");
    if (meant.empty() || !entry.main().value.is_object() || entry.directives.is_new()) return;
    std::vector<Edit> unused;
    edit_value(binding_, entry_target(known_.find(meant)), &type_, entry.settings, at_ / meant,
               policy_, unused);
  }

  void remove(BoundEntry& entry, Mode mode, const Trail& inside) {
    if (known_.find(entry.id))
      return remove_value(binding_, {}, entry.settings.front(), inside, may_add(), entry.edits);
    // Two mods that remove the same entry agree.
    if (mode != Mode::optional && !removal_of(binding_, inside)) refuse_unknown(entry, "");
  }

  bool is_sound_id(const BoundEntry& entry, Mode mode) const {
    const Node& key = entry.main().key;
    if (entry.id.empty() || entry.id.find('\0') != npos) {
      binding_.fault(codes::bad_id, key, at_ / entry.id,
                     compose("an id in {} cannot be empty or hold a zero byte", at_.name()));
      return false;
    }
    if (const std::string cause = yaml_cause({key, entry.main().value});
        !cause.empty() && type_.bare) {
      refuse(codes::empty_value, entry, "has no value" + cause);
      return false;
    }
    const std::string_view bare = trimmed(entry.id);
    if (bare != entry.id && mode != Mode::add) {
      binding_.fault(codes::doubtful_value, key, at_ / entry.id,
                     compose("the id {} keeps the spaces around it", describe(key)),
                     respelling(key, std::string(bare)));
    }
    if (count_code_points(entry.id) > type_.key.max_length)
      refuse(codes::too_long, entry,
             compose("has too long an id, which may have at most {}",
                     counted(type_.key.max_length, "character")));
    return true;
  }

  void make(const Binding& binding, BoundEntry& entry, const Trail& inside) {
    const Value& old = target_.old.find(entry.id);
    const Node& key = entry.main().key;
    const bool is_in_doubt = is_editing_ && binding.is_mod() && !entry.starts_afresh;
    std::string_view near =
        is_in_doubt && !old ? binding.earlier->names.near_id(known_, entry.id) : "";
    // Whoever writes both ids knows that they are two.
    if (const BoundEntry* other = near.empty() ? nullptr : written(near);
        other && other->is_named_alone())
      near = "";
    const std::size_t errors = binding.report.error_count();
    Target target = entry_target(old);
    target.likely_meant = near;
    entry.value = bind_value(binding, target, &type_, entry.settings, inside);
    if (!is_in_doubt || binding.report.error_count() > errors) return;
    old ? doubt_replacement(binding, old, entry.value, key, inside)
        : doubt_new_id(binding, key, near, inside);
  }

  // As this mod leaves it, or if it removes it, as it was.
  Value parent_of(const BoundEntry& entry) {
    const Value& old = known_.find(entry.parent);
    const BoundEntry* parent = entry.parent == entry.id && old ? nullptr : written(entry.parent);
    if (parent && parent->value) return parent->value;
    if (old) {
      const Value edited =
          parent ? apply_edits(old, parent->edits, static_cast<std::size_t>(at_.depth()) + 1) : old;
      return edited ? edited : old;
    }
    if (parent && mode_of(*parent) != Mode::optional)
      return {};  // Its own fault has been reported.
    const Node& from = *entry.directives.from;
    std::string nearest =
        binding_.report.speller().nearest(entry.parent, entries_, &BoundEntry::id);
    if (nearest.empty() || nearest == entry.id || nearest == entry.parent)
      nearest = nearest_entry(binding_, known_, entry.parent);
    const Provenance* removal = removal_of(binding_, at_ / entry.parent);
    Hints hints = removal ? Hints{.related = {removal->place, "an earlier mod removes it here"}}
                          : respelling(from, nearest);
    const std::string message = compose("{} has no entry {} to copy{}", at_.name(), describe(from),
                                        did_you_mean(hints.suggestion));
    binding_.fault(codes::bad_copy, from, at_ / entry.id, message, std::move(hints));
    return {};
  }

  void copy(const Binding& binding, BoundEntry& entry, const Trail& inside) {
    Value start = parent_of(entry);
    if (!start) return;
    binding.expand(weight_of(start), *entry.directives.from);
    if (const Field* position = type_.row->position_field())
      start = start.with(position->name, position->fallback);
    // `all` has reached it through its parent.
    std::erase_if(entry.settings,
                  [](const Setting& setting) { return setting.reach() == Reach::all; });
    std::vector<Edit> edits;
    const std::size_t errors = binding.report.error_count();
    edit_value(binding, entry_target(start), &type_, entry.settings, inside, ModPolicy::extend,
               edits);
    entry.value = apply_edits(start, edits, static_cast<std::size_t>(inside.depth()))
                      .by(binding.written_at(entry.main().key));
    if (!binding.in_template && binding.report.error_count() == errors)
      check_complete(binding, entry.value, entry.main().key, inside);
  }

  const Binding& binding_;
  const Target& target_;
  const Type& type_;
  const Trail& at_;
  const Value& known_;
  bool is_editing_;
  ModPolicy policy_;
  std::vector<BoundEntry> entries_;
  std::unordered_map<std::string_view, BoundEntry*> by_id_;  // Made only when it is needed.
};

}  // namespace

void edit_collection(const Binding& binding, const Target& target,
                     std::span<const Setting> settings, const Trail& at, std::vector<Edit>& edits) {
  for (BoundEntry& entry : CollectionBinder(binding, target, &target.old, at).bind(settings)) {
    std::ranges::move(entry.edits, std::back_inserter(edits));
    if (!entry.value) continue;
    edits.push_back({(at / entry.id).path(), std::move(entry.value),
                     entry.directives.from ? Operation::copy : Operation::set,
                     std::string(entry.parent), entry.starts_afresh});
  }
}

Value bind_collection(const Binding& binding, const Target& target,
                      std::span<const Setting> settings, const Trail& at) {
  std::vector<BoundEntry> bound = CollectionBinder(binding, target, nullptr, at).bind(settings);
  std::vector<std::pair<std::string_view, Value*>> order;  // Which is lighter to sort.
  order.reserve(bound.size());
  for (BoundEntry& entry : bound) order.emplace_back(entry.id, &entry.value);
  std::stable_sort(order.begin(), order.end());
  std::vector<Entry> entries;
  entries.reserve(order.size());
  for (const auto& [id, value] : order) entries.push_back({std::string(id), std::move(*value)});
  return Value::of_entries(target.type, std::move(entries),
                           binding.written_at(settings.front().key));
}

}  // namespace rulepack::compiler
