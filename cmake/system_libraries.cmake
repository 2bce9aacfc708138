# The libraries of a native build. gathered_libraries.cmake makes the same targets for WebAssembly and the download.
find_package(Boost REQUIRED CONFIG COMPONENTS program_options)
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(spdlog REQUIRED)
find_package(Threads REQUIRED)
find_package(yaml-cpp REQUIRED)
find_library(HALFWARP_LIBEDIT edit REQUIRED)
find_path(HALFWARP_XXHASH_HEADERS xxhash.h REQUIRED)
if(NOT TARGET yaml-cpp::yaml-cpp) # its name before 0.8
  add_library(yaml-cpp::yaml-cpp ALIAS yaml-cpp)
endif()
