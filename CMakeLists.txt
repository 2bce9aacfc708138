cmake_minimum_required(VERSION 3.22)
project(halfwarp VERSION 0.1.0 DESCRIPTION "A cycle-level GPU emulator" LANGUAGES CXX)

option(HALFWARP_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(HALFWARP_WERROR "Treat compiler warnings as errors" OFF)
option(HALFWARP_UNITY "Compile the sources in batches, which halves a first build" ON)
option(HALFWARP_PORTABLE "Link every library statically but glibc, as ./dev dist does" OFF)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  find_program(CMAKE_CXX_COMPILER_LAUNCHER ccache)
  if(NOT CMAKE_CXX_COMPILER_LAUNCHER)
    unset(CMAKE_CXX_COMPILER_LAUNCHER CACHE)
  elseif(SKBUILD) # pip builds in a new folder each time
    list(PREPEND CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR})
  endif()
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
# The components also go into the CUDA runtime, a shared library that shows only CUDA's own functions.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)

if(EMSCRIPTEN)
  include(cmake/browser_libraries.cmake)
elseif(HALFWARP_PORTABLE)
  include(cmake/portable_libraries.cmake)
else()
  include(cmake/system_libraries.cmake)
endif()

# No contraction: a * b + c must round twice unless the program asks for mad.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -ffp-contract=off
                    $<$<BOOL:${HALFWARP_WERROR}>:-Werror>)
if(EMSCRIPTEN) # where size_t has 32 bits, so that these would warn of every index that is kept in 64
  add_compile_options(-Wno-shorten-64-to-32 -Wno-sign-conversion)
endif()

if(CMAKE_BUILD_TYPE STREQUAL Sanitize)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
elseif(CMAKE_BUILD_TYPE STREQUAL Threads)
  add_compile_options(-fsanitize=thread -g1)
  add_link_options(-fsanitize=thread)
endif()

# The ordinary build judges warnings. The download's compiler has false alarms inside fmt.
if(CMAKE_BUILD_TYPE MATCHES "^(Sanitize|Threads)$" OR HALFWARP_PORTABLE)
  add_compile_options(-w)
endif()

include(cmake/components.cmake)

# What a program is.
halfwarp_component(support emulator/support SUBFOLDERS expression floats HOT APART digest.cpp)
target_include_directories(halfwarp_support SYSTEM PRIVATE ${HALFWARP_XXHASH_HEADERS})
halfwarp_component(yaml emulator/support/yaml USES support LINKS yaml-cpp::yaml-cpp READS)
halfwarp_component(isa isa USES support LINKS Boost::headers READS)
halfwarp_component(ptx isa/ptx SUBFOLDERS names rules USES isa LINKS Boost::headers READS)
halfwarp_component(llvm isa/llvm SUBFOLDERS reading analysis writing rules USES ptx)

# The GPU.
halfwarp_component(machine emulator/gpu/machine USES isa READS)
halfwarp_component(gpu_files emulator/gpu/machine/files USES machine yaml READS)
halfwarp_component(events emulator/gpu/events USES machine HOT)
halfwarp_component(execute emulator/gpu/execute SUBFOLDERS builtins floats textures narrow threads endless fast
                   USES events LINKS hwy::hwy Boost::headers HOT APART lane_functions.cpp)
halfwarp_component(memory emulator/gpu/memory SUBFOLDERS partition replacement bypass USES events HOT)
halfwarp_component(timing emulator/gpu/timing SUBFOLDERS schedulers dispatchers USES execute memory HOT)
halfwarp_component(fast emulator/gpu/timing/fast USES timing HOT)

# Running a kernel on it.
halfwarp_component(compile emulator/compile SUBFOLDERS analysis simplify branches instructions registers
                   USES machine LINKS Boost::headers READS)
halfwarp_component(observe emulator/observe SUBFOLDERS check USES execute memory HOT)
halfwarp_component(device emulator/device SUBFOLDERS functional repeats sampling USES fast gpu_files
                   LINKS Boost::headers Threads::Threads HOT)
halfwarp_component(data emulator/data USES execute LINKS Threads::Threads)
halfwarp_component(launch emulator/launch SUBFOLDERS estimates USES device data compile observe llvm ptx
                   LINKS Threads::Threads)
halfwarp_component(report emulator/report SUBFOLDERS charts estimates page USES launch
                   LINKS nlohmann_json::nlohmann_json)
halfwarp_component(debugger emulator/tools/debugger SUBFOLDERS variables USES report LINKS nlohmann_json::nlohmann_json COLD)
halfwarp_component(explain emulator/tools/explain SUBFOLDERS causes USES report LINKS Boost::headers COLD)
halfwarp_component(grade emulator/tools/grade USES report LINKS nlohmann_json::nlohmann_json COLD)
halfwarp_component(sweep emulator/tools/sweep SUBFOLDERS views USES report LINKS nlohmann_json::nlohmann_json COLD)
halfwarp_component(timeline emulator/tools/timeline USES report LINKS nlohmann_json::nlohmann_json COLD)

