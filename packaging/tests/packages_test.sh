#!/usr/bin/env bash
# Usage: packages_test.sh BUILD_FOLDER VERSION
# Installs and packages a finished build, and uses the tarball as a student would.
set -euo pipefail

build=$1 version=$2
root=$(readlink -f "$(dirname "${BASH_SOURCE[0]}")/../..")
scratch=$(readlink -f "$(mktemp -d)")
trap 'chmod -R u+w "$scratch"; rm -rf "$scratch"' EXIT
cd "$scratch"
unset GPULAB_BUILD_DIR GPULAB_COURSE_DIR
export XDG_CACHE_HOME=$scratch/cache CUDA_VISIBLE_DEVICES=''

fail() {
  echo "FAILED at line ${BASH_LINENO[-2]}: $1" >&2
  exit 1
}

# expect STATUS TEXT COMMAND...: the command ends with that status, and prints that text.
expect() {
  local status=0
  said=$("${@:3}" 2>&1) || status=$?
  [[ $status == "$1" && $said == *"$2"* ]] ||
    fail "${*:3} should end with $1 and say: $2"$'\n'"It ended with $status and said: $said"
}

listing() { (cd "$1" && find . ! -type d | sort); }

echo "== cmake --install, by someone with a strict umask"
(umask 077 && DESTDIR=$scratch/staged expect 0 "" cmake --install "$build" --prefix /opt/it)
installed=staged/opt/it
[[ -z $(find "$installed" ! -type l ! -perm -o=r) ]] || fail "other users cannot read everything"
diff <(sed 's|^/opt/it|.|' "$build/install_manifest.txt" | sort) <(listing "$installed") ||
  fail "install_manifest.txt does not list what was installed"
[[ $(listing "$installed") != *solutions/* ]] || fail "the solutions were installed"
cmp "$root/LICENSE" "$installed/share/doc/gpulab/copyright"

echo "== The packages hold the same files"
expect 0 "" cpack --config "$build/CPackConfig.cmake" -B packages
deb=(packages/gpulab_"$version"_*.deb)
dpkg-deb --extract "${deb[0]}" deb
diff <(listing deb/usr) <(listing "$installed")
for package in libc6 "g++ (" "cmake (" ninja-build doctest-dev libfmt-dev; do
  expect 0 "$package" dpkg-deb --field "${deb[0]}" Depends
done
expect 0 pocl-opencl-icd dpkg-deb --field "${deb[0]}" Suggests
tar -xf packages/*.tar.gz
mv "gpulab-$version"-linux-* "my tools"
diff <(listing "my tools") <(listing "$installed")
chmod -R a-w "my tools"
touch unpacked
PATH="$scratch/my tools/bin:$PATH"

# From here on, the machine seems to have no library but those that the .deb depends on.
export GPULAB_SYSTEM_PREFIXES=$scratch/system
while read -r _ kind name _; do
  case $kind in
    header) install -D /dev/null "system/include/$name" ;;
    library) install -D /dev/null "system/lib/lib$name.so" ;;
  esac
done <"$root/cmake/packages/base.txt"

echo "== Outside a workspace"
expect 0 "gpulab $version" gpulab --version
expect 0 "  gpulab check 01" gpulab check --help
expect 2 "gpulab init" gpulab check 01
expect 0 "Made a workspace" gpulab init "my labs"
[[ ! -e cache ]] || fail "something was built already"
cat >race.cu <<'END'
__global__ void write(int* out) { *out = threadIdx.x; }
int main() {
  int* out;
  cudaMalloc(&out, sizeof(int));
  write<<<1, 64>>>(out);
  return cudaDeviceSynchronize();
}
END
expect 1 "race.cu:1" gpulab run race.cu
expect 1 "race.cu:1" gpulab exec nvcc -arch=sm_80 -run race.cu
expect 2 "a clone" gpulab export gradescope 01
expect 2 "installed copy" gpulab update --into "my tools/share/gpulab" "my labs"

echo "== In a workspace"
cd "my labs/labs/01-vector-ops"
cp "$root/solutions/01-vector-ops/multiply.cu" .
expect 0 "PASS" gpulab check --task multiply --device sim
expect 0 "multiply" gpulab hint 01 multiply
expect 2 "no solution" gpulab check 01 --solution
# As in many a Makefile, the path has no quotes, and the workspace's has a space.
# shellcheck disable=SC2016
expect 0 "release 13" ../../gpulab exec sh -c '$CUDA_PATH/bin/nvcc --version'
cd ../..
! grep -E 'gpulab[_-](sim|simcc|grading|harness_core)\.dir' build/.ninja_log "$scratch"/cache/gpulab/*/.ninja_log ||
  fail "what the package brings was compiled again"
[[ -z $(find "$scratch/my tools" -newer "$scratch/unpacked") ]] || fail "the package was changed"
expect 0 "  ./gpulab list" ./gpulab list --help

echo "== A clone's launcher yields to the workspace"
expect 0 "01-vector-ops.zip" "$root/gpulab" pack 01 --no-check --author s1

echo "== After the package is removed, and after a newer one is installed"
chmod -R u+w "$scratch/my tools"
rm -r "$scratch/my tools"
expect 0 "PASS" ./gpulab check 01 --task multiply --device sim
rm labs/01-vector-ops/saxpy_strided.cu
sed -i 's/^released = [0-9]*/released = 1/' handout.toml .gpulab/prebuilt/handout.toml
PATH="$scratch/$installed/bin:$PATH"
expect 0 "newer than this workspace" gpulab list
expect 0 "saxpy_strided.cu" gpulab update
cmp labs/01-vector-ops/multiply.cu "$root/solutions/01-vector-ops/multiply.cu"
cmp handout.toml .gpulab/prebuilt/handout.toml

echo "== Programs that cannot run here give way to a build from the sources"
printf '#!/bin/sh\nexit 127\n' >.gpulab/prebuilt/bin/gpulab
printf '#!/bin/sh\necho "building %s"; exit 2\n' "\$3" >cmake/build-targets.sh
expect 2 "building gpulab" ./gpulab list
