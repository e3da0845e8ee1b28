#!/usr/bin/env bash
# Usage: handout_commands.sh ROOT GPULAB
# Fails if a page of the course's handout shows a command that cannot work in a handout: one for
# staff, one that runs a solution, or one that names a file which only the course has.
set -euo pipefail
cd "$1"
gpulab=$2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

"$gpulab" release "$work/handout" >/dev/null
for_staff=$("$gpulab" --help | sed -nE '/^For /,/^Examples/s/^  ([a-z-]+) .*/\1/p' | paste -sd'|')
[[ $for_staff == *grade*prove* ]]

# Prints PAGE:LINE and a command, for each line of a shell's block and each quoted command.
shown_commands() {
  find . -name '*.md' -exec awk '
    FNR == 1 { fence = "" }
    /^ *```/ { fence = fence == "" ? $1 : ""; next }
    fence ~ /^```(sh|bash|console)$/ || (fence != "" && /gpulab /) { print FILENAME ":" FNR, $0 }
    fence == "" {
      count = split($0, parts, "`")
      for (i = 2; i <= count; i += 2) if (parts[i] ~ /[^ ] [^ ]/) print FILENAME ":" FNR, parts[i]
    }' {} +
}
(cd "$work/handout" && shown_commands) >"$work/commands"
grep -q 'gpulab check' "$work/commands"

{
  grep -E " .* --solution|gpulab ($for_staff)( |$)|\<(ctest|cpack) " "$work/commands" || true
  while read -ra words; do
    for word in "${words[@]:1}"; do
      if [[ $word == [a-z.]*/* && $word != ../* && ! $word =~ ^(\./)?build && -e $word &&
        ! -e $work/handout/$word ]]; then
        echo "${words[*]}: a handout has no $word"
      fi
    done
  done <"$work/commands"
} >"$work/faults"
cat "$work/faults"
[[ ! -s $work/faults ]]
