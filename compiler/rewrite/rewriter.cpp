#include "compiler/rewrite/rewriter.h"

#include <deque>
#include <map>

#include "compiler/export/mod.h"
#include "compiler/language/documents.h"
#include "compiler/language/field_names.h"
#include "compiler/language/resolve.h"
#include "compiler/language/rows.h"
#include "compiler/language/short_forms.h"
#include "compiler/rewrite/splicer.h"

namespace rulepack::compiler {
namespace {

// The assignments by their steps, so that the text is walked once however many there are.
struct AssignmentTree {
  std::map<std::string, AssignmentTree> inner = {};
  const Assignment* assignment = nullptr;

  // Takes out the part at that path, if there is one.
  std::optional<AssignmentTree> take(PathView path) {
    const auto found = inner.find(path.front().key);
    if (found == inner.end()) return std::nullopt;
    if (path.size() > 1) return found->second.take(path.subspan(1));
    return std::move(inner.extract(found).mapped());
  }
};

// An element of the text, with what its key means.
struct Written {
  Element element;
  Path steps = {};                      // There are two for a lifted field or a tagged union.
  std::optional<Position> inside = {};  // Nothing for a key of the title.
};

// An alias has the place of its anchor, which stands earlier in the text.
bool is_alias(const Member& member) {
  return member.value.place().offset < member.key.place().offset;
}

// The index of the first of two neighbours, if the lists differ only in the order of those two.
std::optional<std::size_t> swapped_pair(Json old, const Json& now) {
  std::size_t first = 0;
  while (first < std::min(old.size(), now.size()) && old[first] == now[first]) ++first;
  if (first + 1 >= old.size()) return std::nullopt;
  std::swap(old[first], old[first + 1]);
  return old == now ? std::optional(first) : std::nullopt;
}

class Rewriter {
 public:
  Rewriter(const Source& mod, const Value& baseline)
      : baseline_(baseline), syntax_(mod.root.syntax()), splicer_(mod) {}

  std::string rewrite(const Node& root, Position top, AssignmentTree wanted) {
    top.default_mode = default_mode_of(root);
    rewrite_container(root, top, std::move(wanted));
    return splicer_.result();
  }

 private:
  // What to write where the mod has nothing yet. It is a discarded value if nothing is to be set.
  Json new_value(const std::optional<Position>& at, const AssignmentTree& wanted) const {
    const Json nothing(Json::value_t::discarded);
    if (const Assignment* assignment = wanted.assignment) {
      const bool is_edit = assignment->value && at && *at->old && !assignment->operations.is_null();
      return is_edit ? assignment->operations : assignment->value.value_or(nothing);
    }
    Json object = Json::object();
    for (const auto& [key, inner] : wanted.inner) {
      const bool is_entry = at && at->type->kind == Kind::collection;
      const auto inside = at ? at->of_step(key) : std::nullopt;
      Json value = new_value(inside, inner);
      if (value.is_discarded()) continue;
      if (is_entry && !value.is_null()) {
        const Effect effect = !*inside->old      ? Effect::create
                              : inner.assignment ? Effect::replace
                                                 : Effect::edit;
        // If the mod that added the entry is ever missing, a plain edit would create the entry.
        const bool is_of_another_mod = effect == Effect::edit && at->field->is_in_root &&
                                       inside->type->kind == Kind::table &&
                                       !baseline_.find(at->field->name).find(key);
        value = with_mode(is_of_another_mod ? Mode::edit : mode_needed(*at, key, effect, syntax_),
                          *at->type, std::move(value));
      }
      append_member(object, key, std::move(value));
    }
    return object.empty() ? nothing : object;
  }

  std::vector<Written> written_in(const Node& container, const Position& at) const {
    std::vector<Written> found;
    for (const Element& element : splicer_.elements_of(container)) {
      Written& written = found.emplace_back(Written{element});
      std::string made;
      const auto row =
          container.is_list() ? entry_in_row(*at.type, element.member.value, made) : std::nullopt;
      if (container.is_list() && !row) continue;
      const Meaning meaning =
          row ? resolve_entry(at, *row) : resolve(at, element.member, container);
      if (meaning.directive) written.steps.emplace_back(meaning.directive->name);
      if (meaning.is_field() || meaning.is_entry())
        written.inside = enter(at, meaning, row ? row->value : element.member.value, written.steps);
      if (meaning.directive && meaning.directive->takes != Directive::Takes::title)
        written.steps.clear();
    }
    return found;
  }

