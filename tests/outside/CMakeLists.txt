# A game outside the repository. tools/test-package copies it away and builds it.
cmake_minimum_required(VERSION 3.24)
project(outside CXX)

if(RULEPACK_URL)
  # The runtime alone. Its packs come from a rulepack on the PATH.
  include(FetchContent)
  FetchContent_Declare(rulepack GIT_REPOSITORY ${RULEPACK_URL} GIT_TAG ${RULEPACK_COMMIT})
  FetchContent_MakeAvailable(rulepack)
else()
  find_package(rulepack 1.0 REQUIRED COMPONENTS runtime compiler)
  add_executable(restore restore.cpp)
  target_link_libraries(restore PRIVATE rulepack::compiler)
endif()

rulepack_add_rules(rules GAME tessera4x)
add_executable(game saves.cpp)
target_link_libraries(game PRIVATE rules)

rulepack_add_pack(pack MODS mod.yaml OUTPUT mod.rulepack BASELINE built-in)
rulepack_add_pack(own_pack OUTPUT packs/own.rulepack
  MODS dungeon/mods/deep-frost.yaml dungeon/mods/glacier
  GAME dungeon/dungeon.fbs BASELINE dungeon/baseline.yaml ASSETS dungeon/assets)
