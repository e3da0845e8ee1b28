#!/usr/bin/env bash
# Usage: nvcc-together.sh NVCC [-OPTION]... FILE...
# Shows that nvcc compiles the files. Nearly all of its time goes into headers, so it first reads
# them as one, each in a namespace. If that fails, it reads each alone, and those verdicts count.
set -euo pipefail

nvcc=("$1" -std=c++20 --expt-relaxed-constexpr --expt-extended-lambda)
shift
while [[ $1 == -* ]]; do
  nvcc+=("$1")
  shift
done
# From CUDA 12.9, nvcc can leave out most of its optimiser, which finds no errors.
if [[ $("${nvcc[0]}" --help) == *"'max': Focus"* ]]; then nvcc+=(--Ofast-compile=max); fi
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

{
  grep -h '^#include' "$@"
  number=0
  for file in "$@"; do printf 'namespace file%d {\n#include "%s"\n}\n' $((++number)) "$file"; done
} >"$work/together.cu"
folders=("${@%/*}")
if "${nvcc[@]}" "${folders[@]/#/-I}" -w -c "$work/together.cu" -o "$work/object.o"; then
  echo "nvcc compiles $# files"
  exit 0
fi

echo "Compiling the files one by one."
status=0
for file in "$@"; do "${nvcc[@]}" -c "$file" -o "$work/object.o" || status=1; done
exit "$status"
