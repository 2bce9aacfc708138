#!/usr/bin/env bash
# run.sh BUILD_FOLDER uses a finished build as other people get it: installed, packaged, found and fetched.
# All of it happens outside the checkout.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/../.." && pwd -P)
build=$(cd "$1" && pwd -P)
# shellcheck source=tests/install/checks.sh
source "$checkout/tests/install/checks.sh"

scratch=$(realpath "$(mktemp -d)")
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
unset HALFWARP_PRESETS
mkdir cache # compiled kernels stay here, but ccache keeps its own folder
ln -s "${XDG_CACHE_HOME:-$HOME/.cache}/ccache" cache/ccache
export XDG_CACHE_HOME=$scratch/cache
prefix="$scratch/moved prefix"
examples=$prefix/share/halfwarp/programs

setting() { sed -n "s/^$1:[A-Z]*=//p" "$build/CMakeCache.txt"; }

# A halfwarp that lacks one of its folders must say so, and not take the checkout's.
without() {
  local status=0
  mv "$prefix/$1" "$scratch/hidden"
  XDG_CACHE_HOME=$scratch/empty "${@:2}" || status=$?
  mv "$scratch/hidden" "$prefix/$1"
  return "$status"
}

configure() {
  CMAKE_GENERATOR=$(setting CMAKE_GENERATOR) quietly cmake -DCMAKE_CXX_COMPILER="$(setting CMAKE_CXX_COMPILER)" \
    -DCMAKE_CXX_COMPILER_LAUNCHER="$(setting CMAKE_CXX_COMPILER_LAUNCHER)" "$@"
}

program_is_relocatable() {
  local manifest=$build/install_manifest.txt # it may be the record of a real installation
  [[ ! -f $manifest ]] || cp "$manifest" manifest
  quietly cmake --install "$build" --prefix "$scratch/first"
  if [[ -f manifest ]]; then mv manifest "$manifest"; else rm "$manifest"; fi
  mv "$scratch/first" "$prefix"
  mkdir links
  ln -s "$prefix/bin/halfwarp" links/halfwarp
  PATH=$scratch/links:$PATH
  expect 0 'transpose_padded .* correct' "$prefix/bin/halfwarp" compare "$examples"/transpose_{tiled,padded}.yaml
  expect 0 'transpose_tiled on fermi' halfwarp run "$examples/cuda/transpose.cu" --kernel transpose_tiled --gpu fermi
  expect 0 'transpose on toy' bash -c "$(halfwarp run --help | grep '^  halfwarp run')"
  cp "$examples/transpose_tiled.asm" .
  { echo "#!$scratch/links/halfwarp run" && cat "$examples/transpose_tiled.yaml"; } >script.yaml
  chmod +x script.yaml
  expect 0 '^transpose_tiled on gt200' ./script.yaml
  expect 2 "cannot read the presets in $prefix/" without share/halfwarp/config halfwarp gpus
  expect 2 'not found' without share/halfwarp/include halfwarp run "$examples/cuda/transpose.cu"
}

# A chroot may have no /proc. Making one needs root, so a preloaded realpath hides it instead.
program_needs_no_proc() {
  quietly "$(setting CMAKE_CXX_COMPILER)" -shared -fPIC -o no_proc.so "$checkout/tests/install/no_proc.cpp" -ldl
  LD_PRELOAD=$scratch/no_proc.so expect 0 'hopper' halfwarp gpus
}

whole_program_runs() {
  halfwarp exec "$examples/cuda/whole/saxpy.cu" >out 2>report || fail "exec: $(cat out report)"
  expect 0 '^saxpy: correct' cat out
  expect 0 'saxpy' cat report
  # Started by itself, the program has only the runtime to say where the presets are.
  quietly halfwarp cc -o saxpy "$examples/cuda/whole/saxpy.cu"
  expect 0 '^saxpy: correct' ./saxpy
  expect 2 "cannot read the presets in $prefix/" without share/halfwarp/config ./saxpy
}

toolkit_serves_cmake() {
  configure -S "$checkout/tests/cuda/programs/linked" -B linked \
    -DCMAKE_TOOLCHAIN_FILE="$prefix/lib/halfwarp/toolkit/toolchain.cmake"
  quietly cmake --build linked --parallel "${JOBS:-2}"
  expect 0 '^warps of 32$' linked/host
  expect 0 '^11 26$' linked/kernels
}

manual_covers_every_command() {
  local page=$prefix/share/man/man1/halfwarp.1 command commands
  quietly groff -man -Tutf8 -ww -z "$page"
  [[ -z $output ]] || fail "the man page: $output"
  groff -man -Tascii -P-cbou "$page" >manual
  commands=$(halfwarp --help | sed -n 's/^  \([a-z]*\)  .*/\1/p')
  expect 0 '^run$' echo "$commands"
  for command in $commands; do expect 0 "^   halfwarp $command( |$)" cat manual; done
  expect 0 '^ +--define, -D NAME=VALUE' cat manual
  "$checkout/tests/install/completion.sh" "$prefix/share/bash-completion/completions/halfwarp"
}

packages_hold_it_all() {
  if ! command -v dpkg-shlibdeps >/dev/null; then
    echo "SKIPPED the Debian packages: they need dpkg-dev." >&2
    return
  fi
  quietly cpack --config "$build/CPackConfig.cmake" -B packages -D CPACK_DEBIAN_COMPRESSION_TYPE=gzip
  expect 0 'clang.*libyaml-cpp' dpkg-deb --field packages/halfwarp_*.deb Depends
  quietly dpkg-deb --extract packages/halfwarp_*.deb unpacked
  expect 0 'transpose on toy' unpacked/usr/bin/halfwarp run unpacked/usr/share/halfwarp/programs/transpose4.asm
  quietly dpkg-deb --extract packages/libhalfwarp-dev_*.deb unpacked
  quietly diff <(cd unpacked/usr && find . | sort) <(cd "$prefix" && find . | sort)
}

