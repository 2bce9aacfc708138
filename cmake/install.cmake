# What `cmake --install` writes. The folders are fixed, not GNUInstallDirs': emulator/support/installation.cpp finds
# each from the other, so that the tree can be moved.
include(CMakePackageConfigHelpers)

# The man page and the completion come from the table of commands.
file(GLOB manual_sources CONFIGURE_DEPENDS emulator/cli/manual/*.cpp)
file(GLOB presets CONFIGURE_DEPENDS config/*.yaml)
add_executable(halfwarp_manual ${manual_sources})
target_link_libraries(halfwarp_manual PRIVATE halfwarp_cli)
target_compile_options(halfwarp_manual PRIVATE -O0)
string(TIMESTAMP today %Y-%m-%d UTC)
set_property(SOURCE emulator/cli/manual/main.cpp PROPERTY COMPILE_DEFINITIONS HALFWARP_VERSION="${PROJECT_VERSION}"
             HALFWARP_DATE="${today}")
foreach(page halfwarp.1 halfwarp.bash)
  set(template ${PROJECT_SOURCE_DIR}/emulator/cli/manual/${page})
  add_custom_command(OUTPUT ${page} DEPENDS halfwarp_manual ${template} ${presets} VERBATIM
                     COMMAND ${CMAKE_COMMAND} -E env --unset=HALFWARP_PRESETS
                             $<TARGET_FILE:halfwarp_manual> ${template} ${page})
endforeach()
add_custom_target(halfwarp_installable ALL DEPENDS ${PROJECT_BINARY_DIR}/halfwarp.1 ${PROJECT_BINARY_DIR}/halfwarp.bash)
add_dependencies(halfwarp_installable halfwarp halfwarp_library)

write_basic_package_version_file(halfwarp-config-version.cmake COMPATIBILITY SameMinorVersion)

# Further words go to each install().
function(halfwarp_install_program toolkit)
  install(TARGETS halfwarp DESTINATION bin ${ARGN})
  install(TARGETS halfwarp_cudart DESTINATION lib/halfwarp ${ARGN})
  install(DIRECTORY ${toolkit} DESTINATION lib/halfwarp ${ARGN})
  install(DIRECTORY config emulator/cuda/include programs DESTINATION share/halfwarp ${ARGN} PATTERN build EXCLUDE)
  install(DIRECTORY docs DESTINATION share/doc/halfwarp ${ARGN})
  install(FILES README.md DESTINATION share/doc/halfwarp ${ARGN})
  install(FILES ${PROJECT_BINARY_DIR}/halfwarp.1 DESTINATION share/man/man1 ${ARGN})
  install(FILES ${PROJECT_BINARY_DIR}/halfwarp.bash DESTINATION share/bash-completion/completions RENAME halfwarp ${ARGN})
endfunction()

function(halfwarp_install_headers)
  file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} isa/*.hpp emulator/*.hpp)
  list(FILTER headers EXCLUDE REGEX "^emulator/(browser|cli/manual|cuda)/")
  foreach(header IN LISTS headers)
    cmake_path(GET header PARENT_PATH folder)
    string(REPLACE emulator/library/halfwarp "" folder ${folder})
    install(FILES ${header} DESTINATION include/halfwarp/${folder} ${ARGN})
  endforeach()
endfunction()

# What the tarball and the wheel hold, which is installed only when it is asked for. The headers are for plug-ins.
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME download)
halfwarp_toolkit_without_links(${PROJECT_BINARY_DIR}/download/toolkit)
halfwarp_install_program(${PROJECT_BINARY_DIR}/download/toolkit EXCLUDE_FROM_ALL)
install(PROGRAMS cmake/nvcc.sh DESTINATION lib/halfwarp/toolkit/bin RENAME nvcc EXCLUDE_FROM_ALL)
halfwarp_install_headers(EXCLUDE_FROM_ALL)
install(FILES cmake/download-config.cmake DESTINATION lib/cmake/halfwarp RENAME halfwarp-config.cmake EXCLUDE_FROM_ALL)
install(FILES ${PROJECT_BINARY_DIR}/halfwarp-config-version.cmake DESTINATION lib/cmake/halfwarp EXCLUDE_FROM_ALL)
if(HALFWARP_PORTABLE)
  file(GLOB notices CONFIGURE_DEPENDS ${libraries}/notices/*)
  foreach(notice IN LISTS notices)
    cmake_path(GET notice FILENAME name)
    file(REAL_PATH ${notice} text)
    install(FILES ${text} DESTINATION share/doc/halfwarp/notices RENAME ${name} EXCLUDE_FROM_ALL)
  endforeach()
  return()
endif()

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)
halfwarp_toolkit(${PROJECT_BINARY_DIR}/installable/toolkit ../../../../bin/halfwarp ../../../share/halfwarp/include)
halfwarp_install_program(${PROJECT_BINARY_DIR}/installable/toolkit)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME library)
get_directory_property(targets BUILDSYSTEM_TARGETS)
foreach(target IN LISTS targets)
  get_target_property(type ${target} TYPE)
  if(type MATCHES "^(STATIC|INTERFACE)_LIBRARY$")
    install(TARGETS ${target} EXPORT halfwarp DESTINATION lib/halfwarp INCLUDES DESTINATION include include/halfwarp)
  endif()
endforeach()
halfwarp_install_headers()
install(EXPORT halfwarp NAMESPACE halfwarp:: FILE halfwarp-targets.cmake DESTINATION lib/cmake/halfwarp)
install(FILES cmake/halfwarp-config.cmake ${PROJECT_BINARY_DIR}/halfwarp-config-version.cmake
        DESTINATION lib/cmake/halfwarp)
