find_package(Catch2 REQUIRED)
find_package(rapidcheck REQUIRED)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *_test.cpp support/*.cpp validation/*.cpp)
add_executable(halfwarp_tests ${test_sources} differential/random_cuda.cpp)
target_link_libraries(halfwarp_tests PRIVATE halfwarp_library Catch2::Catch2 rapidcheck nlohmann_json::nlohmann_json)
target_compile_options(halfwarp_tests PRIVATE -O0) # the tests' own code is not where their time goes
set_property(SOURCE support/main.cpp PROPERTY COMPILE_DEFINITIONS HALFWARP_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
             HALFWARP_BINARY_DIR="${PROJECT_BINARY_DIR}")
halfwarp_batch(halfwarp_tests 20)
if(NOT CMAKE_BUILD_TYPE STREQUAL Sanitize) # which leaves out the tests that start the program
  add_dependencies(halfwarp_tests halfwarp halfwarp_bench)
endif()
add_test(NAME halfwarp_tests COMMAND halfwarp_tests)
add_test(NAME halfwarp_install COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install/run.sh ${PROJECT_BINARY_DIR})

# The test above builds the library's examples as a user would. They are named here so that clang-tidy has their flags.
file(GLOB library_examples CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/programs/library/*.cpp released/*/library/*.cpp)
add_library(halfwarp_examples OBJECT EXCLUDE_FROM_ALL ${library_examples})
target_link_libraries(halfwarp_examples PRIVATE halfwarp::halfwarp)

# Only Emscripten builds these. They too are named so that clang-tidy has flags for them.
file(GLOB browser_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/emulator/browser/*.cpp)
add_library(halfwarp_browser OBJECT EXCLUDE_FROM_ALL ${browser_sources})
target_link_libraries(halfwarp_browser PRIVATE halfwarp_cli)

# differential/record.sh builds this by itself. It is named here so that clang-tidy has its flags.
add_library(halfwarp_print_program OBJECT EXCLUDE_FROM_ALL differential/print_program.cpp)
target_link_libraries(halfwarp_print_program PRIVATE halfwarp_support)

add_executable(halfwarp_bench bench/bench.cpp bench/case.cpp bench/cases.cpp bench/class.cpp bench/estimates.cpp
               bench/gpgpu_sim.cpp
               bench/growth.cpp bench/measure.cpp bench/scaling.cpp support/recorded_launch.cpp)
target_compile_options(halfwarp_bench PRIVATE -O0)
halfwarp_batch(halfwarp_bench 0)
add_library(halfwarp_bench_native OBJECT bench/native.cpp)
target_compile_options(halfwarp_bench_native PRIVATE -O2 -fno-math-errno -fno-tree-vectorize -fno-tree-slp-vectorize)
target_link_libraries(halfwarp_bench_native PRIVATE halfwarp_support)
target_link_libraries(halfwarp_bench PRIVATE halfwarp_bench_native halfwarp_launch halfwarp_toolchain nlohmann_json::nlohmann_json)
