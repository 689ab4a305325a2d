#include "compiler/syntax/archive.h"

#include <minizip/unzip.h>
#include <minizip/zip.h>

#include "compiler/base/path_tree.h"
#include "compiler/syntax/formats.h"
#include "compiler/syntax/mod_limits.h"

namespace rulepack::compiler {
namespace {

// What minizip reads or writes in place of a file.
struct ZipBytes {
  std::string bytes;
  // For an archive that stays in its file, `bytes` are only those from `start` on.
  std::function<std::string(std::uint64_t offset, std::size_t size)> fetch = {};
  std::uint64_t size_of_file = 0;
  std::uint64_t start = 0;
  std::uint64_t at = 0;

  std::uint64_t size() const { return fetch ? size_of_file : bytes.size(); }

  // The view is shorter at the end of the archive, and lasts until the next call.
  std::span<char> hold(std::uint64_t offset, std::size_t count) {
    if (offset >= size()) return {};
    if (fetch && (offset < start || std::min(offset + count, size()) > start + bytes.size()))
      bytes = fetch(start = offset, std::max<std::size_t>(count, 1 << 16));
    const auto from = static_cast<std::size_t>(offset - start);
    return std::span(bytes).subspan(from, std::min(count, bytes.size() - from));
  }

  // The parameters' types differ between minizip and its fork minizip-ng.
  zlib_filefunc64_def functions() {
    zlib_filefunc64_def table{};
    table.opaque = this;
    table.zopen64_file = [](void* self, const void*, int) { return self; };
    table.zclose_file = table.zerror_file = [](void*, void*) { return 0; };
    table.ztell64_file = [](void* self, void*) {
      return static_cast<ZPOS64_T>(static_cast<ZipBytes*>(self)->at);
    };
    table.zseek64_file = [](void* opaque, void*, ZPOS64_T offset, int origin) -> long {
      auto& self = *static_cast<ZipBytes*>(opaque);
      self.at = offset + (origin == ZLIB_FILEFUNC_SEEK_CUR   ? self.at
                          : origin == ZLIB_FILEFUNC_SEEK_END ? self.size()
                                                             : 0);
      return self.at <= self.size() ? 0 : -1;
    };
    table.zread_file = [](void* opaque, void*, void* buffer, unsigned long size) -> unsigned long {
      auto& self = *static_cast<ZipBytes*>(opaque);
      const std::span<char> got = self.hold(self.at, size);
      std::ranges::copy(got, static_cast<char*>(buffer));
      self.at += got.size();
      return static_cast<unsigned long>(got.size());
    };
    table.zwrite_file = [](void* opaque, void*, const void* buffer,
                           unsigned long size) -> unsigned long {
      auto& self = *static_cast<ZipBytes*>(opaque);
      self.bytes.replace(static_cast<std::size_t>(self.at), size, static_cast<const char*>(buffer),
                         size);
      self.at += size;
      return size;
    };
    return table;
  }
};

class Archive final : public Files {
 public:
  Archive(std::string path, ZipBytes source, MemberNames names, LimitScope scope)
      : path_(std::move(path)), source_(std::move(source)), scope_(scope) {
    zlib_filefunc64_def functions = source_.functions();
    zip_.reset(unzOpen2_64(path_.c_str(), &functions));
    unz_global_info64 whole{};
    if (!zip_ || unzGetGlobalInfo64(zip_.get(), &whole) != UNZ_OK) throw damaged(path_);
    if (whole.number_entry > most_members) {
      throw Failure(codes::too_large, path_,
                    formatted("an archive may have at most {}", counted(most_members, "member")));
    }
    for (std::uint64_t index = 0; index < whole.number_entry; ++index) {
      if ((index == 0 ? unzGoToFirstFile(zip_.get()) : unzGoToNextFile(zip_.get())) != UNZ_OK)
        throw damaged(path_);
      take_member(names);
    }
    // YAML is read at a few megabytes a second, so a small archive must not hold very much of it.
    if (yaml_size_ > std::max<std::uint64_t>(yaml_limit.mebibytes << 20, 50 * source_.size())) {
      throw Failure(codes::too_large, path_,
                    formatted("past {} MiB, the YAML in an archive may be at most 50 times the "
                              "archive's size; unpack it, and give the folder",
                              yaml_limit.mebibytes));
    }
  }

  FileKind kind(std::string_view path) const override { return members_.kind(path); }
  std::vector<FolderItem> list(std::string_view folder) const override {
    return members_.list(folder);
  }

