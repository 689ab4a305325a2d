find_package(CLI11 CONFIG REQUIRED)

# All but main, so that tests can run commands in their own process.
file(GLOB commands CONFIGURE_DEPENDS commands/*.cpp)
add_library(rulepack_commands STATIC arguments.cpp command.cpp depfile.cpp each.cpp folder_output.cpp
  report_text.cpp run.cpp watch.cpp ${commands})
set_target_properties(rulepack_commands PROPERTIES UNITY_BUILD ${RULEPACK_UNITY} UNITY_BUILD_BATCH_SIZE 0)
target_link_libraries(rulepack_commands PUBLIC rulepack::compiler rulepack_internals PRIVATE CLI11::CLI11)
set_source_files_properties(arguments.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_DEFINITIONS RULEPACK_VERSION="${PROJECT_VERSION}")

add_executable(rulepack main.cpp)
add_executable(rulepack::rulepack ALIAS rulepack)
target_link_libraries(rulepack PRIVATE rulepack_commands)
if(rulepack_command_is_static)
  target_link_options(rulepack PRIVATE -static)
endif()
if(MINGW)
  target_link_options(rulepack PRIVATE -municode)
endif()
