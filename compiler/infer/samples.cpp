#include "compiler/infer/samples.h"

#include <list>
#include <unordered_map>

#include "compiler/language/directives.h"

namespace rulepack::compiler::infer {

std::vector<KeySamples> samples_by_key(std::span<const Node* const> objects) {
  // A key that is first seen in a later object goes after the key that stands before it there.
  std::list<KeySamples> ordered;
  std::unordered_map<std::string_view, std::list<KeySamples>::iterator> by_name;
  for (const Node* object : objects) {
    auto next = ordered.begin();
    for (const auto& [key, value] : object->members()) {
      if (is_reserved(key.text()) &&
          find_directive(key.text(), scope::entry | scope::extensible_entry))
        continue;
      if (next == ordered.end() || next->name() != key.text()) {
        const auto [found, is_new] = by_name.try_emplace(key.text());
        if (is_new)
          found->second =
              ordered.insert(&key == &object->members().front().key ? ordered.end() : next, {&key});
        next = found->second;
      }
      if (!is_absent(value)) next->values.push_back(&value);
      ++next;
    }
  }
  return {std::make_move_iterator(ordered.begin()), std::make_move_iterator(ordered.end())};
}

Samples items_of(std::span<const Node* const> lists) {
  Samples items;
  for (const Node* list : lists) {
    for (const Node& item : list->items()) items.push_back(&item);
  }
  return items;
}

Samples keys_of(std::span<const Node* const> objects) {
  Samples keys;
  for (const Node* object : objects) {
    for (const Member& member : object->members()) keys.push_back(&member.key);
  }
  return keys;
}

Samples values_of(std::span<const Node* const> objects) {
  Samples values;
  for (const Node* object : objects) {
    for (const Member& member : object->members()) values.push_back(&member.value);
  }
  return values;
}

Samples without_absent(Samples samples) {
  std::erase_if(samples, [](const Node* node) { return is_absent(*node); });
  return samples;
}

bool are_objects(std::span<const Node* const> samples) {
  return !samples.empty() && std::ranges::all_of(samples, &Node::is_object);
}

bool are_lists(std::span<const Node* const> samples) {
  return !samples.empty() && std::ranges::all_of(samples, &Node::is_list);
}

bool are_alike(std::span<const Node* const> objects) {
  if (!are_objects(objects)) return false;
  objects = objects.first(std::min<std::size_t>(objects.size(), 500));
  std::unordered_map<std::string_view, std::size_t> uses;
  const Samples keys = keys_of(objects);
  for (const Node* key : keys) ++uses[key->text()];
  const std::size_t often = std::max<std::size_t>(2, objects.size() / 5);
  const auto is_shared = [&](const Node* key) { return uses[key->text()] >= often; };
  return !keys.empty() && 10 * std::ranges::count_if(keys, is_shared) >= 6 * std::ssize(keys);
}

}  // namespace rulepack::compiler::infer
