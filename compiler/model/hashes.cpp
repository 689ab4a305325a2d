#include "compiler/model/hashes.h"

#include <algorithm>

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace rulepack::compiler {
namespace {

class StreamingHash {
 public:
  StreamingHash() { XXH3_128bits_reset(&state_); }

  void add(std::string_view piece) { XXH3_128bits_update(&state_, piece.data(), piece.size()); }

  Hash result() const {
    XXH128_canonical_t digest;
    XXH128_canonicalFromHash(&digest, XXH3_128bits_digest(&state_));
    Hash hash;
    std::copy_n(digest.digest, hash.bytes.size(), hash.bytes.begin());
    return hash;
  }

 private:
  XXH3_state_t state_{};
};

}  // namespace

Hashes hashes_of(std::string_view game, const Value& rules) {
  StreamingHash ruleset;
  StreamingHash gameplay;
  std::string buffer;
  JsonWriter writer(buffer, [&](std::string_view whole, std::string_view without_cosmetics) {
    ruleset.add(whole);
    gameplay.add(without_cosmetics);
  });
  writer.write_document(game, rules);
  writer.flush();
  return {ruleset.result(), gameplay.result()};
}

Hash hash_of(const ModFile& file) {
  StreamingHash hash;
  file.stream([&](std::string_view piece) { hash.add(piece); });
  return hash.result();
}

LeafJsonWriter::LeafJsonWriter(Arena& arena)
    : arena_(arena), writer_(buffer_, [this](std::string_view whole, std::string_view gameplay) {
        whole_ += whole;
        gameplay_ += gameplay;
      }) {}

void LeafJsonWriter::fill(EntryNode& leaf, std::span<const Entry> entries) {
  whole_.clear();
  gameplay_.clear();
  writer_.write_members(entries);
  writer_.flush();
  leaf.json = arena_.keep_text(whole_);
  leaf.gameplay_json = gameplay_.size() == whole_.size() ? leaf.json : arena_.keep_text(gameplay_);
}

Value with_json_kept(const Value& rules, Arena& arena) {
  if (rules.kind() == Kind::table) {
    std::vector<Value> fields;
    for (const Value& field : rules.fields()) fields.push_back(with_json_kept(field, arena));
    return arena.table(rules.type(), fields, rules.provenance());
  }
  if (rules.entries().empty()) return rules;
  LeafJsonWriter writer(arena);
  std::vector<const EntryNode*> leaves;
  rules.entries().for_each_leaf([&](const EntryNode& leaf) {
    if (!leaf.json.empty()) return leaves.push_back(&leaf);
    EntryNode copy = leaf;
    writer.fill(copy, leaf.entries());
    leaves.push_back(&arena.keep(copy));
  });
  return Value::of_entries(rules.type(), Entries::of_leaves(std::move(leaves), arena),
                           rules.provenance());
}

}  // namespace rulepack::compiler
