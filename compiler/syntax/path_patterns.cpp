#include "compiler/syntax/path_patterns.h"

#include "compiler/syntax/formats.h"
#include "compiler/syntax/mod_limits.h"
#include "compiler/syntax/unread.h"

namespace rulepack::compiler {
namespace {

// `pieces` are the texts around the stars of a pattern. Each star stands for any text.
bool fits_pattern(std::string_view name, std::span<const std::string_view> pieces) {
  if (!name.starts_with(pieces.front())) return false;
  name.remove_prefix(pieces.front().size());
  for (const std::string_view piece : pieces.subspan(1, pieces.size() - 2)) {
    const std::size_t at = name.find(piece);
    if (at == npos) return false;
    name.remove_prefix(at + piece.size());
  }
  return name.ends_with(pieces.back());
}

// Microsoft Office keeps a ~$ lock file beside each open document, and Windows its own files in a
// folder of pictures.
bool is_never_a_part(std::string_view name) {
  return name.starts_with("~$") || is_one_of(name, {"rulepack.yaml", "Thumbs.db", "desktop.ini"});
}

class PatternSearch {
 public:
  PatternSearch(const Files& files, const Directive& directive, const Node& pattern,
                FolderListings& listings, std::set<std::string>& paths, Report& report)
      : files_(files),
        directive_(directive),
        pattern_(pattern),
        listings_(listings),
        paths_(paths),
        report_(report) {}

  void run(const std::string& folder) {
    std::string text(pattern_.text());
    std::ranges::replace(text, '\\', '/');
    for (const std::string_view step : split(text, "/")) {
      if (!step.empty() && step != ".") steps_.push_back(step);
    }
    if (text.empty() || !pattern_.is_word())
      return refuse(formatted("{} takes a list of files, folders and patterns", directive_.name));
    if (text.starts_with('/') || contains(text, ":") || std::ranges::count(steps_, "..") > 0)
      return refuse(formatted("{} leads outside this file's folder", in_quotes(text)));
    if (std::ranges::any_of(steps_, [](std::string_view step) { return step.starts_with('.'); }))
      return refuse(
          formatted("{} is hidden, and hidden files are never included", in_quotes(text)));
    descend(folder, 0);
    if (has_matched_) return;
    if (!contains(text, "*"))
      return refuse(
          formatted("there is no file or folder {}{}", in_quotes(text), did_you_mean(nearest_)));
    report_.add_for_key(codes::no_effect, pattern_.place(), directive_.name,
                        formatted("no file matches {}", in_quotes(text)));
  }

 private:
  void refuse(std::string message) {
    has_matched_ = true;
    if (!std::exchange(is_refused_, true))
      report_.add_for_key(codes::bad_include, pattern_.place(), directive_.name,
                          std::move(message));
  }

  void count_names(std::size_t count) {
    constexpr std::size_t most = 1'000'000;
    if ((listings_.names_tried += count) <= most) return;
    throw Failure(
        codes::too_large, pattern_.place(),
        formatted(
            "a mod's patterns may try at most {} in all; include a folder, or use fewer patterns",
            counted(most, "name")));
  }

  // Matches the steps from `step` on. A folder at the end stands for the files below it.
  void descend(const std::string& folder, std::size_t step) {
    if (!visited_.emplace(folder, step).second) return;
    if (!listings_.items.contains(folder)) listings_.items.emplace(folder, files_.list(folder));
    const std::vector<FolderItem>& items = listings_.items.at(folder);
    if (step == steps_.size() || contains(steps_[step], "*")) count_names(items.size());
    if (step == steps_.size()) {
      has_matched_ = true;
      for (const FolderItem& item : items) {
        const std::string path = join_path(folder, item.name);
        if (item.is_folder() ||
            (&directive_ == &directives::files && !is_never_a_part(item.name)) ||
            (format_of(item.name) && looks_like_rules(files_, path))) {
          enter(folder, item, step);
        } else if (std::string advice = format_advice(path, items); !advice.empty()) {
          listings_.passed_over.emplace(path, std::move(advice));
        }
      }
    } else if (steps_[step] == "**") {
      descend(folder, step + 1);
      for (const FolderItem& item : items) {
        if (item.is_folder() && !item.is_link) enter(folder, item, step);
      }
    } else if (contains(steps_[step], "*")) {
      const std::vector<std::string_view> pieces = split(steps_[step], "*");
      for (const FolderItem& item : items) {
        if (fits_pattern(item.name, pieces) && !is_never_a_part(item.name))
          enter(folder, item, step + 1);
      }
    } else if (const auto found =
                   std::ranges::lower_bound(items, steps_[step], std::less<>(), &FolderItem::name);
               found != items.end() && found->name == steps_[step]) {
      enter(folder, *found, step + 1);
    } else {
      nearest_ = report_.speller().nearest(steps_[step], items, &FolderItem::name);
    }
  }

  void enter(const std::string& folder, const FolderItem& item, std::size_t step) {
    if (!item.is_folder() && step < steps_.size()) return;
    const std::string path = join_path(folder, item.name);
    if (item.is_link || (!item.is_folder() && item.kind != FileKind::regular)) {
      return refuse(formatted("{} is {}, and only regular files are included", path,
                              item.is_link ? "a symbolic link" : "a pipe or device"));
    }
    if (item.is_folder()) return descend(path, step);
    has_matched_ = true;
    paths_.insert(path);
    enforce_file_count(pattern_.place().file->name(), paths_.size());
  }

  const Files& files_;
  const Directive& directive_;
  const Node& pattern_;
  FolderListings& listings_;
  std::set<std::string>& paths_;
  Report& report_;
  std::vector<std::string_view> steps_;
  std::set<std::pair<std::string, std::size_t>> visited_;  // Keeps several ** from repeating work.
  std::string nearest_;
  bool has_matched_ = false;
  bool is_refused_ = false;
};

}  // namespace

void expand_pattern(const Files& files, const std::string& folder, const Directive& directive,
                    const Node& pattern, FolderListings& listings, std::set<std::string>& paths,
                    Report& report) {
  PatternSearch(files, directive, pattern, listings, paths, report).run(folder);
}

}  // namespace rulepack::compiler
