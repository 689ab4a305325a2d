// The entries of a collection, sorted by id, in an immutable B-tree. An edit copies only the nodes
// on its path, so a thousand mods on a large collection share nearly all of the tree.
#pragma once

#include <array>
#include <iterator>
#include <ranges>
#include <vector>

#include "compiler/model/value.h"

namespace rulepack::compiler {

class Arena;
struct Field;

struct Entry {
  std::string_view id;
  Value value;  // The table without its key, or the bare value.
};

// The entries of a leaf that are still in a pack.
class PackedEntries {
 public:
  // Decodes them on the first call, and keeps them. Any thread may call this.
  virtual std::span<const Entry> kept() const = 0;
  // Decodes them into `scratch`, unless they have been kept.
  virtual std::span<const Entry> peek(Arena& scratch) const = 0;

  // These two read one part of an entry in place. The field is a text of the entry's row.
  virtual std::string_view id(std::size_t index) const = 0;
  virtual std::string_view text(std::size_t index, const Field& field) const = 0;

 protected:
  PackedEntries() = default;
  PackedEntries(const PackedEntries&) = default;
  PackedEntries& operator=(const PackedEntries&) = default;
  ~PackedEntries() = default;
};

// A node of the tree. A leaf has entries, and any other node has children. No node is empty.
struct EntryNode {
  // A mod's changes are scattered, and narrow leaves leave more of the tree shared.
  static constexpr std::size_t widest_leaf = 8;
  static constexpr std::size_t widest_branch = 32;

  // A leaf that views the entries.
  static EntryNode leaf_of(const Type& collection, std::span<const Entry> entries);

  std::span<const Entry> entries() const { return packed ? packed->kept() : decoded; }
  // For a walk that keeps nothing. The entries may last only as long as `scratch`.
  std::span<const Entry> peek(Arena& scratch) const {
    return packed ? packed->peek(scratch) : decoded;
  }

  std::span<const EntryNode* const> children = {};
  std::span<const Entry> decoded = {};
  const PackedEntries* packed = nullptr;
  // A baseline's leaves keep their canonical JSON, whole and without the cosmetic fields, so that a
  // mod's hashes need to write only the leaves that the mod changed. In other leaves it is empty.
  std::string_view json = {};
  std::string_view gameplay_json = {};

  // These sum up all the entries below the node.
  std::size_t size = 0;
  std::string_view first_id = {};
  double next_position = 0;     // One more than the highest `position` field.
  bool has_astral_ids = false;  // An id has a character beyond U+FFFF. See canonical_less.
};

// A view of a tree.
class Entries {
 public:
  class Iterator {
   public:
    using iterator_category = std::forward_iterator_tag;
    using value_type = Entry;
    using difference_type = std::ptrdiff_t;
    using pointer = const Entry*;
    using reference = const Entry&;

    Iterator() = default;
    Iterator(const EntryNode* root, std::size_t index) : root_(root), index_(index) { find_leaf(); }

    const Entry& operator*() const { return rest_of_leaf_.front(); }
    const Entry* operator->() const { return rest_of_leaf_.data(); }
    Iterator& operator++() {
      ++index_;
      rest_of_leaf_ = rest_of_leaf_.subspan(1);
      if (rest_of_leaf_.empty()) find_leaf();
      return *this;
    }
    Iterator operator++(int) {
      const Iterator old = *this;
      ++*this;
      return old;
    }
    bool operator==(const Iterator& other) const { return index_ == other.index_; }

   private:
    void find_leaf();

    const EntryNode* root_ = nullptr;
    std::size_t index_ = 0;
    std::span<const Entry> rest_of_leaf_;
  };

  explicit Entries(const EntryNode* root = nullptr) : root_(root) {}
  // The leaves are in order, and lie in an arena.
  static Entries of_leaves(std::vector<const EntryNode*> leaves, Arena& arena);

  const EntryNode* root() const { return root_; }  // Null if there are no entries.
  std::size_t size() const { return root_ ? root_->size : 0; }
  bool empty() const { return root_ == nullptr; }
  Iterator begin() const { return {root_, 0}; }
  Iterator end() const { return {nullptr, size()}; }
  const Entry& operator[](std::size_t index) const { return *Iterator(root_, index); }
  // Null if no entry has that id.
  const Entry* find(std::string_view id) const;
  // In order. Unlike the iterators, this decodes no packed entries.
  template <typename Visit>
  void for_each_leaf(const Visit& visit) const {
    if (empty()) return;
    if (root_->children.empty()) visit(*root_);
    for (const EntryNode* child : root_->children) Entries(child).for_each_leaf(visit);
  }

  // Applies changes, sorted by id. A change adds or replaces an entry. An absent value removes it.
  Entries with(const Type& collection, std::span<const Entry> changes, Arena& arena) const;

 private:
  const EntryNode* root_;
};

// The entries of each tree, but for those in the nodes that the two trees share.
std::array<std::vector<const Entry*>, 2> unshared_entries(Entries before, Entries after);

// Walks two collections by id, and passes over what they share. `visit` gets an id and its value in
// each, which may be absent in one of them.
template <typename Visit>
void for_each_unshared(Entries before, Entries after, Visit visit) {
  if (before.root() == after.root()) return;
  const auto [olds, news] = unshared_entries(before, after);
  for (auto old = olds.begin(), now = news.begin(); old != olds.end() || now != news.end();) {
    const int order = now == news.end()   ? -1
                      : old == olds.end() ? 1
                                          : (*old)->id.compare((*now)->id);
    const Entry* was = order <= 0 ? *old++ : nullptr;
    const Entry* is = order >= 0 ? *now++ : nullptr;
    if (!was) {
      visit(is->id, absent_value, is->value);
    } else if (!is || !was->value.shares(is->value)) {
      visit(was->id, was->value, is ? is->value : absent_value);
    }
  }
}

}  // namespace rulepack::compiler

template <>
inline constexpr bool std::ranges::enable_borrowed_range<rulepack::compiler::Entries> = true;
