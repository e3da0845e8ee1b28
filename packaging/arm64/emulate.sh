#!/usr/bin/env bash
# Usage: emulate.sh test [CTEST_OPTION]...    runs the simulator's tests as arm64 programs
#        emulate.sh gpulab [ARGUMENT]...      runs an arm64 gpulab, such as: gpulab check 01
# For x86-64 Debian or Ubuntu. It cross-compiles into build-arm64/, or GPULAB_BUILD_DIR, and runs
# the result under qemu-user. That folder gets the arm64 libraries of the CUDA labs, and no others.
set -euo pipefail

here=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
root=$(dirname "$(dirname "$here")")
export GPULAB_BUILD_DIR GPULAB_ARM64_ROOT
GPULAB_BUILD_DIR=$(realpath -m "${GPULAB_BUILD_DIR:-$root/build-arm64}")
GPULAB_ARM64_ROOT=$GPULAB_BUILD_DIR/root

fail() {
  echo "emulate.sh: $1" >&2
  exit 2
}

# apt gets lists and a cache of its own, so this machine need not have arm64 as an architecture.
unpack_libraries() {
  local apt=$GPULAB_BUILD_DIR/apt packages archive
  local options=(-q -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o "Dir::State=$apt"
    -o Dir::State::status=/dev/null -o "Dir::Cache=$apt" -o APT::Sandbox::User="$(id -un)")
  mkdir -p "$apt/lists/partial" "$apt/archives/partial" "$GPULAB_ARM64_ROOT"
  apt-get "${options[@]}" update || true  # A source that lacks arm64 fails it.
  packages=$(apt-cache "${options[@]}" depends --recurse --important libfmt-dev \
    libboost-context-dev libuchardet-dev | grep -E '^lib(fmt|boost-context|uchardet)') ||
    fail "apt's sources have no arm64 packages. Ubuntu keeps them at ports.ubuntu.com."
  # shellcheck disable=SC2086  # One word for each package.
  (cd "$apt" && apt-get "${options[@]}" download $packages)
  for archive in "$apt"/*.deb; do dpkg-deb -x "$archive" "$GPULAB_ARM64_ROOT"; done
  # These are only headers, so this machine's own serve.
  ln -sf /usr/include/{CLI,doctest,nlohmann,thrust,toml++} "$GPULAB_ARM64_ROOT/usr/include"

  # The simulator and the tool call these two by their plain names.
  mkdir -p "$GPULAB_ARM64_ROOT/bin"
  ln -sf "$(command -v aarch64-linux-gnu-objcopy)" "$GPULAB_ARM64_ROOT/bin/objcopy"
  ln -sf "$(command -v aarch64-linux-gnu-addr2line)" "$GPULAB_ARM64_ROOT/bin/addr2line"
}

# The tests start arm64 programs, so the kernel must hand those to qemu. Unless it does already, the
# script starts again in a user namespace, whose handlers are its own from Linux 6.7 on.
ensure_emulation() {
  local handlers=/proc/sys/fs/binfmt_misc
  # An ELF file whose machine is 0xb7.
  local magic='\x7fELF\x02\x01\x01\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\xb7\x00'
  local mask='\xff\xff\xff\xff\xff\xff\xff\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\xff\xff'
  "$QEMU_LD_PREFIX/lib/ld-linux-aarch64.so.1" --version &>/dev/null && return
  if [[ -z ${GPULAB_IN_NAMESPACE:-} ]] && unshare --map-root-user --mount true; then
    GPULAB_IN_NAMESPACE=1 exec unshare --map-root-user --mount "$here/emulate.sh" "$@"
  fi
  if [[ -z ${GPULAB_IN_NAMESPACE:-} ]] || ! mount -t binfmt_misc none $handlers; then
    fail "this kernel cannot start arm64 programs. sudo apt-get install qemu-user-binfmt"
  fi
  printf ':arm64:M::%s:%s:%s:' "$magic" "$mask" "$(command -v qemu-aarch64)" >$handlers/register
}

[[ ${1:-} == test || ${1:-} == gpulab ]] || fail "say \`test\`, or \`gpulab\` and its arguments"
if ! command -v aarch64-linux-gnu-g++ >/dev/null || ! command -v qemu-aarch64 >/dev/null; then
  fail "first: sudo apt-get install g++-aarch64-linux-gnu qemu-user"
fi
if [[ ! -e $GPULAB_ARM64_ROOT/bin/addr2line ]]; then
  "$root/cmake/install-packages.sh" base thrust
  unpack_libraries >&2
fi

export GPULAB_SYSTEM_PREFIXES=$GPULAB_ARM64_ROOT/usr
export PATH=$GPULAB_ARM64_ROOT/bin:$PATH
export QEMU_LD_PREFIX=/usr/aarch64-linux-gnu
export LD_LIBRARY_PATH=$GPULAB_ARM64_ROOT/usr/lib/aarch64-linux-gnu
# qemu 7 keeps a record of every page that is reserved, and the simulator would reserve 4 TiB.
export QEMU_RESERVED_VA=32G
ensure_emulation "$@"

[[ -f $GPULAB_BUILD_DIR/build.ninja ]] ||
  "$root/cmake/build-targets.sh" "$GPULAB_BUILD_DIR" "" -DGPULAB_WERROR=ON \
    "-DCMAKE_TOOLCHAIN_FILE=$here/toolchain.cmake"
if [[ $1 == gpulab ]]; then
  # On one processor the tool starts one program at a time. qemu can hang if threads fork at once.
  processor=$(sed -nE 's/^Cpus_allowed_list:\s*([0-9]+).*/\1/p' /proc/self/status)
  exec taskset --cpu-list "$processor" "$root/gpulab" "${@:2}"
fi

"$root/cmake/build-targets.sh" "$GPULAB_BUILD_DIR" "the simulator's tests" gpulab_simulator_tests
echo "emulate.sh: simulator.debugger is left out, as this machine's gdb cannot run an arm64 program"
exec ctest --test-dir "$GPULAB_BUILD_DIR" --output-on-failure --no-tests=error \
  -R '^simulator\.' -E '^simulator\.debugger$' "${@:2}"
