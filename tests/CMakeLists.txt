find_package(Catch2 CONFIG REQUIRED)

add_library(rulepack_fuzz_targets STATIC fuzz/random_mods.cpp fuzz/targets.cpp)
target_link_libraries(rulepack_fuzz_targets PUBLIC rulepack::compiler rulepack_internals dungeon_rules rulepack::z)
target_compile_definitions(rulepack_fuzz_targets PUBLIC RULEPACK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

if(RULEPACK_FUZZERS)
  add_executable(rulepack-fuzz fuzz/main.cpp)
  target_link_libraries(rulepack-fuzz PRIVATE rulepack_fuzz_targets)
  target_link_options(rulepack-fuzz PRIVATE -fsanitize=fuzzer)
endif()

add_executable(rulepack-c-test outside/game.c)
set_target_properties(rulepack-c-test PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF LINKER_LANGUAGE CXX)
target_link_libraries(rulepack-c-test PRIVATE rulepack::c rulepack::compiler_c)

rulepack_add_rules(arena_rules GAME frozen/2/arena.fbs)

file(GLOB sources CONFIGURE_DEPENDS support/*.cpp */*_test.cpp)
add_executable(rulepack-tests ${sources})
set_target_properties(rulepack-tests PROPERTIES UNITY_BUILD ${RULEPACK_UNITY} UNITY_BUILD_BATCH_SIZE 9)
# The tests' own code is slow to optimize, and gains nothing by it.
target_compile_options(rulepack-tests PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
target_link_libraries(rulepack-tests PRIVATE
  rulepack_commands rulepack_c rulepack_fuzz_targets tessera4x_rules resources_rules unciv_rules arena_rules crypt_rules rulepack::z Catch2::Catch2WithMain)
string(FIND "${CMAKE_CXX_FLAGS}" -fsanitize sanitizer_at)
target_compile_definitions(rulepack-tests PRIVATE RULEPACK_IS_SANITIZED=$<IF:$<EQUAL:${sanitizer_at},-1>,false,true>  RULEPACK_PROGRAM_DIR="$<TARGET_FILE_DIR:rulepack>"
  "RULEPACK_CORE_OBJECTS=\"'$<JOIN:$<TARGET_OBJECTS:rulepack_core>,' '>'\"")
add_dependencies(rulepack-tests rulepack rulepack-c-test example-inventory example-saves example-dungeon example-resources example-stack example-unciv)
add_test(NAME rulepack-tests COMMAND rulepack-tests)

# The runtime as an engine would build it, without exceptions or RTTI. Compiling is the test.
if(NOT MSVC)
  get_target_property(generated rulepack_runtime RULEPACK_GENERATED_DIR)
  file(GLOB runtime_sources ${PROJECT_SOURCE_DIR}/runtime/src/*.cpp)
  add_library(rulepack_bare_runtime OBJECT ${runtime_sources} ${PROJECT_SOURCE_DIR}/runtime/examples/saves.cpp)
  set_target_properties(rulepack_bare_runtime PROPERTIES UNITY_BUILD ${RULEPACK_UNITY} CXX_STANDARD 17 EXPORT_COMPILE_COMMANDS OFF)
  target_compile_options(rulepack_bare_runtime PRIVATE -fno-exceptions -fno-rtti -O0)
  target_include_directories(rulepack_bare_runtime SYSTEM PRIVATE ${generated} ${XXHASH_INCLUDE_DIR})
  target_link_libraries(rulepack_bare_runtime PRIVATE tessera4x_rules)
  add_dependencies(rulepack_bare_runtime rulepack_runtime)
endif()

# Here only to be held to the same warnings and lint as the rest.
add_library(rulepack_outside OBJECT outside/restore.cpp)
target_link_libraries(rulepack_outside PRIVATE rulepack::compiler)