  // This and the next two tell whether the element has nothing left to say, and should be removed.
  bool rewrite_container(const Node& container, const Position& at, AssignmentTree wanted,
                         Json added = Json::object()) {
    const std::vector<Written> all = written_in(container, at);
    std::vector<Element> elements(all.size());
    std::ranges::transform(all, elements.begin(), &Written::element);
    // The longer paths go first, or `yields` would take the assignment that is meant for `food`.
    for (const std::size_t length : {2U, 1U}) {
      for (std::size_t i = 0; i < all.size(); ++i) {
        auto part = all[i].steps.size() == length ? wanted.take(all[i].steps) : std::nullopt;
        if (!part) continue;
        elements[i].is_removed =
            at.type->kind == Kind::collection
                ? rewrite_entry(all[i], container.is_list(), at, std::move(*part))
                : rewrite_member(all[i].element, all[i].inside, std::move(*part));
      }
    }
    const Json more = new_value(at, wanted);
    const bool has_more = !more.is_discarded();
    if (has_more) added.update(more);
    const auto is_spent = [&](const Element& each) {
      const auto& [key, value] = each.member;
      return each.is_removed ||
             (at.collection &&
              (names_key(*at.collection, key.text()) ||
               (key.text() == directives::mode.name && mode_named(value.text()) == Mode::edit)));
    };
    const bool has_aliases = elements.size() < container.members().size();
    if (*at.old && at.field != &no_field && !has_aliases && !has_more &&
        std::ranges::any_of(elements, &Element::is_removed) &&
        std::ranges::all_of(elements, is_spent))
      return true;
    splicer_.change_elements(container, elements,
                             container.is_list() ? as_rows(*at.type, added) : added,
                             at.field == &no_field);
    return false;
  }

  bool rewrite_entry(const Written& written, bool is_row, const Position& collection,
                     AssignmentTree wanted) {
    const Type& type = *collection.type;
    const Member& member = written.element.member;
    if (wanted.assignment && !wanted.assignment->value) return true;
    if (type.bare && (is_row || &unwrapped(type, member.value) != &member.value)) {
      for (const Element& element : splicer_.elements_of(member.value)) {
        if (element.member.key.text() == type.bare->name)
          return rewrite_member(element, written.inside, std::move(wanted));
      }
    }
    const EntryDirectives own = directives_of(type, member.value);
    const Mode mode = declared_mode(collection, own);
    const bool exists = static_cast<bool>(collection.old->find(written.steps.front().key));
    if (own.from || effect_of(collection, own, mode, exists) == Effect::edit)
      return rewrite_member(written.element, written.inside, std::move(wanted));
    if (mode != Mode::unstated || !builds_on_old(*written.inside, member.value))
      return rewrite_member(written.element, written.inside->emptied(), std::move(wanted));
    // Only a relative value makes this entry an edit, and that value may be about to go.
    return rewrite_member(written.element, written.inside, std::move(wanted),
                          with_mode(Mode::edit, type, Json::object()));
  }

  bool rewrite_member(const Element& element, const std::optional<Position>& at,
                      AssignmentTree wanted, Json added = Json::object()) {
    if (wanted.assignment && !wanted.assignment->value) return true;
    const Node& value = element.member.value;
    if (wanted.assignment && at && !is_alias(element.member) &&
        rewrite_items(value, *at, *wanted.assignment))
      return false;
    const bool goes_inside =
        at && !wanted.assignment &&
        (value.is_object() || (value.is_list() && at->type->kind == Kind::collection));
    if (goes_inside && !is_alias(element.member))
      return rewrite_container(value, *at, std::move(wanted), std::move(added));
    if (const auto members =
            at && !wanted.assignment && at->type->kind == Kind::table && !is_alias(element.member)
                ? members_in_short_form(*at, value)
                : std::nullopt) {
      rewrite_short_form(element, *members, *at, std::move(wanted));
      return false;
    }
    const Json replacement = new_value(at, wanted);
    if (replacement.is_discarded()) return false;
    goes_inside ? splicer_.extend_alias(element, replacement)
                : splicer_.replace_value(element, replacement);
    return false;
  }

