#!/usr/bin/env bash
# Usage: own_lab.sh TOOL
# Grades three answers to an instructor's own OpenCL lab, in the sandbox.
set -euo pipefail

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export GPULAB_COURSE_DIR=${BASH_SOURCE[0]%/*}/course

answer() {
  mkdir -p "$work/class/$1"
  sed "$2" "$GPULAB_COURSE_DIR/labs/94-mirror/mirror.cpp" >"$work/class/$1/mirror.cpp"
}
answer right ''
answer races '/barrier/d'
answer unset 's/tile\[t\] =/if (t > 0) &/'
"$1" grade 94 "$work/class" --out "$work/out"

expect() {
  grep -F "$2" "$work/out/$1/feedback.html" || { cat "$work/out/$1/feedback.html" && exit 1; }
}
expect right '100 / 100'
expect right '6 of 6 passed' # Three on the simulator, and three on the CPU.
expect races 'race on local array'
expect unset 'element 0 of local array'

# Questions leave out the skeleton's lines. Here work-item 63 - t reads the slot that t writes, and
# the second warp uses elements 32 to 63.
answer spaced 's/tile\[t\]/tile[t + 0]/; s/barrier(/barrier (/'
"$1" grade 94 "$work/class" --out "$work/out"
grep -E 'element ([0-9]+)”.*Line 8: work-item \(\1,0,0\) of group \(0,0,0\) writes it' "$work/out/questions.html"
grep -F '4 sectors. Each lane takes 4 bytes of <code>in</code>: lanes 0–31 at elements 32, 33, …, 63.' \
  "$work/out/questions.html"
