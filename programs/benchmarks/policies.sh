#!/usr/bin/env bash
# Prints a paper's table: the speed of each scheduling policy against gto, on each kernel in this folder.
# Usage: policies.sh [FLAG...]    The flags go to every run, as in --set l1.size=32KB or --plugin mine.cpp.
# POLICIES lists the columns, in which best-swl is the best of LIMITS. HALFWARP is the program.
set -euo pipefail
export LC_ALL=C

here=$(dirname "$0")
halfwarp=${HALFWARP:-halfwarp}
policies=${POLICIES:-lrr,two-level,gto,best-swl,ccws}
limits=${LIMITS:-1..8,12,16,24,48}
sensitive=${SENSITIVE-kmeans spmv bfs lookup matvec}
others=${OTHERS-saxpy stencil matmul block_sums potential histogram divisors}

# Prints a line for each run: the value of its last axis, and its cycles.
cycles() {
  "$halfwarp" sweep "$@" --csv - | awk -F, '
    NR == 1 { for (i = 1; i <= NF; i++) if ($i == "status") after = NF - i; next }
    $(NF - after) != "ok" { print "error: a run ended as " $0 > "/dev/stderr"; exit 1 }
    { print $(NF - after - 1), $(NF - after + 2) }'
}

# Prints a line for each policy: the group, the kernel, the policy, its cycles and, for best-swl, its limit.
measure() {
  local group=$1 kernel=$2 plain
  shift 2
  plain=$(tr , '\n' <<<"gto,$policies" | grep -vx best-swl | sort -u | paste -sd,)
  cycles "$here/$kernel.cu" "$@" --scheduler "$plain" | sed "s/^/$group $kernel /"
  if [[ ,$policies, == *,best-swl,* ]]; then
    cycles "$here/$kernel.cu" "$@" --set sm.scheduler=swl --vary "schedulers.swl.limit=$limits" |
      sort -k2,2n -k1,1nr | awk -v row="$group $kernel" 'NR == 1 { print row, "best-swl", $2, $1 }'
  fi
}

runs=$(mktemp)
trap 'rm -f "$runs"' EXIT
for kernel in $sensitive; do measure cache-sensitive "$kernel" "$@"; done >>"$runs"
for kernel in $others; do measure others "$kernel" "$@"; done >>"$runs"

awk -v policies="$policies" '
  function cell(text) { printf " %11s", text }
  function means(    p) {
    printf "%-16s", "harmonic mean"
    for (p = 1; p <= columns; p++) { cell(sprintf("%.2f", kernels_in_group / slowness[p])); slowness[p] = 0 }
    print ""
    kernels_in_group = 0
  }
  !($2 in group) { group[$2] = $1; order[++kernels] = $2 }
  { cycles[$2, $3] = $4; if (NF == 5) limit[$2] = $5 }
  END {
    columns = split(policies, policy, ",")
    for (k = 1; k <= kernels; k++) {
      kernel = order[k]
      if (group[kernel] != group[order[k - 1]]) {
        if (k > 1) { means(); print "" }
        printf "%-16s", group[kernel]
        for (p = 1; p <= columns; p++) cell(policy[p])
        if (kernel in limit) cell("best limit")
        print ""
      }
      printf "%-16s", kernel
      for (p = 1; p <= columns; p++) {
        ratio = cycles[kernel, policy[p]] / cycles[kernel, "gto"]
        slowness[p] += ratio
        cell(sprintf("%.2f", 1 / ratio))
      }
      if (kernel in limit) cell(limit[kernel])
      print ""
      kernels_in_group++
    }
    if (kernels > 0) means()
  }' "$runs"
