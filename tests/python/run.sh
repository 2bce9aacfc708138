#!/usr/bin/env bash
# Usage: run.sh BUILD_DIR test [PYTEST'S WORDS] | lint | environment
# Tests or lints the Python, in an environment under the build folder, which it makes if need be.
set -euo pipefail
cd "$(dirname "$0")/../.."
build=$(realpath -m "$1")
environment=$build/python-env
wanted=tests/python/environment.yml

if ! cmp -s "$wanted" "$environment/environment.yml"; then
  if ! command -v micromamba >/dev/null; then
    echo "SKIPPED Python's $2: it needs micromamba, with which this script fetches what $wanted lists." >&2
    [[ -z ${CI:-} && $2 != environment ]] # CI must run it
    exit
  fi
  echo "Installing with micromamba, in $environment: what $wanted lists" >&2
  action=create
  [[ ! -d $environment/conda-meta ]] || action=install
  micromamba "$action" -q -y -p "$environment" --override-channels -c conda-forge -f "$wanted" >&2
  cp "$wanted" "$environment/environment.yml"
fi

# The environment stays off PATH, because it has an nvcc of its own.
case $2 in
  test)
    HALFWARP=${HALFWARP:-$build/halfwarp} PYTHONPATH=$PWD/python \
      "$environment/bin/python" -m pytest -c tests/python/pytest.ini -o cache_dir="$build/pytest-cache" tests/python "${@:3}"
    [[ $# != 2 ]] || PYTHON=$environment/bin/python tests/install/wheel.sh "$build"
    ;;
  lint)
    "$environment/bin/ruff" check --no-cache --quiet
    "$environment/bin/ruff" format --no-cache --quiet --diff
    "$environment/bin/mypy" --strict --cache-dir "$build/mypy-cache" --no-error-summary python/halfwarp
    ;;
  environment) ;;
  *) echo "run.sh has no job '$2'." >&2 && exit 2 ;;
esac
