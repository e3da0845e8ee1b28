# shellcheck shell=bash disable=SC2034,SC2154
# Part of the launcher, which sets root, build and prebuilt. It decides which copy of the course a
# command is meant for, and if that is another one, hands over to its launcher.

# An installed copy is shared and holds nobody's work. Only there is `prebuilt` a link.
is_installed() { [[ -L $prebuilt && -d $prebuilt ]]; }

# has_option PATTERN ARGUMENT...: whether one of the arguments before -- is such an option.
has_option() {
  local word
  for word in "${@:2}"; do
    [[ $word != -- ]] || break
    [[ ! $word =~ ^($1)(=|$) ]] || return 0
  done
  return 1
}

asks_for_help() { has_option '-h|--help' "$@"; }

# Sets `workspace` to the nearest copy of the course around the current folder. Its launcher will be
# run, so a copy that belongs to someone else does not count.
find_workspace() {
  local folder
  workspace='' foreign=''
  folder=$(pwd -P 2>/dev/null) || return 0
  while [[ $folder == /* && ! $folder -ef $root ]]; do
    if [[ -f $folder/gpulab && -f $folder/cmake/build-targets.sh && -d $folder/labs ]]; then
      if [[ -O $folder/gpulab ]]; then workspace=$folder; else foreign=$folder; fi
      break
    fi
    folder=${folder%/*}
  done
}

# Whether `update` names no handout, in a workspace that came from this copy or from a package.
updates_from_here() {
  local word
  [[ $1 == update ]] || return 1
  for word in "${@:2}"; do [[ $word == -* ]] || return 1; done
  is_installed && [[ -d $workspace/.gpulab/prebuilt ]] && return 0
  [[ -f $workspace/.gpulab/source && $(<"$workspace/.gpulab/source") -ef $root ]]
}

mention_newer_package() {
  local ours theirs
  [[ -d $workspace/.gpulab/prebuilt && -f $workspace/handout.toml ]] || return 0
  ours=$(sed -n 's/^released = \([0-9]*\).*/\1/p' "$root/handout.toml")
  theirs=$(sed -n 's/^released = \([0-9]*\).*/\1/p' "$workspace/handout.toml")
  if ((${ours:-0} > ${theirs:-0})); then
    echo "gpulab: the installed course is newer than this workspace. \`$GPULAB_COMMAND update\`" \
      "updates the workspace, and keeps your work." >&2
  fi
}

explain_no_workspace() {
  if [[ -n $foreign ]]; then
    echo "gpulab: the workspace $foreign belongs to another user. If you trust it, use its ./gpulab."
  else
    echo "gpulab: this folder is not in a workspace."
  fi
  echo "  Go to your own, or make one: $GPULAB_COMMAND init ~/gpulab-labs && cd ~/gpulab-labs"
} >&2

workspace='' foreign=''
if [[ ${1:-init} =~ ^(init|run|exec|-.*)$ || -n ${GPULAB_COURSE_DIR:-} ]] || has_option --into "$@"; then
  : # These mean the same in every folder.
elif is_installed; then
  find_workspace
  if [[ -n $workspace ]]; then
    [[ ! $1 =~ ^(check|list)$ ]] || mention_newer_package
  elif [[ $1 =~ ^(bench|check|hint|list|pack|study|update|view)$ ]] &&
    ! has_option '--from|--solution' "$@" && ! asks_for_help "$@"; then
    explain_no_workspace
    [[ $1 == list ]] || exit 2
  fi
elif [[ $1 =~ ^(bench|check|hint|list|notes|pack|study|update|view)$ && ! -e $root/.gpulab/workspace ]] &&
  ! has_option '--from|--solution' "$@"; then
  # A clone or a handout has labs of its own, so it yields only to a workspace that `init` made.
  find_workspace
  [[ -e $workspace/.gpulab/workspace ]] || workspace=''
fi

if [[ -n $workspace ]] && updates_from_here "$@"; then
  set -- "$@" --into "$workspace"
elif [[ -n $workspace ]]; then
  # shellcheck disable=SC2016 # Read by a new shell, so that it keeps the name that the user typed.
  exec bash -c 'source "$1" "${@:2}"' "$0" "$workspace/gpulab" "$@"
fi

if is_installed; then
  # A package's files keep their old dates, so each version and place gets a build folder of its own.
  read -r key _ < <(cksum <<<"$root $(<"$root/handout.toml")")
  cache=${XDG_CACHE_HOME:-~/.cache}
  build=$(realpath -m "${GPULAB_BUILD_DIR:-$cache/gpulab}/$key")
fi
