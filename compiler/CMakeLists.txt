find_package(yaml-cpp CONFIG REQUIRED GLOBAL)
find_package(nlohmann_json CONFIG REQUIRED GLOBAL)
find_package(fmt CONFIG REQUIRED GLOBAL)
find_package(Threads REQUIRED)
find_path(UTFCPP_INCLUDE_DIR utf8.h PATH_SUFFIXES utf8cpp REQUIRED)

set(yaml_target yaml-cpp::yaml-cpp)
if(NOT TARGET ${yaml_target})
  set(yaml_target yaml-cpp)  # Its name before 0.8.
endif()

# The command can be static if yaml-cpp has an archive beside the library that was found.
set(yaml_library ${yaml_target})
if(RULEPACK_STATIC AND NOT APPLE AND NOT MSVC AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  get_target_property(yaml_location ${yaml_target} LOCATION)
  get_filename_component(yaml_folder ${yaml_location} DIRECTORY)
  include(CheckLinkerFlag)
  check_linker_flag(CXX -static RULEPACK_LINKS_STATICALLY)
  if(RULEPACK_LINKS_STATICALLY AND EXISTS ${yaml_folder}/libyaml-cpp.a)
    set(yaml_library ${yaml_folder}/libyaml-cpp.a)
    set(linkage STATIC)
    set(rulepack_command_is_static ON PARENT_SCOPE)
  endif()
endif()

include(${PROJECT_SOURCE_DIR}/tools/cmake/rulepack-libraries.cmake)
rulepack_find_libraries(libraries missing ${linkage})
if(missing)
  string(REPLACE "rulepack::" "lib" missing "${missing}")
  message(FATAL_ERROR "These libraries, or their headers, were not found: ${missing}")
endif()

# What the command, the tests and the benchmarks need to see behind the public header.
add_library(rulepack_internals INTERFACE)
get_target_property(runtime_generated rulepack_runtime RULEPACK_GENERATED_DIR)
target_include_directories(rulepack_internals INTERFACE ${PROJECT_SOURCE_DIR})
target_include_directories(rulepack_internals SYSTEM INTERFACE ${runtime_generated}
  $<TARGET_PROPERTY:fmt::fmt,INTERFACE_INCLUDE_DIRECTORIES>
  $<TARGET_PROPERTY:${yaml_target},INTERFACE_INCLUDE_DIRECTORIES>)
target_compile_definitions(rulepack_internals INTERFACE
  $<$<PLATFORM_ID:Windows>:NOMINMAX WIN32_LEAN_AND_MEAN>)
target_link_libraries(rulepack_internals INTERFACE nlohmann_json::nlohmann_json)

# Gives the sources in those folders, each folder a unity group of its own.
function(sources_in result)
  set(all "")
  foreach(folder IN LISTS ARGN)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    string(MAKE_C_IDENTIFIER ${folder} group)
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
    list(APPEND all ${sources})
  endforeach()
  set(${result} ${all} PARENT_SCOPE)
endfunction()

# The core reads only through Files and starts no thread, so it runs wherever C++ does.
include(embedded.cmake)
sources_in(core_sources base model language syntax schema merge validate bind content infer pack export
  games games/resources games/tessera4x games/unciv workspace rewrite lsp workbench api)
add_library(rulepack_core OBJECT ${core_sources} ${embedded_source})
set_source_files_properties(base/format.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# GCC limits how much inlining may enlarge a file, and a unity file reaches that limit before these hot loops.
set_source_files_properties(pack/encoder.cpp syntax/strict_json.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(rulepack_core PUBLIC include)
target_include_directories(rulepack_core SYSTEM PRIVATE ${UTFCPP_INCLUDE_DIR} ${XXHASH_INCLUDE_DIR})
target_compile_options(rulepack_core PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
target_link_libraries(rulepack_core PUBLIC rulepack::runtime rulepack_internals ${yaml_library} ${libraries})

# The library that users link is the core and the host: the disk, stores and threads.
sources_in(host_sources host)
add_library(rulepack_compiler STATIC ${host_sources} $<TARGET_OBJECTS:rulepack_core>)
add_library(rulepack::compiler ALIAS rulepack_compiler)
set_target_properties(rulepack_compiler PROPERTIES EXPORT_NAME compiler)
set_target_properties(rulepack_core rulepack_compiler PROPERTIES
  POSITION_INDEPENDENT_CODE ON UNITY_BUILD ${RULEPACK_UNITY} UNITY_BUILD_MODE GROUP)
target_compile_features(rulepack_core PUBLIC cxx_std_20)
target_compile_features(rulepack_compiler PUBLIC cxx_std_20)
target_compile_options(rulepack_compiler PRIVATE $<$<CXX_COMPILER_ID:GNU>:-ffunction-sections>)
target_include_directories(rulepack_compiler PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(rulepack_compiler
  PUBLIC rulepack::runtime
  PRIVATE $<BUILD_INTERFACE:rulepack_internals> $<BUILD_INTERFACE:${yaml_library}>
    $<INSTALL_INTERFACE:${yaml_target}> ${libraries} Threads::Threads)

if(EMSCRIPTEN)
  return()
endif()

rulepack_add_c_library(rulepack_compiler_c rulepack-compiler c/compiler_c.cpp)
target_compile_features(rulepack_compiler_c PRIVATE cxx_std_20)
target_include_directories(rulepack_compiler_c PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
# Its header includes that of the runtime for C, with which a game opens the packs.
target_link_libraries(rulepack_compiler_c INTERFACE rulepack_c PRIVATE $<BUILD_INTERFACE:rulepack_internals>)
if(RULEPACK_SELF_CONTAINED)
  if(NOT linkage STREQUAL "STATIC")
    message(FATAL_ERROR "RULEPACK_SELF_CONTAINED needs RULEPACK_STATIC, and the archives of the compiler's libraries.")
  endif()
  # Debian's archives are compiled for programs. The parts that rulepack uses fit into a shared library, but only if the
  # C++ library is inside too. Leaving out the unused functions also leaves out those that need a later C library.
  target_link_libraries(rulepack_compiler_c PRIVATE rulepack_compiler)
  target_link_options(rulepack_compiler_c PRIVATE -static-libstdc++ LINKER:--gc-sections)
else()
  # The archives that make the command static may not fit into a shared library, so this takes the project's own
  # archives as files, and the shared forms of what they need.
  foreach(name pugixml minizip z)
    find_library(RULEPACK_${name}_LIBRARY ${name} REQUIRED)
    list(APPEND shared_libraries ${RULEPACK_${name}_LIBRARY})
  endforeach()
  set(flatbuffers_target flatbuffers::flatbuffers_shared)
  if(NOT TARGET ${flatbuffers_target})
    set(flatbuffers_target flatbuffers::flatbuffers)
  endif()
  add_dependencies(rulepack_compiler_c rulepack_compiler rulepack_runtime)
  target_link_libraries(rulepack_compiler_c PRIVATE $<TARGET_FILE:rulepack_compiler> $<TARGET_FILE:rulepack_runtime>
    ${flatbuffers_target} ${yaml_target} ${shared_libraries} Threads::Threads)
endif()
