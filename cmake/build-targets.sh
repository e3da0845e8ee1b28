#!/usr/bin/env bash
# Usage: build-targets.sh BUILD_FOLDER DESCRIPTION [-DOPTION=VALUE]... [TARGET]...
# Configures if need be and builds. Progress goes to standard error, and nothing is printed when
# there is nothing to do. Exits 2 on failure.
set -uo pipefail

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
build=$1 description=$2
shift 2
options=()
while [[ ${1:-} == -D* ]]; do
  options+=("$1")
  shift
done
log=$build/build.log

fail() {
  cat "$log" >&2
  echo "gpulab: $1" >&2
  exit 2
}

# A finished build leaves a receipt, which has the time that it began and lists the files that were
# there at its end. While that holds, there is no need to ask Ninja, or to wait for another build.
read -r key _ < <(cksum <<<"$root $build $*")
receipt=$build/receipts/$key
is_up_to_date() {
  local files file changed
  # Only Ninja sees the system's headers, so it is still asked once an hour.
  [[ -n $(find "$receipt" -mmin -60 ! -newermt now 2>/dev/null) ]] || return 1
  mapfile -t files <"$receipt"
  for file in "${files[@]}"; do [[ -e $build/$file ]] || return 1; done
  # CMake compiles no task, so saving one changes nothing.
  changed=$(cd "$root" && find -L . "$build/CMakeCache.txt" /etc/ld.so.cache \
    \( -samefile "$build" -o -path './build*' -o -name '.?*' ! -name .gpulab \) -prune -o \
    -cnewer "$receipt" ! -regex '\./labs/[^/]*\(/[^/]*\.cu\)?' -print -quit 2>&1)
  [[ -z $changed ]]
}
if (($# > 0 && ${#options[@]} == 0)) && is_up_to_date; then exit 0; fi

if ! mkdir -p "$build/receipts" || ! exec 9>"$build/.lock"; then
  echo "gpulab: cannot write to $build. Set GPULAB_BUILD_DIR to a folder of your own." >&2
  exit 2
fi
if ! flock -n 9; then
  flock -w 2 9 || { echo "gpulab: waiting for another command's build" >&2 && flock 9; }
fi

# A build folder holds absolute paths, so one that was moved or copied is configured afresh.
cache=$build/CMakeCache.txt
if ! [[ -f $build/build.ninja || -f $build/Makefile ]] ||
  ! [[ $(sed -n 's/^CMAKE_HOME_DIRECTORY:INTERNAL=//p' "$cache") -ef $root ]] ||
  ! [[ $(sed -n 's/^CMAKE_CACHEFILE_DIR:INTERNAL=//p' "$cache") -ef $build ]]; then
  echo "gpulab: setting up $build" >&2
  options=(--fresh -G Ninja -DGPULAB_UNITY=ON "${options[@]}")
fi
configure() {
  cmake --no-warn-unused-cli -S "$root" -B "$build" "$@" >"$log" 2>&1 </dev/null ||
    fail "CMake could not set up the build; the reason is above."
}
if ((${#options[@]})); then configure "${options[@]}"; fi

# Turns the build's output into a bar on a terminal, or else into a line for every tenth.
show_progress() {
  local line percent shown=-1 bar='####################'
  while IFS= read -r line; do
    if [[ $line =~ ^\[([0-9]+)/([0-9]+)\]\ (Building|Linking|Precompiling) ]]; then
      percent=$((100 * BASH_REMATCH[1] / BASH_REMATCH[2]))
    elif [[ $line =~ ^\[\ *([0-9]+)%\]\ (Building|Linking|Precompiling) ]]; then
      percent=${BASH_REMATCH[1]}
    else
      continue
    fi
    if [[ -t 2 ]]; then
      printf '\rgpulab: building %s [%-20s] %3d%%' "$description" "${bar::percent/5}" "$percent"
    elif ((shown < 0 || percent / 10 > shown / 10)); then
      printf 'gpulab: building %s, %d%%\n' "$description" "$percent"
    fi
    shown=$percent
  done >&2
  if [[ -t 2 ]] && ((shown >= 0)); then printf '\r\033[K' >&2; fi
}

build_targets() {
  rm -f "$receipt"
  touch "$build/.began" # The file system's clock may not be ours, and it may round.
  NINJA_STATUS='[%f/%t] ' cmake --build "$build" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" \
    --target "$@" 2>&1 </dev/null | tee "$log" | show_progress || return
  find "$build" -path "$build/*cache" -prune -o -type f \
    \( -perm -u+x -o -name '*.[oa]' -o -name '*.gch' -o -name build.ninja \) -printf '%P\n' >"$receipt.new" &&
    touch -r "$build/.began" -d '-2 seconds' "$receipt.new" && mv "$receipt.new" "$receipt"
  return 0
}
lacks_target() { grep -qE 'unknown target|No rule to make target' "$log"; }

if (($# == 0)) || build_targets "$@"; then exit 0; fi
# CMake leaves a target out until its packages are there, and they may have come since it last ran.
if lacks_target; then
  configure
  reasons=$(grep 'is left out' "$log")
  if build_targets "$@"; then exit 0; fi
  if lacks_target; then echo "$reasons" >>"$log"; fi
fi
fail "could not build $description; the reason is above."
