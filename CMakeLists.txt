cmake_minimum_required(VERSION 3.24)
project(rulepack VERSION 1.0.0 LANGUAGES CXX
  DESCRIPTION "Compiles game mods into hashed ruleset packs")

# A game that pulls this tree in gets the runtime alone, and needs none of the compiler's libraries.
option(RULEPACK_BUILD_COMPILER "Build the compiler library and the command" ${PROJECT_IS_TOP_LEVEL})
option(RULEPACK_STATIC "Link the command statically where that works; it starts sooner" ON)
option(RULEPACK_UNITY "Compile each folder as one file, which takes a third of the time" ON)
option(RULEPACK_WERROR "Treat compiler warnings as errors" OFF)
option(RULEPACK_BENCHMARKS "Build the benchmarks" OFF)
option(RULEPACK_FUZZERS "Build the libFuzzer targets (needs clang)" OFF)

include(GNUInstallDirs)
include(tools/cmake/rulepack-functions.cmake)

if(PROJECT_IS_TOP_LEVEL)
  option(BUILD_TESTING "Build the tests" ON)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
  endif()
  set(CMAKE_CXX_EXTENSIONS OFF)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  if(MSVC)
    add_compile_options(/utf-8 /W3)
  else()
    add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion
      $<$<BOOL:${RULEPACK_WERROR}>:-Werror>)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    add_compile_options(-Wno-restrict)  # It misfires inside std::string (GCC bug 105329).
  endif()
endif()

find_package(FlatBuffers CONFIG REQUIRED GLOBAL)
set(RULEPACK_SCHEMA_DIR ${PROJECT_SOURCE_DIR}/schema CACHE INTERNAL "")

add_subdirectory(runtime)
if(RULEPACK_BUILD_COMPILER)
  add_subdirectory(compiler)
  add_subdirectory(tools/rulepack)
endif()

if(PROJECT_IS_TOP_LEVEL AND RULEPACK_BUILD_COMPILER)
  include(tools/cmake/package.cmake)
  add_subdirectory(runtime/examples EXCLUDE_FROM_ALL)
  if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
  endif()
  if(RULEPACK_BENCHMARKS)
    add_subdirectory(tools/benchmarks)
  endif()
endif()
