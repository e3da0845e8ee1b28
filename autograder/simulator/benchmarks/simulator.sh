#!/usr/bin/env bash
# Measures the simulator's speed and memory with all checks and counters on. Each workload runs at
# two sizes, the second with about ten times the work. Then it compares a matrix product with three
# plain loops. Run it on a quiet machine.
set -euo pipefail

here=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
plain=$(mktemp)
trap 'rm -f "$plain"' EXIT

# Usage: simulate WORKLOAD SIZE [OPTION]
simulate() {
  "$here/../../../gpulab" run "$here/simulator_workloads.cu" "${@:3}" -- "$1" "$2" </dev/null \
    2> >(sed '/^Estimated for/,/With copies/d' >&2)  # The estimates would break up the tables.
}

echo "| Workload | Size | Million accesses | Seconds | Million a second | Peak MiB | Allowed MiB |"
echo "|---|---|---|---|---|---|---|"
while read -r workload sizes; do
  for size in $sizes; do simulate "$workload" "$size"; done
done <<'END'
product 256 560
floats 1048576 10485760
bytes 1048576 10485760
one-warp 1048576 10485760
shuffles 1048576 10485760
END

# Usage: compare SIZE [OPTION]
compare() {
  local loops
  loops=$("$plain" "$1")
  simulate product "$@" | awk -F '|' -v loops="$loops" -v how="${2:-all checks}" \
    '{ printf "| %s | %d | %.2f | %.2f | %.1f |\n", how, $3, $5, loops, $5 / loops }'
}

g++ -O2 "$here/plain_product.cpp" -o "$plain"
echo
echo "| Product | Size | Seconds | Plain loops | Multiple |"
echo "|---|---|---|---|---|"
compare 512
compare 1024 --fast