# The two programs of programs/library, built in this folder, and then taken out of it.
examples_work() {
  quietly cmake --build "$1" --parallel "${JOBS:-2}" --target my_scheduler run_kernel
  cp "$1"/{my_scheduler,run_kernel} "$examples/library/squares.cu" .
  expect 0 '^out\[998\] = 498002$' ./run_kernel
  expect 0 '^[1-9][0-9]* cycles, 32 loads, 2 partial accesses$' echo "$output"

  expect 0 'fair .* correct' ./my_scheduler compare "$examples/matmul_tiled.asm" --scheduler lrr,gto,oldest,fair
  local cycles
  cycles=$(awk '$3 == "fair" { print $4 }' <<<"$output")
  [[ $cycles == [1-9]* && $(grep -cw -- "$cycles" <<<"$output") == 1 ]] || fail "no cycles of its own:"$'\n'"$output"
  expect 0 'fair' ./my_scheduler compare --help
  expect 0 '^fair: [0-9]+ cycles' ./my_scheduler timeline "$examples/transpose4.asm" --scheduler gto,fair
}

library_is_found() {
  configure -S "$examples/library" -B found -DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_CXX_FLAGS='-Wall -Wextra -Werror'
  examples_work found
  expect 2 "cannot read the presets in $prefix/" without share/halfwarp/config ./run_kernel
}

# A user's project, as it was written for the first release.
released_program_works() {
  cp -r "$checkout/tests/released/format1" released
  configure -S released/library -B released/build -DCMAKE_PREFIX_PATH="$prefix"
  quietly cmake --build released/build
  local program=(env -C released/library ../build/every_name)
  expect 0 '^0 wrong$' "${program[@]}"
  expect 0 'patient .* correct' "${program[@]}" compare ../kernels/transpose.yaml --scheduler lrr,patient
}

# halfwarp::halfwarp is not here: the tests before and after this one link with it.
released_targets_exist() {
  local name tests targets=(halfwarp halfwarp_cudart halfwarp_installable)
  tests=$(setting HALFWARP_TESTS)
  if [[ $tests == OFF ]]; then
    echo "SKIPPED the targets halfwarp_tests and halfwarp_bench: this build has no tests." >&2
  else
    targets+=(halfwarp_tests halfwarp_bench)
  fi
  local api=configured/.cmake/api/v1 # CMake answers this query with a file for each target
  mkdir -p "$api/query"
  touch "$api/query/codemodel-v2"
  configure -S "$checkout" -B configured -DHALFWARP_TESTS="$tests" -DHALFWARP_WERROR=ON
  for name in "${targets[@]}"; do expect 0 "^target-$name-" ls "$api/reply"; done
  # An option that nothing declares would have the type UNINITIALIZED.
  for name in HALFWARP_TESTS HALFWARP_WERROR; do expect 0 ':BOOL=' grep "^$name:" configured/CMakeCache.txt; done
}

library_is_fetched() {
  # The working tree, whether or not it is committed.
  mkdir origin
  cp -r "$checkout"/{.gitignore,CMakeLists.txt,cmake,config,emulator,isa,web} origin
  local git=(env GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1 git -C origin)
  quietly "${git[@]}" init --initial-branch main
  quietly "${git[@]}" add .
  quietly "${git[@]}" -c user.name=test -c user.email= commit --message 'The working tree'

  configure -S "$examples/library" -B no_type -DHALFWARP_GIT="file://$scratch/origin" -DCMAKE_BUILD_TYPE= \
    -DCMAKE_EXPORT_COMPILE_COMMANDS=ON

  # What was fetched is built with the checkout's flags and relative paths, so that ccache has nearly all of it already.
  local fetched=$scratch/no_type/_deps/halfwarp-src
  configure -S "$examples/library" -B release -G 'Unix Makefiles' -DHALFWARP_GIT="file://$scratch/origin" \
    -DFETCHCONTENT_SOURCE_DIR_HALFWARP="$fetched" -DFETCHCONTENT_BASE_DIR="$fetched" -DCMAKE_BUILD_TYPE=Release \
    -DHALFWARP_WERROR="$(setting HALFWARP_WERROR)"
  CCACHE_BASEDIR=$fetched examples_work release
  expect 0 'saxpy: correct' ./my_scheduler exec "$examples/cuda/whole/saxpy.cu"

  # The parent keeps its own build type, flags, tests and install rules.
  expect 0 '^CMAKE_BUILD_TYPE:STRING=$' cat no_type/CMakeCache.txt
  expect 0 'run_kernel' grep '"command".*run_kernel' no_type/compile_commands.json
  expect 1 '^0$' grep -cE -- ' -[WOf]' <<<"$output"
  expect 1 '^0$' grep -c halfwarp_tests no_type/compile_commands.json
  quietly cmake --install no_type --prefix leaked
  [[ ! -e leaked && ! -e no_type/CPackConfig.cmake ]] || fail "halfwarp adds install rules to its parent"
}

for test in program_is_relocatable program_needs_no_proc whole_program_runs toolkit_serves_cmake \
  manual_covers_every_command packages_hold_it_all library_is_found released_program_works released_targets_exist \
  library_is_fetched; do
  started=$SECONDS
  "$test"
  echo "ok: ${test//_/ } ($((SECONDS - started)) s)"
done
