#!/usr/bin/env bash
# browser_libraries.sh FOLDER gathers the system's C++ libraries there, for Emscripten or the download's compiler.
#
# Neither may see the rest of /usr/include, so include/ has a link to each library's headers. Those that are
# more than headers are unpacked from the source packages of the very versions that are installed.
set -euo pipefail
mkdir -p "$1"/{include,notices}
cd "$1"

# The package that holds each library's headers.
declare -A packages=([boost]=$(dpkg-query -S /usr/include/boost/version.hpp | cut -d: -f1)
  [fast_float]=libfast-float-dev [fmt]=libfmt-dev [hwy]=libhwy-dev [nlohmann]=nlohmann-json3-dev
  [spdlog]=libspdlog-dev [xxhash.h]=libxxhash-dev [yaml-cpp]=libyaml-cpp-dev)
for name in "${!packages[@]}"; do
  ln -sfn "/usr/include/$name" "include/$name"
  # Boost's is two megabytes long, so its licence is taken from its source.
  [[ $name == boost ]] || ln -sfn "/usr/share/doc/${packages[$name]}/copyright" "notices/${name%.h}"
done

source_of() { dpkg-query -W -f '${source:Package}=${source:Version}' "${packages[$1]}"; }
wanted="$(source_of boost) $(source_of fmt) $(source_of yaml-cpp)"
[[ -f unpacked && $(<unpacked) == "$wanted" ]] && exit

echo "Fetching with apt-get source: $wanted" >&2
rm -rf apt fmt program_options yaml-cpp
mkdir -p apt/{parts,lists/partial,cache}
# apt needs deb-src lines, which few systems have. These are the system's own lines with that one word changed.
eval "$(apt-config shell list Dir::Etc::SourceList/f parts Dir::Etc::SourceParts/d)"
for file in "${list:?}" "${parts:?}"*.{list,sources}; do
  [[ -f $file ]] || continue
  grep -qiE 'debian|ubuntu' "$file" || continue
  sed -E '/^deb-src /d; s/^deb /deb-src /; s/^Types:.*/Types: deb-src/' "$file" >"apt/parts/${file##*/}"
done
apt=(apt-get -qq -o Dir::Etc::SourceList=/dev/null -o "Dir::Etc::SourceParts=$PWD/apt/parts"
  -o "Dir::State::Lists=$PWD/apt/lists" -o "Dir::Cache=$PWD/apt/cache" -o "APT::Sandbox::User=$(id -un)")
"${apt[@]}" update >&2
# shellcheck disable=SC2086 # several words
(cd apt && "${apt[@]}" source --download-only $wanted >&2)

for name in fmt yaml-cpp; do dpkg-source --no-check --no-copy -x "apt/$name"*.dsc "$name" >/dev/null; done
mkdir program_options # the rest of Boost would take a minute to unpack
tar -xf apt/boost*.orig.tar.* -C program_options --wildcards '*libs/program_options/src/*' --transform 's|.*/||'
tar -xOf apt/boost*.orig.tar.* --wildcards --no-wildcards-match-slash --occurrence '*/LICENSE_1_0.txt' >notices/boost
rm -rf apt
echo "$wanted" >unpacked
