// A game whose saves outlive its updates. A save has a stamp, a list of mods, and the ids of the
// weapons that the player carries.
//
//   example-inventory save PACK SAVE WEAPON...
//   example-inventory load PACK SAVE
#include <rulepack/rulepack.h>

#include <algorithm>
#include <fstream>
#include <iostream>
#include <sstream>

#include "crypt_generated.h"

namespace {

int report(const rulepack::Error& error) {
  std::cerr << error.message << '\n';
  return 1;
}

// Anyone can write a save, and a terminal acts on control characters.
std::string shown(std::string text) {
  unsigned char last = 0;
  for (char& c : text) {
    const auto byte = static_cast<unsigned char>(c);
    // The last test is for U+0080 to U+009F, in UTF-8.
    if (byte < ' ' || byte == 0x7F || (last == 0xC2 && byte < 0xA0)) c = '?';
    last = byte;
  }
  return text;
}

void name_mods(const rulepack::Pack& pack, const std::string& save) {
  const auto listed = rulepack::find_mod_list(save);
  if (!listed) {
    // The save is good without its list, so this is only a warning.
    if (listed.error().code != rulepack::ErrorCode::no_mod_list) report(listed.error());
    return;
  }
  const std::vector<rulepack::ModTitle> loaded = pack.mods();
  for (const rulepack::ListedMod& mod : *listed) {
    const bool is_loaded = std::any_of(loaded.begin(), loaded.end(),
                                       [&](const auto& each) { return each.name == mod.name; });
    std::cout << "This save needs " << shown(mod.name) << (mod.version.empty() ? "" : " ")
              << shown(mod.version)
              << (is_loaded ? ", which is loaded.\n" : ", which is missing.\n");
  }
}

int load(const rulepack::Pack& pack, const std::string& path) {
  const auto rules = pack.rules<crypt_game::Ruleset>();
  if (!rules) return report(rules.error());
  std::stringstream save;
  save << std::ifstream(path, std::ios::binary).rdbuf();
  if (const auto stamp = rulepack::Stamp::find(save.str()); !stamp) return report(stamp.error());
  name_mods(pack, save.str());

  std::string line;
  std::getline(save, line);  // The first line has the stamp and the list.
  while (std::getline(save, line)) {
    const std::string id(pack.current_id("weapons", line));
    if (const crypt_game::Weapon* weapon = rules->weapons()->LookupByKey(id.c_str())) {
      std::cout << shown(id) << ": power " << weapon->power() << '\n';
    } else {
      std::cout << shown(id) << ": not in these rules\n";
    }
  }
  return 0;
}

int save(const rulepack::Pack& pack, const std::string& path,
         const std::vector<std::string>& weapons) {
  std::ofstream file(path, std::ios::binary);
  file << pack.stamp() << ' ' << pack.mod_list() << '\n';
  for (const std::string& id : weapons) file << id << '\n';
  return file.flush() ? 0 : report({rulepack::ErrorCode::cannot_read, "cannot write " + path});
}

}  // namespace

int main(int count, char** arguments) {
  const std::vector<std::string> words(arguments + 1, arguments + count);
  const bool saves = words.size() >= 3 && words[0] == "save";
  if (!saves && !(words.size() == 3 && words[0] == "load")) {
    std::cerr << "usage: example-inventory save PACK SAVE WEAPON... | load PACK SAVE\n";
    return 2;
  }
  const auto pack = rulepack::Pack::open(words[1]);
  if (!pack) return report(pack.error());
  return saves ? save(*pack, words[2], {words.begin() + 3, words.end()}) : load(*pack, words[2]);
}
