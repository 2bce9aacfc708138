cmake_minimum_required(VERSION 3.22)
project(halfwarp VERSION 0.1.0 DESCRIPTION "A cycle-level GPU emulator" LANGUAGES CXX)

option(HALFWARP_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(HALFWARP_WERROR "Treat compiler warnings as errors" OFF)
option(HALFWARP_PCH "Precompile the standard headers; ccache and clang-tidy then do not work" OFF)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  find_program(CMAKE_CXX_COMPILER_LAUNCHER ccache)
  if(NOT CMAKE_CXX_COMPILER_LAUNCHER)
    unset(CMAKE_CXX_COMPILER_LAUNCHER CACHE)
  endif()
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
# The layers also go into the CUDA runtime, a shared library that shows only CUDA's own functions.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)

find_package(Boost REQUIRED CONFIG COMPONENTS program_options)
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(spdlog REQUIRED)
find_package(Threads REQUIRED)
find_package(yaml-cpp REQUIRED)
find_library(HALFWARP_LIBEDIT edit REQUIRED)
if(NOT TARGET yaml-cpp::yaml-cpp) # its name before 0.8
  add_library(yaml-cpp::yaml-cpp ALIAS yaml-cpp)
endif()

# No contraction: a * b + c must round twice unless the program asks for mad.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -ffp-contract=off
                    $<$<BOOL:${HALFWARP_WERROR}>:-Werror>)

if(CMAKE_BUILD_TYPE STREQUAL Sanitize)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
endif()

# Each layer is a library that builds on the one before; tests/check_layers.sh keeps includes in step.
set(layer_below fmt::fmt)
function(halfwarp_precompile target)
  if(HALFWARP_PCH)
    target_precompile_headers(${target} PRIVATE <algorithm> <array> <bit> <cmath> <deque> <functional> <map> <memory>
                              <optional> <span> <string> <unordered_map> <vector> <fmt/core.h> ${ARGN})
  endif()