  std::uintmax_t size(std::string_view path) const override {
    const Stored* member = members_.find(path);
    return member ? member->size : 0;
  }

  std::string read(std::string_view path, SizeLimit limit) const override {
    limit.enforce(path, size(path));
    return peek(path, static_cast<std::size_t>(size(path)));
  }

  std::string peek(std::string_view path, std::size_t wanted) const override {
    std::string bytes;
    bytes.reserve(static_cast<std::size_t>(std::min<std::uint64_t>(wanted, size(path))));
    unpack(path, wanted, [&](std::string_view piece) { bytes += piece; });
    return bytes;
  }

  void stream(std::string_view path,
              const std::function<void(std::string_view)>& take) const override {
    unpack(path, size(path), take);
  }

 private:
  static constexpr std::size_t most_members = 1'000'000;

  void count(std::uint64_t size) const {
    enforce_file_count(path_, ++counted_files_);
    mod_limit.enforce(path_, size);  // So that the sum cannot overflow.
    mod_limit.enforce(path_, counted_bytes_ += size);
  }

  void unpack(std::string_view path, std::uint64_t wanted,
              const std::function<void(std::string_view)>& take) const {
    const Stored* member = members_.find(path);
    if (!member) throw Failure(codes::bad_archive, path, "the archive has no such file");
    if (member->is_encrypted)
      throw Failure(codes::bad_archive, path, "it has a password; pack it again without one");
    if (member->method != 0 && member->method != Z_DEFLATED) {
      throw Failure(
          codes::bad_archive, path,
          formatted("it is compressed with {}; pack it again as a plain zip, with deflate",
                    name_of_method(member->method)));
    }
    const std::lock_guard lock(reading_);
    if (scope_ == LimitScope::members_read) count(std::min(wanted, member->size));
    unz64_file_pos position = member->position;
    narrow_zip64(position.pos_in_zip_directory);
    if (unzGoToFilePos64(zip_.get(), &position) != UNZ_OK ||
        unzOpenCurrentFile(zip_.get()) != UNZ_OK)
      throw damaged(path);
    std::string piece;
    for (std::uint64_t left = std::min(wanted, member->size); left > 0; left -= piece.size()) {
      piece.resize(static_cast<std::size_t>(std::min<std::uint64_t>(left, 1 << 16)));
      if (unzReadCurrentFile(zip_.get(), piece.data(), static_cast<unsigned>(piece.size())) !=
          std::ssize(piece))
        throw damaged(path);
      take(piece);
    }
    // Closing checks the checksum, if all was read.
    if (unzCloseCurrentFile(zip_.get()) != UNZ_OK) throw damaged(path);
  }

  struct Stored {
    unz64_file_pos position;
    std::uint64_t size;
    bool is_encrypted;
    unsigned method;  // Of compression. With 0, the member is stored as it is.
  };

  static std::string name_of_method(unsigned method) {
    switch (method) {
      case 9: return "Deflate64";
      case 12: return "bzip2";
      case 14: return "LZMA";
      case 93: return "Zstandard";
      case 95: return "xz";
      default: return formatted("the method {}", method);
    }
  }

  static Failure damaged(std::string_view path) {
    return {codes::bad_archive, path, "the zip archive is cut off or damaged"};
  }

  // Some programs use zip64 for a small member too: its record then has 0xFFFFFFFF for a size or an
  // offset, and the real number in an extra field. minizip 1.1 misses that on 64-bit systems, so
  // this copies the numbers into the record before minizip reads it.
  void narrow_zip64(std::uint64_t record) const {
    constexpr std::uint64_t is_wide = 0xFFFFFFFF;
    constexpr std::size_t fixed_size = 46;
    std::span<char> bytes = source_.hold(record, fixed_size);
    const auto number_at = [&](std::size_t at, std::size_t size) {
      std::uint64_t number = 0;
      while (size-- > 0 && at + size < bytes.size())
        number = number << 8 | static_cast<unsigned char>(bytes[at + size]);
      return number;
    };
    const auto length_at = [&](std::size_t at) {
      return static_cast<std::size_t>(number_at(at, 2));
    };
    if (number_at(0, 4) != 0x02014B50) return;
    std::size_t extra = fixed_size + length_at(28);
    bytes = source_.hold(record, extra + length_at(30));
    while (extra < bytes.size() && length_at(extra) != 1) extra += 4 + length_at(extra + 2);
    std::size_t next = extra + 4;
    for (const std::size_t field : {24U, 20U, 42U}) {
      if (number_at(field, 4) != is_wide || next + 8 > bytes.size()) continue;
      if (number_at(next, 8) < is_wide) std::copy_n(&bytes[next], 4, &bytes[field]);
      next += 8;
    }
  }

