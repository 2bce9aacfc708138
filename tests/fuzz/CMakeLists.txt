# The libFuzzer targets. They need clang, and sanitizers in every component, so they are a project apart; see run.sh.
cmake_minimum_required(VERSION 3.22)
project(halfwarp_fuzz LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
find_program(CMAKE_CXX_COMPILER_LAUNCHER ccache)
if(NOT CMAKE_CXX_COMPILER_LAUNCHER)
  unset(CMAKE_CXX_COMPILER_LAUNCHER CACHE)
endif()

set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
add_compile_options(-O1 -gline-tables-only -fno-omit-frame-pointer -fsanitize=fuzzer-no-link ${sanitizers})
add_compile_options(-fno-sanitize-coverage=trace-cmp) # it took a third of the time, and the dictionaries do its job
add_compile_definitions(_GLIBCXX_ASSERTIONS) # an index past a vector's size, but within its capacity
add_link_options(-fsanitize=fuzzer ${sanitizers})

add_subdirectory(../.. halfwarp EXCLUDE_FROM_ALL)

add_library(fuzz_support OBJECT sandbox.cpp run_kernel.cpp mutator.cpp ../support/portable_kernels.cpp)
target_link_libraries(fuzz_support PUBLIC halfwarp_launch)
foreach(target assembler ptx llvm gpu launch data)
  add_executable(fuzz_${target} fuzz_${target}.cpp)
  target_link_libraries(fuzz_${target} PRIVATE fuzz_support)
endforeach()