# Only from here on may a component start a process, or read flags or a terminal.
halfwarp_component(toolchain emulator/toolchain SUBFOLDERS absent dialect ir linking nvcc rewrites variables
                   USES llvm ptx LINKS Boost::headers)
halfwarp_component(runtime emulator/cuda/runtime SUBFOLDERS nested report streams USES report toolchain
                   LINKS yaml-cpp::yaml-cpp nlohmann_json::nlohmann_json)
halfwarp_component(cli_common emulator/cli/common USES runtime LINKS Boost::program_options spdlog::spdlog COLD)
halfwarp_component(grader emulator/grader USES cli_common explain grade sweep LINKS nlohmann_json::nlohmann_json COLD)
halfwarp_component(cli emulator/cli SUBFOLDERS programs USES cli_common debugger explain grader sweep timeline
                   LINKS ${HALFWARP_LIBEDIT} COLD)

# The page's sources become one string in the program.
file(GLOB page_sources CONFIGURE_DEPENDS web/*.* web/panels/* web/sweep/* web/timeline/*)
add_custom_command(OUTPUT page_template.cpp DEPENDS ${page_sources} cmake/embed_pages.cmake VERBATIM
                   COMMAND ${CMAKE_COMMAND} -DOUTPUT=page_template.cpp -P
                           ${PROJECT_SOURCE_DIR}/cmake/embed_pages.cmake)
target_sources(halfwarp_report PRIVATE ${PROJECT_BINARY_DIR}/page_template.cpp)
set_property(SOURCE ${PROJECT_BINARY_DIR}/page_template.cpp PROPERTY COMPILE_OPTIONS -Wno-overlength-strings)

set_property(SOURCE emulator/cli/cli.cpp emulator/report/json_parts.cpp PROPERTY COMPILE_DEFINITIONS HALFWARP_VERSION="${PROJECT_VERSION}")
# Rows are bytes that are read as several types, and lanes neither set errno nor trap.
set_property(SOURCE emulator/gpu/execute/lane_functions.cpp PROPERTY COMPILE_OPTIONS
             -fno-strict-aliasing -fno-math-errno -fno-trapping-math -ftree-slp-vectorize)
# Reading two counters at once stalls the host, if one of them has just been written.
target_compile_options(halfwarp_fast PRIVATE -fno-tree-slp-vectorize)
target_compile_options(halfwarp_execute PRIVATE -fno-tree-slp-vectorize)
target_compile_options(halfwarp_memory PRIVATE -fno-tree-slp-vectorize)
target_link_options(halfwarp_execute INTERFACE $<$<PLATFORM_ID:Linux>:LINKER:--as-needed>)

if(EMSCRIPTEN)
  include(cmake/browser.cmake)
  return()
endif()

set_property(SOURCE emulator/support/installation.cpp PROPERTY COMPILE_DEFINITIONS
             HALFWARP_SOURCE_DIR="${PROJECT_SOURCE_DIR}" HALFWARP_RUNTIME="$<TARGET_FILE:halfwarp_cudart>"
             HALFWARP_IS_SUBPROJECT=$<NOT:$<BOOL:${PROJECT_IS_TOP_LEVEL}>>)

add_executable(halfwarp emulator/cli/main.cpp)
target_link_libraries(halfwarp PRIVATE halfwarp_cli)

# What a whole CUDA program links with. Its statics are never destroyed, since the program's own may outlive them.
file(GLOB cudart_sources CONFIGURE_DEPENDS emulator/cuda/api/*.cpp emulator/cuda/api/libraries/*.cpp)
add_library(halfwarp_cudart SHARED ${cudart_sources})
target_link_libraries(halfwarp_cudart PRIVATE halfwarp_cli_common)
halfwarp_batch(halfwarp_cudart 0)
target_compile_options(halfwarp_cudart PRIVATE $<$<CONFIG:Release>:-O1>)
target_link_options(halfwarp_cudart PRIVATE LINKER:--wrap=__cxa_atexit,--exclude-libs=ALL,--no-undefined)
if(NOT CMAKE_BUILD_TYPE STREQUAL Threads) # in which no whole program is run
  add_dependencies(halfwarp halfwarp_cudart)
endif()

halfwarp_component(library emulator/library USES cli)
include(cmake/library.cmake)
include(cmake/toolkit.cmake)
if(PROJECT_IS_TOP_LEVEL)
  include(cmake/install.cmake)
  include(cmake/debian.cmake)
endif()

if(HALFWARP_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
