#include "compiler/model/entries.h"

#include <algorithm>

#include "compiler/model/schema.h"

namespace rulepack::compiler {
namespace {

using Nodes = std::vector<const EntryNode*>;

EntryNode branch_of(std::span<const EntryNode* const> children) {
  EntryNode node{.children = children, .first_id = children.front()->first_id};
  for (const EntryNode* child : children) {
    node.size += child->size;
    node.next_position = std::max(node.next_position, child->next_position);
    node.has_astral_ids = node.has_astral_ids || child->has_astral_ids;
  }
  return node;
}

// Shares the items evenly among as few nodes as will hold them.
template <typename Item, typename MakeNode>
void append_nodes(std::span<const Item> items, std::size_t widest, MakeNode make_node, Nodes& nodes,
                  Arena& arena) {
  const std::size_t count = (items.size() + widest - 1) / widest;
  const auto boundary = [&](std::uint64_t part) {
    return items.data() + part * items.size() / count;
  };
  for (std::size_t part = 0; part < count; ++part)
    nodes.push_back(&arena.keep(make_node(std::span(boundary(part), boundary(part + 1)))));
}

void append_branches(const Nodes& children, Nodes& nodes, Arena& arena) {
  append_nodes(arena.keep_all(std::span(children)), EntryNode::widest_branch, branch_of, nodes,
               arena);
}

class TreeEditor {
 public:
  TreeEditor(const Type& collection, Arena& arena) : type_(collection), arena_(arena) {}

  void append_leaves(std::span<const Entry> old, std::span<const Entry> changes, Nodes& nodes) {
    const std::span<Entry> room = arena_.allocate<Entry>(old.size() + changes.size());
    auto end = room.begin();
    auto kept = old.begin();
    for (const Entry& change : changes) {
      while (kept != old.end() && kept->id < change.id) *end++ = *kept++;
      const bool exists = kept != old.end() && kept->id == change.id;
      if (change.value) *end++ = {exists ? kept->id : arena_.keep_text(change.id), change.value};
      if (exists) ++kept;
    }
    end = std::copy(kept, old.end(), end);
    append_nodes(
        std::span<const Entry>(room.begin(), end), EntryNode::widest_leaf,
        [&](std::span<const Entry> part) { return EntryNode::leaf_of(type_, part); }, nodes,
        arena_);
  }

  // Applies changes to a node, which becomes zero, one or several nodes of the same height.
  void append_changed(const EntryNode& node, std::span<const Entry> changes, Nodes& nodes) {
    if (changes.empty()) return nodes.push_back(&node);
    if (node.children.empty()) return append_leaves(node.entries(), changes, nodes);
    Nodes children;
    children.reserve(node.children.size() + 1);
    for (std::size_t i = 0; i < node.children.size(); ++i) {
      const auto end =
          i + 1 == node.children.size()
              ? changes.end()
              : std::ranges::lower_bound(changes, node.children[i + 1]->first_id, {}, &Entry::id);
      append_changed(*node.children[i], {changes.begin(), end}, children);
      changes = {end, changes.end()};
    }
    append_branches(children, nodes, arena_);
  }

 private:
  const Type& type_;
  Arena& arena_;
};

// The leaves of two packs share no memory, but leaves with the same JSON hold the same rules.
bool is_same_node(const EntryNode& a, const EntryNode& b) {
  return &a == &b || (a.packed && b.packed && a.json == b.json);
}

// Of two nodes, the one to open first. A node that both trees have is then never opened, since its
// ancestors and all that comes before it go first.
bool opens_first(const EntryNode& a, const EntryNode& b) {
  if (a.first_id != b.first_id) return a.first_id < b.first_id;
  return a.size != b.size ? a.size > b.size : !a.children.empty();
}

}  // namespace

EntryNode EntryNode::leaf_of(const Type& collection, std::span<const Entry> entries) {
  EntryNode leaf{.decoded = entries, .size = entries.size(), .first_id = entries.front().id};
  const Field* position = collection.row->position;
  for (const auto& [id, value] : entries) {
    if (position)
      leaf.next_position =
          std::max(leaf.next_position, value.fields()[position->index].number() + 1);
    leaf.has_astral_ids = leaf.has_astral_ids ||
                          std::ranges::any_of(id, [](unsigned char byte) { return byte >= 0xF0; });
  }
  return leaf;
}

void Entries::Iterator::find_leaf() {
  if (!root_ || index_ == root_->size) return;
  const EntryNode* node = root_;
  std::size_t within = index_;
  while (!node->children.empty()) {
    auto child = node->children.begin();
    for (; within >= (*child)->size; ++child) within -= (*child)->size;
    node = *child;
  }
  rest_of_leaf_ = node->entries().subspan(within);
}

Entries Entries::of_leaves(Nodes leaves, Arena& arena) {
  while (leaves.size() > 1) append_branches(std::exchange(leaves, {}), leaves, arena);
  return Entries(leaves.empty() ? nullptr : leaves.front());
}

const Entry* Entries::find(std::string_view id) const {
  if (!root_ || id < root_->first_id) return nullptr;
  const EntryNode* node = root_;
  while (!node->children.empty())
    node = *std::prev(std::ranges::upper_bound(node->children, id, {}, &EntryNode::first_id));
  const std::span<const Entry> entries = node->entries();
  const auto found = std::ranges::find(entries, id, &Entry::id);
  return found == entries.end() ? nullptr : &*found;
}

Entries Entries::with(const Type& collection, std::span<const Entry> changes, Arena& arena) const {
  TreeEditor editor(collection, arena);
  Nodes nodes;
  root_ ? editor.append_changed(*root_, changes, nodes) : editor.append_leaves({}, changes, nodes);
  return of_leaves(std::move(nodes), arena);
}

std::array<std::vector<const Entry*>, 2> unshared_entries(Entries before, Entries after) {
  std::array<Nodes, 2> unopened;  // For each tree, with the next node last.
  for (Nodes& nodes : unopened) nodes.reserve(EntryNode::widest_branch);
  if (!before.empty()) unopened[0].push_back(before.root());
  if (!after.empty()) unopened[1].push_back(after.root());
  std::array<std::vector<const Entry*>, 2> found;
  for (auto& entries : found) entries.reserve(4 * EntryNode::widest_leaf);
  while (!unopened[0].empty() || !unopened[1].empty()) {
    const bool has_both = !unopened[0].empty() && !unopened[1].empty();
    if (has_both && is_same_node(*unopened[0].back(), *unopened[1].back())) {
      for (Nodes& nodes : unopened) nodes.pop_back();
      continue;
    }
    const std::size_t side =
        (has_both ? opens_first(*unopened[0].back(), *unopened[1].back()) : unopened[1].empty())
            ? 0
            : 1;
    const EntryNode& node = *unopened[side].back();
    unopened[side].pop_back();
    unopened[side].insert(unopened[side].end(), node.children.rbegin(), node.children.rend());
    for (const Entry& entry : node.entries()) found[side].push_back(&entry);
  }
  return found;
}

}  // namespace rulepack::compiler
