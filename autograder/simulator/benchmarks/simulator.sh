#!/usr/bin/env bash
# Measures the simulator's speed and memory with all checks and counters on. Each workload runs at
# two sizes, the second with about ten times the work. Run it on a quiet machine.
set -euo pipefail

here=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")

echo "| Workload | Size | Million accesses | Seconds | Million a second | Peak MiB | Allowed MiB |"
echo "|---|---|---|---|---|---|---|"
while read -r workload sizes; do
  for size in $sizes; do
    "$here/../../../gpulab" run "$here/simulator_workloads.cu" -- "$workload" "$size" </dev/null
  done
done <<'END'
product 256 560
floats 1048576 10485760
bytes 1048576 10485760
one-warp 1048576 10485760
shuffles 1048576 10485760
END
