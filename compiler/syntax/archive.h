// A zip archive, read as a folder at the archive's own path.
#pragma once

#include <map>
#include <memory>

#include "compiler/base/files.h"

namespace rulepack::compiler {

bool looks_like_zip(std::string_view bytes);

enum class MemberNames { exact, folded };

// With MemberNames::folded, each member is found under its name in lower case.
// Members are unpacked only when they are read. This throws Failure if the archive is damaged, if
// it is past a mod's limits, or if a member repeats, is a link or leaves its folder.
std::shared_ptr<const Files> open_archive(const std::string& path, std::string bytes,
                                          MemberNames names = MemberNames::exact);

// The limits for a mod apply to all its members. In a game's program, they apply only to the
// members that are read.
enum class LimitScope { all_members, members_read };

// The same for an archive that is too large to hold. `files` must outlive the result.
std::shared_ptr<const Files> open_archive_in_place(const Files& files, const std::string& path,
                                                   LimitScope scope = LimitScope::all_members);

// An archive of these members, from path to bytes. The same members give the same bytes.
std::string zip_of(const std::map<std::string, std::string>& members);

}  // namespace rulepack::compiler
