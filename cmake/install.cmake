# `cmake --install` and `cpack`: the headers, the ingot program, a CMake package and a pkg-config file.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
set(package_folder ${CMAKE_INSTALL_DATADIR}/cmake/ingot)
set(support_folder ${CMAKE_INSTALL_DATADIR}/ingot/examples/common)

install(DIRECTORY include/ingot TYPE INCLUDE)
install(DIRECTORY examples DESTINATION ${CMAKE_INSTALL_DATADIR}/ingot)
install(FILES LICENSE TYPE DOC)

set_target_properties(ingot_headers PROPERTIES EXPORT_NAME ingot)
install(TARGETS ingot_headers EXPORT ingot-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT ingot-targets NAMESPACE ingot:: DESTINATION ${package_folder})

if(INGOT_BUILD_IMPORTER)
  set_target_properties(ingot_import PROPERTIES EXPORT_NAME import)
  install(TARGETS ingot_import EXPORT ingot-import-targets)
  install(EXPORT ingot-import-targets NAMESPACE ingot:: DESTINATION ${package_folder})
  if(LINUX AND NOT CMAKE_CROSSCOMPILING)
    # Libraries that are not the system's, such as conda-forge's in the build folder, go along with the program.
    set_target_properties(ingot PROPERTIES INSTALL_RPATH $ORIGIN/../${CMAKE_INSTALL_LIBDIR}/ingot)
    install(TARGETS ingot RUNTIME_DEPENDENCIES POST_EXCLUDE_REGEXES "^/(usr/)?lib"
            LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR}/ingot)
  else()
    install(TARGETS ingot)
  endif()
endif()

configure_package_config_file(cmake/ingot-config.cmake.in package/ingot-config.cmake INSTALL_DESTINATION ${package_folder}
                              PATH_VARS CMAKE_INSTALL_BINDIR support_folder)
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
  include(CPack)
endif()
