#!/usr/bin/env bash
# wheel.sh BUILD_FOLDER packs a finished build as a wheel, and uses it from a new environment outside the checkout.
# wheel.sh FILE.whl uses that wheel. $PYTHON must have pip and NumPy, and for packing, scikit-build-core.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/../.." && pwd -P)
wheel=$(realpath "$1")
# shellcheck source=tests/install/checks.sh
source "$checkout/tests/install/checks.sh"

scratch=$(realpath "$(mktemp -d)")
trap 'rm -rf "$scratch"' EXIT
if [[ -d $wheel ]]; then
  quietly cmake --build "$wheel" --target halfwarp_installable
  wheel=$("$checkout/packaging/wheel.sh" "$wheel" "$scratch")
fi
python=$(realpath --no-symlinks "$(command -v "${PYTHON:-python3}")")
cd "$scratch"
unset HALFWARP HALFWARP_PRESETS PYTHONPATH
export XDG_CACHE_HOME=$scratch/cache

# NumPy comes from the outer Python, so that no index is needed.
quietly "$python" -m venv --without-pip "new env"
PATH="$scratch/new env/bin:$PATH"
site=$(python -c 'import site; print(site.getsitepackages()[0])')
"$python" -c 'import numpy, pathlib; print(pathlib.Path(numpy.__file__).parents[1])' >"$site/numpy.pth"
quietly python -m pip install --no-index --no-compile "$wheel"
prefix=$site/halfwarp/prefix
examples=$prefix/share/halfwarp/programs

command_is_on_path() {
  local version
  version=$(python -c 'import importlib.metadata as m; print(m.version("halfwarp"))')
  expect 0 "/halfwarp-$version-py3-none-(many)?linux" echo "$wheel"
  expect 0 "^$scratch/new env/bin/halfwarp$" command -v halfwarp
  expect 0 "$version" halfwarp --version
  expect 0 'row_products_by_hand +17 .* correct' halfwarp compare "$examples/demo/row_products_by_hand.asm" --vary WIDTH=16,17
  expect 2 'no_such.asm' python -m halfwarp run no_such.asm
  expect 0 'hopper' env HALFWARP="$(command -v halfwarp)" timeout 20 halfwarp gpus
  quietly test -f "$site/halfwarp/py.typed" -a -f "$prefix/include/halfwarp/plugin.hpp"
}

kernel_runs_on_arrays() {
  expect 0 '^\[ *0 +2 +4 +6\]$' python -c '
import halfwarp, numpy
source = "__global__ void twice(int* v) { v[threadIdx.x] *= 2; }"
print(halfwarp.run(source, grid=1, block=4, args=[numpy.arange(4, dtype="int32")])["v"])'
}

# A wheel cannot hold the links that this folder has in other installations.
toolkit_works() {
  local toolkit=$prefix/lib/halfwarp/toolkit
  printf '%s\n' '#include <cuda_runtime.h>' 'int count() { int n = 0; cudaGetDeviceCount(&n); return n; }' >host.cpp
  printf '%s\n' '#include <cuda_runtime.h>' 'int count();' \
    '__global__ void tell(int n) { printf("%d device\n", n); }' \
    'int main() { tell<<<1, 1>>>(count()); return cudaDeviceSynchronize(); }' >main.cu
  quietly c++ -I "$toolkit/include" -c host.cpp
  quietly "$toolkit/bin/nvcc" -I "$toolkit/include" main.cu host.o -o program
  expect 0 '^1 device$' ./program
}

floor_is_checked() {
  expect 1 'needs symbols of GLIBC_2\.[0-9.]+, but may need only those of glibc 2\.1$' \
    "$checkout/packaging/check_floor.sh" 2.1 "$prefix"
  expect 1 "program needs .*libhalfwarp_cudart.so, which is not glibc's" "$checkout/packaging/check_floor.sh" 99 program
}

for test in command_is_on_path kernel_runs_on_arrays toolkit_works floor_is_checked; do
  "$test"
  echo "ok: from the wheel, ${test//_/ }"
done
