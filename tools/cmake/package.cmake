# What is installed, the CMake package that finds it, and the .deb and .tar.gz that hold it.
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/rulepack)
set(schema_dir ${CMAKE_INSTALL_DATADIR}/rulepack/schema)

set_target_properties(rulepack PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS rulepack rulepack_c rulepack_compiler_c EXPORT rulepack-c)
install(TARGETS rulepack_runtime EXPORT rulepack-runtime)
install(TARGETS rulepack_compiler EXPORT rulepack-compiler)
foreach(part c runtime compiler)
  install(EXPORT rulepack-${part} NAMESPACE rulepack:: DESTINATION ${package_dir})
endforeach()
install(DIRECTORY runtime/include/ compiler/include/ TYPE INCLUDE)
install(DIRECTORY schema/ DESTINATION ${schema_dir})
# The manual's examples use these files, and link to them.
install(DIRECTORY docs data TYPE DOC PATTERN baselines EXCLUDE)
install(DIRECTORY runtime/examples DESTINATION ${CMAKE_INSTALL_DOCDIR}/runtime)
install(FILES README.md TYPE DOC)
install(FILES ${PROJECT_BINARY_DIR}/NOTICES.txt TYPE DOC OPTIONAL)  # tools/release writes it.

file(RELATIVE_PATH pc_to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
foreach(library rulepack rulepack-compiler)
  string(PREPEND pc_libraries " -l${library}")  # The compiler's users need the runtime too.
  configure_file(tools/cmake/rulepack.pc.in ${library}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${library}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endforeach()
install(FILES docs/rulepack.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

configure_package_config_file(tools/cmake/rulepack-config.cmake.in rulepack-config.cmake
  INSTALL_DESTINATION ${package_dir} PATH_VARS schema_dir)
write_basic_package_version_file(rulepack-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES tools/cmake/rulepack-functions.cmake tools/cmake/rulepack-former-names.cmake tools/cmake/rulepack-libraries.cmake
  ${PROJECT_BINARY_DIR}/rulepack-config.cmake ${PROJECT_BINARY_DIR}/rulepack-config-version.cmake DESTINATION ${package_dir})

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The rulepack project <rulepack@localhost>" CACHE STRING "Who maintains these packages")
set(CPACK_PACKAGE_DESCRIPTION "rulepack checks game mods against the game's rules, merges them, and writes a pack
that the game reads in place. A stamp in each save brings its rules back later.
This package has the command, the C and C++ libraries, and the schemas.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libflatbuffers-dev, flatbuffers-compiler, curl, libyaml-cpp-dev, libpugixml-dev, libminizip-dev, zlib1g-dev")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
