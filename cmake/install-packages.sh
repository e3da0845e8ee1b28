#!/usr/bin/env bash
# Usage: install-packages.sh [--check | --available] GROUP...
# Installs whichever packages of the groups are missing, and exits 2 if it cannot. With --check it
# only prints their names, and exits 1 if there are any. With --available it names the groups that
# the conda environment or Ubuntu cannot have, and goes on without them.
#
# A group is a file in packages/. Each line has a Debian or Ubuntu package, and a program, header,
# library or file that shows it is there. Files are looked for, not packages, so that a copy from
# elsewhere (conda, CMAKE_PREFIX_PATH) counts too. A daemon is a program in sbin/ whose service,
# which has its package's name, is neither started nor enabled. A fourth word names an environment
# variable through which the user may give a substitute. A file may have several patterns, joined by
# `|`. A line that starts with `# conda:` says what to do where the conda environment lacks them.
# One that starts with `# ubuntu:` says what to do on Ubuntu, which does not have the packages.
# One that starts with `# ubuntu-22.04:` says why the group does not work on Gradescope's image.
set -euo pipefail

tables=${BASH_SOURCE[0]%/*}/packages

# A compiler from conda sees its own environment, and not the system's headers and libraries.
conda=$(command -v "${CXX:-g++}" || true)
conda=${conda%/bin/*}
[[ -n $conda && -d $conda/conda-meta ]] || conda=
IFS=: read -ra prefixes <<<"${CMAKE_PREFIX_PATH:-}:${conda:-${GPULAB_SYSTEM_PREFIXES-/usr/local:/usr}}"

is_there() {
  local kind=$1 name=$2 prefix file patterns
  if [[ $kind == program ]]; then
    command -v "$name" >/dev/null
    return
  fi
  for prefix in "${prefixes[@]}"; do
    [[ -n $prefix ]] || continue
    case $kind in
      daemon) [[ -x $prefix/sbin/$name ]] && return 0 ;;
      header) [[ -e $prefix/include/$name ]] && return 0 ;;
      library)
        for file in "$prefix"/lib{,64,/*-linux-gnu}/lib"$name".{so,a}; do
          [[ -e $file ]] && return 0
        done
        ;;
      *)
        IFS='|' read -ra patterns <<<"$name"
        for file in "${patterns[@]}"; do
          (cd "$prefix" 2>/dev/null && compgen -G "$file" >/dev/null) && return 0
        done
        ;;
    esac
  done
  return 1
}

is_ubuntu() {
  local file=${prefixes[-1]}/lib/os-release
  [[ -f $file && $(<"$file") =~ ID(_LIKE)?=\"?ubuntu ]]
}

find_missing() {
  local group package kind name
  missing=() services=() lacking=()
  for group in "$@"; do
    if [[ ! -f $tables/$group.txt ]]; then
      echo "gpulab: there is no group of packages \`$group\` in $tables" >&2
      exit 2
    fi
    while read -r package kind name variable; do
      [[ -z $package || $package == '#'* || -z $variable || -z ${!variable:-} ]] || continue
      if [[ -z $package || $package == '#'* || " ${missing[*]} " == *" $package "* ]] ||
        is_there "$kind" "$name"; then continue; fi
      missing+=("$package")
      [[ " ${lacking[*]} " == *" $group "* ]] || lacking+=("$group")
      [[ $kind != daemon ]] || services+=("$package")
    done <"$tables/$group.txt"
  done
}

# The groups' own words on conda-forge, or else the command that gets the packages from it.
advise_without_root() {
  local group line told='' file
  for group in "${lacking[@]}"; do
    while IFS= read -r line; do
      [[ $line == '# conda: '* ]] || continue
      echo "  ${line#'# conda: '}"
      told=yes
    done <"$tables/$group.txt"
  done
  file=$(cd "$tables/../.." && pwd)/packaging/conda/environment.yml
  if [[ -z $told && -n $conda ]]; then
    printf '  Add them with: micromamba install -f %q\n' "$file"
  elif [[ -z $told ]]; then
    printf '  Without root, once:  micromamba create -f %q\n' "$file"
    echo "  and in each shell:   micromamba activate gpulab"
  fi
  echo "  Read: docs/installing.md#without-root"
}

give_up() {
  printf 'gpulab: %s\n' "$1"
  printf '  On Debian or Ubuntu%s: sudo apt-get install %s\n' "${conda:+, outside conda}" "${missing[*]}"
  advise_without_root
  exit 2
} >&2

if [[ ${1:-} == --check ]]; then
  find_missing "${@:2}"
  ((${#missing[@]})) || exit 0
  echo "${missing[*]}"
  exit 1
fi

if [[ ${1:-} == --available ]]; then
  groups=()
  for group in "${@:2}"; do
    find_missing "$group"
    if [[ -n $conda && ${#missing[@]} != 0 && $(<"$tables/$group.txt") == *'# conda: '* ]]; then
      echo "gpulab: going on without what Debian calls ${missing[*]}" >&2
      advise_without_root >&2
    elif ((${#missing[@]})) && is_ubuntu && [[ $(<"$tables/$group.txt") =~ '# ubuntu: '([^$'\n']*) ]]; then
      printf 'gpulab: going on without %s\n  %s\n' "${missing[*]}" "${BASH_REMATCH[1]}" >&2
    else
      groups+=("$group")
    fi
  done
  set -- "${groups[@]}"
fi

find_missing "$@"
((${#missing[@]})) || exit 0

[[ -z $conda ]] ||
  give_up "the conda environment $conda lacks what Debian calls ${missing[*]}"

# One installation at a time. Another command may have done the work while this one waited.
exec 9<"${BASH_SOURCE[0]}"
flock 9
find_missing "$@"
((${#missing[@]})) || exit 0

echo "gpulab: these packages are needed and will be installed: ${missing[*]}" >&2
command -v apt-get >/dev/null ||
  give_up "there is no apt-get here. Install their equivalents, or set CMAKE_PREFIX_PATH to them."

as_root=()
if [[ $(id -u) != 0 ]]; then
  command -v sudo >/dev/null || give_up "installing needs root, and there is no sudo here."
  as_root=(sudo)
fi
if [[ -t 0 && -t 2 ]]; then
  read -rp "Install them with ${as_root[*]:+sudo }apt-get? [Y/n] " answer || answer=n
  [[ $answer =~ ^([Yy]([Ee][Ss])?)?$ ]] || give_up "nothing was installed."
fi

apt_get() {
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=120 "$@" \
    </dev/null >&2 9<&-
}
# A package starts no service while this script refuses. One that is there already has its say.
policy=/usr/sbin/policy-rc.d
if ((${#services[@]})) && [[ ! -e $policy ]]; then
  trap '"${as_root[@]}" rm -f "$policy"' EXIT
  printf '#!/bin/sh\nexit 101\n' | "${as_root[@]}" install /dev/stdin "$policy"
fi
# One unreachable source fails the update, though the packages may still be had.
apt_get update || true
# A release may keep a package's files in another: Ubuntu 22.04's clang brings libclang-rt-dev's.
known=()
for package in "${missing[@]}"; do
  apt-cache show "$package" &>/dev/null || (($? != 100)) || continue
  known+=("$package")
done
((${#known[@]})) || give_up "apt knows no package called ${missing[*]}."
apt_get install -y --no-install-recommends "${known[@]}" ||
  give_up "the packages could not be installed; the reason is above."
for service in "${services[@]}"; do
  "${as_root[@]}" systemctl disable "$service" >&2 || "${as_root[@]}" update-rc.d "$service" disable >&2 ||
    echo "gpulab: the service $service may start with the machine; the tests do not need that" >&2
done

find_missing "$@"
((${#missing[@]} == 0)) || give_up "apt-get succeeded, but these are still missing: ${missing[*]}"
