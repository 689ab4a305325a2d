// A large ruleset has millions of values, and each names a type and a file. A number does that in a
// third of the room that a pointer takes.
#pragma once

#include <array>
#include <cstdint>
#include <mutex>
#include <new>
#include <vector>

namespace rulepack::compiler {

inline constexpr int id_bits = 21;
inline constexpr std::uint32_t id_mask = (1U << id_bits) - 1;

template <typename T>
class Numbered;

// Works like a pointer to a const T, which derives from Numbered<T>. The number 0 is null.
template <typename T>
struct Id {
  std::uint32_t number = 0;

  explicit operator bool() const { return number != 0; }
  const T& operator*() const { return static_cast<const T&>(*Numbered<T>::slot(number)); }
  const T* operator->() const { return &**this; }
  bool operator==(const Id&) const = default;
};

// Gives an object an Id for as long as the object lives. Afterwards the number is used again.
template <typename T>
class Numbered {
 public:
  Numbered(const Numbered&) = delete;
  Numbered& operator=(const Numbered&) = delete;

  Id<T> id() const { return id_; }

 protected:
  Numbered() {
    Directory& all = directory();
    const std::lock_guard lock(all.lock);
    if (all.unused.empty()) all.add_page();
    id_.number = all.unused.back();
    all.unused.pop_back();
    slot(id_.number) = this;
  }

  ~Numbered() {
    Directory& all = directory();
    const std::lock_guard lock(all.lock);
    slot(id_.number) = nullptr;
    all.unused.push_back(id_.number);
  }

 private:
  friend Id<T>;

  static constexpr std::uint32_t page_size = 256;
  using Page = std::array<const Numbered*, page_size>;

  struct Directory {
    std::mutex lock;
    std::uint32_t size = 0;
    std::vector<std::uint32_t> unused;

    void add_page() {
      if (size / page_size == pages.size()) throw std::bad_alloc();
      // With room for every number, a destructor never has to allocate.
      if (unused.capacity() < size + page_size) unused.reserve(2 * size + page_size);
      pages[size / page_size] = new Page();
      size += page_size;
      for (std::uint32_t number = size - 1; number > 0 && number + page_size >= size; --number)
        unused.push_back(number);
    }
  };

  // The directory is never destroyed, since static objects have ids too.
  static Directory& directory() {
    static auto* const instance = new Directory();
    return *instance;
  }

  // Pages never move, so following an id needs no lock.
  static const Numbered*& slot(std::uint32_t number) {
    return (*pages[number / page_size])[number % page_size];
  }

  static inline std::array<Page*, (1 << id_bits) / page_size> pages{};
  Id<T> id_;
};

}  // namespace rulepack::compiler
