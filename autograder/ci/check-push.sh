#!/usr/bin/env bash
# What a handout's workflow runs, in the top folder. It checks each lab that has been started, and
# the current lab: the one that is due next, or else the last one started, or else the first.
# Exits 1 if the current lab lacks points, and 2 if a check could not run.
set -uo pipefail

chmod +x gpulab cmake/*.sh # A commit from Windows loses the permission.
overview=$(./gpulab list) || exit 2

started=() first='' current='' next_due=''
while read -r lab; do
  [[ -f labs/$lab/lab.toml ]] || continue
  first=${first:-$lab}
  tasks=$(./gpulab list "$lab") || exit 2
  if grep -qE '^  .*  (to be checked|done|over budget|fails: [a-z-]+)$' <<<"$tasks"; then
    started+=("$lab")
  fi
  due=$(sed -n 's/^  Due \([^.]*\)\..*/\1/p' <<<"$tasks")
  [[ -n $due ]] || continue
  due=$(($(date -d "$due" +%s) + 59))
  if ((due >= EPOCHSECONDS && due < ${next_due:-due + 1})); then current=$lab next_due=$due; fi
done < <(cut -d' ' -f1 <<<"$overview")
if [[ -z $current ]] && ((${#started[@]})); then current=${started[-1]}; fi
current=${current:-$first}
[[ " ${started[*]} " == *" $current "* ]] || started+=("$current")

mkdir -p build/junit
status=0
for lab in "${started[@]}"; do
  ./gpulab check "$lab" --device sim --junit "build/junit/$lab.xml"
  result=$?
  if ((result > 1)); then status=2; elif ((status == 0)) && [[ $lab == "$current" ]]; then status=$result; fi
  echo
done

overview=$(./gpulab list)
score=$(./gpulab list "$current" |
  awk 'NR == 1 { printf "%s, %s of %s (%d%%)", $1, $(NF - 2), $NF, 100 * $(NF - 2) / $NF }')
((status < 2)) || score="none, because a check could not run"
printf '%s\n\nScore: %s\n' "$overview" "$score"
if [[ -n ${GITHUB_STEP_SUMMARY:-} ]]; then
  echo "::notice title=Score::${score//%/%25}"
  # shellcheck disable=SC2016 # The backquotes are Markdown's.
  printf '## %s\n\n```\n%s\n```\n' "$score" "$overview" >>"$GITHUB_STEP_SUMMARY"
fi
exit "$status"
