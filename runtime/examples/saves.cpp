// A game that stamps its saves, and opens each under the rules it was played with.
//
//   example-saves save PACK SAVE
//   example-saves load PACK SAVE STORE
#include <rulepack/rulepack.h>

#include <fstream>
#include <iostream>
#include <sstream>

#include "tessera4x_generated.h"

namespace {

int report(const rulepack::Error& error) {
  std::cerr << error.message << '\n';
  return 1;
}

int play(const rulepack::Pack& pack) {
  const auto rules = pack.rules<tessera4x::Ruleset>();
  if (!rules) return report(rules.error());
  const tessera4x::Unit* unit = rules->units()->LookupByKey("spearman");
  if (!unit) return report({rulepack::ErrorCode::schema_mismatch, "these rules have no spearman"});
  std::cout << unit->name()->str() << " has strength " << unit->strength().value_or(0) << '\n';
  return 0;
}

int save(const rulepack::Pack& pack, const std::string& path) {
  std::ofstream file(path, std::ios::binary);
  file << "turn 12\nrules " << pack.portable_stamp() << '\n' << std::flush;
  return file ? play(pack) : report({rulepack::ErrorCode::cannot_read, "cannot write " + path});
}

int load(const rulepack::Pack& pack, const std::string& path, const std::string& store) {
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  const auto stamp = rulepack::Stamp::find(bytes.str());
  if (!stamp) return report(stamp.error());

  const rulepack::Match match = pack.match(*stamp);
  std::cout << "match: " << to_string(match) << '\n';
  if (match == rulepack::Match::exact || match == rulepack::Match::same_gameplay) return play(pack);
  const auto own = rulepack::Store(store).open(*stamp);
  return own ? play(*own) : report(own.error());
}

}  // namespace

int main(int count, char** arguments) {
  const std::vector<std::string> words(arguments + 1, arguments + count);
  const bool saves = words.size() == 3 && words[0] == "save";
  if (!saves && !(words.size() == 4 && words[0] == "load")) {
    std::cerr << "usage: example-saves save PACK SAVE | load PACK SAVE STORE\n";
    return 2;
  }
  const auto pack = rulepack::Pack::open(words[1]);
  if (!pack) return report(pack.error());
  return saves ? save(*pack, words[2]) : load(*pack, words[2], words[3]);
}
