// The entries of a collection, sorted by id, in an immutable B-tree. An edit copies only the nodes
// on its path, so a thousand mods on a large collection share nearly all of the tree.
#pragma once

#include <iterator>
#include <memory>
#include <ranges>
#include <string_view>
#include <vector>

namespace rulepack::compiler {

struct Entry;

// A view, which lasts as long as the collection does.
class Entries {
 public:
  struct Node;
  using Tree = std::shared_ptr<const Node>;  // Null if there are no entries.

  class Iterator {
   public:
    using iterator_category = std::forward_iterator_tag;
    using value_type = Entry;
    using difference_type = std::ptrdiff_t;
    using pointer = const Entry*;
    using reference = const Entry&;

    Iterator() = default;
    Iterator(const Node* root, std::size_t index) : root_(root), index_(index) { find_leaf(); }

    const Entry& operator*() const { return *at_; }
    const Entry* operator->() const { return at_; }
    inline Iterator& operator++();
    Iterator operator++(int) {
      const Iterator old = *this;
      ++*this;
      return old;
    }
    bool operator==(const Iterator& other) const { return index_ == other.index_; }

    // Two trees that share an entry share the rest of its leaf, so a comparison can skip that.
    void skip_leaf();

   private:
    void find_leaf();

    const Node* root_ = nullptr;
    std::size_t index_ = 0;
    const Entry* at_ = nullptr;
    const Entry* leaf_end_ = nullptr;
  };

  explicit Entries(const Node* root = nullptr) : root_(root) {}

  std::size_t size() const;
  bool empty() const { return root_ == nullptr; }
  Iterator begin() const { return {root_, 0}; }
  Iterator end() const { return {nullptr, size()}; }
  const Entry& operator[](std::size_t index) const { return *Iterator(root_, index); }
  // Null if no entry has that id.
  const Entry* find(std::string_view id) const;

  // Applies changes, sorted by id. A change adds or replaces an entry. An absent value removes it.
  Tree with(std::vector<Entry> changes) const;

 private:
  const Node* root_;
};

}  // namespace rulepack::compiler

template <>
inline constexpr bool std::ranges::enable_borrowed_range<rulepack::compiler::Entries> = true;
