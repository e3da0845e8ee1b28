#!/usr/bin/env bash
# Usage: latency.sh [LAB]...
# Measures how long a student waits for a verdict without a GPU, on two cores, in a fresh clone of
# the last commit. With no LAB, it measures every lab. Run it on a quiet machine that already has
# the packages. Exits 1 if a wait is over its limit, and 2 if it could not be measured.
set -euo pipefail
export LC_ALL=C

# In seconds.
first_verdict_limit=90
uncached_limit=15
boost_limit=30
edit_limit=3  # for CUDA

root=$(readlink -f "$(dirname "${BASH_SOURCE[0]}")/../../..")
over=0

fail() {
  echo "latency.sh: $1" >&2
  exit 2
}

# The first two processors that this process may use, as taskset names them.
two_cores() {
  local range
  for range in $(sed -n 's/^Cpus_allowed_list:\s*//p' /proc/self/status | tr , ' '); do
    seq "${range%-*}" "${range#*-}"
  done | sed -n 1,2p | paste -sd,
}

# Prints the folder name of the lab that 3, 03, reductions or labs/03-reductions names.
lab_named() {
  local lab name
  name=$(basename -- "$1")
  for lab in "${all_labs[@]}"; do
    case $name in
      "$lab" | "${lab#*-}" | "${lab%%-*}" | "$((10#${lab%%-*}))") echo "$lab" && return ;;
    esac
  done
  fail "the last commit has no lab '$1'. Choose from: ${all_labs[*]}."
}

# Runs a command and sets `seconds`. Only a check that gives full marks has done all of its work.
timed() {
  local start=$EPOCHREALTIME
  if ! taskset -c "$cores" "$@" >"$scratch/log" 2>&1 </dev/null; then
    cat "$scratch/log" >&2
    fail "this failed, so its time means nothing: $*"
  fi
  seconds=$(awk "BEGIN { printf \"%.2f\", $EPOCHREALTIME - $start }")
}

check() { timed "$clone/gpulab" check "$@" --device sim; }

# report WHAT [LIMIT]
report() {
  local verdict=${2:+limit $2 s}
  if [[ -n ${2:-} ]] && awk "BEGIN { exit !($seconds > $2) }"; then
    verdict+=", OVER"
    over=1
  fi
  printf '  %-48s %7s s%s\n' "$1" "$seconds" "${verdict:+   $verdict}"
}

# Edits each task in turn, in a solved copy of the lab, and checks the whole lab after each.
measure_edits() {
  local lab=$1 task work=$scratch/work/$1
  mkdir -p "$work"
  for task in "$clone/labs/$lab"/tests/*.cpp; do
    find "$clone/solutions/$lab" -maxdepth 1 -name "$(basename "$task" .cpp).*" -exec cp {} "$work" \;
  done
  check "$lab" --from "$work"
  for task in "$work"/*; do
    # In C++ a definition, so that the compiled code changes too.
    case $task in
      *.cu | *.cpp) echo 'int edited_for_latency = 1;' ;;
      *) echo '// edited' ;;
    esac >>"$task"
    check "$lab" --from "$work"
    report "after an edit to ${task##*/}" "$([[ $task != *.cu ]] || echo $edit_limit)"
  done
}

if [[ ${1:-} == -h || ${1:-} == --help ]]; then
  sed -n '2,5s/^# //p' "${BASH_SOURCE[0]}"
  exit
fi

cores=$(two_cores)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
clone=$scratch/gpulab
unset GPULAB_BUILD_DIR GPULAB_COURSE_DIR CMAKE_BUILD_PARALLEL_LEVEL
export CCACHE_DISABLE=1

timed git clone --quiet --no-local "$root" "$clone"
clone_seconds=$seconds
mapfile -t all_labs < <(find "$clone" -path "$clone/labs/*/lab.toml" | sort | awk -F/ '{ print $(NF-1) }')
((${#all_labs[@]})) || fail "the last commit has no labs."
(($#)) || set -- "${all_labs[@]}"
labs=()
for name; do labs+=("$(lab_named "$name")"); done

echo "Commit $(git -C "$clone" rev-parse --short HEAD), $(c++ --version | sed -n 1p)"
echo "Processors $cores of $(sed -n '/^model name/{s/.*: //p;q}' /proc/cpuinfo)," \
  "load average $(cut -d' ' -f1 /proc/loadavg) at the start"

for lab in "${labs[@]}"; do
  echo "$lab"
  if [[ -d $clone/build ]]; then
    check "$lab" --solution
    report "first check, which builds the lab's tests"
  else
    check "$lab" --solution
    seconds=$(awk "BEGIN { printf \"%.2f\", $clone_seconds + $seconds }")
    report "from a fresh clone to the first verdict" $first_verdict_limit
  fi
  rm -rf "$clone/build/cache" "$clone/build/tools-cache"
  limit=$uncached_limit
  if grep -q '^runtime = "boost-compute"' "$clone/labs/$lab/lab.toml"; then limit=$boost_limit; fi
  check "$lab" --solution
  report "every task compiled and run, with nothing cached" $limit
  measure_edits "$lab"
done
exit $over
