// A list that only grows, and whose items stay valid until the process ends.
//
// It has no lock and needs no initialisation. So nothing can deadlock on it: not a library's initialiser that calls the
// loader while another thread waits in dlopen, and not the child of a fork.
#pragma once

#include <atomic>
#include <utility>

namespace cuda_pathfinder::run_time {

template <class Item> class KeptList {
public:
  /// Null if no item passes the test.
  template <class Test> const Item* find(const Test& test) const { return find_from(head_.load(), test); }

  /// Adds an item unless one passes the test, and returns the one that is in the list.
  template <class Test> const Item& add_unless_any(Item item, const Test& test) {
    auto* node = new Node{std::move(item), head_.load()}; // NOLINT(cppcoreguidelines-owning-memory)
    do {
      if (const Item* existing = find_from(node->next, test)) {
        delete node; // NOLINT(cppcoreguidelines-owning-memory)
        return *existing;
      }
    } while (!head_.compare_exchange_strong(node->next, node));
    return node->item;
  }

private:
  struct Node {
    Item item;
    const Node* next;
  };

  template <class Test> static const Item* find_from(const Node* node, const Test& test) {
    for (; node != nullptr; node = node->next) {
      if (test(node->item)) {
        return &node->item;
      }
    }
    return nullptr;
  }

  std::atomic<const Node*> head_{nullptr};
};

} // namespace cuda_pathfinder::run_time
