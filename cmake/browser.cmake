# The playground's engine: engine.wasm, and engine.mjs to start it. docs/webassembly.md describes it.
file(GLOB browser_sources CONFIGURE_DEPENDS emulator/browser/*.cpp)
add_executable(engine ${browser_sources})
halfwarp_batch(engine 0)
target_compile_options(engine PRIVATE -Oz)
target_precompile_headers(engine REUSE_FROM common_headers)
target_link_libraries(engine PRIVATE halfwarp_cli)

set(imports ${PROJECT_SOURCE_DIR}/emulator/browser/imports.js)
file(GLOB presets CONFIGURE_DEPENDS config/*)
set_target_properties(engine PROPERTIES SUFFIX .mjs LINK_DEPENDS "${imports};${presets}")
target_link_options(engine PRIVATE
                    --js-library=${imports} --embed-file=${PROJECT_SOURCE_DIR}/config@/usr/halfwarp/config
                    -O1 -sASSERTIONS=0 -Wl,--strip-all
                    -sENVIRONMENT=worker -sINVOKE_RUN=0 -sEXPORTED_RUNTIME_METHODS=FS,callMain
                    -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB
                    # With the stack first in memory, its overflow is a trap and overwrites nothing.
                    -sSTACK_SIZE=8MB -Wl,--stack-first)

# The site's notices are made from this folder.
file(COPY_FILE ${EMSCRIPTEN_ROOT_PATH}/LICENSE ${libraries}/notices/emscripten)
file(COPY_FILE ${EMSCRIPTEN_ROOT_PATH}/system/lib/libc/musl/COPYRIGHT ${libraries}/notices/musl)
foreach(name compiler-rt libcxx libcxxabi libunwind)
  file(COPY_FILE ${EMSCRIPTEN_ROOT_PATH}/system/lib/${name}/LICENSE.TXT ${libraries}/notices/${name})
endforeach()
