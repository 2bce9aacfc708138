#!/usr/bin/env bash
# dist.sh BUILD_FOLDER writes the download there, in packages/: a tarball and a wheel that need no library but glibc.
#
# The compiler is conda-forge's, which links against an old glibc whatever this system has. The other libraries are
# this system's own, linked statically. ./dev dist installs them first.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd -P)
top=$(realpath -m "$1")
build=$top/dist tools=$top/dist-tools libraries=$top/dist/libraries

GLIBC=2.28
TOOLS=(gxx_impl_linux-64=12.4 "sysroot_linux-64=$GLIBC" python=3.13 pip scikit-build-core)
TARGET=x86_64-conda-linux-gnu

stop() { echo "$1" >&2 && exit 1; }

install_tools() {
  [[ -f $tools/installed && $(<"$tools/installed") == "${TOOLS[*]}" ]] && return
  command -v micromamba >/dev/null || stop "The download's compiler comes from conda-forge. Install micromamba first."
  echo "Installing with micromamba, in $tools: ${TOOLS[*]}" >&2
  rm -rf "$tools"
  micromamba create -q -y -p "$tools" --override-channels -c conda-forge "${TOOLS[@]}" >&2
  echo "${TOOLS[*]}" >"$tools/installed"
}

gather_libraries() {
  "$checkout/cmake/browser_libraries.sh" "$libraries"
  rm "$libraries/notices/fast_float" # which only the browser uses
  mkdir -p "$libraries/lib"
  ln -sf /usr/include/histedit.h "$libraries/include"
  ln -sf /usr/lib/x86_64-linux-gnu/lib{edit,tinfo,bsd,md}.a "$libraries/lib"
  local name
  for name in edit ncurses bsd md; do ln -sfn "/usr/share/doc/lib$name-dev/copyright" "$libraries/notices/lib$name"; done
  # Debian's notices only refer to this one, which is Highway's.
  ln -sf /usr/share/common-licenses/Apache-2.0 "$libraries/notices"
  ln -sfn "$tools/share/licenses/gcc/RUNTIME.LIBRARY.EXCEPTION" "$libraries/notices/libstdc++-and-libgcc"
}

build_portably() {
  # With GCC's own rules for linking, since conda-forge's add a search path that leads into the compiler's folder.
  local compiler=$tools/bin/$TARGET-g++ rules=-specs=$build/gcc.specs
  "$compiler" -dumpspecs >"$build/gcc.specs"
  cmake -S "$checkout" -B "$build" -G Ninja --log-level=WARNING -DHALFWARP_PORTABLE=ON -DHALFWARP_TESTS=OFF \
    -DCMAKE_CXX_COMPILER="$compiler" -DCMAKE_CXX_FLAGS= -DCMAKE_{EXE,SHARED}_LINKER_FLAGS="'$rules'" >/dev/null
  cmake --build "$build" --parallel "${JOBS:-2}" --target halfwarp_installable >&2
}

write_tarball() {
  local name=halfwarp-$1-linux-x86_64
  rm -rf "$build/staged"
  cmake --install "$build" --component download --prefix "$build/staged/$name" --strip >/dev/null
  "$checkout/packaging/check_floor.sh" "$GLIBC" "$build/staged/$name"
  tar -C "$build/staged" --sort=name --owner=0 --group=0 --numeric-owner -czf "$top/packages/$name.tar.gz" "$name"
  echo "$top/packages/$name.tar.gz"
}

umask 022
[[ $(uname -m) == x86_64 ]] || stop "The download is for x86-64, and must be built there. ./dev install works here."
command -v apt-get >/dev/null || stop "The download is built with the libraries of Debian or Ubuntu."
install_tools
gather_libraries
build_portably
mkdir -p "$top/packages"
write_tarball "$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' "$build/CMakeCache.txt")"
PYTHON=$tools/bin/python "$checkout/packaging/wheel.sh" "$build" "$top/packages" "manylinux_${GLIBC/./_}_x86_64"
