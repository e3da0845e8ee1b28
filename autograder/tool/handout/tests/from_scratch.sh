#!/usr/bin/env bash
# Usage: from_scratch.sh [FOLDER]
# Plays a student with a real handout: builds it from nothing, checks, packs, and takes in an update
# that changes the tool itself. It takes minutes, so ctest leaves it out. FOLDER must be new, and is
# kept; by default a temporary one is used.
set -euo pipefail

root=$(readlink -f "$(dirname "${BASH_SOURCE[0]}")/../../../..")
if (($#)); then
  mkdir "$1"
  cd "$1"
else
  scratch=$(mktemp -d)
  trap 'rm -rf "$scratch"' EXIT
  cd "$scratch"
fi
labs=("$root"/labs/*/)
first=$(basename "${labs[0]}") second=$(basename "${labs[1]}")

# expect STATUS TEXT ARGUMENT...: the student's gpulab ends with that status, and prints that text.
expect() {
  local status=0
  env -u GPULAB_BUILD_DIR student/gpulab "${@:3}" 2>&1 | tee said || status=$?
  if ((status != $1)) || ! grep -qF -- "$2" said; then
    echo "FAILED: gpulab ${*:3} should end with $1 and say: $2" >&2
    exit 1
  fi
}

"$root/gpulab" release student --labs "$first"
expect 1 " 0 / 100" check "$first" --device sim
expect 2 "no solution" check "$first" --solution
expect 2 "handout" grade "$first" . --out graded
cp "$root/solutions/$first"/*.cu "student/labs/$first"
expect 0 "100 / 100" pack "$first" --author s1

"$root/gpulab" release later --labs "$first,$second"
sed -i 's/up to date with/level with/' later/autograder/tool/handout/update.cpp
expect 0 "New lab: $second" update later --force
expect 0 "level with" update later --force
expect 0 "100 / 100" check "$first" --device sim
expect 1 " 0 / 100" check "$second" --device sim
echo "The handout works by itself."
