# The libraries of a build that cannot link with the system's, under the names that system_libraries.cmake gives them.
# browser_libraries.sh has put them in the build folder.
set(libraries ${PROJECT_BINARY_DIR}/libraries)
if(NOT EXISTS ${libraries}/unpacked)
  message(FATAL_ERROR "The libraries are missing. Build with ./dev site or ./dev dist, which gather them.")
endif()

include_directories(SYSTEM ${libraries}/include)
add_compile_definitions(SPDLOG_FMT_EXTERNAL)
foreach(name Boost::headers hwy::hwy nlohmann_json::nlohmann_json spdlog::spdlog)
  add_library(${name} INTERFACE IMPORTED)
endforeach()

function(halfwarp_foreign_library name alias)
  add_library(${name} STATIC ${ARGN})
  add_library(${alias} ALIAS ${name})
  target_compile_options(${name} PRIVATE -w $<IF:$<BOOL:${EMSCRIPTEN}>,-Oz,-O2>)
  set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 CXX_STANDARD 17)
endfunction()

file(GLOB sources ${libraries}/yaml-cpp/src/*.cpp)
halfwarp_foreign_library(yaml_cpp yaml-cpp::yaml-cpp ${sources})
file(GLOB sources ${libraries}/program_options/*.cpp)
halfwarp_foreign_library(program_options Boost::program_options ${sources})
target_compile_definitions(program_options PRIVATE BOOST_BIND_GLOBAL_PLACEHOLDERS) # or it prints a notice
halfwarp_foreign_library(fmt fmt::fmt ${libraries}/fmt/src/format.cc)
# Boost 1.74 still uses what C++17 removed.
add_compile_definitions(BOOST_NO_CXX98_FUNCTION_BASE)
