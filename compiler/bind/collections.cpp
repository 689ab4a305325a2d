#include "compiler/bind/collections.h"

#include <unordered_map>

#include "compiler/bind/doubts.h"
#include "compiler/bind/edits.h"
#include "compiler/bind/fixed_values.h"
#include "compiler/bind/former_names.h"
#include "compiler/bind/key_errors.h"
#include "compiler/bind/made_ids.h"
#include "compiler/bind/values.h"
#include "compiler/merge/apply.h"
#include "compiler/merge/positions.h"
#include "compiler/model/derived_parts.h"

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

struct BoundEntry : KeyedEntry {
  enum class State : std::uint8_t { waiting, binding, bound };

  State state = State::waiting;
  bool starts_afresh = false;
  Settings settings = {};
  Value value = {};  // For an entry that is new, copied or replaced.
  // For an entry that is changed or removed, its part of the binder's edits.
  std::uint32_t first_edit = 0;
  std::uint32_t edit_count = 0;

  const Setting& main() const { return *std::ranges::max_element(settings, {}, &Setting::rank); }
  bool is_named_alone() const {
    return std::ranges::count(settings, Reach::alone, &Setting::reach) > 0;
  }
};

class CollectionBinder {
 public:
  // A collection that is bound whole has no entries to edit, though it may replace some.
  CollectionBinder(const Binding& binding, const Position& position, bool is_editing,
                   const Trail& at)
      : binding_(binding),
        position_(is_editing ? position : position.emptied()),
        type_(*position.type),
        at_(at),
        known_(*position_.old),
        replaced_(*position.old),
        is_editing_(is_editing) {}

  // Binds the entries, and drops the templates among them.
  void bind(std::span<const Setting> settings) {
    auto [keyed, by_entry] = settings_by_entry(binding_, position_, settings, at_);
    settings_ = std::move(by_entry);
    entries_.reserve(keyed.size());
    for (const KeyedEntry& each : std::exchange(keyed, {}))
      entries_.push_back({each, {}, false, settings_.of(entries_.size())});
    for (BoundEntry& entry : entries_) bind_after_parents(entry);
    Positions positions(type_, known_);
    for (BoundEntry& entry : entries_) {
      if (entry.directives.is_template) {
        binding_.state->templates[(at_ / entry.id).path()] = entry.main().key.place();
        std::tie(entry.value, entry.edit_count) = std::pair(Value(), 0U);
      } else if (entry.value) {
        entry.value = positions.assign(entry.value, known_.find(entry.id), binding_.arena);
      }
    }
  }

  // In the order of writing.
  void append_edits(std::vector<Edit>& edits) {
    for (BoundEntry& entry : entries_) {
      std::ranges::move(edits_of(entry), std::back_inserter(edits));
      if (!entry.value) continue;
      edits.push_back({(at_ / entry.id).path(), entry.value,
                       entry.directives.from ? EditKind::copy : EditKind::set,
                       std::string(parent_id(entry)), entry.starts_afresh});
    }
  }

  std::vector<Entry> take_sorted_entries() {
    settings_ = {0, 0};  // This and the bound entries are freed before the tree takes its memory.
    std::vector<Entry> sorted;
    sorted.reserve(entries_.size());
    for (const BoundEntry& entry : std::exchange(entries_, {}))
      sorted.push_back({entry.id, entry.value});
    if (!std::ranges::is_sorted(sorted, {}, &Entry::id))
      std::ranges::stable_sort(sorted, {}, &Entry::id);
    return sorted;
  }

 private:
  std::span<Edit> edits_of(const BoundEntry& entry) {
    return std::span(edits_).subspan(entry.first_edit, entry.edit_count);
  }

  Position position_of(std::string_view known_id) const {
    return position_.of_entry(known_.find(known_id), position_.finished->find(known_id));
  }

  void refuse(const Code& code, const BoundEntry& entry, std::string_view problem) const {
    const Trail inside = at_ / entry.id;
    binding_.report_at(code, entry.main().key, inside, formatted("{} {}", inside.name(), problem));
  }

