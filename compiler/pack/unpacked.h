// A pack read back into values, using only its own schema. Errors throw Failure.
#pragma once

#include "compiler/base/files.h"
#include "compiler/base/report.h"
#include "compiler/pack/history.h"

namespace rulepack::compiler {

inline constexpr SizeLimit pack_limit{1024, "a pack or save"};

// Converts an error of the runtime to a Failure.
Failure failure_of(const Error& error, std::string_view file);

Pack adopt_pack(std::string bytes, std::string_view file);
Pack read_pack(const Files& files, const std::string& path);

std::vector<Title> titles_of(const Pack& pack, std::string_view file = {});
Lineage lineage_of(const Pack& pack, std::string_view file = {});
// The paths are checked, so they are sorted and may safely be joined to a folder.
Content content_of(const Pack& pack, std::string_view name = {});

// What a pack holds beside its rules, in figures.
struct Inventory {
  struct File {
    std::string path;
    std::size_t size;
    std::string mod;  // The name of the mod that supplied it, or "" if the pack does not know.
  };

  struct Language {
    std::string tag;
    std::size_t translated;
    std::size_t total;
  };

  std::vector<File> files;
  std::vector<Language> languages;
};

Inventory inventory_of(const Pack& pack, std::string_view file = {});

// The rules as Pack::in_language gives them.
Ruleset in_language(const History& history, std::string_view tag);

class Unpacked final : public History {
 public:
  // Checks the structure and recomputes both hashes, so the rules are the ones that the pack names.
  // If the pack's schema equals `likely`, the rules use the types of `likely`.
  Unpacked(Pack pack, std::string file, const std::shared_ptr<const Schema>& likely = nullptr);

  const std::string& file() const { return file_; }

  const Ruleset& ruleset() const override { return ruleset_; }
  std::vector<Title> titles() const override { return titles_; }
  Stamp stamp() const override;
  Pack pack() const override { return pack_; }
  Ruleset baseline(const Step& on_step) const override;
  std::string_view parent_of(std::size_t mod, const Path& entry) const override;
  std::string patch() const override;

  // Checks what the constructor does not: the history, the patch, and that translations replace
  // only translatable texts.
  void verify() const;

 private:
  void require(bool is_valid, std::string_view problem) const;
  void require_fit(const Ruleset& ruleset) const;

  Pack pack_;
  std::string file_;
  Ruleset ruleset_;
  std::vector<Title> titles_;
};

}  // namespace rulepack::compiler
