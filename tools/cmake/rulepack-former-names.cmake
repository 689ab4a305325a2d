# cmake -DHEADER=<generated header> -DSCHEMAS=<.fbs files> -P rulepack-former-names.cmake
#
# flatc leaves a schema's own attributes out of the code that it generates. This appends the `was`
# attributes to that code as rulepack::former_names, so that the game opens packs from before a
# field was renamed.
set(pairs "")
foreach(schema IN LISTS SCHEMAS)
  file(READ "${schema}" text)
  if(text MATCHES "attribute[ \t\r\n]+\"?was[\" \t;]" AND NOT schema MATCHES "attributes\\.fbs$")
    return()  # The schema has a meaning of its own for the attribute.
  endif()
  # A CMake list cannot hold these characters.
  string(REPLACE ";" "|" text "${text}")
  string(REGEX REPLACE "[][]|\\\\." " " text "${text}")
  # Comments and texts may hold anything, so they go, and only a `was` leaves its value behind.
  string(REGEX MATCHALL "//[^\n]*|/\\*[^*]*\\*+([^*/][^*]*\\*+)*/|\"[^\"]*\"|'[^']*'|[A-Za-z0-9_]+|[|{:]" tokens "${text}")
  set(field "")
  set(last_two "")
  foreach(token IN LISTS tokens)
    if(token MATCHES "^/")
      continue()
    elseif(token MATCHES "^[|{]$")
      set(field "")
    elseif(field STREQUAL "")
      set(field "${token}")
    elseif(last_two MATCHES "^[\"']?was[\"']? :$" AND token MATCHES "^[\"']")
      string(REGEX MATCHALL "[A-Za-z0-9_]+" names "${token}")
      list(TRANSFORM names PREPEND "${field}:")
      list(APPEND pairs ${names})
    endif()
    set(last_two "${last} ${token}")
    set(last "${token}")
  endforeach()
endforeach()

file(READ "${HEADER}" code)
if(pairs AND code MATCHES "inline const ([A-Za-z0-9_:]+) \\*Get[A-Za-z0-9_]+\\(const void \\*buf\\)")
  string(MAKE_C_IDENTIFIER "RULEPACK_FORMER_NAMES_${CMAKE_MATCH_1}" guard)
  list(JOIN pairs " " pairs)
  file(APPEND "${HEADER}" "
#ifndef ${guard}
#define ${guard}
#include <rulepack/rulepack.h>
template <>
inline constexpr std::string_view rulepack::former_names<::${CMAKE_MATCH_1}> = \"${pairs}\";
#endif
")
endif()
