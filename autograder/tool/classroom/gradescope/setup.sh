#!/usr/bin/env bash
# Gradescope runs this once, as root, to build its image. It builds the grader and the lab's tests,
# and fails unless the reference solution then earns all points.
set -euo pipefail
umask 022

source=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
export CMAKE_PREFIX_PATH=$source/headers${CMAKE_PREFIX_PATH:+:$CMAKE_PREFIX_PATH}
# A compiler takes up to 1 GiB, and a container sees all the processors of its host.
export CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-2}

# Students' code runs as another user, who must be able to read the tools and to change none.
chmod -R u+w,go=rX "$source/gpulab" "$source/headers"
chmod +x "$source"/gpulab/cmake/*.sh
install_packages() { "$source/gpulab/cmake/install-packages.sh" "$@" </dev/null; }
install_packages base grade

# Ubuntu 22.04's own g++ is 11.
if [[ -z ${CXX:-} ]] && (($(g++ -dumpversion | cut -d. -f1) < 12)); then
  apt-get update -q
  DEBIAN_FRONTEND=noninteractive apt-get install -qy --no-install-recommends g++-12
  export CXX=g++-12
fi

cmake -S "$source/gpulab" -B "$source/build" -G Ninja -DBUILD_TESTING=OFF -DGPULAB_UNITY=ON \
  -DCMAKE_DISABLE_FIND_PACKAGE_CUDAToolkit=ON \
  -DTOMLPLUSPLUS_LIBRARY=OFF

# GPULAB_GRADER may name a gpulab-classroom that has been built already.
if [[ -z ${GPULAB_GRADER:-} ]]; then
  cmake --build "$source/build" --target gpulab-classroom
fi
"${GPULAB_GRADER:-$source/build/bin/gpulab-classroom}" gradescope prepare "$source" </dev/null
