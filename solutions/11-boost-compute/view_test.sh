#!/bin/sh
# Usage: view_test.sh GPULAB
# `view 11` on its own picture, on a file, and on what it must refuse.
set -u
gpulab=$1
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder" || exit 1

# Usage: expect STATUS PATTERN ARGUMENT...
expect() {
  status=$1 pattern=$2
  shift 2
  "$gpulab" view 11 --solution "$@" >printed 2>&1
  got=$?
  [ "$got" = "$status" ] && grep -q -e "$pattern" printed && return
  echo "view 11 $*: expected exit $status and \`$pattern\`, but got exit $got and:"
  cat printed
  exit 1
}

expect 0 'root mean square 10\.[45]' --out first.png -- --sigma 10.5
# The second picture starts from the first, whose noise goes beyond the scene's 48 to 245.
expect 0 'darkest [0-3]\?[0-9], median [0-9]*, brightest 25[0-5]' --input first.png \
  --out second.jpg -- --sigma 10.5 --top first.png --x -450
expect 2 'second.jpg would be overwritten' --out ./second.jpg -- --top second.jpg
head -c 1000 second.jpg >cut.jpg
expect 2 'cut.jpg: the file is cut short' --input cut.jpg
expect 2 'opacity takes a number from 0 to 1' -- --opacity 50%
