# shellcheck shell=bash
# What the scripts in this folder check with. Each failure ends the run.

fail() {
  printf 'FAILED: %s\n' "$@" >&2
  exit 1
}

# expect STATUS PATTERN COMMAND... runs the command, and looks for the extended regular expression in what it prints.
# That stays in $output.
expect() {
  local status=0
  output=$("${@:3}" 2>&1) || status=$?
  if [[ $status != "$1" ]] || ! grep -qE -- "$2" <<<"$output"; then
    fail "${*:3}: wanted status $1 and /$2/, but got status $status and:"$'\n'"$output"
  fi
}

quietly() { expect 0 '' "$@"; }
