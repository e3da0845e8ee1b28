#!/usr/bin/env bash
# Usage: sanitize.sh [LAB_FOLDER_NAME]...
# Runs every test of the reference solutions on a real GPU under each of compute-sanitizer's tools.
# SANITIZE_TOOLS chooses among them, and SANITIZE_SECONDS limits each run. Exits 1 unless all are clean.
set -euo pipefail

root=$(readlink -f "$(dirname "${BASH_SOURCE[0]}")/../../..")
build=$(realpath -m "${GPULAB_BUILD_DIR:-$root/build}")
cd "$root"
for program in nvcc compute-sanitizer; do
  command -v "$program" >/dev/null || { echo "sanitize.sh: $program is not on PATH" >&2 && exit 2; }
done
labs=("$@")
((${#labs[@]})) || mapfile -t labs < <(basename -a solutions/*/)

sanitize_task() {
  local source=$1 lab task program tool log excluded result verdict opencv=() status=0
  lab=$(basename "$(dirname "$source")") task=$(basename "$source" .cu)
  local common=(common/include common/*/include)
  program=$build/sanitize/$task
  if grep -q '^libraries.*"opencv"' "labs/$lab/lab.toml"; then
    mapfile -t opencv < <(sed -n 's/^OPENCV_INCLUDE_DIR:.*=/-isystem=/p; s/^OPENCV_CORE_LIBRARY:.*=//p' "$build/CMakeCache.txt")
  fi
  local architecture=(-arch=native)
  if sed -n "/^name = \"$task\"/,/^\[/p" "labs/$lab/lab.toml" | grep -q '^architecture = "sm_90a"'; then
    architecture=(-arch=compute_90a -code=sm_90a)
  fi
  nvcc -O3 -lineinfo -std=c++20 "${architecture[@]}" --expt-relaxed-constexpr --expt-extended-lambda \
    "${common[@]/#/-I}" -I "labs/$lab" "$source" "$(grep "/$task.cpp.o$" "$build/labs/$lab.gpu")" \
    "$build/autograder/harness/libgpulab_harness_gpu.a" -lcublas -lcusparse "${opencv[@]}" \
    -Xlinker --as-needed -o "$program" || return 1
  for tool in ${SANITIZE_TOOLS:-memcheck racecheck initcheck synccheck}; do
    log=$program.$tool.log
    # Some tests make a CUDA call fail on purpose, and racecheck objects to cuSPARSE's own SpMV kernel.
    excluded=()
    [[ $tool != racecheck ]] || excluded=(--kernel-name-exclude kernel_substring=cusparse)
    result=0
    timeout "${SANITIZE_SECONDS:-600}" compute-sanitizer --tool "$tool" --error-exitcode 1 \
      --report-api-errors no "${excluded[@]}" "$program" --all >"$log" 2>&1 || result=$?
    if ((result == 0)) && ! grep -q '"status":"[^p]' "$log"; then
      echo "$lab $task $tool: clean"
    else
      ((result == 124)) && verdict="OUT OF TIME, and perhaps not clean" || verdict="NOT CLEAN"
      echo "$lab $task $tool: $verdict: see $log"
      status=1
    fi
  done
  return "$status"
}
export -f sanitize_task
export build

targets=("${labs[@]/#/lab-}")
cmake/build-targets.sh "$build" "the labs' tests for a GPU" gpulab_harness_gpu "${targets[@]/%/-gpu}"
mkdir -p "$build/sanitize"
# shellcheck disable=SC2016  # The inner shell expands $1.
for lab in "${labs[@]}"; do printf '%s\0' "solutions/$lab"/*.cu; done |
  xargs -0 -n 1 -P "$(nproc)" bash -c 'sanitize_task "$1"' sanitize || exit 1
