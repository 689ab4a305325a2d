# rulepack_add_c_library(<target> <name> <sources...>): a shared library that exports only C.
function(rulepack_add_c_library target name)
  add_library(${target} SHARED ${ARGN})
  string(REPLACE "rulepack_" "" short ${target})
  add_library(rulepack::${short} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${short} OUTPUT_NAME ${name} VERSION ${PROJECT_VERSION} SOVERSION 1
    DEFINE_SYMBOL RULEPACK_EXPORTING LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib PDB_NAME ${target}
    INSTALL_RPATH_USE_LINK_PATH ON UNITY_BUILD ${RULEPACK_UNITY})
  target_include_directories(${target} PUBLIC
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/runtime/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  # With MSVC too the file is librulepack.dll. Windows ignores letter case, and would take the C#
  # package's Rulepack.dll for a rulepack.dll.
  set_target_properties(${target} PROPERTIES PREFIX lib)
  if(MINGW)
    target_link_options(${target} PRIVATE -static)  # Windows has none of GCC's libraries.
  elseif(APPLE)
    target_link_options(${target} PRIVATE "LINKER:-exported_symbol,_rulepack_*")
  elseif(NOT WIN32)
    file(CONFIGURE OUTPUT ${target}.map CONTENT "{ global: rulepack_*; local: *; };\n")
    target_link_options(${target} PRIVATE LINKER:--version-script=${CMAKE_CURRENT_BINARY_DIR}/${target}.map LINKER:--as-needed)
  endif()
  if(NOT PROJECT_IS_TOP_LEVEL)
    set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
endfunction()
