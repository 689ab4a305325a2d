# A native build compiles this too, so that it is held to the same warnings and lint as the rest.
add_library(rulepack_exports OBJECT module.cpp)
target_link_libraries(rulepack_exports PUBLIC rulepack_commands)
if(NOT EMSCRIPTEN)
  return()
endif()

set_target_properties(rulepack_runtime rulepack_core rulepack_compiler PROPERTIES POSITION_INDEPENDENT_CODE OFF)

set(exports reserve write remove perform bytes size command)
list(TRANSFORM exports PREPEND _rulepack_)
list(JOIN exports , exports)

# One .wasm file serves both the command and the library, each with glue code of its own: the
# command's reaches Node's files, and the library's reaches nothing. -lexports.js keeps the names by
# which the glue finds things, and the library's own .wasm file is not used.
foreach(glue command library)
  add_executable(rulepack-${glue} $<TARGET_OBJECTS:rulepack_exports>)
  target_link_libraries(rulepack-${glue} PRIVATE rulepack_commands)
  target_link_options(rulepack-${glue} PRIVATE --no-entry -lexports.js -sMODULARIZE -sWASM_BIGINT -sDYNAMIC_EXECUTION=0
    -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB -Wl,--stack-first
    -sEXPORTED_FUNCTIONS=${exports},_malloc,_free -sEXPORTED_RUNTIME_METHODS=stringToNewUTF8,UTF8ToString,HEAPU8
    --js-library=${CMAKE_CURRENT_SOURCE_DIR}/host.js)
  set_target_properties(rulepack-${glue} PROPERTIES SUFFIX .cjs  LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/host.js)
endforeach()
target_link_options(rulepack-command PRIVATE -sENVIRONMENT=node -sNODERAWFS)
target_link_options(rulepack-library PRIVATE -sENVIRONMENT=web,worker -sFILESYSTEM=0 -O1)
add_custom_target(rulepack-module DEPENDS rulepack-command rulepack-library)
