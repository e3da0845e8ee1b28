#!/usr/bin/env bash
# Usage: layers.sh ROOT
# Fails if an #include under ROOT runs against the arrows of docs/architecture.md, or if the
# autograder's code names a lab.
set -euo pipefail
shopt -s nullglob
cd "$1"

# What each part may include, beside its own headers and other people's.
core="base toolchain grading"
declare -A may_use=(
  [simulator]=""
  [editor]="simulator"
  [common]=""
  [harness]="common simulator"
  [runtimes]="common harness simulator"
  [base]=""
  [toolchain]="base"
  [grading]="$core"
  [authoring]="$core"
  [sandbox]="$core"
  [reports]="$core authoring common"
  [cli]="$core authoring reports"
  [handout]="$core authoring cli common"
  [bench]="$core authoring reports cli common harness"
  [site]="$core authoring reports cli handout"
  [classroom]="$core authoring sandbox reports cli handout bench"
  [task]="common"
  [lab]="common harness runtimes"
  [lectures]="common runtimes harness"
)

# Sets `owner` to the part that a header belongs to, or to nothing. CUDA's own names belong to
# nobody, since nvcc has them too.
find_owner() {
  local header=$1 from=$2 folder
  owner=""
  if [[ $header == ../* ]]; then
    header=$(realpath -m --relative-to=. "${from%/*}/$header")
    case $header in
      autograder/*) header=${header#*/} header=${header#tool/} owner=${header%%/*} ;;
      *) [[ $header == "$(cut -d/ -f1,2 <<<"$from")"/* ]] || owner="another folder" ;;
    esac
  elif [[ $header == gpulab_sim/* ]]; then
    owner=simulator
  elif [[ $header == gpulab/* ]]; then
    for folder in common/include common/*/include; do
      if [[ -f $folder/$header ]]; then owner=common; fi
    done
    if [[ -f autograder/harness/include/$header ]]; then owner=harness; fi
    for folder in autograder/runtimes/*/include; do
      if [[ -f $folder/$header ]]; then owner=runtimes; fi
    done
  elif [[ $header == */* && -f autograder/tool/$header ]]; then
    owner=${header%%/*}
  fi
}

# Sets `part`. A file of a lab is a task if it has a solution.
find_part() {
  case $1 in
    autograder/*) part=${1#*/} part=${part#tool/} part=${part%%/*} ;;
    solutions/*) part=task ;;
    labs/*) if [[ -f solutions/${1#labs/} ]]; then part=task; else part=lab; fi ;;
    *) part=${1%%/*} ;;
  esac
}

faults=0 includes=0
complain() {
  echo "$1"
  faults=$((faults + 1))
}

sources=(--include='*.cpp' --include='*.hpp' --include='*.cu' --include='*.cuh' --include='*.h')
while IFS=: read -r file line header; do
  header=${header#*[\"<]}
  find_part "$file"
  find_owner "$header" "$file"
  includes=$((includes + 1))
  if [[ ! -v may_use[$part] ]]; then
    complain "$file: add \`$part\` to the table in $0"
  elif [[ -n $owner && " $part ${may_use[$part]} " != *" $owner "* ]]; then
    complain "$file:$line: \`$part\` may not include $header, from \`$owner\`"
  fi
done < <(
  pattern='^#include ["<][^">]+'
  grep -rnoE "${sources[@]}" --exclude-dir=tests "$pattern" autograder common lectures solutions
  grep -rnoE "${sources[@]}" "$pattern" labs
)

# Comments and the examples in --help may mention a lab.
for lab in labs/*/; do
  lab=$(basename "$lab")
  while IFS= read -r place; do complain "$place"; done < <(
    grep -rnE "${sources[@]}" --include=CMakeLists.txt --include='*.toml' --exclude-dir=tests \
      --exclude=examples.cpp "^[^/#]*$lab" autograder common
  )
done

echo "$includes includes read, $faults against the design"
((includes > 0 && faults == 0))
