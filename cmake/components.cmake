# halfwarp_component(NAME FOLDER [SUBFOLDERS ...] [USES components...] [LINKS libraries...] [HOT | READS | COLD]
#                    [APART files...])
#
# Makes the static library halfwarp_NAME from a folder's sources. HOT marks code that runs for every simulated
# instruction, which is optimised fully; the rest builds in half the time at -O1. COLD marks code that only sets
# up a run or words its report, for which -Og is enough. READS marks code that reads every kernel or GPU. Under
# AddressSanitizer, only it and the HOT code repay being optimised.
# Most of a small file's compile time goes on the standard headers, so a component is compiled as one batch,
# except for the files that are named APART. This also lets calls between its files be inlined.
# tests/check_components.sh holds the #includes to the graph that is written to components.txt.
set(components_file ${PROJECT_BINARY_DIR}/components.txt)
file(WRITE ${components_file} "")

function(halfwarp_batch target size)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${HALFWARP_UNITY} UNITY_BUILD_BATCH_SIZE ${size})
endfunction()

function(halfwarp_component name folder)
  cmake_parse_arguments(PARSE_ARGV 2 arg "HOT;COLD;READS" "" "SUBFOLDERS;USES;LINKS;APART")
  list(JOIN arg_USES " " used)
  file(APPEND ${components_file} "${name} ${folder} ${used}\n")

  list(TRANSFORM arg_SUBFOLDERS REPLACE "(.+)" "${folder}/\\1/*.cpp")
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp ${arg_SUBFOLDERS})
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  foreach(pattern IN LISTS left_out_sources)
    list(FILTER sources EXCLUDE REGEX "/emulator/${pattern}\\.cpp$")
  endforeach()
  set(target halfwarp_${name})
  add_library(${target} STATIC ${sources})
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
  target_compile_features(${target} PUBLIC cxx_std_20)
  list(TRANSFORM arg_USES PREPEND halfwarp_)
  target_link_libraries(${target} PUBLIC ${arg_USES} fmt::fmt PRIVATE ${arg_LINKS})

  list(TRANSFORM arg_APART PREPEND ${folder}/)
  set_property(SOURCE ${arg_APART} PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
  halfwarp_batch(${target} 0)
  if(arg_HOT OR arg_READS)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Sanitize>:-O1>)
  endif()
  if(arg_HOT)
    if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64) # what every processor since 2011 has
      target_compile_options(${target} PRIVATE -march=x86-64-v2)
    endif()
  elseif(EMSCRIPTEN) # whose code is downloaded
    target_compile_options(${target} PRIVATE $<IF:$<BOOL:${arg_COLD}>,-Oz,-Os>)
    target_precompile_headers(${target} REUSE_FROM common_headers)
  else()
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:$<IF:$<BOOL:${arg_COLD}>,-Og,-O1>>)
  endif()
endfunction()
