# Targets for the compiler's libraries that have no CMake package on both Debian and conda-forge.

# rulepack_find_library(<name> <header> [STATIC]) gives rulepack::<name>, if the library is there.
function(rulepack_find_library name header)
  if(TARGET rulepack::${name})
    return()
  endif()
  set(names ${name})
  if(ARGV2 STREQUAL "STATIC")
    list(PREPEND names lib${name}.a)
  endif()
  find_path(RULEPACK_${name}_INCLUDE_DIR ${header})
  find_library(RULEPACK_${name}_LIBRARY${ARGV2} NAMES ${names})
  if(RULEPACK_${name}_INCLUDE_DIR AND RULEPACK_${name}_LIBRARY${ARGV2})
    add_library(rulepack::${name} UNKNOWN IMPORTED GLOBAL)
    set_target_properties(rulepack::${name} PROPERTIES
      IMPORTED_LOCATION "${RULEPACK_${name}_LIBRARY${ARGV2}}"
      INTERFACE_INCLUDE_DIRECTORIES "${RULEPACK_${name}_INCLUDE_DIR}")
  endif()
endfunction()

# Gives the targets in the order of linking, and those among them that were not found.
function(rulepack_find_libraries result missing)
  rulepack_find_library(minizip minizip/unzip.h ${ARGN})
  rulepack_find_library(z zlib.h ${ARGN})
  rulepack_find_library(pugixml pugixml.hpp ${ARGN})
  set(targets rulepack::pugixml rulepack::minizip rulepack::z)
  set(absent "")
  foreach(target IN LISTS targets)
    if(NOT TARGET ${target})
      list(APPEND absent ${target})
    endif()
  endforeach()
  if(NOT absent)
    set_target_properties(rulepack::minizip PROPERTIES INTERFACE_LINK_LIBRARIES rulepack::z)
  endif()
  set(${result} ${targets} PARENT_SCOPE)
  set(${missing} "${absent}" PARENT_SCOPE)
endfunction()
