find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
rulepack_find_flatc(flatc)
add_custom_command(OUTPUT ${generated}/pack_generated.h
  COMMAND ${flatc} --cpp -o ${generated} ${RULEPACK_SCHEMA_DIR}/pack.fbs
  DEPENDS ${RULEPACK_SCHEMA_DIR}/pack.fbs
  VERBATIM)

add_library(rulepack_runtime STATIC
  src/base64url.cpp src/envelope.cpp src/file.cpp src/hash.cpp src/languages.cpp src/mod_list.cpp src/pack.cpp
  src/schema_comments.cpp src/schema_difference.cpp src/stamp.cpp src/store.cpp src/string_lists.cpp
  ${generated}/pack_generated.h)
add_library(rulepack::runtime ALIAS rulepack_runtime)
set_target_properties(rulepack_runtime PROPERTIES
  EXPORT_NAME runtime POSITION_INDEPENDENT_CODE ON CXX_STANDARD 17
  RULEPACK_GENERATED_DIR ${generated})
target_compile_features(rulepack_runtime PUBLIC cxx_std_17)
target_include_directories(rulepack_runtime PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_include_directories(rulepack_runtime SYSTEM PRIVATE ${generated} ${XXHASH_INCLUDE_DIR})
target_compile_options(rulepack_runtime PRIVATE $<$<CXX_COMPILER_ID:MSVC>:/utf-8>)
target_link_libraries(rulepack_runtime PUBLIC flatbuffers::flatbuffers)

if(NOT EMSCRIPTEN)
  rulepack_add_c_library(rulepack_c rulepack c/compare.cpp c/rulepack_c.cpp c/verify.cpp)
  set_target_properties(rulepack_c PROPERTIES CXX_STANDARD 17)
  target_include_directories(rulepack_c SYSTEM PRIVATE ${generated})
  target_link_libraries(rulepack_c PRIVATE rulepack_runtime)
endif()