  // The entry of that id that this mod or baseline writes, or null.
  BoundEntry* written(std::string_view id) {
    if (by_id_.empty()) {
      for (BoundEntry& entry : entries_) by_id_.emplace(entry.id, &entry);
    }
    const auto found = by_id_.find(id);
    return found == by_id_.end() ? nullptr : found->second;
  }

  // The id of the entry that this one is a copy of, or "".
  std::string_view parent_id(const BoundEntry& entry) {
    if (!entry.directives.from) return "";
    const Node& from = *entry.directives.from;
    if (written(from.text())) return from.text();
    const Meaning meaning = resolve_entry(position_, {from, {}});
    return meaning.is_entry() ? meaning.id : from.text();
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
      const std::string_view parent = parent_id(entry);
      // `goblin: {$from: goblin}` copies the existing goblin, and is not a cycle.
      const bool copies_old_self = parent == entry.id && known_.find(entry.id);
      next = entry.directives.from && !copies_old_self ? written(parent) : nullptr;
    }
    if (next && next->state == BoundEntry::State::binding) refuse_circle(*next);
    for (; !chain.empty(); chain.pop_back()) bind_entry(*chain.back());
  }

  void refuse_circle(BoundEntry& start) {
    std::string circle(start.id);
    for (const BoundEntry* at = &start; circle.size() < 200;) {
      circle += formatted("{} is a copy of {}", at == &start ? "" : ", which", parent_id(*at));
      if ((at = written(parent_id(*at))) == &start) break;
    }
    binding_.report_at(codes::bad_copy, *start.directives.from, at_ / start.id,
                       formatted("in {}, {}", at_.name(), circle));
  }

  Mode mode_of(const BoundEntry& entry) const {
    Position in_its_file = position_;
    in_its_file.default_mode = entry.default_mode;
    const Mode declared = declared_mode(in_its_file, entry.directives);
    if (declared != Mode::unstated || !is_editing_) return declared;
    const bool exists = static_cast<bool>(known_.find(entry.id));
    if (exists && dialect_of(entry.main().key).prefers_edits) return Mode::edit;
    if (effect_of(position_, entry.directives, declared, exists) == Effect::edit) return declared;
    // `all`, a list of keys and a relative value all need an entry to start from.
    const auto is_patch = [&](const Setting& setting) {
      return setting.reach == Reach::alone && builds_on_old(position_.of_entry(), setting.value);
    };
    return !entry.is_named_alone() || std::ranges::any_of(entry.settings, is_patch) ? Mode::edit
                                                                                    : declared;
  }

  void bind_entry(BoundEntry& entry) {
    const Trail inside = at_ / entry.id;
    const Mode mode = mode_of(entry);
    entry.first_edit = static_cast<std::uint32_t>(edits_.size());
    if (type_.bare && refuse_fixed(binding_, position_, *type_.bare, entry.settings, inside)) {
      // Nothing more can be said of the entry.
    } else if (removes(binding_, *type_.element, entry.settings, inside)) {
      remove(entry, mode, inside);
    } else {
      write(entry, mode, inside);
    }
    entry.edit_count = static_cast<std::uint32_t>(edits_.size()) - entry.first_edit;
    entry.state = BoundEntry::State::bound;
    if (type_.id_parts.empty() || entry.directives.is_template) return;
    const Value& old = known_.find(entry.id);
    if (const Value now = entry.value ? entry.value : edited(old, entry))
      check_id_parts(binding_, type_, old, now, entry.main().key, inside);
  }

  // The old entry after this mod's edits to it.
  Value edited(const Value& old, const BoundEntry& entry) {
    return apply_edits(old, edits_of(entry), binding_.arena,
                       static_cast<std::size_t>(at_.depth()) + 1);
  }

  // The settings of an entry that is made whole. `storage` holds them if they are not its own.
  std::span<const Setting> settings_to_make(const BoundEntry& entry,
                                            std::vector<Setting>& storage) const {
    if (type_.id_parts.empty() || entry.directives.is_template) return entry.settings;
    return storage = with_parts_of_id(binding_, type_, entry.id, entry.settings);
  }

  void write(BoundEntry& entry, Mode mode, const Trail& inside) {
    const Value& old = known_.find(entry.id);
    switch (effect_of(position_, entry.directives, mode, static_cast<bool>(old))) {
      case Effect::skip: return;
      case Effect::edit:
        return edit_value(binding_, position_of(entry.id), entry.settings, inside, edits_);
      case Effect::contradiction:
        return refuse(codes::bad_mode, entry, "cannot be both an edit and a copy or template");
      case Effect::unknown_entry:
        return refuse_unknown(entry, formatted("; to add one, write {} and plain values",
                                               as_written(Mode::new_entry)));
      case Effect::exists_already:
        return refuse(codes::bad_mode, entry,
                      "exists already, so it cannot be new" +
                          (may_add(position_) && !entry.directives.is_template
                               ? "; choose another id, or write " + as_written(Mode::replace)
                               : ""));
      case Effect::cannot_replace:
        return refuse(codes::bad_mode, entry,
                      "cannot be replaced, since the game lets a mod only edit it");
      case Effect::create:
      case Effect::replace: break;
    }
    if (!old && !is_valid_id(entry, mode)) return;
    entry.starts_afresh = mode != Mode::unstated;
    std::optional<Binding> in_template;
    if (entry.directives.is_template) in_template.emplace(binding_).in_template = true;
    const Binding& own = in_template ? *in_template : binding_;
    entry.directives.from ? copy(own, entry, inside) : make(own, entry, inside);
  }

  // A misspelt entry is read as the one meant, so that its own errors need no second run.
  void refuse_unknown(const BoundEntry& entry, std::string_view advice) {
    const std::string meant =
        refuse_unknown_entry(binding_, position_, {entry.main().key, entry.main().value}, at_,
                             may_add(position_) ? advice : ", and a mod cannot add one");
    if (meant.empty() || !entry.main().value.is_object() || entry.directives.from ||
        entry.directives.is_template || entry.directives.mode == Mode::new_entry)
      return;
    std::vector<Edit> unused;
    edit_value(binding_, position_of(meant), entry.settings, at_ / meant, unused);
  }

  void remove(BoundEntry& entry, Mode mode, const Trail& inside) {
    if (known_.find(entry.id))
      return remove_value(binding_, {}, entry.settings.front(), inside, may_add(position_), edits_);
    // Two mods that remove the same entry agree.
    if (mode != Mode::optional && !removal_of(binding_, inside) && !binding_.takes_gaps())
      refuse_unknown(entry, "");
  }

  bool is_valid_id(const BoundEntry& entry, Mode mode) const {
    const Node& key = entry.main().key;
    if (entry.id.empty() || entry.id.find('\0') != npos) {
      binding_.report_at(codes::bad_id, key, at_ / entry.id,
                         formatted("an id in {} cannot be empty or hold a zero byte", at_.name()));
      return false;
    }
    if (const std::string cause = yaml_cause({key, entry.main().value});
        !cause.empty() && type_.bare) {
      refuse(codes::empty_value, entry, "has no value" + cause);
      return false;
    }
    const std::string_view bare = trimmed(entry.id);
    if (bare != entry.id && mode != Mode::new_entry) {
      binding_.report_at(codes::doubtful_value, key, at_ / entry.id,
                         formatted("the id {} keeps the spaces around it", describe(key)),
                         respelling(key, std::string(bare)));
    }
    if (count_code_points(entry.id) > type_.key.max_length)
      refuse(codes::too_long, entry,
             formatted("has too long an id, which may have at most {}",
                       counted(type_.key.max_length, "character")));
    return true;
  }

  void make(const Binding& binding, BoundEntry& entry, const Trail& inside) {
    const Value& old = replaced_.find(entry.id);
    const Node& key = entry.main().key;
    const bool is_in_doubt = is_editing_ && binding.is_mod() && !entry.starts_afresh;
    std::string_view near =
        is_in_doubt && !old ? binding.earlier->names.near_id(known_, entry.id) : "";
    // A mod that writes both `goblin` and `goblins` means two entries.
    if (const BoundEntry* other = near.empty() ? nullptr : written(near);
        other && other->is_named_alone())
      near = "";
    if (is_in_doubt && !old) doubt_group_key(binding, position_, {key, entry.main().value}, inside);
    const std::size_t errors = binding.report.error_count();
    std::vector<Setting> storage;
    entry.value = bind_value(binding, position_.of_entry(old), settings_to_make(entry, storage),
                             inside, near);
    if (!is_in_doubt || binding.report.error_count() > errors) return;
    old ? doubt_replacement(binding, old, entry.value, key, inside)
        : doubt_new_entry(binding, known_, entry.value, key, near, inside);
  }

  // The parent as this mod leaves it, given the entries before the mod. If the mod removes the
  // parent, it is the parent as it was.
  Value parent_of(const BoundEntry& entry, const Value& before) {
    const std::string_view id = parent_id(entry);
    const Value& old = before.find(id);
    const BoundEntry* parent = id == entry.id && old ? nullptr : written(id);
    if (parent && parent->value) return parent->value;
    if (old) {
      const Value now = parent ? edited(old, *parent) : old;
      return now ? now : old;
    }
    if (parent && mode_of(*parent) != Mode::optional)
      return {};  // The parent's own error has been reported.
    const Node& from = *entry.directives.from;
    std::string nearest = binding_.report.speller().nearest(id, entries_, &BoundEntry::id);
    if (nearest.empty() || nearest == entry.id || nearest == id)
      nearest = nearest_entry(binding_, known_, id);
    const Provenance* removal = removal_of(binding_, at_ / id);
    Hints hints = removal ? Hints{.related = {removal->place, "an earlier mod removes it here"}}
                          : respelling(from, nearest);
    const std::string message = formatted("{} has no entry {} to copy{}", at_.name(),
                                          describe(from), did_you_mean(hints.suggestion));
    binding_.report_at(codes::bad_copy, from, at_ / entry.id, message, std::move(hints));
    return {};
  }

  void copy(const Binding& binding, BoundEntry& entry, const Trail& inside) {
    Value start = without_derived_values(parent_of(entry, known_), binding.arena);
    if (!start) return;
    const Node& from = *entry.directives.from;
    if (const Meaning parent = resolve_entry(position_, {from, {}});
        parent.rename && !written(from.text()))
      warn_of_former_id(binding, from, trimmed(from.text()), parent.id, *parent.rename, inside);
    binding.expand(weight_of(start), from);
    if (const Field* position = type_.row->position)
      start = binding.arena.with(start, position->name, position->default_value);
    start = with_fixed_values_of(replaced_.find(entry.id), start, binding.arena);
    // What `all` sets has reached the copy through its parent, and must not apply twice.
    drop_settings(entry.settings,
                  [](const Setting& setting) { return setting.reach == Reach::all; });
    std::vector<Edit> edits;
    const std::size_t errors = binding.report.error_count();
    std::vector<Setting> storage;
    const Value finished =
        position_.finished->shares(known_) ? start : parent_of(entry, *position_.finished);
    edit_value(binding, position_.of_entry(start, finished), settings_to_make(entry, storage),
               inside, edits);
    refuse_fixed_changes(binding, start, edits, static_cast<std::size_t>(inside.depth()));
    entry.value = apply_edits(start, edits, binding.arena, static_cast<std::size_t>(inside.depth()))
                      .by(binding.written_at(entry.main().key));
    if (!binding.in_template && binding.report.error_count() == errors)
      check_complete(binding, entry.value, entry.main().key, inside);
  }

  const Binding& binding_;
  const Position position_;
  const Type& type_;
  const Trail& at_;
  const Value& known_;
  const Value& replaced_;
  bool is_editing_;
  GroupedSettings settings_{0, 0};
  std::vector<BoundEntry> entries_;
  std::vector<Edit> edits_;
  std::unordered_map<std::string_view, BoundEntry*> by_id_;  // Made only when it is needed.
};

}  // namespace

void edit_collection(const Binding& binding, const Position& position,
                     std::span<const Setting> settings, const Trail& at, std::vector<Edit>& edits) {
  CollectionBinder binder(binding, position, true, at);
  binder.bind(settings);
  binder.append_edits(edits);
}

Value bind_collection(const Binding& binding, const Position& position,
                      std::span<const Setting> settings, const Trail& at) {
  CollectionBinder binder(binding, position, false, at);
  binder.bind(settings);
  return binding.arena.collection(*position.type, binder.take_sorted_entries(),
                                  binding.written_at(settings.front().key));
}

}  // namespace rulepack::compiler
