# `cmake --install` and `cpack`: the headers, the ingot program, a CMake package and a pkg-config file.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
set(package_folder ${CMAKE_INSTALL_DATADIR}/cmake/ingot)
set(support_folder ${CMAKE_INSTALL_DATADIR}/ingot/examples/common)
set(bundled_headers ${CMAKE_INSTALL_INCLUDEDIR}/ingot-dependencies)
set(bundled highway xsimd)
set(bundling_program "")

install(DIRECTORY include/ingot TYPE INCLUDE)
install(DIRECTORY examples DESTINATION ${CMAKE_INSTALL_DATADIR}/ingot)
install(FILES tools/record_layers.py DESTINATION ${CMAKE_INSTALL_DATADIR}/ingot/tools)
install(FILES LICENSE README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

# In a folder of their own, so that they never replace a user's Highway or xsimd.
foreach(name IN LISTS bundled)
  _ingot_read_declaration(${name})
  get_target_property(folders ingot::${name} INTERFACE_INCLUDE_DIRECTORIES)
  cmake_path(GET its_HEADER PARENT_PATH subfolder)
  find_path(folder_of_${name} ${its_HEADER} PATHS ${folders} NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH NO_CACHE REQUIRED)
  install(DIRECTORY ${folder_of_${name}}/${subfolder} DESTINATION ${bundled_headers} FILES_MATCHING PATTERN *.h
          PATTERN *.hpp PATTERN tests EXCLUDE)
endforeach()

set_target_properties(ingot_headers PROPERTIES EXPORT_NAME ingot)
install(TARGETS ingot_headers EXPORT ingot-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT ingot-targets NAMESPACE ingot:: DESTINATION ${package_folder})

if(INGOT_BUILD_IMPORTER)
  set_target_properties(ingot_import PROPERTIES EXPORT_NAME import)
  install(TARGETS ingot_import EXPORT ingot-import-targets)
  install(EXPORT ingot-import-targets NAMESPACE ingot:: DESTINATION ${package_folder})
  list(APPEND bundled ${INGOT_IMPORT_DEPENDENCIES} cli11)
  if(LINUX AND NOT CMAKE_CROSSCOMPILING)
    set_target_properties(ingot PROPERTIES INSTALL_RPATH $ORIGIN/../${CMAKE_INSTALL_LIBDIR}/ingot)
    set(bundling_program $<TARGET_FILE:ingot>)
  endif()
  install(TARGETS ingot)
endif()

install(CODE "
  set(PROGRAM [[${bundling_program}]])
  set(DEPENDENCIES ${bundled})
  set(BUILD [[${CMAKE_BINARY_DIR}]])
  set(PREFIXES [[${CMAKE_PREFIX_PATH}]])
  set(LIBRARIES [[${CMAKE_INSTALL_LIBDIR}/ingot]])
  set(LICENSES [[${CMAKE_INSTALL_DOCDIR}/licenses]])
  include([[${CMAKE_CURRENT_LIST_DIR}/bundle.cmake]])")

configure_package_config_file(cmake/ingot-config.cmake.in package/ingot-config.cmake INSTALL_DESTINATION ${package_folder}
                              PATH_VARS CMAKE_INSTALL_BINDIR support_folder bundled_headers)
write_basic_package_version_file(package/ingot-config-version.cmake COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)
install(FILES cmake/dependencies.cmake cmake/embed.cpp.in cmake/embed.hpp.in cmake/hub.cmake cmake/import.cmake
              cmake/require.cmake ${PROJECT_BINARY_DIR}/package/ingot-config.cmake
              ${PROJECT_BINARY_DIR}/package/ingot-config-version.cmake DESTINATION ${package_folder})

file(RELATIVE_PATH headers_from_pkgconfig ${CMAKE_INSTALL_FULL_DATADIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/ingot.pc.in package/ingot.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/package/ingot.pc DESTINATION ${CMAKE_INSTALL_DATADIR}/pkgconfig)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/check_licenses.cmake)
  include(CPack)
endif()
