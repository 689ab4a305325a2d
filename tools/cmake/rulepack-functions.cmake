# The functions that a game's build uses. docs/pipelines.md describes them.

# Gives the flatc that matches the FlatBuffers headers. A cross build sets RULEPACK_FLATC.
function(rulepack_find_flatc result)
  if(NOT RULEPACK_FLATC AND TARGET flatbuffers::flatc)
    set(${result} flatbuffers::flatc PARENT_SCOPE)
  else()
    find_program(RULEPACK_FLATC flatc REQUIRED)
    set(${result} ${RULEPACK_FLATC} PARENT_SCOPE)
  endif()
endfunction()

# A schema and those that it may include, since flatc writes no depfile beside its header.
function(_rulepack_files_of path result)
  set(files "")
  if(EXISTS "${path}")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${path}")
    get_filename_component(folder "${path}" DIRECTORY)
    set(files "${path}")
    set(queue "${path}")
    while(queue)
      list(POP_FRONT queue schema)
      get_filename_component(beside "${schema}" DIRECTORY)
      file(READ "${schema}" text)
      string(REGEX MATCHALL "include[ \t]+\"[^\"]+\"" lines "${text}")
      foreach(line IN LISTS lines)
        string(REGEX REPLACE ".*\"([^\"]+)\"" "\\1" name "${line}")
        foreach(included "${beside}/${name}" "${folder}/${name}")
          get_filename_component(included "${included}" ABSOLUTE)
          if(EXISTS "${included}" AND NOT included IN_LIST files)
            list(APPEND files "${included}")
            list(APPEND queue "${included}")
          endif()
        endforeach()
      endforeach()
    endwhile()
  else()
    set(files "${path}")
  endif()
  set(${result} "${files}" PARENT_SCOPE)
endfunction()

# rulepack_add_rules(<target> GAME <name or file.fbs>)
#
# A library to link for <name>_generated.h, the typed view of that game's rules, and the runtime.
function(rulepack_add_rules target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "GAME" "")
  if(NOT arg_GAME OR arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "usage: rulepack_add_rules(<target> GAME <name or file.fbs>)")
  endif()
  if(arg_GAME MATCHES "\\.fbs$")
    get_filename_component(schema "${arg_GAME}" ABSOLUTE)
  else()
    set(schema "${RULEPACK_SCHEMA_DIR}/${arg_GAME}.fbs")
  endif()
  get_filename_component(name "${schema}" NAME_WLE)
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}")
  rulepack_find_flatc(flatc)
  _rulepack_files_of("${schema}" inputs)
  # Pack::rules compares schemas through the tables that --reflect-names adds.
  add_custom_command(OUTPUT "${folder}/${name}_generated.h"
    COMMAND ${flatc} --cpp --reflect-names --scoped-enums --gen-all --no-warnings
      -I "${RULEPACK_SCHEMA_DIR}" -o "${folder}" "${schema}"
    COMMAND ${CMAKE_COMMAND} "-DHEADER=${folder}/${name}_generated.h" "-DSCHEMAS=${inputs}"
      -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/rulepack-former-names.cmake"
    DEPENDS ${inputs}
    VERBATIM)
  add_library(${target} INTERFACE "${folder}/${name}_generated.h")
  target_include_directories(${target} SYSTEM INTERFACE "${folder}")
  target_link_libraries(${target} INTERFACE rulepack::runtime)
endfunction()

# rulepack_add_pack(<target> MODS <files...> OUTPUT <file> [GAME <name or file.fbs>] [BASELINE <path>]
#                   [ASSETS <folder>])
#
# Builds the pack with everything else, and again when any input or rulepack itself changes.
function(rulepack_add_pack target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "OUTPUT;GAME;BASELINE;ASSETS" "MODS")
  if(NOT arg_OUTPUT OR arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR
      "usage: rulepack_add_pack(<target> MODS <files...> OUTPUT <file> [GAME ...] [BASELINE ...] [ASSETS ...])")
  endif()
  if(NOT RULEPACK_PROGRAM AND TARGET rulepack::rulepack)
    set(program rulepack::rulepack)
  else()
    find_program(RULEPACK_PROGRAM rulepack REQUIRED)
    set(program "${RULEPACK_PROGRAM}")
  endif()

  set(arguments "")
  set(inputs "")
  foreach(option GAME BASELINE ASSETS MODS)
    foreach(path IN LISTS arg_${option})
      get_filename_component(whole "${path}" ABSOLUTE)
      # A game may be a name. So may a baseline: "built-in", or 8 or more digits of its hash.
      string(REPEAT "[0-9a-fA-F]" 8 digits)
      if((option STREQUAL "GAME" AND NOT path MATCHES "\\.fbs$") OR
         (option STREQUAL "BASELINE" AND path MATCHES "^(built-in|${digits}+)$" AND NOT EXISTS "${whole}"))
        set(whole "")
      endif()
      if(whole)
        set(path "${whole}")
        list(APPEND inputs "${path}")
      endif()
      if(NOT option STREQUAL "MODS")
        string(TOLOWER "--${option}" flag)
        list(APPEND arguments ${flag})
      endif()
      list(APPEND arguments "${path}")
    endforeach()
  endforeach()

  get_filename_component(output "${arg_OUTPUT}" ABSOLUTE BASE_DIR "${CMAKE_CURRENT_BINARY_DIR}")
  get_filename_component(folder "${output}" DIRECTORY)
  set(depfile "${CMAKE_CURRENT_BINARY_DIR}/${target}.d")
  add_custom_command(OUTPUT "${output}"
    COMMAND ${CMAKE_COMMAND} -E make_directory "${folder}"
    COMMAND ${program} build ${arguments} -o "${output}" --no-config --depfile "${depfile}"
    DEPENDS ${program} ${inputs}
    DEPFILE "${depfile}"
    VERBATIM)
  add_custom_target(${target} ALL DEPENDS "${output}")
endfunction()
