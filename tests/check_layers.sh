#!/usr/bin/env bash
# Each layer may include only itself and the layers before it in CMakeLists.txt, and the layers
# up to observe may not print or start a process.
set -euo pipefail
cd "${1:-$(dirname "$0")/..}"

mapfile -t layers < <(sed -n 's/^halfwarp_layer([a-z_]* \([a-z/]*\).*/\1/p' CMakeLists.txt)
layers+=(emulator/cuda/api)

# The index of the layer with the longest folder that holds the path.
layer_of() {
  local i found=-1 length=0
  for i in "${!layers[@]}"; do
    if [[ $1 == "${layers[i]}"/* && ${#layers[i]} -gt $length ]]; then
      found=$i length=${#layers[i]}
    fi
  done
  echo "$found"
}

status=0
while IFS=: read -r file line text; do
  header=${text#*[\"<]} header=${header%%[\">]*}
  own=$(layer_of "$file")
  if [[ $header == *.hpp && $(layer_of "$header") -gt $own ]]; then
    echo "$file:$line: includes $header, from a later layer" && status=1
  elif [[ $header =~ ^(iostream|cstdio|spawn.h|spdlog/) && $own -le $(layer_of emulator/observe/) ]]; then
    echo "$file:$line: the core must not include <$header>" && status=1
  fi
done < <(grep -rnE --include='*.[ch]pp' '^#include ("|<(iostream|cstdio|spawn.h|spdlog/))' isa emulator)
exit "$status"
