#include "compiler/base/memory_files.h"

#include "compiler/base/report.h"

namespace rulepack::compiler {

MemoryFiles::MemoryFiles(const FilesInMemory& files, const Files* behind) : behind_(behind) {
  for (const auto& [path, bytes] : files) tree_.add(path, bytes);
}

FileKind MemoryFiles::kind(std::string_view path) const {
  const FileKind found = tree_.kind(path);
  return found == FileKind::missing && behind_ ? behind_->kind(path) : found;
}

std::vector<FolderItem> MemoryFiles::list(std::string_view folder) const {
  const bool is_here = tree_.kind(folder) == FileKind::folder;
  if (behind_ && (!is_here || behind_->is_folder(folder)))
    return tree_.list(folder, behind_->list(folder));
  if (!is_here) throw Failure(codes::cannot_read, folder, "there is no such folder");
  return tree_.list(folder);
}

std::string MemoryFiles::read(std::string_view path, SizeLimit limit) const {
  if (const std::string_view* bytes = tree_.find(path)) {
    limit.enforce(path, bytes->size());
    return std::string(*bytes);
  }
  if (!behind_) throw Failure(codes::cannot_read, path, "there is no such file");
  return behind_->read(path, limit);
}

void MemoryFiles::stream(std::string_view path,
                         const std::function<void(std::string_view)>& take) const {
  if (const std::string_view* bytes = tree_.find(path)) return take(*bytes);
  behind_ ? behind_->stream(path, take) : Files::stream(path, take);
}

std::string MemoryFiles::read_part(std::string_view path, std::uint64_t offset,
                                   std::size_t size) const {
  const std::string_view* bytes = tree_.find(path);
  if (!bytes) return behind_ ? behind_->read_part(path, offset, size) : "";
  return offset < bytes->size() ? std::string(bytes->substr(static_cast<std::size_t>(offset), size))
                                : "";
}

std::uintmax_t MemoryFiles::size(std::string_view path) const {
  const std::string_view* bytes = tree_.find(path);
  return bytes ? bytes->size() : behind_ ? behind_->size(path) : 0;
}

std::string MemoryFiles::peek(std::string_view path, std::size_t size) const {
  const std::string_view* bytes = tree_.find(path);
  return bytes ? std::string(bytes->substr(0, size)) : behind_ ? behind_->peek(path, size) : "";
}

std::string MemoryFiles::absolute(std::string_view path) const {
  return behind_ ? behind_->absolute(path) : Files::absolute(path);
}

bool MemoryFiles::is_users_own(std::string_view path) const {
  return !behind_ || !behind_->exists(path) || behind_->is_users_own(path);
}

}  // namespace rulepack::compiler
