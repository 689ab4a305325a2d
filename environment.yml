# All that the build and the tests need, for systems other than Debian.
name: rulepack
channels: [conda-forge]
dependencies:
  - cxx-compiler
  - cmake >=3.24
  - ninja
  - flatbuffers
  - yaml-cpp
  - nlohmann_json
  - xxhash
  - fmt
  - cli11
  - utfcpp
  - minizip
  - pugixml
  - zlib
  - catch2
  - strace  # The tests make system calls fail with it.
