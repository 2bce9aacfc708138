# A folder that is laid out as a CUDA toolkit, for other projects' builds. docs/building.md describes it. It lies beside
# the runtime, in the build folder and in an installation.

# halfwarp's runtime has the functions of the first of these. Programs also name the others out of habit.
set(toolkit_libraries cudart cublas cublasLt curand nvToolsExt cuda cufft cusparse cusolver cudnn nccl nvrtc nvidia-ml
                      nppc nppial nppicc nppif nppig nppist)
set(toolkit_archives cudart_static cublas_static cublasLt_static curand_static cudadevrt culibos)

function(halfwarp_toolkit_files folder)
  # CMake looks for this folder, and a wheel cannot hold an empty one.
  file(CONFIGURE OUTPUT ${folder}/nvvm/libdevice/README CONTENT "halfwarp needs no libdevice.\n")
  configure_file(${PROJECT_SOURCE_DIR}/cmake/toolchain.cmake ${folder} COPYONLY)
  list(TRANSFORM toolkit_libraries APPEND .so)
  list(TRANSFORM toolkit_archives APPEND .a)
  foreach(name IN LISTS toolkit_libraries toolkit_archives)
    file(CONFIGURE OUTPUT ${folder}/lib64/lib${name} CONTENT "INPUT(../../libhalfwarp_cudart.so)\n")
  endforeach()
endfunction()

# `program` and `headers` are where the links bin/nvcc and include lead.
function(halfwarp_toolkit folder program headers)
  halfwarp_toolkit_files(${folder})
  file(MAKE_DIRECTORY ${folder}/bin)
  file(CREATE_LINK ${program} ${folder}/bin/nvcc SYMBOLIC)
  file(CREATE_LINK ${headers} ${folder}/include SYMBOLIC)
endfunction()

# A wheel cannot hold links. Each header here includes the true one, since `#pragma once` would not know a copy.
function(halfwarp_toolkit_without_links folder)
  file(REMOVE_RECURSE ${folder})
  halfwarp_toolkit_files(${folder})
  set(originals ${PROJECT_SOURCE_DIR}/emulator/cuda/include)
  file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${originals} ${originals}/*)
  foreach(header IN LISTS headers)
    # One that wraps another library's header would find itself again. `halfwarp cc` finds those without this folder.
    file(STRINGS ${originals}/${header} wraps REGEX "^#include_next")
    if(NOT wraps)
      string(REGEX REPLACE "[^/]+" ".." up lib/halfwarp/toolkit/${header})
      file(WRITE ${folder}/include/${header} "#include \"${up}/share/halfwarp/include/${header}\"\n")
    endif()
  endforeach()
endfunction()

# Each library there is a linker script that names the runtime. Since that has no SONAME, a program keeps its whole
# path, and so finds it whoever did the linking.
set_target_properties(halfwarp_cudart PROPERTIES NO_SONAME ON LIBRARY_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}>)

get_target_property(program_folder halfwarp RUNTIME_OUTPUT_DIRECTORY)
if(NOT program_folder)
  set(program_folder ${PROJECT_BINARY_DIR})
endif()
halfwarp_toolkit(${PROJECT_BINARY_DIR}/toolkit ${program_folder}/halfwarp ${PROJECT_SOURCE_DIR}/emulator/cuda/include)