endfunction()
macro(halfwarp_layer name folder)
  cmake_parse_arguments(layer "HOT" "" "SUBFOLDERS;USES" ${ARGN})
  list(TRANSFORM layer_SUBFOLDERS REPLACE "(.+)" "${folder}/\\1/*.cpp")
  file(GLOB layer_sources CONFIGURE_DEPENDS ${folder}/*.cpp ${layer_SUBFOLDERS})
  list(FILTER layer_sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(halfwarp_${name} STATIC ${layer_sources})
  target_include_directories(halfwarp_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
  target_compile_features(halfwarp_${name} PUBLIC cxx_std_20)
  target_link_libraries(halfwarp_${name} PUBLIC ${layer_below} PRIVATE ${layer_USES})
  if(NOT layer_HOT) # builds in half the time
    target_compile_options(halfwarp_${name} PRIVATE $<$<CONFIG:Release>:-O1>)
  else()
    target_compile_options(halfwarp_${name} PRIVATE $<$<CONFIG:Sanitize>:-O1>)
    if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64) # what every processor since 2011 has
      target_compile_options(halfwarp_${name} PRIVATE -march=x86-64-v2)
    endif()
  endif()
  halfwarp_precompile(halfwarp_${name})
  set(layer_below halfwarp_${name})
endmacro()

halfwarp_layer(base isa/base HOT)
halfwarp_layer(isa isa USES Boost::headers)
halfwarp_layer(ptx isa/ptx USES Boost::headers)
halfwarp_layer(machine emulator/machine USES yaml-cpp::yaml-cpp)
halfwarp_layer(compile emulator/compile USES Boost::headers)
halfwarp_layer(events emulator/events)
halfwarp_layer(execute emulator/execute HOT USES hwy::hwy Boost::headers)
halfwarp_layer(memory emulator/memory HOT)
halfwarp_layer(timing emulator/timing HOT SUBFOLDERS schedulers)
halfwarp_layer(observe emulator/observe HOT SUBFOLDERS check)
halfwarp_layer(host emulator/host)
halfwarp_layer(analysis emulator/analysis USES Threads::Threads)
halfwarp_layer(runtime emulator/cuda/runtime USES yaml-cpp::yaml-cpp)
halfwarp_layer(report emulator/report USES nlohmann_json::nlohmann_json)
halfwarp_layer(cli emulator/cli USES Boost::program_options ${HALFWARP_LIBEDIT})
halfwarp_layer(library emulator/library)

# The page's sources become one string in the program.
file(GLOB_RECURSE page_sources CONFIGURE_DEPENDS emulator/report/page/*)
add_custom_command(OUTPUT page_template.cpp DEPENDS ${page_sources} VERBATIM
                   COMMAND ${CMAKE_COMMAND} -DOUTPUT=page_template.cpp -P
                           ${PROJECT_SOURCE_DIR}/emulator/report/page/embed.cmake)
target_sources(halfwarp_report PRIVATE ${PROJECT_BINARY_DIR}/page_template.cpp)
set_property(SOURCE ${PROJECT_BINARY_DIR}/page_template.cpp PROPERTY COMPILE_OPTIONS -Wno-overlength-strings)

set_property(SOURCE emulator/machine/installation.cpp PROPERTY COMPILE_DEFINITIONS
             HALFWARP_SOURCE_DIR="${PROJECT_SOURCE_DIR}" HALFWARP_RUNTIME="$<TARGET_FILE:halfwarp_cudart>"
             HALFWARP_IS_SUBPROJECT=$<NOT:$<BOOL:${PROJECT_IS_TOP_LEVEL}>>)
set_property(SOURCE emulator/cli/cli.cpp emulator/report/json_parts.cpp PROPERTY COMPILE_DEFINITIONS HALFWARP_VERSION="${PROJECT_VERSION}")
# spdlog and fmt come from their headers here and in main.cpp, which spares the program two shared libraries.
target_include_directories(halfwarp_cli SYSTEM PRIVATE $<TARGET_PROPERTY:spdlog::spdlog,INTERFACE_INCLUDE_DIRECTORIES>)
set_source_files_properties(emulator/cli/stream_console.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON
                            COMPILE_DEFINITIONS "SPDLOG_FMT_EXTERNAL;FMT_HEADER_ONLY"
                            COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-fno-inline>)
# Rows are bytes that are read as several types, and lanes neither set errno nor trap. Their rounding mode is set
# round the call; -frounding-math would keep multiply-adds from being vectorised.
set_property(SOURCE emulator/execute/lane_functions.cpp PROPERTY COMPILE_OPTIONS
             -fno-strict-aliasing -fno-math-errno -fno-trapping-math)
set_property(SOURCE emulator/execute/lane_functions.cpp PROPERTY SKIP_PRECOMPILE_HEADERS ON)
# Reading two counters at once stalls the host, if one of them has just been written.
target_compile_options(halfwarp_timing PRIVATE -fno-tree-slp-vectorize)
set_property(SOURCE emulator/execute/executor.cpp emulator/execute/simt_stack.cpp PROPERTY COMPILE_OPTIONS
             -fno-tree-slp-vectorize)
target_link_options(halfwarp_execute INTERFACE $<$<PLATFORM_ID:Linux>:LINKER:--as-needed>)

add_executable(halfwarp emulator/cli/main.cpp)
target_link_libraries(halfwarp PRIVATE halfwarp_cli)

# What a whole CUDA program links with. Its statics are never destroyed, since the program's own may outlive them.
file(GLOB cudart_sources CONFIGURE_DEPENDS emulator/cuda/api/*.cpp)
add_library(halfwarp_cudart SHARED ${cudart_sources})
target_link_libraries(halfwarp_cudart PRIVATE halfwarp_cli)
target_compile_options(halfwarp_cudart PRIVATE $<$<CONFIG:Release>:-O1>)
target_link_options(halfwarp_cudart PRIVATE LINKER:--wrap=__cxa_atexit,--exclude-libs=ALL,--no-undefined)
add_dependencies(halfwarp halfwarp_cudart)

include(emulator/package/library.cmake)
if(PROJECT_IS_TOP_LEVEL)
  include(emulator/package/quick_start.cmake)
  include(emulator/package/install.cmake)
  include(emulator/package/debian.cmake)
endif()

if(HALFWARP_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
