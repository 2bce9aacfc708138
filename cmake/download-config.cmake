# What find_package(halfwarp) reads in the download.
set(halfwarp_FOUND FALSE)
set(halfwarp_NOT_FOUND_MESSAGE "This halfwarp came as a tarball or through pip, and has no C++ library. \
Install halfwarp from its source with ./dev install. A plug-in needs no library: see docs/library.md.")
