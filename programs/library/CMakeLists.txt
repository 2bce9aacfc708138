# Two programs that use halfwarp as a library. Copy this folder to start your own.
#   cmake -B build                              with an installed halfwarp; -DCMAKE_PREFIX_PATH=PREFIX if need be
#   cmake -B build -DHALFWARP_GIT=URL           to fetch halfwarp and build it
cmake_minimum_required(VERSION 3.22)
set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type")
project(halfwarp_examples LANGUAGES CXX)

set(HALFWARP_GIT "" CACHE STRING "A git repository of halfwarp")
set(HALFWARP_TAG main CACHE STRING "Its branch, tag or commit")
if(HALFWARP_GIT)
  include(FetchContent)
  FetchContent_Declare(halfwarp GIT_REPOSITORY ${HALFWARP_GIT} GIT_TAG ${HALFWARP_TAG})
  FetchContent_MakeAvailable(halfwarp)
else()
  find_package(halfwarp 0.1 REQUIRED)
endif()

add_executable(my_scheduler my_scheduler.cpp)
target_link_libraries(my_scheduler PRIVATE halfwarp::halfwarp)

add_executable(run_kernel run_kernel.cpp)
target_link_libraries(run_kernel PRIVATE halfwarp::halfwarp)
