#include "compiler/model/entries.h"

#include <algorithm>
#include <utility>

#include "compiler/model/value.h"

namespace rulepack::compiler {

// A leaf has entries, and any other node has children. No node is empty.
struct Entries::Node {
  std::vector<Entry> entries = {};
  std::vector<Tree> children = {};
  std::size_t size = 0;
  std::string_view first_id = {};
};

namespace {

using Trees = std::vector<Entries::Tree>;

constexpr std::size_t widest_node = 32;

Entries::Tree node_of(std::vector<Entry> entries) {
  auto node = std::make_shared<Entries::Node>(Entries::Node{std::move(entries)});
  node->size = node->entries.size();
  node->first_id = node->entries.front().id;
  return node;
}

Entries::Tree node_of(Trees children) {
  auto node = std::make_shared<Entries::Node>(Entries::Node{{}, std::move(children)});
  for (const Entries::Tree& child : node->children) node->size += child->size;
  node->first_id = node->children.front()->first_id;
  return node;
}

// Shares the items evenly among as few nodes as will hold them.
template <typename Item>
void append_nodes(std::vector<Item> items, Trees& nodes) {
  const std::size_t count = (items.size() + widest_node - 1) / widest_node;
  if (count == 1) return nodes.push_back(node_of(std::move(items)));
  const auto boundary = [&](std::uint64_t part) {
    return std::make_move_iterator(items.data() + part * items.size() / count);
  };
  for (std::size_t part = 0; part < count; ++part)
    nodes.push_back(node_of(std::vector<Item>(boundary(part), boundary(part + 1))));
}

std::vector<Entry> merged_entries(std::span<const Entry> old, std::span<Entry> changes) {
  std::vector<Entry> entries;
  entries.reserve(old.size() + changes.size());
  auto kept = old.begin();
  for (Entry& change : changes) {
    while (kept != old.end() && kept->id < change.id) entries.push_back(*kept++);
    if (kept != old.end() && kept->id == change.id) ++kept;
    if (change.value) entries.push_back(std::move(change));
  }
  entries.insert(entries.end(), kept, old.end());
  return entries;
}

// Applies changes to a node, which becomes zero, one or several nodes of the same height.
void append_changed(const Entries::Node& node, std::span<Entry> changes, Trees& nodes) {
  if (node.children.empty()) return append_nodes(merged_entries(node.entries, changes), nodes);
  Trees children;
  for (std::size_t i = 0; i < node.children.size(); ++i) {
    const auto end = i + 1 == node.children.size()
                         ? changes.end()
                         : std::ranges::lower_bound(changes, node.children[i + 1]->first_id,
                                                    std::less<>(), &Entry::id);
    if (end == changes.begin()) {
      children.push_back(node.children[i]);
    } else {
      append_changed(*node.children[i], {changes.begin(), end}, children);
    }
    changes = {end, changes.end()};
  }
  append_nodes(std::move(children), nodes);
}

}  // namespace

void Entries::Iterator::find_leaf() {
  if (!root_ || index_ == root_->size) return;
  const Node* node = root_;
  std::size_t within = index_;
  while (!node->children.empty()) {
    const Tree* child = node->children.data();
    for (; within >= (*child)->size; ++child) within -= (*child)->size;
    node = child->get();
  }
  at_ = node->entries.data() + within;
  leaf_end_ = node->entries.data() + node->size;
}

void Entries::Iterator::skip_leaf() {
  index_ += static_cast<std::size_t>(leaf_end_ - at_);
  find_leaf();
}

std::size_t Entries::size() const {
  return root_ ? root_->size : 0;
}

const Entry* Entries::find(std::string_view id) const {
  if (!root_ || id < root_->first_id) return nullptr;
  const Node* node = root_;
  while (!node->children.empty())
    node = std::prev(std::ranges::upper_bound(node->children, id, {}, &Node::first_id))->get();
  const auto found = std::ranges::lower_bound(node->entries, id, std::less<>(), &Entry::id);
  return found != node->entries.end() && found->id == id ? &*found : nullptr;
}

Entries::Tree Entries::with(std::vector<Entry> changes) const {
  Trees level;
  if (root_) {
    append_changed(*root_, changes, level);
  } else {
    std::erase_if(changes, [](const Entry& change) { return !change.value; });
    append_nodes(std::move(changes), level);
  }
  while (level.size() > 1) append_nodes(std::exchange(level, {}), level);
  return level.empty() ? nullptr : level.front();
}

}  // namespace rulepack::compiler
