#!/usr/bin/env bash
# Usage: tests/fuzz/run.sh [SECONDS] [TARGET...]
#
# Builds the fuzz targets with clang under ASan and UBSan (Debian: clang, libclang-rt-dev), and runs each for SECONDS.
# Further libFuzzer flags go in FUZZ_FLAGS.
# To see a finding again, from the root: build-fuzz/fuzz_TARGET build-fuzz/findings/FILE
set -euo pipefail
cd "$(dirname "$0")/../.."

BUILD_DIR=${BUILD_DIR:-build-fuzz}
JOBS=${JOBS:-$(getconf _NPROCESSORS_ONLN)}
read -ra flags <<<"${FUZZ_FLAGS:-}"
seconds=60
if [[ ${1:-} =~ ^[0-9]+$ ]]; then seconds=$1 && shift; fi
targets=("$@")
[[ $# != 0 ]] || targets=(assembler ptx llvm gpu launch data)

# Each seed_TARGET fills the folder $1, and prints the sources whose strings make the dictionary.
seed_assembler() {
  cp programs/*.asm tests/fuzz/seeds/*.asm "$1"
  echo isa/*.[ch]pp emulator/support/expression/operators.cpp
}

# Short seeds run faster: one for each recorded kernel, and one for each recorded form of an instruction.
seed_ptx() {
  cp tests/fuzz/seeds/*.ptx "$1"
  awk -v to="$1" '/\.entry/ { close(file); file = to "/kernel" ++count; print ".version 7.8" >file }
    FNR == 1 { file = "" }
    file && NF && $1 != ".loc" { $1 = $1; print >file }' tests/data/*/*.ptx
  awk -v to="$1" -F '"' '$6 == "ptx" {
    file = to "/form" NR
    print ".version 7.8\n.entry k(.param .u64 p) {\n.reg .b64 %p;\nld.param.u64 %p, [p];" >file
    for (i = 1; i <= 5; ++i) {
      print ".reg ." ($(i == 1 ? 12 : 12 + 2 * i) == "pred" ? "pred" : "b64") " %" substr("dabce", i, 1) ";" >file
    }
    print $8 ($12 == "pred" ? "\n@%d trap;" : "\nst.global.b64 [%p], %d;") "\n}" >file
    close(file) }' tests/data/h100/instructions.json
  echo isa/ptx/*.cpp isa/modes.hpp isa/types.cpp isa/instruction.hpp
}

seed_llvm() {
  cp tests/fuzz/seeds/*.ll "$1"
  echo isa/llvm/*.cpp isa/llvm/*/*.cpp
}

seed_gpu() {
  local file
  for file in config/*.yaml tests/data/*_gpu.yaml; do sed 's/ *#.*//; /^$/d' "$file" >"$1/${file##*/}"; done
  printf 'extends: toy\nname: mine\nshared: "@fermi"\nsm: {sps: 8}\nl2.size: 4 KB\n' >"$1/extends"
  echo emulator/gpu/machine/{.,files}/*.cpp
}

# The target has little memory, so the examples are shrunk.
seed_launch() {
  local file
  for file in programs/*.yaml tests/fuzz/seeds/*.yaml; do
    sed -E 's/\bN: [0-9]+/N: 32/; $a defines: {N: 32, BLOCKS: 2, THREADS: 256}' "$file" >"$1/small_${file##*/}"
    cp "$file" "$1"
  done
  echo emulator/launch/*.cpp emulator/support/expression/operators.cpp isa/types.cpp
}

seed_data() {
  cp tests/fuzz/seeds/*.csv "$1"
  printf '1 2\t3\r\n4 5 6' >"$1/spaces"
  printf '\xEF\xBB\xBF"a";"b"\n1,5;2\n' >"$1/semicolons"
  printf '\xFF\xFE1\0,\0002\0\n\0' >"$1/utf16"
  local header="{'descr': '%s', 'fortran_order': %s, 'shape': (%s), }"
  # shellcheck disable=SC2059 # the header is part of the format
  {
    printf "\x93NUMPY\1\0\x3C\0$header\n%024d" '<f4' False '2, 3' 1 >"$1/npy1"
    printf "\x93NUMPY\2\0\x3E\0\0\0$header\n%032d" '>i2' True '2, 2, 4' 1 >"$1/npy2"
  }
  echo emulator/data/{npy,csv_table,csv_cells}.cpp emulator/support/number.cpp
}

for target in "${targets[@]}"; do
  declare -F "seed_$target" >/dev/null ||
    { echo "The targets are assembler, ptx, llvm, gpu, launch and data." >&2 && exit 2; }
done
cmake -S tests/fuzz -B "$BUILD_DIR" -DCMAKE_CXX_COMPILER="${CLANG:-clang++}" --log-level=WARNING >/dev/null
cmake --build "$BUILD_DIR" --parallel "$JOBS" --target "${targets[@]/#/fuzz_}"

# A target that crashes leaves its scratch folder behind.
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export TMPDIR=$scratch
export UBSAN_OPTIONS=print_stacktrace=1
export ASAN_OPTIONS=malloc_context_size=0:quarantine_size_mb=32${ASAN_OPTIONS:+:$ASAN_OPTIONS} # for speed
for target in "${targets[@]}"; do
  corpus=$BUILD_DIR/corpus/$target
  mkdir -p "$corpus" "$BUILD_DIR/findings"
  "seed_$target" "$corpus" | xargs grep -ohE '"[[:alnum:]_.%:<>|-]{2,24}"' | sort -u >"$corpus.dict"
  "$BUILD_DIR/fuzz_$target" -max_total_time="$seconds" -max_len=4096 -timeout=20 -malloc_limit_mb=256 \
    -dict="$corpus.dict" -artifact_prefix="$BUILD_DIR/findings/$target-" -print_final_stats=1 "${flags[@]}" "$corpus"
done
