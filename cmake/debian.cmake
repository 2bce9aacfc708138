# Two Debian packages, so that running kernels does not need the library's development files.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_COMPONENTS_ALL program library)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_MAINTAINER halfwarp) # the field is required
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)

set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME halfwarp)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_DEPENDS clang)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_RECOMMENDS "libopenblas0, libthrust-dev, libcub-dev, libcu++-dev")
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SUGGESTS libhalfwarp-dev)
set(CPACK_DEBIAN_PROGRAM_DESCRIPTION "Runs CUDA, OpenCL C and PTX with no GPU, and gives each cycle a reason.")

set(CPACK_DEBIAN_LIBRARY_PACKAGE_NAME libhalfwarp-dev)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SECTION libdevel)
string(JOIN ", " CPACK_DEBIAN_LIBRARY_PACKAGE_DEPENDS "halfwarp (= ${PROJECT_VERSION})" libboost-dev
       libboost-program-options-dev libedit-dev libfmt-dev libhwy-dev libspdlog-dev libyaml-cpp-dev nlohmann-json3-dev)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_RECOMMENDS "cmake, g++, make")
set(CPACK_DEBIAN_LIBRARY_DESCRIPTION "The C++ library, for warp schedulers and listeners of your own.")

include(CPack)
