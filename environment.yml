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
  - c-compiler
  - curl  # The command reads a store on a web server with it.
  - python  # The manual's examples use these two, and run as tests.
  - rclone
  - patch
  - gettext  # The tests compare the reader and writer of translations with it.
  - strace  # The tests make system calls fail with it.
