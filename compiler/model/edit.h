// What every form of mod comes down to: a header, and a list of edits.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "compiler/model/path.h"
#include "compiler/model/value.h"

namespace rulepack::compiler {

// Each says what the edit's value is.
enum class Operation : std::uint8_t {
  set,       // What the path then holds.
  adjust,    // The same, but worked out from the old value, as for "+= 2".
  copy,      // A new entry, which began as a copy of the entry `parent`.
  remove,    // Absent, or the default that the field returns to.
  add,       // A list of items to append.
  take_out,  // A list of items. Every item equal to one of them goes.
};

// The edit's place and origin are those of its value.
struct Edit {
  Path path;
  Value value;
  Operation operation = Operation::set;
  std::string parent = {};
  // The mod says that the entry is new or replaced, so it means to start from nothing.
  bool starts_afresh = false;

  // Such an edit keeps what earlier mods did, so it overrules nobody.
  bool builds_on_old() const {
    return operation == Operation::adjust || operation == Operation::add ||
           operation == Operation::take_out;
  }
};

struct Title {
  std::string name;
  std::string author;
  std::string description;
  std::string id = {};  // This and the version are empty unless the mod wrote them.
  std::string version = {};
};

// Another mod, as one names it.
struct ModName {
  std::string id;
  Place place;
  std::string versions = {};  // A range, or "" for any.
};

// How a mod stands to others.
struct Relations {
  ModName self = {};  // Without an $id, its id is its file's name, and has no place.
  std::vector<ModName> required = {};
  std::vector<ModName> after = {};
  std::vector<ModName> conflicts = {};
};

// What a key in a mod turned out to mean. An editor's hover and completion start from these.
struct Resolution {
  Place key;
  Place value;
  Path path;
};

struct Mod {
  Title title = {};
  // Several may have one path, and then apply in order. No path continues another's.
  std::vector<Edit> edits = {};
  SourceFiles files = {};
  Relations relations = {};
  std::vector<std::string> allowed = {};     // The codes of the warnings that it silences.
  std::vector<Origin> follows = {};          // The mods that it requires or comes after.
  std::vector<Resolution> resolutions = {};  // Only where they were asked for.
  // It stands in for the baseline, so a mod that changes its values overrules nobody.
  bool is_foundation = false;
  bool is_complete = true;  // Otherwise a part of it could not be read.
  bool is_native = false;   // It was in its game's own format, not rulepack's.
};

// The trace that a removed entry leaves: where, and by which mod.
using Removals = std::map<Path, Provenance>;

}  // namespace rulepack::compiler
