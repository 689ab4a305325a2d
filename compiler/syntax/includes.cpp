#include "compiler/syntax/includes.h"

#include "compiler/language/directives.h"
#include "compiler/syntax/formats.h"
#include "compiler/syntax/mod_limits.h"
#include "compiler/syntax/path_patterns.h"

namespace rulepack::compiler {
namespace {

class PartReader {
 public:
  PartReader(const Files& files, const Source& first, Report& report,
             std::function<bool(const std::string&)> is_wanted = {})
      : files_(files),
        is_wanted_(std::move(is_wanted)),
        report_(report),
        name_(first.file->name()),
        seen_{normal_path(name_)},
        bytes_(first.file->text().size()),
        values_(first.values) {}

  Parts read(Source first) {
    std::vector<std::string> waiting;  // A stack: the last path is read next.
    add(std::move(first), waiting);
    while (!waiting.empty()) {
      const std::string path = std::move(waiting.back());
      waiting.pop_back();
      std::vector<Source> sources = read_file(path, files_.read(path, limit_for(path)), report_);
      parts_.is_complete = parts_.is_complete && !sources.empty();
      for (Source& source : sources) {
        enforce_value_count(name_, values_ += source.values);
        add(std::move(source), waiting);
      }
    }
    parts_.folder = folder_of(name_);
    parts_.unread = std::move(listings_.passed_over);
    std::erase_if(parts_.unread,
                  [&](const auto& each) { return seen_.contains(normal_path(each.first)); });
    return std::move(parts_);
  }

 private:
  void add(Source source, std::vector<std::string>& waiting) {
    const std::size_t errors = report_.error_count();
    const std::string folder(folder_of(source.file->name()));
    std::set<std::string> paths;
    for (const Member& member : source.root.members()) {
      const Directive* directive = find_directive(member.key.text(), scope::part_file);
      if (directive != &directives::include && directive != &directives::files) continue;
      std::set<std::string>& found = directive == &directives::include
                                         ? paths
                                         : parts_.listed[normal_path(source.file->name())];
      for (const Node& pattern : one_or_many(member.value))
        expand_pattern(files_, folder, *directive, pattern, listings_, found, report_);
    }
    if (is_wanted_ && parts_.sources.empty()) {
      for (const auto& [path, advice] : listings_.passed_over) {
        if (is_wanted_(path) && files_.kind(path) == FileKind::regular) paths.insert(path);
      }
    }
    for (const std::string& path : paths)
      parts_.inclusions[normal_path(source.file->name())].push_back(normal_path(path));
    std::erase_if(paths,
                  [&](const std::string& path) { return !seen_.insert(normal_path(path)).second; });
    admit(paths);
    waiting.insert(waiting.end(), paths.rbegin(), paths.rend());
    parts_.is_complete =
        parts_.is_complete && source.is_complete() && report_.error_count() == errors;
    parts_.sources.push_back(std::move(source));
  }

  // Tests the limits before any of the files is parsed.
  void admit(const std::set<std::string>& paths) {
    enforce_file_count(name_, seen_.size());
    for (const std::string& path : paths) bytes_ += files_.size(path);
    mod_limit.enforce(name_, bytes_);
    if (bytes_ < most_mod_values) return;  // A value takes more than a byte.
    std::size_t values = values_;
    for (const std::string& path : paths)
      enforce_value_count(name_, values += estimate_values(files_.read(path, limit_for(path))));
  }

  const Files& files_;
  std::function<bool(const std::string&)> is_wanted_;
  Report& report_;
  FolderListings listings_;
  std::string name_;
  std::set<std::string> seen_;
  std::uintmax_t bytes_;
  std::size_t values_;
  Parts parts_;
};

}  // namespace

std::string Parts::path_of(const Source& part) const {
  return join_path(folder_name, path_within(folder, part.file->name()));
}

void warn_of_unread(const UnreadFiles& files, Report& report) {
  for (const auto& [path, advice] : files)
    report.add(codes::unread_file, path, "this file is not read: " + advice);
}

const Member* first_pattern_in(const Node& root) {
  const Member* include = root.member(directives::include.name);
  return include ? include : root.member(directives::files.name);
}

Parts read_parts(Source first, const Files* files, Report& report) {
  const Member* include = first_pattern_in(first.root);
  if (include && files) return PartReader(*files, first, report).read(first);
  if (include) {
    report.add_for_key(
        codes::bad_include, include->key.place(), include->key.text(),
        "this mod has no folder of its own to include from; give it as a folder or a .zip");
  }
  const bool is_complete = first.is_complete() && !include;
  std::string folder(folder_of(first.file->name()));
  return {{std::move(first)}, is_complete, {}, std::move(folder)};
}

Parts read_folder_of_parts(const Files& files, const std::string& folder,
                           const std::function<bool(const std::string&)>& is_wanted,
                           Report& report) {
  const auto file =
      std::make_shared<const SourceFile>(folder.ends_with('/') ? folder : folder + '/', "", false);
  const Place place = place_in(*file, 0);
  const Member everything{{Form::plain, place, directives::include.name},
                          {Form::plain, place, "**"}};
  const Source first{file, {place, std::span(&everything, 1)}, {}};
  const std::string name(file_name(files.absolute(folder)));
  const auto wants = [&](const std::string& path) {
    return is_wanted(join_path(name, path_within(folder, path)));
  };
  Parts parts = PartReader(files, first, report, wants).read(first);
  parts.sources.erase(parts.sources.begin());
  parts.folder_name = name;
  return parts;
}

Parts read_sheet_parts(const std::string& path, std::string bytes, Report& report) {
  std::vector<Source> sources = read_file(path, std::move(bytes), report);
  const bool is_complete = !sources.empty();
  return {std::move(sources), is_complete, {}, std::string(folder_of(path))};
}

}  // namespace rulepack::compiler