  // Changes a list item by item, so that each comment stays beside its item. This tells whether the
  // change is of a kind that can be made so.
  bool rewrite_items(const Node& list, const Position& at, const Assignment& assignment) {
    const Json& old = assignment.old_items;
    const Json& now = *assignment.value;
    if (!list.is_list() || !old.is_array() || !now.is_array() || now.empty()) return false;
    std::vector<Element> elements = splicer_.elements_of(list);
    if (elements.size() != old.size()) return false;
    if (const auto first = swapped_pair(old, now)) {
      splicer_.swap_items(list, elements[*first], elements[*first + 1]);
      return true;
    }
    std::size_t kept = 0;
    for (std::size_t i = 0; i < old.size(); ++i) {
      const bool is_same = kept < now.size() && old[i] == now[kept];
      elements[i].is_removed = !is_same && old.size() - i > now.size() - kept;
      if (!is_same && !elements[i].is_removed)
        rewrite_member(elements[i], at.of_item(), differences(old[i], now[kept]));
      if (!elements[i].is_removed) ++kept;
    }
    splicer_.change_elements(
        list, elements, Json::array_t(now.begin() + static_cast<std::ptrdiff_t>(kept), now.end()),
        false);
    return true;
  }

  // The assignments that turn one value into the other, so that the rest of an item stays as it is.
  AssignmentTree differences(const Json& old, const Json& now) {
    AssignmentTree tree;
    const auto is_kept = [&](const auto& member) { return now.contains(member.key()); };
    const auto members = old.items();
    if (!old.is_object() || !now.is_object() ||
        std::none_of(members.begin(), members.end(), is_kept)) {
      tree.assignment = &within_items_.emplace_back(Assignment{{}, now, old});
      return tree;
    }
    for (const auto& member : members) {
      if (!is_kept(member)) tree.inner[member.key()].assignment = &within_items_.emplace_back();
    }
    for (const auto& [key, value] : now.items()) {
      const Json before = old.value(key, Json());
      if (before != value) tree.inner[key] = differences(before, value);
    }
    return tree;
  }

  // No item of `at: [1, 2]` can be left out. One that is to be reset stays, and the proof then has
  // the old value written in its place.
  void rewrite_short_form(const Element& element, std::span<const Member> members,
                          const Position& table, AssignmentTree wanted) {
    const Node& whole = element.member.value;
    const bool is_in_order = members.front().value.place().offset != whole.place().offset;
    const std::vector<Element> parts =
        is_in_order ? splicer_.elements_of(whole) : std::vector{element};
    for (std::size_t i = 0; i < parts.size() && parts.size() == members.size(); ++i) {
      const Path step{members[i].key.text()};
      if (auto part = wanted.take(step))
        rewrite_member(parts[i], table.of_step(step[0]), std::move(*part));
    }
  }

  static Json as_rows(const Type& collection, const Json& entries) {
    Json rows = Json::array();
    for (const auto& [id, entry] : entries.items()) {
      Json& row = rows.emplace_back(Json{{collection.key.name, id}});
      row.update(collection.bare || !entry.is_object()
                     ? Json{{collection.row->fields.front().name, entry}}
                     : entry);
    }
    return rows;
  }

  const Value& baseline_;
  Syntax syntax_;
  Splicer splicer_;
  std::deque<Assignment> within_items_;
};

}  // namespace

std::string rewritten(const Source& mod, const Position& root, const Value& baseline,
                      std::span<const Assignment> assignments) {
  AssignmentTree tree;
  for (const Assignment& assignment : assignments) {
    AssignmentTree* at = &tree;
    for (const PathStep& step : assignment.path) at = &at->inner[step.key];
    at->assignment = &assignment;
  }
  return Rewriter(mod, baseline).rewrite(mod.root, root, std::move(tree));
}

}  // namespace rulepack::compiler
