// Zip archives byte by byte, so that tests can make ones that no library would.
#pragma once

#include <zlib.h>

#include <cstdint>
#include <string>
#include <vector>

namespace rulepack::testing {

struct ZipMember {
  std::string name;
  std::string bytes;
  std::uint32_t mode = 0100644;
  std::uint32_t stated_size = 0;  // In place of the true one.
};

inline std::string zip_of(const std::vector<ZipMember>& members) {
  const auto number = [](std::size_t value, int size) {
    std::string bytes;
    for (int i = 0; i < size; ++i) bytes += static_cast<char>(std::uint64_t{value} >> 8 * i);
    return bytes;
  };
  std::string body;
  std::string directory;
  for (const auto& [name, bytes, mode, stated_size] : members) {
    const auto sum =
        crc32(0, reinterpret_cast<const Bytef*>(bytes.data()), static_cast<uInt>(bytes.size()));
    const std::string facts =
        number(20, 2) + number(0, 8) + number(sum, 4) + number(bytes.size(), 4) +
        number(stated_size > 0 ? stated_size : bytes.size(), 4) + number(name.size(), 4);
    directory.append("PK\1\2").append(number(0x314, 2)).append(facts).append(number(0, 6));
    directory.append(number(mode << 16, 4)).append(number(body.size(), 4)).append(name);
    body.append("PK\3\4").append(facts).append(name).append(bytes);
  }
  return body + directory + "PK\5\6" + number(0, 4) + number(members.size(), 2) +
         number(members.size(), 2) + number(directory.size(), 4) + number(body.size(), 4) +
         number(0, 2);
}

}  // namespace rulepack::testing
