# What is installed, the CMake package that finds it, and the .deb and .tar.gz that hold it.
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/rulepack)
set(schema_dir ${CMAKE_INSTALL_DATADIR}/rulepack/schema)

set_target_properties(rulepack PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS rulepack rulepack_runtime EXPORT rulepack-runtime)
install(TARGETS rulepack_compiler EXPORT rulepack-compiler)
install(EXPORT rulepack-runtime NAMESPACE rulepack:: DESTINATION ${package_dir})
install(EXPORT rulepack-compiler NAMESPACE rulepack:: DESTINATION ${package_dir})
install(DIRECTORY runtime/include/ compiler/include/ TYPE INCLUDE)
install(DIRECTORY schema/ DESTINATION ${schema_dir})
install(DIRECTORY docs TYPE DOC)
install(FILES README.md TYPE DOC)

configure_package_config_file(tools/cmake/rulepack-config.cmake.in rulepack-config.cmake
  INSTALL_DESTINATION ${package_dir} PATH_VARS schema_dir)
write_basic_package_version_file(rulepack-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES tools/cmake/rulepack-functions.cmake tools/cmake/rulepack-libraries.cmake ${PROJECT_BINARY_DIR}/rulepack-config.cmake
  ${PROJECT_BINARY_DIR}/rulepack-config-version.cmake DESTINATION ${package_dir})

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The rulepack project")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libflatbuffers-dev, flatbuffers-compiler, libyaml-cpp-dev, libpugixml-dev, libminizip-dev, zlib1g-dev")
if(NOT rulepack_command_is_static)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
endif()
include(CPack)