  // Records the current member, unless it is a folder.
  void take_member(MemberNames names) {
    unz_file_info64 info{};
    std::string name(1024, '\0');
    Stored member{};
    if (unzGetFilePos64(zip_.get(), &member.position) != UNZ_OK) throw damaged(path_);
    narrow_zip64(member.position.pos_in_zip_directory);
    if (unzGetCurrentFileInfo64(zip_.get(), &info, name.data(),
                                static_cast<unsigned long>(name.size()), nullptr, 0, nullptr,
                                0) != UNZ_OK ||
        info.size_filename >= name.size())
      throw damaged(path_);
    name.resize(info.size_filename);
    std::ranges::replace(name, '\\', '/');  // As some Windows programs write it.
    const auto is_faulty = [&](bool is_wrong, std::string_view problem) {
      if (!is_wrong || scope_ == LimitScope::members_read) return is_wrong;
      throw Failure(codes::bad_archive, path_,
                    formatted("its member {} {}", in_quotes(name), problem));
    };
    if (is_faulty(name.starts_with('/') ||
                      name.substr(std::min<std::size_t>(name.size(), 1), 1) == ":" ||
                      name.find('\0') != npos || std::ranges::count(split(name, "/"), "..") > 0,
                  "leads outside the archive's folder") ||
        is_faulty((info.external_fa >> 16 & 0170000) == 0120000, "is a symbolic link"))
      return;
    // macOS adds a folder of its own metadata.
    if (name.ends_with('/') || name.starts_with("__MACOSX/")) return;
    member.size = info.uncompressed_size;
    member.is_encrypted = (info.flag & 1) != 0;
    member.method = static_cast<unsigned>(info.compression_method);
    if (names == MemberNames::folded) name = folded(name);
    if (is_faulty(!members_.add(join_path(path_, name), member), "is there twice") ||
        scope_ == LimitScope::members_read)
      return;
    count(member.size);
    if (syntax_of_name(name) == Syntax::yaml) yaml_size_ += member.size;
  }

  std::string path_;
  mutable ZipBytes source_;
  LimitScope scope_;
  std::unique_ptr<void, decltype(&unzClose)> zip_{nullptr, unzClose};
  mutable std::mutex reading_;
  PathTree<Stored> members_;
  mutable std::size_t counted_files_ = 0;
  mutable std::uint64_t counted_bytes_ = 0;
  std::uint64_t yaml_size_ = 0;
};

}  // namespace

bool looks_like_zip(std::string_view bytes) {
  return bytes.starts_with("PK\3\4") || bytes.starts_with("PK\5\6");
}

std::string zip_of(const std::map<std::string, std::string>& members) {
  ZipBytes target;
  zlib_filefunc64_def functions = target.functions();
  zipFile zip = zipOpen2_64("zip", APPEND_STATUS_CREATE, nullptr, &functions);
  zip_fileinfo undated{};
  undated.tmz_date.tm_year = 1980;
  undated.tmz_date.tm_mday = 1;
  const bool is_written =
      zip != nullptr && std::ranges::all_of(members, [&](const auto& member) {
        return zipOpenNewFileInZip64(zip, member.first.c_str(), &undated, nullptr, 0, nullptr, 0,
                                     nullptr, Z_DEFLATED, Z_DEFAULT_COMPRESSION, 0) == ZIP_OK &&
               zipWriteInFileInZip(zip, member.second.data(),
                                   static_cast<unsigned>(member.second.size())) == ZIP_OK &&
               zipCloseFileInZip(zip) == ZIP_OK;
      });
  // Writing to memory can fail only for lack of memory.
  if (zipClose(zip, nullptr) != ZIP_OK || !is_written) throw std::bad_alloc();
  return std::move(target.bytes);
}

std::shared_ptr<const Files> open_archive(const std::string& path, std::string bytes,
                                          MemberNames names) {
  return std::make_shared<const Archive>(path, ZipBytes{std::move(bytes)}, names,
                                         LimitScope::all_members);
}

std::shared_ptr<const Files> open_archive_in_place(const Files& files, const std::string& path,
                                                   LimitScope scope) {
  const auto fetch = [&files, path](std::uint64_t offset, std::size_t size) {
    return files.read_part(path, offset, size);
  };
  return std::make_shared<const Archive>(path, ZipBytes{{}, fetch, files.size(path)},
                                         MemberNames::exact, scope);
}

}  // namespace rulepack::compiler
