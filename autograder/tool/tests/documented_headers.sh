#!/usr/bin/env bash
# Usage: documented_headers.sh ROOT GPULAB
# Fails unless `run` and `check` find every header of common that the manuals name, and each compile
# command in a lecture finds the headers that its files include.
set -euo pipefail
cd "$1"
gpulab=$2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export CUDA_VISIBLE_DEVICES=""

fail() {
  echo "$1"
  exit 1
}

headers=(common/include/gpulab/* common/*/include/gpulab/*)
twice=$(basename -a "${headers[@]}" | sort | uniq -d)
[[ -z $twice ]] || fail "two parts of common have $twice"

# The manuals write gpulab/NAME.hpp, or the name alone.
{
  grep -rhoE --include='*.md' 'gpulab/\w+\.hpp' README.md docs labs lectures
  basename -a "${headers[@]}" | sed 's#^#gpulab/#'
} | sort -u | while read -r header; do
  [[ -f autograder/harness/include/$header ]] ||
    printf '#if !__has_include(<%s>)\n#error %s is not found\n#endif\n' "$header" "$header"
done >"$work/probes"

{ cat "$work/probes" && echo 'int main() {}'; } >"$work/program.cu"
"$gpulab" run "$work/program.cu"

# Usage: check_with_probes COURSE LAB FILE
check_with_probes() {
  cp -r "autograder/tool/cli/tests/$1" "$work/$1"
  cat "$work/probes" >>"$work/$1/solutions/$2/$3"
  GPULAB_COURSE_DIR=$work/$1 "$gpulab" check "$2" --solution --task "${3%.*}"
}
check_with_probes course 90-fixture negate.cu
check_with_probes host-course 92-host scale.cpp

commands=0
while read -r command; do
  arguments=()
  for word in $command; do  # Unquoted, so that *.cu expands.
    case $word in -I* | *.cu | *.cpp) arguments+=("$word") ;; esac
  done
  # -MG lists a header that is not found by its bare name.
  read_headers=$(c++ -std=c++20 -x c++ -MM -MG "${arguments[@]}")
  if grep -oE '(^| )gpulab/\S+' <<<"$read_headers"; then fail "not found by: $command"; fi
  commands=$((commands + 1))
done < <(cat lectures/*.md | sed -z 's/\\\n//g' | grep -E '^(nvcc|g\+\+) .*-Icommon/')
echo "$commands commands find their headers"
((commands > 0))
