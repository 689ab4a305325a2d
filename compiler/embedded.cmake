# Gathers the built-in schemas and data in one folder, and makes a source file of it.
set(folder ${CMAKE_CURRENT_BINARY_DIR}/embedded)
set(names "")
rulepack_find_flatc(flatc)

macro(embed_file name source)
  add_custom_command(OUTPUT ${folder}/${name}
    COMMAND ${CMAKE_COMMAND} -E copy ${source} ${folder}/${name} DEPENDS ${source} VERBATIM)
  list(APPEND names ${name})
endmacro()

# Further arguments go to flatc.
macro(embed_schema name source)
  get_filename_component(stem ${source} NAME_WLE)
  add_custom_command(OUTPUT ${folder}/${name}
    COMMAND ${flatc} -b --schema --bfbs-builtins --no-warnings ${ARGN}
      -I ${RULEPACK_SCHEMA_DIR} -o ${folder}/${name}.work ${source}
    COMMAND ${CMAKE_COMMAND} -E rename ${folder}/${name}.work/${stem}.bfbs ${folder}/${name}
    DEPENDS ${source} ${RULEPACK_SCHEMA_DIR}/attributes.fbs VERBATIM)
  list(APPEND names ${name})
endmacro()

embed_file(attributes.fbs ${RULEPACK_SCHEMA_DIR}/attributes.fbs)
foreach(game tessera4x resources unciv)
  embed_schema(${game}.bfbs ${RULEPACK_SCHEMA_DIR}/${game}.fbs)
  embed_schema(${game}.commented.bfbs ${RULEPACK_SCHEMA_DIR}/${game}.fbs --bfbs-comments)
endforeach()

# A built-in baseline is embedded as a FlatBuffer, which is read in an eighth of the time of its JSON.
set(data ${PROJECT_SOURCE_DIR}/data)
set(as_rows ${PROJECT_SOURCE_DIR}/tools/cmake/as-rows.cmake)
file(GLOB releases CONFIGURE_DEPENDS RELATIVE ${data} ${data}/*/baselines/*)
foreach(release IN LISTS releases)
  set(work ${folder}/${release})
  add_custom_command(OUTPUT ${work}/rules.bin
    COMMAND ${CMAKE_COMMAND} -DINPUT=${data}/${release}/rules.json -DOUTPUT=${work}/rules.json -P ${as_rows}
    COMMAND ${flatc} -b --no-warnings -I ${RULEPACK_SCHEMA_DIR} -o ${work}
      ${data}/${release}/schema.fbs ${work}/rules.json
    DEPENDS ${data}/${release}/rules.json ${data}/${release}/schema.fbs ${as_rows} VERBATIM)
  list(APPEND names ${release}/rules.bin)
  embed_schema(${release}/schema.bfbs ${data}/${release}/schema.fbs)
endforeach()

list(TRANSFORM names PREPEND ${folder}/ OUTPUT_VARIABLE files)
set(script ${PROJECT_SOURCE_DIR}/tools/cmake/embed.cmake)
set(embedded_source ${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp)
add_custom_command(OUTPUT ${embedded_source}
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${folder} "-DNAMES=${names}" -DOUTPUT=${embedded_source} -P ${script}
  DEPENDS ${files} ${script} VERBATIM)
