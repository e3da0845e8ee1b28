#!/usr/bin/env bash
# Usage: readme_sample.sh ROOT GPULAB
# Fails unless the README's sample output is what `check` prints when the tree's barrier is missing.
set -euo pipefail
root=$1 gpulab=$2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$root"

grep -vE 'or the next|SOLUTION|//\|' solutions/03-reductions/sum_shared.cu >"$work/sum_shared.cu"
sed -n '/^03-reductions \/ sum_shared/,/Rerun:/p' README.md >"$work/shown"
seed=$(grep -oP -- '--seed \K\d+' "$work/shown")
GPULAB_COMMAND=./gpulab "$gpulab" check 03 sum_shared --from "$work" --seed "$seed" --device sim \
  >"$work/printed" || true
# The README breaks long lines, so the two are compared word by word.
words() { tr -s ' \n' '\n'; }
diff <(words <"$work/shown") <(sed "s| --from $work||; s| --device sim||" "$work/printed" | words)
