# The libraries of the download, which needs none at run time but glibc. packaging/dist.sh has gathered them.
include(${CMAKE_CURRENT_LIST_DIR}/gathered_libraries.cmake)
find_package(Threads REQUIRED)
link_libraries(Threads::Threads) # a library apart before glibc 2.34
set(HALFWARP_XXHASH_HEADERS ${libraries}/include)
set(HALFWARP_LIBEDIT edit tinfo bsd md)
list(TRANSFORM HALFWARP_LIBEDIT REPLACE ".+" "${libraries}/lib/lib\\0.a")

# The CUDA runtime is loaded beside a program's own C++ library, so neither may take the other's functions for its own.
file(CONFIGURE OUTPUT private_cpp.map CONTENT "{ local: _Z*; };\n")
add_link_options(-static-libstdc++ -static-libgcc LINKER:--as-needed
                 $<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,SHARED_LIBRARY>:LINKER:--version-script=private_cpp.map>)
