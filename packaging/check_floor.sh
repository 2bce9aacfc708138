#!/usr/bin/env bash
# check_floor.sh VERSION FOLDER fails if a binary in the folder needs a later glibc than that, or any other library.
set -euo pipefail
export LC_ALL=C
floor=$1 binaries=0 status=0

complain() { echo "$file $1" >&2 && status=1; }

while IFS= read -r -d '' file; do
  cmp -s -n 4 "$file" <(printf '\177ELF') || continue
  binaries=$((binaries + 1))
  dynamic=$(readelf --wide --dynamic "$file")
  libraries=$(sed -n 's/.*(NEEDED).*\[\(.*\)\]/\1/p' <<<"$dynamic")
  for library in $libraries; do
    [[ $library =~ ^(lib(c|m|dl|pthread|rt)|ld-linux-x86-64)\.so\.[0-9]$ ]] || complain "needs $library, which is not glibc's"
  done
  if grep -qE '\((RPATH|RUNPATH)\)' <<<"$dynamic"; then complain "has a search path for libraries"; fi

  versions=$(readelf --wide --version-info "$file" | sed -n 's/.* Name: \([^ ]*\)  *Flags:.*/\1/p' | sort -uV)
  for version in $versions; do
    [[ $version == GLIBC_[0-9]* ]] && printf '%s\n' "${version#GLIBC_}" "$floor" | sort -CV && continue
    complain "needs symbols of $version, but may need only those of glibc $floor"
  done
  echo "${file##*/}: symbols up to ${versions##*$'\n'}, from ${libraries//$'\n'/ }" >&2
done < <(find "$2" -type f -print0)

[[ $binaries != 0 ]] || { echo "There is no binary in $2." >&2 && exit 1; }
exit "$status"
