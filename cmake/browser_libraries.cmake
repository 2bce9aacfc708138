# What a WebAssembly build has in place of the system's libraries, and the sources that it leaves out.
set(CMAKE_POSITION_INDEPENDENT_CODE OFF)
add_compile_options(-msimd128 -fwasm-exceptions)
add_link_options(-fwasm-exceptions)
include(${CMAKE_CURRENT_LIST_DIR}/gathered_libraries.cmake)
add_library(Threads::Threads INTERFACE IMPORTED)

# Reading these would take a third of a batch's time. The result holds this folder's path, so ccache must not keep it.
file(CONFIGURE OUTPUT empty.cpp CONTENT "")
add_library(common_headers OBJECT ${PROJECT_BINARY_DIR}/empty.cpp)
target_compile_options(common_headers PRIVATE -Oz -Xclang -fno-pch-timestamp)
set_property(TARGET common_headers PROPERTY CXX_COMPILER_LAUNCHER "")
target_precompile_headers(common_headers PRIVATE <algorithm> <cmath> <deque> <filesystem> <functional> <map> <memory>
                          <optional> <set> <span> <variant> <vector> <fmt/core.h> <nlohmann/json.hpp>)

# These need what a tab does not have. emulator/browser has what takes their place.
set(left_out_sources
    support/installation support/floats/real_text
    toolchain/clang toolchain/cached_compile toolchain/process toolchain/plugin_builder toolchain/program_builder
    toolchain/object_builder
    cuda/runtime/allocations cuda/runtime/call_error cuda/runtime/call_site cuda/runtime/capture cuda/runtime/copier
    cuda/runtime/host_blocks cuda/runtime/launch_faults cuda/runtime/launch_log cuda/runtime/modules
    cuda/runtime/properties cuda/runtime/runtime cuda/runtime/signature cuda/runtime/textures
    cuda/runtime/shared_pages cuda/runtime/streams/.*
    grader/forked_tasks cli/prompt)
