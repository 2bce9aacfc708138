#!/usr/bin/env bash
# wheel.sh BUILD_FOLDER FOLDER [PLATFORM] writes the wheel of a finished build in the folder, and prints its path.
#
# The backend is the one that pip uses on the source, but here it only packs. $PYTHON must have scikit-build-core.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd -P)
staged=$(mktemp -d)
trap 'rm -rf "$staged"' EXIT

cp -r "$checkout"/{CMakeLists.txt,README.md,pyproject.toml,python} "$staged"
find "$staged" -name __pycache__ -prune -exec rm -r {} +
cmake --install "$1" --component download --prefix "$staged/python/halfwarp/prefix" --strip >/dev/null
_PYTHON_HOST_PLATFORM=${3:-linux_$(uname -m)} "${PYTHON:-python3}" -m pip wheel --quiet --no-build-isolation --no-deps \
  --no-index --config-settings wheel.cmake=false --wheel-dir "$staged/wheels" "$staged" >&2
for wheel in "$staged"/wheels/*.whl; do
  mv "$wheel" "$2"
  echo "$2/${wheel##*/}"
done
